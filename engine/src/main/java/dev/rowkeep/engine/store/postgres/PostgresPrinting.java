package dev.rowkeep.engine.store.postgres;

import dev.rowkeep.engine.cell.CellFormat;
import dev.rowkeep.engine.cell.DecimalMark;
import dev.rowkeep.engine.cell.NumberLayout;
import dev.rowkeep.engine.sql.Sql;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Prints values in a column's layout with PostgreSQL's to_char, so that a search can find them. */
final class PostgresPrinting {
  private static final Pattern TIME_PART = Pattern.compile("%(-?)(.)|[^%]+");
  private static final Map<String, String> TIME_FIELDS =
      Map.ofEntries(
          Map.entry("Y", "YYYY"),
          Map.entry("y", "YY"),
          Map.entry("m", "MM"),
          Map.entry("d", "DD"),
          Map.entry("b", "Mon"),
          Map.entry("B", "FMMonth"),
          Map.entry("a", "Dy"),
          Map.entry("A", "FMDay"),
          Map.entry("H", "HH24"),
          Map.entry("I", "HH12"),
          Map.entry("M", "MI"),
          Map.entry("S", "SS"),
          Map.entry("g", "MS"),
          Map.entry("f", "US"),
          Map.entry("p", "AM"));

  private PostgresPrinting() {}

  static String print(CellFormat format, String value) {
    String plain = "CAST(%s AS text)".formatted(value);
    return switch (format.type()) {
      case BOOLEAN -> format.print(value);
      case INTEGER, DECIMAL -> number(format, value);
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
          format.layout().isEmpty() ? plain : moment(format.layout(), value);
      case TEXT, LINK, IMAGE, JSON, BINARY, FLOAT -> plain;
    };
  }

  private static String number(CellFormat format, String value) {
    NumberLayout layout = NumberLayout.of(format);
    String mark = format.decimalMark() == DecimalMark.COMMA ? "," : ".";
    if (layout.equals(new NumberLayout("", "", format.scale(), "")) && mark.equals(".")) {
      return "CAST(%s AS text)".formatted(value);
    }
    String picture =
        "FM"
            + "999,".repeat(12)
            + "990."
            + "0".repeat(layout.places())
            + "9".repeat(Math.max(0, format.scale() - layout.places()));
    return "(CASE WHEN %1$s < 0 THEN '-' ELSE '' END || %2$s || translate(rtrim(to_char(abs(CAST(%1$s AS numeric)), '%3$s'), '.'), '.,', %4$s) || %5$s)"
        .formatted(
            value,
            Sql.text(layout.prefix()),
            picture,
            Sql.text(mark + layout.group()),
            Sql.text(layout.suffix()));
  }

  private static String moment(String layout, String value) {
    String picture =
        TIME_PART
            .matcher(layout)
            .replaceAll(
                part ->
                    Matcher.quoteReplacement(
                        part.group(2) == null
                            ? '"' + part.group() + '"'
                            : part.group(1).replace("-", "FM")
                                + TIME_FIELDS.getOrDefault(part.group(2), "")));
    Matcher offset = Pattern.compile("[-+]\\d[\\d:]*$").matcher(layout);
    int seconds = offset.find() ? ZoneOffset.of(offset.group()).getTotalSeconds() : 0;
    return "to_char(%s + interval '%d seconds', %s)".formatted(value, seconds, Sql.text(picture));
  }
}
