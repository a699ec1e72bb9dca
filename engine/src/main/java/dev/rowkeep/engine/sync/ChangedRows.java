package dev.rowkeep.engine.sync;

import static dev.rowkeep.engine.sync.Change.INCOMING;
import static dev.rowkeep.engine.sync.Change.OUTGOING;

import dev.rowkeep.engine.sql.Slices;
import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.table.Column;
import dev.rowkeep.engine.table.Loading;
import dev.rowkeep.engine.table.Slot;
import dev.rowkeep.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the cells of just the rows that change, and turns them into writes. The work tables
 * "written" and "earlier" hold such rows as text, as they will be and as they were.
 */
final class ChangedRows {

  private final WorkArea work;
  private final Sql sql;
  private final Table before;
  private final Shape shape;
  private final StoredRows stored;
  private final Stamp stamp;
  private boolean compared;
  private boolean rewritesAll;

  ChangedRows(WorkArea work, Table before, Shape shape, StoredRows stored, Stamp stamp) {
    this.work = work;
    this.sql = work.sql();
    this.before = before;
    this.shape = shape;
    this.stored = stored;
    this.stamp = stamp;
  }

  void gatherAllAsNew(SentRows sent) {
    sql.run(
        """
        CREATE TEMP VIEW written AS
        SELECT 'new' AS change, line + %d AS _rk_id, (line + 1) * %d + %d AS _rk_position,
          %s AS _rk_added_at, %s AS _rk_added_run, %s
        FROM %s"""
            .formatted(
                before.tally().nextRowId(),
                Positions.GAP,
                before.tally().lastPosition(),
                stamp.timeSql(),
                stamp.runSql(),
                restOfRow("", column -> "CAST(NULL AS VARCHAR)"),
                sent.keptWithCells()));
  }

  void gatherChanged() {
    compared = true;
    sql.run("SET SESSION preserve_insertion_order = false");

    fill(
        "earlier",
        OUTGOING,
        "_rk_id",
        slice -> {
          String changes = "FROM changes WHERE %s AND %s".formatted(OUTGOING, slice);
          return "SELECT change, old.* FROM (SELECT %s FROM %s WHERE %s) old JOIN (%s) USING (_rk_id)"
              .formatted(
                  stored.asText(shape.columns()),
                  stored.whole("SELECT _rk_id " + changes),
                  slice,
                  changes);
        });
    fill(
        "written",
        INCOMING,
        "line",
        slice ->
            """
            SELECT changes.change, _rk_id, changes._rk_position,
              coalesce(_rk_added_at, %s) AS _rk_added_at, coalesce(_rk_added_run, %s) AS _rk_added_run, %s
            FROM (SELECT rowid AS line, * FROM stage) JOIN changes USING (line) LEFT JOIN earlier USING (_rk_id)
            WHERE changes.%s AND %s"""
                .formatted(
                    stamp.timeSql(),
                    stamp.runSql(),
                    restOfRow("changes.", Column::textName),
                    INCOMING,
                    slice));
  }

  /** Fills a work table from a query that takes a condition on a column of "changes". */
  private void fill(String table, String changes, String column, UnaryOperator<String> query) {
    Slices.fill(sql, table, Slices.of(sql, "changes WHERE " + changes, column), query);
  }

  /** A type must fit every row, so when the new cells change one, all rows are written again. */
  TypedRows settleTypes() {
    TypedRows typed = settle("written");
    if (typed.suits(before)) {
      return typed;
    }
    rewritesAll = true;
    String leaving =
        compared
            ? "SELECT _rk_id FROM changes WHERE change = 'deleted' OR " + INCOMING
            : "SELECT 0";
    sql.run(
        "CREATE TEMP TABLE untouched AS SELECT %s FROM %s WHERE _rk_id NOT IN (%s)"
            .formatted(stored.asText(shape.columns()), stored.whole(), leaving));
    return settle("(FROM written UNION ALL BY NAME FROM untouched)");
  }

  RowWrites writes(TypedRows typed, Totals totals) {
    Counts counts = totals.counts();
    String replaced =
        "FROM written WHERE change <> 'new'"
            + (rewritesAll ? " UNION ALL BY NAME FROM untouched" : "");
    List<RowWrites.Mark> marks = new ArrayList<>();
    if (counts.moved() > 0) {
      marks.add(mark("_rk_position", "change = 'moved'", Loading.POSITION));
    }
    if (counts.orphaned() > 0) {
      String values = "TRUE, %s, %s".formatted(stamp.timeSql(), stamp.runSql());
      marks.add(
          mark(
              values,
              "change = 'orphaned'",
              Loading.ORPHANED,
              Loading.CHANGED_AT,
              Loading.CHANGED_RUN));
    }
    if (totals.stale() > 0) {
      String condition = "stale AND (change IS NULL OR change IN ('moved', 'orphaned'))";
      marks.add(
          mark(
              "_rk_key, _rk_hash, _rk_occurrence",
              condition,
              Loading.KEY,
              Loading.HASH,
              Loading.OCCURRENCE));
    }
    return new RowWrites(
        counts.added() == 0 ? null : typed.from("written WHERE change = 'new'"),
        counts.updated() + counts.returned() == 0 && !rewritesAll
            ? null
            : typed.from("(" + replaced + ")"),
        counts.deleted() == 0 ? null : "SELECT _rk_id FROM changes WHERE change = 'deleted'",
        marks,
        beforeImages(totals));
  }

  private TypedRows settle(String rows) {
    return TypedRows.ofRead(sql, work.dialect().holdsNul(), rows, shape);
  }

  /** A column that has stopped arriving keeps the cell it had. */
  private String restOfRow(String identitySource, Function<Column, String> keptCell) {
    StringJoiner list = new StringJoiner(", ");
    list.add(
        "FALSE AS _rk_orphaned, %1$s AS _rk_changed_at, %2$s AS _rk_changed_run, %3$s_rk_key, %3$s_rk_hash, %3$s_rk_occurrence"
            .formatted(stamp.timeSql(), stamp.runSql(), identitySource));
    for (Column column : shape.columns()) {
      list.add(
          (column.isMissing() ? keptCell.apply(column) : shape.cell(column))
              + " AS "
              + column.textName());
    }
    return list.toString();
  }

  private static RowWrites.Mark mark(String values, String condition, Slot... columns) {
    return new RowWrites.Mark(
        "SELECT _rk_id, %s FROM changes WHERE %s".formatted(values, condition), List.of(columns));
  }

  private @Nullable String beforeImages(Totals totals) {
    List<String> images = new ArrayList<>();
    if (totals.counts().outgoing() > 0) {
      images.add(BeforeImages.whole(before, "earlier"));
    }
    if (totals.counts().moved() > 0) {
      images.add(
          BeforeImages.withoutCells(
              before,
              "SELECT change, _rk_id, old_position, FALSE, NULL FROM changes WHERE change = 'moved'"));
    }
    // Keys and hashes can be worked out again from the cells, and occurrence numbers cannot.
    if (totals.stale() > 0) {
      images.add(
          BeforeImages.withoutCells(
              before,
              """
   SELECT 'renumbered', _rk_id, old_position, was_orphaned, saved_occurrence FROM changes
   WHERE stale AND coalesce(change, 'moved') = 'moved' AND saved_occurrence <> _rk_occurrence"""));
    }
    return images.isEmpty() ? null : String.join(" UNION ALL ", images);
  }
}
