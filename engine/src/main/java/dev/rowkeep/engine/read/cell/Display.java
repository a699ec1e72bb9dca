package dev.rowkeep.engine.read.cell;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a sheet shows a column's numbers, as 15% for 0.15. It is no part of a cell's text or hash.
 *
 * @param format the {@link NumberFormat} of most cells; empty if they have none
 * @param varies whether cells differ in that, so that each row keeps what its cell shows
 */
public record Display(String format, boolean varies) {
  private static final Pattern WRITTEN =
      Pattern.compile(
          "([^\\d.]{0,6})((?:\\d{1,3}(?:,\\d{3}){1,4}|\\d{1,15})(?:\\.\\d{1,12})?)([^\\d]{0,6})");

  /**
   * SQL, for either store, for what a cell shows.
   *
   * @param kept SQL for what its row keeps, if the column varies
   */
  public String sql(String text, String kept) {
    return varies
        ? "coalesce(%s, %s)".formatted(kept, text)
        : new NumberFormat(format).showSql(text);
  }

  /** The plain number for one that is written as the cells show theirs: 0.15 for 15%. */
  public Optional<String> valueOf(String written) {
    Matcher parts = WRITTEN.matcher(written);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String around = parts.group(1) + parts.group(3);
    if (!mayShow(around) || !around.matches("[-−()%\\h\\p{Sc}\\p{L}]*")) {
      return Optional.empty();
    }
    BigDecimal size = new BigDecimal(parts.group(2).replace(",", ""));
    boolean isPercent = around.contains("%") && (varies || new NumberFormat(format).isPercent());
    return Optional.of(
        (around.matches(".*[-−(].*") ? "-" : "")
            + size.movePointLeft(isPercent ? 2 : 0).toPlainString());
  }

  /** What to type over in a cell with this text: 15% for 0.15, but all its digits. */
  public String toEdit(String text) {
    return showsPercent() && text.matches(NumberFormat.NUMBER)
        ? new BigDecimal(text).movePointRight(2).toPlainString() + "%"
        : text;
  }

  /** The text for what was typed over a cell: 0.2 for 20 among percentages. */
  public String typed(String text) {
    String written = text.strip();
    return valueOf(showsPercent() && !written.contains("%") ? written + "%" : written).orElse(text);
  }

  private boolean showsPercent() {
    return !varies && new NumberFormat(format).isPercent();
  }

  /** False for text with a letter that no cell shows. */
  public boolean mayShow(String text) {
    String known = format.toLowerCase(Locale.ROOT);
    return varies
        || text.toLowerCase(Locale.ROOT)
            .codePoints()
            .allMatch(c -> !Character.isLetter(c) || known.indexOf(c) >= 0);
  }
}
