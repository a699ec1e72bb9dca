package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.store.table.Table;
import java.util.List;

/** How many rows meet each fate, and the table's counters afterwards. */
public record Totals(Counts counts, long stale, long liveBefore, Table.Tally tally) {
  /** The aggregates over the changed rows that {@link #of} takes, for DuckDB and Spark alike. */
  public static final List<String> SUMS =
      List.of(
          "count_if(change = 'new')",
          "count_if(change = 'updated')",
          "count_if(change = 'orphaned')",
          "count_if(change = 'returned')",
          "count_if(change = 'deleted')",
          "count_if(change = 'moved')",
          "count_if(change = 'deleted' AND was_orphaned)",
          "count_if(stale)",
          "coalesce(max(_rk_position), 0)",
          "coalesce(max(_rk_id), 0)");

  public static Totals of(long[] sums, Table.Tally start, long duplicates) {
    Counts counts = new Counts(sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], duplicates);
    long orphans = counts.orphaned() - counts.returned() - sums[6];
    Table.Tally tally =
        new Table.Tally(
            start.live() + counts.added() - counts.deleted() - orphans,
            start.orphaned() + orphans,
            Math.max(start.nextRowId(), sums[9] + 1),
            Math.max(start.lastPosition(), sums[8]));
    return new Totals(counts, sums[7], start.live(), tally);
  }
}
