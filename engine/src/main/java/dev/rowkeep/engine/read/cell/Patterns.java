package dev.rowkeep.engine.read.cell;

import dev.rowkeep.engine.base.sql.Sql;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Regular expressions that Java and DuckDB both run, so without look-around or back-references. */
final class Patterns {
  /** Longer cells are never numbers or dates, and are cut before Java sees them. */
  static final int LONGEST_CELL = 400;

  static final String SPACE = "[\\s\\x{A0}\\x{2007}\\x{2009}\\x{202F}]";
  static final String SPACES = SPACE + "*";

  // Keys are built from constants alone, so there are a few dozen at most.
  private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

  private Patterns() {}

  static String anyOf(String... choices) {
    return "(?:" + String.join("|", choices) + ")";
  }

  static String optional(String part) {
    return "(?:" + part + ")?";
  }

  /** A pattern with any spaces around it. */
  static String padded(String pattern) {
    return SPACES + "(?:" + pattern + ")" + SPACES;
  }

  static Matcher matcher(String cell, String pattern) {
    return COMPILED.computeIfAbsent(pattern, Pattern::compile).matcher(cell);
  }

  static boolean matches(String cell, String pattern) {
    return cell.length() <= LONGEST_CELL && matcher(cell, pattern).matches();
  }

  /** The first part of a cell that matches, or empty. */
  static String find(String cell, String pattern) {
    Matcher found = matcher(cell, pattern);
    return found.find() ? found.group() : "";
  }

  static String sqlMatches(String text, String pattern) {
    return "regexp_full_match(" + text + ", " + Sql.text(pattern) + ")";
  }

  static String sqlContains(String text, String pattern) {
    return "regexp_matches(" + text + ", " + Sql.text(pattern) + ")";
  }

  static String sqlFind(String text, String pattern) {
    return "regexp_extract(" + text + ", " + Sql.text(pattern) + ")";
  }

  static String sqlReplace(String text, String pattern, String replacement) {
    return "regexp_replace(%s, %s, %s, 'g')"
        .formatted(text, Sql.text(pattern), Sql.text(replacement));
  }

  /** The choice made most often; on a tie, the one made first. */
  static <T> Optional<T> commonest(Stream<T> choices) {
    Map<T, Integer> votes = new LinkedHashMap<>();
    choices.forEachOrdered(choice -> votes.merge(choice, 1, Integer::sum));
    return votes.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }
}
