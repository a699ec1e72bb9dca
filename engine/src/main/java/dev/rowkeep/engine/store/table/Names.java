package dev.rowkeep.engine.store.table;

import dev.rowkeep.engine.read.Headers;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Makes names that every store accepts, and says when two headers are the same. */
public final class Names {
  /** PostgreSQL silently cuts longer identifiers. */
  private static final int MAX_BYTES = 63;

  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

  /** Words that a store reserves, and the hidden columns that its tables have. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          all analyse analyze and anti any array as asc asof asymmetric at authorization binary both by
          case cast check cmax cmin collate collation column concurrently constraint create cross
          ctid current_catalog current_date current_role current_schema current_time
          current_timestamp current_user default deferrable desc describe distinct do else end
          except false fetch for foreign freeze from full glob grant group having ilike in initially
          inner intersect into is isnull join lambda lateral leading left like limit localtime
          localtimestamp natural not notnull null offset on only or order outer overlaps pivot
          placing positional primary qualify references returning right rowid select semi
          session_user show similar some summarize symmetric system_user table tableoid tablesample
          then to trailing true union unique unpack unpivot user using variadic verbose when where
          window with xmax xmin"""
              .split("\\s+"));

  private Names() {}

  public static String trim(String header) {
    return Headers.trim(header);
  }

  /** See {@link Headers#fold}. */
  public static String fold(String header) {
    return Headers.fold(header);
  }

  /** A column's SQL name, which needs no quotes and never starts like a loading column. */
  public static String forColumn(String header, Predicate<String> taken) {
    String word = word(header);
    if (word.isEmpty() || !Character.isLetter(word.codePointAt(0))) {
      word = word.isEmpty() ? "column" : "column_" + word;
    }
    return unique(RESERVED.contains(word) ? word + "_" : word, taken);
  }

  public static String forTable(String connection, String stream, Predicate<String> taken) {
    return unique(word(connection) + "__" + word(stream), taken);
  }

  /** The name cut to fit an identifier, with a number added if it is taken. */
  public static String unique(String name, Predicate<String> taken) {
    String candidate = cut(name, MAX_BYTES);
    for (int number = 2; taken.test(candidate); number++) {
      String suffix = "_" + number;
      candidate = cut(name, MAX_BYTES - suffix.length()) + suffix;
    }
    return candidate;
  }

  /** The names made to fit identifiers that differ in more than letter case. */
  public static List<String> allUnique(List<String> names) {
    Set<String> taken = new HashSet<>();
    return names.stream().map(name -> unique(name, wanted -> !taken.add(fold(wanted)))).toList();
  }

  private static String word(String text) {
    return NOT_A_WORD.matcher(fold(text)).replaceAll(" ").strip().replace(' ', '_');
  }

  private static String cut(String name, int bytes) {
    String cut = name.substring(0, Math.min(name.length(), bytes + 1));
    while (cut.getBytes(StandardCharsets.UTF_8).length > bytes) {
      cut = cut.substring(0, cut.offsetByCodePoints(cut.length(), -1));
    }
    return cut;
  }
}
