package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.render.Blueprint;
import java.util.Optional;
import java.util.Set;

/** SQL that turns a cell or a constant into the JSON for a variable that does not take text. */
record TypedValue(Blueprint.Type type) {
  private static final Set<ColumnType> WITH_PLAIN_FORM =
      Set.of(ColumnType.INTEGER, ColumnType.DECIMAL, ColumnType.FLOAT, ColumnType.BOOLEAN);

  /** NULL if it is not of the type. The column's value counts, so $1,200.50 is a number. */
  String json(Optional<Column> column, String spelled) {
    String text =
        column
            .filter(found -> WITH_PLAIN_FORM.contains(found.format().type()))
            .map(found -> found.format().plain(Sql.name(found.sql())))
            .map(plain -> "coalesce(%s, trim(%s))".formatted(plain, spelled))
            .orElse("trim(%s)".formatted(spelled));
    // Such a column's 1.250 could be a thousand times as much.
    boolean isAmbiguous =
        column.filter(c -> c.format().progress() == CellFormat.Progress.AMBIGUOUS).isPresent();
    String number = isAmbiguous ? "" : "(\\.\\d+)?([eE][+-]?\\d{1,3})?";
    String cases =
        switch (type) {
          case NUMBER ->
              "'' WHEN regexp_full_match(%1$s, '-?(0|[1-9]\\d*)" + number + "') THEN %1$s";
          case BOOLEAN ->
              "'false' WHEN lower(%1$s) IN ('true', 'yes', '1') THEN 'true' WHEN lower(%1$s) IN ('false', 'no', '0') THEN 'false'";
          case ARRAY -> "'[]' WHEN starts_with(%1$s, '[') AND json_valid(%1$s) THEN %1$s";
          case OBJECT -> "'{}' WHEN starts_with(%1$s, '{') AND json_valid(%1$s) THEN %1$s";
        };
    return ("CASE WHEN %1$s = '' THEN " + cases + " END").formatted(text);
  }

  /** A branch of the CASE that says why a row is invalid. */
  String objection(String variable, String spelled, String json) {
    String wanted =
        switch (type) {
          case NUMBER -> "a number";
          case BOOLEAN -> "true or false";
          case ARRAY -> "a JSON list, such as [\"a\", \"b\"]";
          case OBJECT -> "a JSON object";
        };
    return "WHEN %s IS NULL THEN concat(%s, left(%s, 60), '''.')"
        .formatted(
            json,
            Sql.text(
                "The variable %s takes %s, and not '".formatted(Words.quote(variable), wanted)),
            spelled);
  }
}
