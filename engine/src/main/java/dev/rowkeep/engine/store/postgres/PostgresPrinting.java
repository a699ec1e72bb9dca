package dev.rowkeep.engine.store.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.DecimalMark;
import dev.rowkeep.engine.read.cell.NumberLayout;
import dev.rowkeep.spi.ColumnType;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Prints and reads values in a column's layout inside PostgreSQL, for searches and views. */
final class PostgresPrinting {
  private static final Pattern TIME_PART = Pattern.compile("%(-?)(.)|[^%]+");
  private static final Pattern OFFSET = Pattern.compile("[-+]\\d[\\d:]*$");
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

  /** Of PostgreSQL's ways to read a date, only a JSON path's gives NULL where it cannot. */
  static String readMoment(CellFormat format, String text) {
    String iso = format.type() == ColumnType.TIME ? "%H:%M:%S" : "%Y-%m-%d";
    String usual = format.layout().isEmpty() ? iso : format.layout();
    return Stream.of(usual, usual.replace("%~", ".%f"), iso)
        .distinct()
        .map(
            layout ->
                "CAST(CAST(jsonb_path_query_first(to_jsonb(trim(%s)), %s, '{}', true) #>> '{}' AS %s) - %s AS %s)"
                    .formatted(
                        text,
                        Sql.text("$.datetime(%s)".formatted(Json.write(picture(layout)))),
                        format.type() == ColumnType.TIME ? "time" : "timestamp",
                        offset(layout),
                        format.storedType()))
        .collect(joining(", ", "coalesce(", ")"));
  }

  private static String moment(String layout, String value) {
    return "to_char(%s + %s, %s)".formatted(value, offset(layout), Sql.text(picture(layout)));
  }

  private static String picture(String layout) {
    return TIME_PART
        .matcher(layout)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(
                    part.group(2) == null
                        ? '"' + part.group() + '"'
                        : part.group(1).replace("-", "FM")
                            + TIME_FIELDS.getOrDefault(part.group(2), "")));
  }

  private static String offset(String layout) {
    Matcher offset = OFFSET.matcher(layout);
    return "interval '%d seconds'"
        .formatted(offset.find() ? ZoneOffset.of(offset.group()).getTotalSeconds() : 0);
  }
}
