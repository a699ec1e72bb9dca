package dev.rowkeep.engine.read.cell;

import static dev.rowkeep.engine.read.cell.Patterns.SPACE;
import static dev.rowkeep.engine.read.cell.Patterns.anyOf;
import static dev.rowkeep.engine.read.cell.Patterns.optional;

import dev.rowkeep.spi.ColumnType;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways in which people write dates and times, as patterns that ignore letter case. */
final class MomentSpelling {
  private static final String MONTH_NAME =
      anyOf(
          "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?",
          "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?");
  // Two digits come first, or a search would stop at the 3 of 31.
  private static final String DAY = "(?:[12]\\d|3[01]|0?[1-9])";
  private static final String MONTH = "(?:1[0-2]|0?[1-9])";
  private static final String YEAR = "(?:\\d{4}|\\d\\d)";
  private static final String GAP = "(?:[-/]|[.,]?" + SPACE + ")";
  private static final String NTH = DAY + "(?:st|nd|rd|th)?";
  private static final String SIXTY = ":[0-5]\\d";
  private static final String BETWEEN = "(?:t|,?" + SPACE + "+(?:at )?)";
  private static final String OFFSET = "[-+](?:0\\d|1[0-5])(?::?[0-5]\\d)?";
  private static final String EIGHT_DIGITS = "\\d{4}(?:0[1-9]|1[0-2])[0-3]\\d";

  private static final String WEEKDAY =
      "(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?[.,]?" + SPACE;

  /** Dates that read the same in every order. */
  private static final String CLEAR_DATE =
      anyOf(
          "\\d{4}" + separated(MONTH, DAY, "-", "/", "\\."),
          "\\d{4}" + GAP + MONTH_NAME + GAP + DAY,
          NTH + GAP + MONTH_NAME + GAP + YEAR,
          MONTH_NAME + GAP + NTH + GAP + YEAR);

  /** Three numbers whose order is the column's. Dots need padding, or 1.2.10 would be a date. */
  static final String ORDERED_DATE =
      anyOf(
          "\\d\\d?" + separated(DAY, "\\d{4}", "-", "/", "\\. ?"),
          "\\d\\d?" + separated(DAY, "\\d\\d", "-", "/"),
          "\\d\\d\\.\\d\\d\\.\\d\\d");

  /** Dates whose day and month are the same number. */
  private static final String SYMMETRIC_DATE =
      anyOf(
          IntStream.rangeClosed(1, 12)
              .mapToObj(n -> "0?" + n + "[-/.] ?0?" + n + "(?:[-/.] ?\\d{4}|[/.]\\d\\d)")
              .toArray(String[]::new));

  static final String ANY_DATE = anyOf(CLEAR_DATE, ORDERED_DATE, EIGHT_DIGITS);
  static final String ANY_CLOCK = clock("\\d+");
  static final String ZONE = SPACE + "?" + anyOf("(?:utc|gmt)?" + OFFSET, "z|utc|gmt");

  /** "10:00-12:00" after a date is a span of hours, not a time with an offset. */
  static final String SPAN = "\\s\\d?\\d:\\d\\d ?-\\d\\d:?\\d\\d";

  /** What DuckDB's own casts read rightly, among the accepted spellings. */
  static final String ISO =
      "\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:Z|[-+]\\d\\d(?::?\\d\\d)?)?)?";

  /** What only databases send: infinity, years before 1 and years after 9999. */
  static final String EXTREME =
      "-?infinity|\\d{4,7}-\\d\\d-\\d\\d(?: [\\d:.]+(?:\\+00)?)? BC|\\d{5,7}-\\d\\d-\\d\\d(?: [\\d:.]+(?:\\+00)?)?";

  /** MySQL's stand-ins for an unknown date. */
  static final String ZERO_DATE = "(?:\\d{4}-00-\\d\\d|\\d{4}-\\d\\d-00)(?: [\\d:.+]+)?";

  static final String ANY_TIME = whole(ANY_CLOCK + "|24:00(?::00)?");
  private static final String ANY_REST = optional(BETWEEN + ANY_CLOCK + optional(ZONE));
  static final String ANY_MOMENT =
      whole(optional(WEEKDAY) + anyOf(CLEAR_DATE, ORDERED_DATE) + ANY_REST);
  static final String ANY_VOUCHED_MOMENT =
      whole(optional(WEEKDAY) + ANY_DATE + ANY_REST + "|" + EXTREME);

  private MomentSpelling() {}

  /** The cells that a format reads, given that their day exists. */
  static String accepted(CellFormat format) {
    // Values end at microseconds. Only a type that the user set may drop what is finer.
    String clock = clock(format.userSet() ? "\\d+" : "\\d{1,6}0*");
    if (format.type() == ColumnType.TIME) {
      return whole(clock + "|24:00(?::00)?");
    }
    String rest;
    if (format.type() == ColumnType.DATE) {
      String midnight = "(?:0?0:00(?::00(?:\\.0+)?)?|12:00(?::00)?" + SPACE + "?am)";
      rest = optional(BETWEEN + midnight + (format.userSet() ? optional(ZONE) : ""));
    } else if (format.vouchedFor()) {
      rest = optional(BETWEEN + clock + optional(ZONE));
    } else {
      rest =
          format.type() == ColumnType.TIMESTAMP
              ? optional(BETWEEN + clock)
              : BETWEEN + clock + ZONE;
    }
    return whole(optional(WEEKDAY) + date(format.dateOrder(), format.vouchedFor()) + rest);
  }

  private static String date(@Nullable DateOrder order, boolean vouchedFor) {
    String ordered = order == null ? SYMMETRIC_DATE : ORDERED_DATE;
    return vouchedFor ? anyOf(CLEAR_DATE, ordered, EIGHT_DIGITS) : anyOf(CLEAR_DATE, ordered);
  }

  private static String clock(String fraction) {
    String minutes = SIXTY + optional(SIXTY + optional("[.,]" + fraction));
    return anyOf(
        MONTH + optional(minutes) + SPACE + "?[ap](?:m|\\.m\\.)", "(?:[01]?\\d|2[0-3])" + minutes);
  }

  private static String separated(String second, String third, String... separators) {
    return anyOf(
        Stream.of(separators).map(mark -> mark + second + mark + third).toArray(String[]::new));
  }

  private static String whole(String pattern) {
    return "(?i)" + Patterns.padded(pattern);
  }
}
