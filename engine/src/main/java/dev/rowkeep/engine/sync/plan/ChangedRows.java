package dev.rowkeep.engine.sync.plan;

import static dev.rowkeep.engine.sync.plan.Change.INCOMING;
import static dev.rowkeep.engine.sync.plan.Change.OUTGOING;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Slices;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the cells of just the rows that change, and turns them into writes. The relations
 * "written" and "earlier" hold such rows as text, as they will be and as they were. The latter may
 * be a view of the table, so it holds only until that is written.
 */
final class ChangedRows {

  /** The work area has room for this many rows of any size. */
  private static final int FEW_ROWS = 6000;

  /** A copy of so few rows costs less than a view, which each statement plans anew. */
  private static final int FEW_TO_COPY = 100;

  private final WorkArea work;
  private final Sql sql;
  private final Table before;
  private final Shape shape;
  private final StoredRows stored;
  private final Stamp stamp;
  private String written = "written";
  private String writtenCells = "written";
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
    String cells = cells(column -> "CAST(NULL AS VARCHAR)");
    String rows =
        """
        SELECT 'new' AS change, line + %d AS _rk_id, (line + 1) * %d + %d AS _rk_position,
          %s AS _rk_added_at, %s AS _rk_added_run, %s%s
        FROM %s"""
            .formatted(
                before.tally().nextRowId(),
                Loading.GAP,
                before.tally().lastPosition(),
                stamp.timeSql(),
                stamp.runSql(),
                otherLoadingColumns(),
                cells,
                sent.keptWithCells());
    writtenCells = "(SELECT NULL%s FROM %s)".formatted(cells, sent.keptCells());
    if (before.exists()) {
      sql.run("CREATE TEMP VIEW written AS " + rows);
    } else {
      // Nothing reviews a first load, so only its commit reads these rows.
      written = "(" + rows + ")";
    }
  }

  void gatherChanged(Counts counts) {
    compared = true;
    long size = Slices.size(counts.incoming() > FEW_ROWS ? bytesPerRow() : 0);
    List<String> outgoing =
        Slices.of(sql, counts.outgoing(), "changes WHERE " + OUTGOING, "_rk_id", size);
    List<String> incoming =
        Slices.of(sql, counts.incoming(), "changes WHERE " + INCOMING, "line", size);
    // When most rows change, reading them again where they are costs less than copying them.
    if (counts.outgoing() > Math.max(FEW_TO_COPY, before.tally().live() / 2)
        && outgoing.size() + incoming.size() == 2) {
      sql.run("CREATE TEMP VIEW earlier AS " + earlier(stored.whole(), "TRUE"));
      String all = "(SELECT %s FROM %s)".formatted(stored.asText(shape.columns()), stored.whole());
      sql.run("CREATE TEMP TABLE arriving AS " + arriving(all, "TRUE"));
      sql.run("CREATE TEMP VIEW written AS " + withCells("arriving"));
      return;
    }
    String ids = "SELECT _rk_id FROM changes WHERE " + OUTGOING + " AND ";
    Slices.fill(sql, "earlier", outgoing, slice -> earlier(stored.whole(ids + slice), slice));
    Slices.fill(
        sql, "written", incoming, slice -> withCells("(" + arriving("earlier", slice) + ")"));
  }

  private long bytesPerRow() {
    return sql.number(
        "SELECT CAST(avg(strlen(concat(*COLUMNS(*)))) AS BIGINT) FROM (FROM stage LIMIT 200)");
  }

  private String earlier(String rows, String slice) {
    return """
        SELECT change, %s FROM (FROM %s WHERE %3$s)
        JOIN (SELECT _rk_id, change FROM changes WHERE %4$s AND %3$s) USING (_rk_id)"""
        .formatted(stored.asText(shape.columns()), rows, slice, OUTGOING);
  }

  /** The rows to write, with all that they keep from the stored ones, but not their sent cells. */
  private String arriving(String storedAsText, String slice) {
    String keptCells =
        shape.columns().stream()
            .filter(Column::isMissing)
            .map(column -> ", " + column.textName())
            .collect(joining());
    return """
        SELECT line, changes.change, _rk_id, changes._rk_position,
          changes._rk_key, changes._rk_hash, changes._rk_occurrence,
          coalesce(_rk_added_at, %s) AS _rk_added_at, coalesce(_rk_added_run, %s) AS _rk_added_run%s
        FROM changes LEFT JOIN %s USING (_rk_id) WHERE changes.%s AND %s"""
        .formatted(stamp.timeSql(), stamp.runSql(), keptCells, storedAsText, INCOMING, slice);
  }

  private String withCells(String arriving) {
    return """
        SELECT change, _rk_id, _rk_position, _rk_added_at, _rk_added_run, %s%s
        FROM (SELECT rowid AS line, * FROM stage) JOIN %s USING (line)"""
        .formatted(otherLoadingColumns(), cells(Column::textName), arriving);
  }

  /** A type must fit every row, so when the new cells change one, all rows are written again. */
  TypedRows settleTypes() {
    TypedRows typed = settle(writtenCells);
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
        counts.added() == 0 ? null : typed.from(written + " WHERE change = 'new'"),
        counts.updated() + counts.returned() == 0 && !rewritesAll
            ? null
            : typed.from("(" + replaced + ")"),
        counts.deleted() == 0 ? null : "SELECT _rk_id FROM changes WHERE change = 'deleted'",
        marks,
        beforeImages(totals),
        counts.moved() == 0
            ? null
            : "SELECT _rk_id, old_position FROM changes WHERE change = 'moved'",
        rewritesAll ? before.tally().live() : counts.updated() + counts.returned());
  }

  private TypedRows settle(String rows) {
    return TypedRows.ofRead(sql, work.dialect().holdsNul(), rows, shape);
  }

  private String otherLoadingColumns() {
    return "FALSE AS _rk_orphaned, %s AS _rk_changed_at, %s AS _rk_changed_run, _rk_key, _rk_hash, _rk_occurrence"
        .formatted(stamp.timeSql(), stamp.runSql());
  }

  /** Each comes after a comma. A column that has stopped arriving keeps the cell it had. */
  private String cells(Function<Column, String> keptCell) {
    return shape.columns().stream()
        .map(
            c -> ", " + (c.isMissing() ? keptCell.apply(c) : shape.cell(c)) + " AS " + c.textName())
        .collect(joining());
  }

  /** PostgreSQL writes rows twice as fast in the order of their ids, which is how they lie. */
  private static RowWrites.Mark mark(String values, String condition, Slot... columns) {
    return new RowWrites.Mark(
        "SELECT _rk_id, %s FROM changes WHERE %s ORDER BY _rk_id".formatted(values, condition),
        List.of(columns));
  }

  private @Nullable String beforeImages(Totals totals) {
    List<String> images = new ArrayList<>();
    if (totals.counts().outgoing() > 0) {
      images.add(BeforeImages.whole(before, "earlier"));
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
