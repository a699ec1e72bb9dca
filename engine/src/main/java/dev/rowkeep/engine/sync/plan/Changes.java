package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;

/**
 * Decides from "pairs" and "places" what happens to each row, and leaves it in the work table
 * "changes". That has only the rows to be written, with their ids, positions and {@link Change}.
 */
final class Changes {
  private final Sql sql;
  private final Table before;
  private final String fate;
  private String placed = "(SELECT *, CAST(NULL AS BIGINT) AS place FROM pairs)";

  Changes(Sql sql, Table before, Rules rules) {
    this(sql, before, rules.fate());
  }

  /** {@code fate} is SQL from {@link Rules#fate}. */
  Changes(Sql sql, Table before, String fate) {
    this.sql = sql;
    this.before = before;
    this.fate = fate;
  }

  /**
   * Has the rows take the origin's order. Otherwise they keep their places, and new ones go last.
   */
  void follow(Placement placement) {
    placement.place();
    placed = "pairs LEFT JOIN places USING (line)";
  }

  /** {@code seesAllRows} says that every stored row is in "pairs", so they can be counted anew. */
  Totals decide(long duplicates, boolean seesAllRows) {
    sql.run(
        """
        CREATE TEMP TABLE changes AS
        SELECT * EXCLUDE (place, arrival) REPLACE (coalesce(_rk_id, %d + arrival - 1) AS _rk_id),
          coalesce(place, old_position, %d + arrival * %d) AS _rk_position
        FROM (
          SELECT *, row_number() OVER (PARTITION BY _rk_id IS NULL ORDER BY line) AS arrival
          FROM (
            SELECT *, coalesce(%s, CASE WHEN place IS NOT NULL THEN 'moved' END) AS change
            FROM %s)
          WHERE change IS NOT NULL OR stale)"""
            .formatted(
                before.tally().nextRowId(),
                before.tally().lastPosition(),
                Loading.GAP,
                fate,
                placed));
    Table.Tally start = seesAllRows ? recount() : before.tally();
    long[] sums = new long[Totals.SUMS.size()];
    sql.each(
        "SELECT %s FROM changes".formatted(String.join(", ", Totals.SUMS)),
        row -> {
          for (int i = 0; i < sums.length; i++) {
            sums[i] = row.getLong(i + 1);
          }
        });
    return Totals.of(sums, start, duplicates);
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
