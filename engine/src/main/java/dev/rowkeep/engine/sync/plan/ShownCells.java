package dev.rowkeep.engine.sync.plan;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.engine.read.sheet.CellDisplays;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives columns the displays that a read has for them. Where a column's cells differ in that, each
 * row keeps what its cell shows among its spellings. None of this counts as a change of a row.
 */
public final class ShownCells {
  private static final String PATCHED =
      "nullif(CAST(json_merge_patch(coalesce(_rk_spelling, '{}'), _rk_patch) AS VARCHAR), '{}')";

  private final Sql sql;
  private final Table before;
  private final Shape shape;
  private final StoredRows stored;
  private final List<Column> columns = new ArrayList<>();

  /** The columns whose rows need looking at. */
  private final List<Column> byRow = new ArrayList<>();

  /** {@code appends} says that the stored rows stay live, and so must keep their look. */
  ShownCells(
      Sql sql,
      Table before,
      Staged read,
      Shape shape,
      StoredRows stored,
      List<Column> typed,
      boolean appends) {
    this.sql = sql;
    this.before = before;
    this.shape = shape;
    this.stored = stored;
    for (Column was : typed) {
      Column now = was.isMissing() ? was : was.withDisplay(read.displays().get(shape.cell(was)));
      columns.add(now);
      boolean leavesOlderRows =
          appends && was.display() != null && !Objects.equals(was.display(), now.display());
      if (was.showsByRow() || now.showsByRow() || leavesOlderRows) {
        byRow.add(now);
      }
    }
  }

  /** The table's columns, once {@link #addTo} has been called. */
  List<Column> columns() {
    return columns;
  }

  /** {@code ids} is a query that gives the line and the _rk_id of each row sent. */
  RowWrites addTo(RowWrites writes, String ids) {
    if (byRow.isEmpty()) {
      return writes;
    }
    gatherLooks(ids, writes.deleted());
    byRow.replaceAll(this::settle);
    Function<Column, String> kept =
        c -> c.showsByRow() ? "look" + c.number() : "CAST(NULL AS VARCHAR)";
    sql.run(
        "CREATE TEMP TABLE patches AS SELECT _rk_id, %s AS _rk_patch, _rk_spelling, is_stored AND (%s) AS differs FROM looks"
            .formatted(
                patch(byRow, kept),
                byRow.stream()
                    .map(c -> "%s IS DISTINCT FROM %s".formatted(kept.apply(c), c.keptDisplaySql()))
                    .collect(joining(" OR "))));
    String unwritten = "patches WHERE differs" + without(writes.replaced());
    List<RowWrites.Mark> marks = new ArrayList<>(writes.marks());
    if (sql.number("SELECT count(*) FROM " + unwritten) > 0) {
      marks.add(
          new RowWrites.Mark(
              "SELECT _rk_id, %s AS _rk_spelling FROM %s".formatted(PATCHED, unwritten),
              List.of(Loading.SPELLING)));
    }
    return new RowWrites(
        writes.inserted() == null ? null : patched(writes.inserted()),
        writes.replaced() == null ? null : patched(writes.replaced()),
        writes.deleted(),
        marks,
        writes.beforeImages(),
        writes.moves(),
        writes.replacedRows());
  }

  /**
   * For rows that are made anew from their texts: a query for them with what they showed before.
   *
   * @param earlier a relation with the same rows as they were stored
   */
  public static String carriedOver(Sql work, Table table, String rows, String earlier) {
    List<Column> byRow = table.columns().stream().filter(Column::showsByRow).toList();
    if (byRow.isEmpty()) {
      return rows;
    }
    work.run(
        "CREATE OR REPLACE TEMP TABLE patches AS SELECT _rk_id, %s AS _rk_patch FROM %s"
            .formatted(patch(byRow, Column::keptDisplaySql), earlier));
    return patched(rows);
  }

  /** Fills "looks" with each row's cell, and what that shows if it is something else. */
  private void gatherLooks(String ids, @Nullable String deleted) {
    StringJoiner earlier = new StringJoiner(", ").add("_rk_id, _rk_spelling, TRUE AS is_stored");
    StringJoiner looks = new StringJoiner(", ").add("_rk_id, _rk_spelling, is_stored");
    StringBuilder joins = new StringBuilder();
    for (Column column : byRow) {
      int number = column.number();
      Display display = column.display();
      Column was = before.findColumn(number).orElse(null);
      String text = was == null ? "CAST(NULL AS VARCHAR)" : was.spelledSql();
      earlier.add("%s AS text%d".formatted(text, number));
      earlier.add("%s AS shown%d".formatted(was == null ? text : was.shownSql(), number));
      String cell = shape.cell(column);
      boolean isListed = !column.isMissing() && column.showsByRow();
      if (isListed) {
        joins.append(
            " LEFT JOIN (SELECT line, shown AS sent%d FROM %s WHERE field = '%s') USING (line)"
                .formatted(number, CellDisplays.SHOWN, cell));
      }
      String sent = display == null ? cell : display.sql(cell, isListed ? "sent" + number : "NULL");
      String isKept = column.isMissing() ? "TRUE" : "line IS NULL";
      looks.add("if(%s, text%d, %s) AS cell%2$d".formatted(isKept, number, cell));
      looks.add(
          "nullif(if(%s, shown%d, %s), cell%2$d) AS look%2$d".formatted(isKept, number, sent));
    }
    sql.run(
        """
        CREATE TEMP TABLE looks AS SELECT %s FROM (%s) FULL JOIN (SELECT %s FROM %s) USING (_rk_id)
        LEFT JOIN (SELECT rowid AS line, * FROM stage) USING (line)%s WHERE TRUE%s"""
            .formatted(
                looks,
                ids,
                earlier,
                before.exists()
                    ? stored.whole()
                    : "(SELECT 0 AS _rk_id, CAST(NULL AS JSON) AS _rk_spelling LIMIT 0)",
                joins,
                without(deleted)));
  }

  /** A column also varies for rows that were not sent, if they showed otherwise. */
  private Column settle(Column column) {
    Display display = column.display();
    String cell = "cell" + column.number();
    String others =
        "SELECT count(*) FROM looks WHERE coalesce(look%d, %s) <> %s"
            .formatted(column.number(), cell, display == null ? cell : display.sql(cell, cell));
    if (column.showsByRow() || sql.number(others) == 0) {
      return column;
    }
    Column varying = column.withDisplay(new Display(display == null ? "" : display.format(), true));
    columns.set(columns.indexOf(column), varying);
    return varying;
  }

  private static String patch(List<Column> columns, Function<Column, String> shown) {
    return columns.stream()
        .map(column -> Sql.text(column.displayMember()) + ", " + shown.apply(column))
        .collect(joining(", ", "json_object(", ")"));
  }

  private static String patched(String rows) {
    return "SELECT * EXCLUDE (_rk_patch) REPLACE (%s AS _rk_spelling) FROM (%s) LEFT JOIN (SELECT _rk_id, _rk_patch FROM patches) USING (_rk_id)"
        .formatted(PATCHED, rows);
  }

  private static String without(@Nullable String rows) {
    return rows == null ? "" : " AND _rk_id NOT IN (SELECT _rk_id FROM (%s))".formatted(rows);
  }
}
