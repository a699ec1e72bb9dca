package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.table.Table;

/**
 * Decides from "pairs" and "places" what happens to each row, and leaves it in the work table
 * "changes". That has only the rows to be written, with their ids, positions and {@link Change}.
 */
final class Changes {
  private final Sql sql;
  private final Table before;
  private final Rules rules;

  Changes(Sql sql, Table before, Rules rules) {
    this.sql = sql;
    this.before = before;
    this.rules = rules;
    sql.run("CREATE TEMP TABLE places (line BIGINT, place BIGINT, earlier_place BIGINT)");
  }

  /** How many rows meet each fate, and the table's counters afterwards. */
  record Totals(Counts counts, long stale, long liveBefore, Table.Tally tally) {}

  /** {@code seesAllRows} says that every stored row is in "pairs", so they can be counted anew. */
  Totals decide(long duplicates, boolean seesAllRows) {
    Change gone = rules.whenNotSent();
    String whenNotSent =
        gone == null
            ? "NULL"
            : gone == Change.ORPHANED
                ? "CASE WHEN NOT was_orphaned THEN 'orphaned' END"
                : gone.sql();
    sql.run(
        """
        CREATE TEMP TABLE changes AS
        SELECT * EXCLUDE (place, arrival) REPLACE (coalesce(_rk_id, %d + arrival - 1) AS _rk_id),
          coalesce(place, old_position, %d + arrival * %d) AS _rk_position
        FROM (
          SELECT *, row_number() OVER (PARTITION BY _rk_id IS NULL ORDER BY line) AS arrival
          FROM (
            SELECT *, CASE WHEN _rk_id IS NULL THEN 'new' WHEN line IS NULL THEN %s
              WHEN was_orphaned THEN 'returned' WHEN differs THEN 'updated'
              WHEN place IS NOT NULL THEN 'moved' END AS change
            FROM pairs LEFT JOIN places USING (line))
          WHERE change IS NOT NULL OR stale)"""
            .formatted(
                before.tally().nextRowId(),
                before.tally().lastPosition(),
                Positions.GAP,
                whenNotSent));
    Table.Tally start = seesAllRows ? recount() : before.tally();
    return sql.first(
            """
            SELECT count_if(change = 'new'), count_if(change = 'updated'), count_if(change = 'orphaned'),
              count_if(change = 'returned'), count_if(change = 'deleted'), count_if(change = 'moved'),
              count_if(change = 'deleted' AND was_orphaned), count_if(stale), max(_rk_position)
            FROM changes""",
            row -> {
              Counts counts =
                  new Counts(
                      row.getLong(1),
                      row.getLong(2),
                      row.getLong(3),
                      row.getLong(4),
                      row.getLong(5),
                      row.getLong(6),
                      duplicates);
              long orphansDeleted = row.getLong(7);
              long orphans = counts.orphaned() - counts.returned() - orphansDeleted;
              Table.Tally tally =
                  new Table.Tally(
                      start.live() + counts.added() - counts.deleted() - orphans,
                      start.orphaned() + orphans,
                      start.nextRowId() + counts.added(),
                      Math.max(start.lastPosition(), row.getLong(9)));
              return new Totals(counts, row.getLong(8), start.live(), tally);
            })
        .orElseThrow();
  }

  private Table.Tally recount() {
    return sql.first(
            "SELECT count_if(NOT was_orphaned), count_if(was_orphaned) FROM pairs",
            row ->
                new Table.Tally(
                    row.getLong(1),
                    row.getLong(2),
                    before.tally().nextRowId(),
                    before.tally().lastPosition()))
        .orElseThrow();
  }
}
