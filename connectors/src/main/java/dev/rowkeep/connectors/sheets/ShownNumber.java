package dev.rowkeep.connectors.sheets;

import dev.rowkeep.spi.Notation;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number spelled as its cell shows it, but with the digits that the cell rounds away.
 *
 * @param mark the decimal mark under which the text gives the number
 */
record ShownNumber(String text, char mark) {
  /** What a sheet computes with; further digits are the noise of binary fractions. */
  private static final MathContext SIGNIFICANT = new MathContext(15);

  private static final String GROUP = "['’\\h]";
  private static final Pattern PARTS =
      Pattern.compile("(\\D*?)([.,]?\\d(?:[\\d.,'’\\h]{0,400}\\d)?)([eE][-+]?\\d{1,3})?(\\D*)");
  private static final Pattern WITH_POINT = digits("\\.", ",");
  private static final Pattern WITH_COMMA = digits(",", "\\.");
  private static final Pattern NEGATIVE = Pattern.compile("[-−(]");

  private static Pattern digits(String mark, String group) {
    return Pattern.compile(
        "(?:\\d*|\\d{1,3}(?:(?:%2$s|%3$s)\\d{2,3})*(?:%2$s|%3$s)\\d{3})(?:%1$s\\d+)?"
            .formatted(mark, group, GROUP));
  }

  /**
   * Empty unless the text is the number, rounded or not. A percentage counts in hundredths.
   *
   * @param likely the decimal mark to use where the text allows both
   */
  static Optional<ShownNumber> of(String shown, BigDecimal number, char likely) {
    Matcher parts = PARTS.matcher(shown);
    if (!parts.matches()) {
      return Optional.empty();
    }
    BigDecimal size = significant(shown.contains("%") ? number.movePointRight(2) : number).abs();
    for (char mark : new char[] {likely, likely == '.' ? ',' : '.'}) {
      if (!(mark == '.' ? WITH_POINT : WITH_COMMA).matcher(parts.group(2)).matches()) {
        continue;
      }
      String digits = parts.group(2).replaceAll("[^\\d" + mark + "]", "").replace(',', '.');
      BigDecimal read = new BigDecimal(digits + (parts.group(3) == null ? "" : parts.group(3)));
      if (read.subtract(size).abs().compareTo(read.ulp()) < 0) {
        // Some formats show a loss by its colour alone.
        boolean lacksSign =
            number.signum() < 0 && !NEGATIVE.matcher(parts.group(1) + parts.group(4)).find();
        String text =
            read.compareTo(size) == 0 ? shown : parts.group(1) + plain(size, mark) + parts.group(4);
        return Optional.of(new ShownNumber(lacksSign ? "-" + text : text, mark));
      }
    }
    return Optional.empty();
  }

  /** For a number whose cell does not show it, as with 1.2M. */
  static ShownNumber bare(BigDecimal number, char mark) {
    return new ShownNumber(plain(significant(number), mark), mark);
  }

  Notation notation() {
    return mark == '.' ? Notation.DECIMAL_POINT : Notation.DECIMAL_COMMA;
  }

  /** A whole number may be an id, and keeps every digit. */
  private static BigDecimal significant(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    return stripped.scale() <= 0 ? stripped : stripped.round(SIGNIFICANT).stripTrailingZeros();
  }

  private static String plain(BigDecimal number, char mark) {
    return (Math.abs(number.scale()) > 30 ? number.toString() : number.toPlainString())
        .replace('.', mark);
  }
}
