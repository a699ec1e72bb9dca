package dev.rowkeep.engine.query;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rules as people type them: {@code price > 10}, {@code "Unit price" is not empty}. */
public final class FilterText {
  private static final Pattern OPERATOR =
      Pattern.compile(
          "(?i)[<>!=]=|<>|[<>=]|(?<=\\s)(?:is (?:not )?empty\\s*$|(?:(?:does )?not )?contains?(?=\\s))");
  private static final Pattern QUOTED = Pattern.compile("(?s)(['\"])(.*)\\1");
  private static final Pattern JOINING_WORD = Pattern.compile("(?i)\\s(?:and|or)\\s");

  private static final int MOST_RULES = 100;
  private static final int LONGEST_RULE = 2000;

  private FilterText() {}

  public static Filter parse(Table table, Filter.Match match, List<String> rules) {
    if (rules.size() > MOST_RULES) {
      throw refused(
          "A filter has at most %d rules.".formatted(MOST_RULES),
          "Add a column at the source that marks the rows, and filter by that.");
    }
    return new Filter(match, rules.stream().map(rule -> parse(table, rule)).toList());
  }

  public static Filter.Rule parse(Table table, String text) {
    if (text.length() > LONGEST_RULE) {
      throw refused(
          "A rule has at most %s.".formatted(Words.count(LONGEST_RULE, "character")),
          "Look for a part of the text with 'contains'.");
    }
    Optional<Filter.Rule> found = find(table, text);
    if (found.isEmpty()) {
      Matcher operator = OPERATOR.matcher(text);
      if (operator.find() && operator.start() > 0) {
        // Throws, with the list of columns.
        table.column(unquoted(text.substring(0, operator.start())));
      }
      throw refused(
          "%s is not a rule.".formatted(Words.quote(text)),
          "Write a column, then =, !=, <, <=, >, >=, contains or does not contain, then a value; or a column, then is empty or is not empty.");
    }
    Matcher joined = JOINING_WORD.matcher(text);
    while (joined.find()) {
      if (isOutsideQuotes(text, joined.start())
          && find(table, text.substring(0, joined.start())).isPresent()
          && find(table, text.substring(joined.end())).isPresent()) {
        throw refused(
            "%s holds more than one rule.".formatted(Words.quote(text)),
            "Give each rule by itself, or put the value in quotes if it is all one value.");
      }
    }
    return found.get();
  }

  /** The text that {@link #parse} reads back as this rule. */
  public static String write(String columnName, Filter.Rule rule) {
    String value = rule.value();
    boolean bare =
        !value.isEmpty() && unquoted(value).equals(value) && !JOINING_WORD.matcher(value).find();
    String start = columnName + " " + rule.operator().written();
    return rule.operator().takesValue() ? start + " " + (bare ? value : '"' + value + '"') : start;
  }

  /** A column's name may itself hold an operator, so each one is tried in turn. */
  private static Optional<Filter.Rule> find(Table table, String text) {
    Matcher sign = OPERATOR.matcher(text);
    while (sign.find()) {
      Optional<Column> column =
          ColumnLookup.byUsersName(table.columns(), unquoted(text.substring(0, sign.start())));
      Operator operator = operator(sign.group());
      String value = text.substring(sign.end());
      if (column.isPresent() && operator.takesValue() != value.isBlank()) {
        return Optional.of(new Filter.Rule(column.get().number(), operator, unquoted(value)));
      }
    }
    return Optional.empty();
  }

  /** The operator for one of the signs or phrases that a rule may have. */
  public static Operator operator(String typed) {
    String sign = typed.strip().toLowerCase(Locale.ROOT);
    if (sign.contains("contain")) {
      return sign.contains("not") ? Operator.NOT_CONTAINS : Operator.CONTAINS;
    }
    String usual = sign.replace("==", "=").replace("<>", "!=");
    return Stream.of(Operator.values())
        .filter(operator -> operator.written().equals(usual))
        .findAny()
        .orElseThrow();
  }

  private static boolean isOutsideQuotes(String text, int at) {
    String before = text.substring(0, at);
    char last = text.strip().charAt(text.strip().length() - 1);
    return (last != '"' && last != '\'') || before.chars().filter(c -> c == last).count() % 2 == 0;
  }

  private static String unquoted(String text) {
    Matcher quoted = QUOTED.matcher(text.strip());
    return quoted.matches() ? quoted.group(2) : text.strip();
  }

  private static RowkeepException refused(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
  }
}
