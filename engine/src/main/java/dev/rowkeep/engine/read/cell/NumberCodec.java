package dev.rowkeep.engine.read.cell;

import static dev.rowkeep.engine.read.cell.Patterns.sqlContains;
import static dev.rowkeep.engine.read.cell.Patterns.sqlMatches;
import static dev.rowkeep.engine.read.cell.Patterns.sqlReplace;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Integers, decimals and floats. */
record NumberCodec(CellFormat format) implements Codec {
  /** Past this scale, comparing with 1,000 would overflow a decimal. */
  private static final int MOST_GROUPED_PLACES = 20;

  @Override
  public String resemblance() {
    return NumberSpelling.ANY;
  }

  @Override
  public boolean resembles(String cell) {
    return Codec.super.resembles(cell)
        && (format.vouchedFor() || Patterns.find(cell, NumberSpelling.CODE).isEmpty());
  }

  @Override
  public Guess widen(List<String> cells, @Nullable DecimalMark usual) {
    return new NumberGuess(format, cells).guess(usual);
  }

  @Override
  public String quick(String text) {
    NumberLayout layout = NumberLayout.of(format);
    String bare = text;
    for (String part : List.of(layout.prefix(), layout.suffix(), layout.group())) {
      bare = replace(bare, part, "");
    }
    return cast(replace(bare, mark(), "."));
  }

  @Override
  public String careful(String text) {
    String unit = format.unit();
    String quoted = unit.replace("$", "\\$").replace(".", "\\.");
    String fits = sqlMatches(text, NumberSpelling.number(quoted, format.decimalMark()));
    if (!format.vouchedFor()) {
      fits += " AND NOT " + sqlContains(text, NumberSpelling.CODE);
    }
    if (unit.equals("%") && !format.userSet()) {
      // Among percentages, a bare 0.5 may be 50% or 0.5%.
      fits += " AND " + sqlMatches(text, ".*%.*|[^1-9]*");
    }
    String digits =
        sqlReplace(replace(text, unit, ""), NumberSpelling.decoration(format.decimalMark()), "");
    String value =
        cast(
            "CASE WHEN %s THEN '-0' ELSE '0' END || %s"
                .formatted(
                    sqlContains(text, NumberSpelling.NEGATIVE), replace(digits, mark(), ".")));
    boolean floats = format.type() == ColumnType.FLOAT;
    String notFinite =
        floats
            ? " WHEN " + sqlMatches(text, NumberSpelling.NOT_FINITE) + " THEN " + cast(text)
            : "";
    return "CASE WHEN %s AND %s THEN %s%s END"
        .formatted(fits, exact(text, value), value, notFinite);
  }

  @Override
  public String print(String value) {
    NumberLayout layout = NumberLayout.of(format);
    boolean groups = !layout.group().isEmpty() && format.scale() <= MOST_GROUPED_PLACES;
    String text = trimmed(groups ? grouped(value) : string(value));
    if (groups && layout.group().equals(".")) {
      text = "translate(" + text + ", '.,', ',.')";
    } else {
      text = replace(groups ? replace(text, ",", layout.group()) : text, ".", mark());
    }
    String prefix = layout.prefix();
    if (!prefix.isEmpty()) {
      text = replace("(" + Sql.text(prefix) + " || " + text + ")", prefix + "-", "-" + prefix);
    }
    return layout.suffix().isEmpty() ? text : "(" + text + " || " + Sql.text(layout.suffix()) + ")";
  }

  @Override
  public String plain(String value) {
    String text = trimmed(string(value));
    return format.type() == ColumnType.FLOAT
        ? replace(replace(replace(text, "-nan", "nan"), "nan", "NaN"), "inf", "Infinity")
        : text;
  }

  /** Casts round. A value is exact when it has the significant digits that its cell has. */
  private String exact(String text, String value) {
    String sameDigits = significant(text) + " = " + significant(string(value));
    if (format.type() == ColumnType.FLOAT) {
      return format.vouchedFor() ? "isfinite(" + value + ")" : sameDigits;
    }
    String mayRound = "\\d[eE]|[" + mark() + "]\\d{" + (format.scale() + 1) + "}";
    return "(NOT " + sqlContains(text, mayRound) + " OR " + sameDigits + ")";
  }

  private String grouped(String value) {
    if (format.type() == ColumnType.INTEGER) {
      return "format('{:,}', " + value + ")";
    }
    // format() would turn a decimal into a float, so it gets the whole part alone.
    return "CASE WHEN abs(%1$s) < 1000 THEN %2$s ELSE format('{:,}', CAST(trunc(%1$s) AS %3$s)) || right(%2$s, %4$s) END"
        .formatted(
            value,
            string(value),
            format.precision() == CellFormat.NARROW ? "BIGINT" : "HUGEINT",
            format.scale() == 0 ? 0 : format.scale() + 1);
  }

  /** Drops the zeros that end a fraction, down to the places that the layout shows. */
  private String trimmed(String text) {
    int places = NumberLayout.of(format).places();
    if (format.type() == ColumnType.FLOAT) {
      return places > 0 ? text : sqlReplace(text, "\\.0$", "");
    }
    if (places >= format.scale()) {
      return text;
    }
    return places == 0
        ? "rtrim(rtrim(" + text + ", '0'), '.')"
        : "regexp_replace(" + text + ", '0{1," + (format.scale() - places) + "}$', '')";
  }

  private String mark() {
    return format.decimalMark() == DecimalMark.COMMA ? "," : ".";
  }

  private String cast(String text) {
    return "TRY_CAST(" + text + " AS " + format.storedType() + ")";
  }

  private static String significant(String text) {
    return "trim(" + sqlReplace(text, NumberSpelling.EXPONENT + "|\\D", "") + ", '0')";
  }

  private static String string(String value) {
    return "CAST(" + value + " AS VARCHAR)";
  }

  private static String replace(String text, String part, String replacement) {
    return part.isEmpty() || part.equals(replacement)
        ? text
        : "replace(" + text + ", " + Sql.text(part) + ", " + Sql.text(replacement) + ")";
  }
}
