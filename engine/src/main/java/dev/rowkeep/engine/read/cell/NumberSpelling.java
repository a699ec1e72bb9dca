package dev.rowkeep.engine.read.cell;

import static dev.rowkeep.engine.read.cell.Patterns.SPACE;
import static dev.rowkeep.engine.read.cell.Patterns.SPACES;
import static dev.rowkeep.engine.read.cell.Patterns.anyOf;
import static dev.rowkeep.engine.read.cell.Patterns.optional;

import org.jspecify.annotations.Nullable;

/** The ways in which people write numbers, as patterns. */
final class NumberSpelling {
  static final String UNIT =
      anyOf(
          "%",
          "(?:US|CA|AU|NZ|HK|MX|NT|[ACRS])?\\$",
          "[€£¥￥₹₩₽₺₪₫₴₦₱฿₿]",
          "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR",
          "kr\\.?|Fr\\.|Rs\\.?|zł|Kč|Ft|円|元");

  /** What only a float holds. */
  static final String NOT_FINITE = "NaN|nan|[-+]?(?:inf|Inf|infinity|Infinity)";

  /** Digits that name something rather than count it: 00420, +4930123, and "2020-" for "since". */
  static final String CODE =
      "^[^\\d.,]*0\\d|^[^\\d.,]*[a-z]\\. ?0\\d|^\\W*\\+[^.,%]*$|^\\W*(?:19|20)\\d\\d-";

  static final String NEGATIVE = "^\\D*[-−(]|\\d\\D*-\\D*$";
  static final String EXPONENT = "[eE][-+]?\\d{1,3}";
  static final String WITH_POINT = number(UNIT, DecimalMark.POINT);
  static final String WITH_COMMA = number(UNIT, DecimalMark.COMMA);
  static final String ANY = anyOf(WITH_POINT, WITH_COMMA, NOT_FINITE);

  private NumberSpelling() {}

  /**
   * A whole cell.
   *
   * @param unit a pattern for the sign that may stand beside the digits, or empty
   * @param mark null to accept only what reads the same under both marks
   */
  static String number(String unit, @Nullable DecimalMark mark) {
    String digits = digits(mark);
    String before = unit.isEmpty() ? "" : optional(unit + SPACES);
    String after = unit.isEmpty() ? "" : optional(SPACES + unit);
    String number =
        anyOf(
            anyOf(before + "[-+−]?", "[-+−]" + before) + digits + after,
            before + "\\(" + SPACES + before + digits + after + SPACES + "\\)" + after,
            before + digits + "-" + after);
    if (unit.isEmpty()) {
      return Patterns.padded(number);
    }
    // Accounting formats write zero as a dash beside the currency.
    return Patterns.padded(anyOf(number, unit + SPACES + "-", "-" + SPACES + unit));
  }

  /** What to delete from a number without its unit, to leave digits, mark and exponent. */
  static String decoration(@Nullable DecimalMark mark) {
    String other = mark == DecimalMark.COMMA ? "." : ",";
    return "^[^\\d.,]+|\\D+$|['’" + other + "]|" + SPACE;
  }

  private static String digits(@Nullable DecimalMark mark) {
    String whole = "\\d+|" + grouped(SPACE) + "|" + grouped("['’]");
    if (mark == null) {
      return anyOf(whole) + optional(EXPONENT);
    }
    boolean point = mark == DecimalMark.POINT;
    String indian = "[1-9]\\d?(?:,\\d\\d)+,\\d{3}";
    String marked = point ? anyOf(whole, grouped(","), indian) : anyOf(whole, grouped("\\."));
    // ",5" is far more often a stray comma than a number.
    return (point ? anyOf(marked + optional("\\.\\d+"), "\\.\\d+") : marked + optional(",\\d+"))
        + optional(EXPONENT);
  }

  private static String grouped(String separator) {
    return "[1-9]\\d{0,2}(?:" + separator + "\\d{3})+";
  }
}
