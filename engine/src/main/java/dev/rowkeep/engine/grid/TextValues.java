package dev.rowkeep.engine.grid;

import dev.rowkeep.engine.cell.CellFormat;
import dev.rowkeep.engine.cell.DecimalMark;
import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.Dialect;

/** Reads values from text inside either store, in SQL that both accept and that never fails. */
final class TextValues {
  private static final String SPACES = " \u00a0\u202f";

  private TextValues() {}

  /** The number in a cell such as {@code $1,200.50}, else NULL. */
  static String number(String text, CellFormat format, Dialect dialect) {
    boolean comma = format.decimalMark() == DecimalMark.COMMA;
    String mark = comma ? "," : "[.]";
    String group = "[" + (comma ? "." : ",") + "'’" + SPACES + "]";
    String around = "[$€£¥₹%" + SPACES + "]{0,3}";
    String unitless =
        format.unit().isEmpty()
            ? text
            : "replace(%s, %s, '')".formatted(text, Sql.text(format.unit()));
    String pattern =
        "^(?:%1$s[-+]?%1$s(?:(?:[0-9]{1,24}|[0-9]{1,3}(?:%2$s[0-9]{2,3}){0,6}%2$s[0-9]{3})(?:%3$s[0-9]{0,14})?|%3$s[0-9]{1,14})%1$s)$"
            .formatted(around, group, mark);
    String digits =
        "regexp_replace(%s, '[^-0-9%s]', '', 'g')".formatted(unitless, comma ? "," : ".");
    return "CASE WHEN %s ~ %s THEN CAST(%s AS %s) END"
        .formatted(
            unitless,
            Sql.text(pattern),
            comma ? "replace(%s, ',', '.')".formatted(digits) : digits,
            dialect.type("DECIMAL(38,14)"));
  }
}
