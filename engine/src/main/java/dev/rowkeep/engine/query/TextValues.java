package dev.rowkeep.engine.query;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.DecimalMark;
import dev.rowkeep.engine.read.cell.NumberLayout;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.spi.ColumnType;

/** Reads values from text inside either store, in SQL that both accept and that never fails. */
final class TextValues {
  private static final String SPACES = " \u00a0\u202f";

  private static final int DIGITS = 38;
  private static final int PLACES = 14;

  /** Only as large and as small as a cast can never refuse. */
  private static final String SCIENTIFIC =
      "'^[-+]?[1-9][0-9]{0,7}(?:[.][0-9]{1,30})?[eE][-+]?(?:[0-2]?[0-9]{1,2}|300)$'";

  private TextValues() {}

  /** The value of a cell's text under a format that is not itself text, else NULL. */
  static String read(String text, CellFormat format, Dialect dialect) {
    if (format.type() == ColumnType.FLOAT) {
      return "CASE WHEN %1$s ~ %2$s THEN CAST(%1$s AS %4$s) ELSE CAST(%3$s AS %4$s) END"
          .formatted(text, SCIENTIFIC, number(text, format, dialect), dialect.type("DOUBLE"));
    }
    return switch (Family.of(format)) {
      case NUMBER -> number(text, format, dialect);
      case TRUTH ->
          "CASE lower(trim(%s)) WHEN lower(%s) THEN TRUE WHEN lower(%s) THEN FALSE END"
              .formatted(text, format.print("TRUE"), format.print("FALSE"));
      default -> dialect.readMoment(format, text);
    };
  }

  /** The format of what {@link #read} gives for a number, which may have more places than usual. */
  static CellFormat anyNumber(CellFormat usual) {
    String layout = "#0." + "0".repeat(Math.min(PLACES, NumberLayout.of(usual).places()));
    return usual.type() == ColumnType.FLOAT
        ? usual
        : new CellFormat(
            ColumnType.DECIMAL,
            true,
            null,
            usual.progress(),
            null,
            null,
            DIGITS,
            PLACES,
            "",
            layout);
  }

  /** A number in the format's own type, or NULL where a cast would round it or fail. */
  static String exactly(String number, CellFormat format, Dialect dialect) {
    if (format.type() == ColumnType.FLOAT) {
      return number;
    }
    int digits = format.type() == ColumnType.INTEGER ? 18 : format.precision() - format.scale();
    return "CASE WHEN %1$s = round(%1$s, %2$d) AND abs(%1$s) < 1e%3$d THEN CAST(round(%1$s, %2$d) AS %4$s) END"
        .formatted(number, format.scale(), digits, dialect.type(format.storedType()));
  }

  /** The number in a cell such as {@code $1,200.50}, else NULL. */
  static String number(String text, CellFormat format, Dialect dialect) {
    boolean comma = format.decimalMark() == DecimalMark.COMMA;
    String mark = comma ? "," : "[.]";
    String group = "[" + (comma ? "." : ",") + "'’" + SPACES + "]";
    String around = "[$€£¥₹%" + SPACES + "]{0,3}";
    String signed = "regexp_replace(%s, '^[(](.*)[)]$|^−', '-\\1')".formatted(text);
    String unitless =
        format.unit().isEmpty()
            ? signed
            : "replace(%s, %s, '')".formatted(signed, Sql.text(format.unit()));
    String pattern =
        "^(?:%1$s[-+]?%1$s(?:(?:[0-9]{1,24}|[0-9]{1,3}(?:%2$s[0-9]{2,3}){0,6}%2$s[0-9]{3})(?:%3$s[0-9]{0,14})?|%3$s[0-9]{1,14})%1$s)$"
            .formatted(around, group, mark);
    String anyDecimal = "DECIMAL(%d,%d)".formatted(DIGITS, PLACES);
    String digits =
        "regexp_replace(%s, '[^-0-9%s]', '', 'g')".formatted(unitless, comma ? "," : ".");
    return "CASE WHEN %s ~ %s THEN CAST(%s AS %s) END"
        .formatted(
            unitless,
            Sql.text(pattern),
            comma ? "replace(%s, ',', '.')".formatted(digits) : digits,
            dialect.type(anyDecimal));
  }
}
