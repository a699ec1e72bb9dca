package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.BeforeImages;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.plan.Counts;
import dev.rowkeep.engine.sync.plan.RowHashes;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.engine.sync.plan.TypedRows;
import dev.rowkeep.engine.sync.run.OwnRuns;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.StreamInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns the rows that a table should hold into a commit, with before-images like a sync's. */
final class Rewrite {
  /** The work table of those rows, as {@link PastRows#gather} makes it. */
  static final String WANTED = "wanted_state";

  private final WorkArea work;
  private final Sql sql;
  private final TableRef target;
  private final Table before;
  private final StreamInfo stream;
  private final Stamp stamp;

  Rewrite(WorkArea work, TableRef target, Stamp stamp) {
    this.work = work;
    this.sql = work.sql();
    this.target = target;
    this.before = target.table();
    this.stream = target.stream().info();
    this.stamp = stamp;
    // Keeping the order would hold every joined row in memory.
    sql.keepRowOrder(false);
  }

  /** Writes every row, as a change of columns or key calls for. */
  OwnRuns.Effect ofAll(Table wanted) {
    return effect(wanted, typed(wanted), new StoredRows(work, before).whole(), "TRUE");
  }

  /** Leaves all but these ids alone. Empty if that would leave them with other types or hashes. */
  Optional<OwnRuns.Effect> ofSome(Table wanted, String ids) {
    TypedRows typed = typed(wanted);
    return typed.suits(before)
        ? Optional.of(
            effect(wanted, typed, new StoredRows(work, before).whole(ids), "change IS NOT NULL"))
        : Optional.empty();
  }

  /** Whether the same cells get the same key and hash in both. */
  static boolean identifiesAlike(Table one, Table other) {
    Function<Table, List<String>> outline =
        table -> table.columns().stream().map(c -> c.number() + " " + c.isMissing()).toList();
    return one.identity().key().equals(other.identity().key())
        && outline.apply(one).equals(outline.apply(other));
  }

  static String keyHash(Table table, StreamInfo stream) {
    return RowHashes.ofKey(
        table.identity().key().stream().map(number -> table.column(number).textName()).toList(),
        stream);
  }

  static String cellsHash(Table table) {
    return RowHashes.ofCells(
        table.columns().stream().filter(c -> !c.isMissing()).map(Column::textName).toList());
  }

  /**
   * SQL that numbers the rows that are known by the same, for when more of them may be than were.
   * Orphans queue behind live rows, and a retired row keeps its 0.
   */
  static String occurrence(Table table, String key, String hash) {
    return table.identity().mode() == Mode.APPEND
        ? "_rk_occurrence"
        : """
        CASE WHEN _rk_occurrence = 0 THEN 0 ELSE row_number() OVER (PARTITION BY coalesce(%1$s, %2$s)
          ORDER BY _rk_occurrence = 0, _rk_orphaned, CASE WHEN %1$s IS NOT NULL THEN _rk_occurrence END, _rk_position, _rk_id) END"""
            .formatted(key, hash);
  }

  /** Fills {@link #WANTED} from rows like its own, with their {@link #occurrence} made anew. */
  void wantRequeued(Table wanted, String rows) {
    sql.run(
        "CREATE TEMP TABLE %s AS SELECT * REPLACE (%s AS _rk_occurrence) FROM %s"
            .formatted(
                WANTED, occurrence(wanted, keyHash(wanted, stream), cellsHash(wanted)), rows));
  }

  private TypedRows typed(Table wanted) {
    return TypedRows.keepingTypes(work, WANTED, wanted.columns());
  }

  private OwnRuns.Effect effect(Table wanted, TypedRows typed, String stored, String replaced) {
    sql.run(
        "CREATE TEMP TABLE present AS SELECT %s FROM %s"
            .formatted(new StoredRows(work, before).asText(before.columns()), stored));
    decideFates(wanted);
    String changed = "change NOT IN ('moved', 'renumbered')";
    sql.run(
        """
        CREATE TEMP VIEW rewritten AS
        SELECT change, fresh.* REPLACE (%1$s AS _rk_key, %2$s AS _rk_hash,
          CASE WHEN %3$s THEN %4$s ELSE last_change END AS _rk_changed_at,
          CASE WHEN %3$s THEN %5$s ELSE last_run END AS _rk_changed_run)
        FROM %6$s fresh JOIN fates USING (_rk_id)"""
            .formatted(
                keyHash(wanted, stream),
                cellsHash(wanted),
                changed,
                stamp.timeSql(),
                stamp.runSql(),
                WANTED));
    String images =
        BeforeImages.whole(before, "present JOIN fates USING (_rk_id) WHERE " + changed)
            + " UNION ALL "
            + BeforeImages.withoutCells(
                before,
                """
                SELECT change, _rk_id, coalesce(_rk_position, 0), coalesce(_rk_orphaned, FALSE), _rk_occurrence
                FROM fates LEFT JOIN present USING (_rk_id) WHERE change IN ('new', 'moved', 'renumbered')""");
    RowWrites writes =
        new RowWrites(
                typed.from("rewritten WHERE change = 'new'"),
                typed.from("rewritten WHERE change IS DISTINCT FROM 'new' AND " + replaced),
                "SELECT _rk_id FROM fates WHERE change = 'deleted'",
                List.of(),
                images)
            .replacing(sql.number("SELECT count(*) FROM fates WHERE " + replaced));
    Table after =
        before
            .withColumns(typed.columns())
            .withRows(wanted.identity(), tally(wanted))
            .withCheckpoint(wanted.withoutLastRead().checkpoint())
            .nextVersion();
    return new OwnRuns.Effect(
        after,
        counts(),
        List.of(),
        store -> {
          new TableWriter(work, store).write(before, after, writes, stamp);
          StreamKeys.follow(store, target, after);
        });
  }

  /** Cells are compared by their hash, since a join of whole rows would not fit in memory. */
  private void decideFates(Table wanted) {
    List<Integer> numbers =
        Stream.concat(before.columns().stream(), wanted.columns().stream())
            .map(Column::number)
            .distinct()
            .toList();
    sql.run(
        """
        CREATE TEMP TABLE fates AS
        SELECT coalesce(was._rk_id, will._rk_id) AS _rk_id, was._rk_changed_at AS last_change,
          was._rk_changed_run AS last_run,
          CASE WHEN was._rk_id IS NULL THEN 'new' WHEN will._rk_id IS NULL THEN 'deleted'
            WHEN was._rk_orphaned <> will._rk_orphaned THEN if(will._rk_orphaned, 'orphaned', 'returned')
            WHEN was.cells <> will.cells THEN 'updated'
            WHEN was._rk_position <> will._rk_position THEN 'moved'
            WHEN was._rk_occurrence <> will._rk_occurrence THEN 'renumbered' END AS change
        FROM %s was FULL JOIN %s will ON was._rk_id = will._rk_id"""
            .formatted(hashed("present", before, numbers), hashed(WANTED, wanted, numbers)));
  }

  private static String hashed(String rows, Table table, List<Integer> numbers) {
    List<String> cells =
        numbers.stream()
            .map(number -> table.findColumn(number).map(Column::textName).orElse("NULL::VARCHAR"))
            .toList();
    return "(SELECT _rk_id, _rk_position, _rk_orphaned, _rk_occurrence, _rk_changed_at, _rk_changed_run, %s AS cells FROM %s)"
        .formatted(RowHashes.ofCells(cells), rows);
  }

  /** Counted, not taken from the earlier record, because rows may have been purged since. */
  private Table.Tally tally(Table wanted) {
    String gained =
        "SELECT (SELECT count(*) FROM %s WHERE %2$s) - (SELECT count(*) FROM present WHERE %2$s)";
    Table.Tally start = before.tally();
    return new Table.Tally(
        start.live() + sql.number(gained.formatted(WANTED, "NOT _rk_orphaned")),
        start.orphaned() + sql.number(gained.formatted(WANTED, "_rk_orphaned")),
        start.nextRowId(),
        Math.max(start.lastPosition(), wanted.tally().lastPosition()));
  }

  private Counts counts() {
    Map<String, Long> rows = new HashMap<>();
    sql.each(
        "SELECT change, count(*) FROM fates WHERE change IS NOT NULL GROUP BY change",
        row -> rows.put(row.getString(1), row.getLong(2)));
    Function<Change, Long> of = change -> rows.getOrDefault(Slugs.of(change), 0L);
    return new Counts(
        of.apply(Change.NEW),
        of.apply(Change.UPDATED),
        of.apply(Change.ORPHANED),
        of.apply(Change.RETURNED),
        of.apply(Change.DELETED),
        of.apply(Change.MOVED),
        0);
  }
}
