package dev.rowkeep.engine.sync;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Plan;
import dev.rowkeep.engine.sync.plan.Rules;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;

/** Notices a sheet that was exported while its formulas were still being worked out. */
public final class StillLoading {
  private static final String MARKER = "Loading...";

  private StillLoading() {}

  /** Whether a read may be such a sheet, and is to be checked. */
  public static boolean isPossible(RunContext context, Table table, Rules rules) {
    return table.exists()
        && !context.request().has(SyncRequest.Flag.ACCEPT)
        && rules.stream().info().is(StreamInfo.Trait.TYPED_BY_HAND)
        && context.source().isOnTheWeb();
  }

  public static void checkHeader(Table before, Staged read) {
    if (read.fields().stream().anyMatch(field -> field.name().equals(MARKER))
        && before.columns().stream().noneMatch(column -> column.origin().equals(MARKER))) {
      throw failure();
    }
  }

  public static void checkCells(Queries sql, Plan plan) {
    List<Column> columns = plan.shape().sent();
    if (columns.isEmpty() || plan.counts().incoming() == 0) {
      return;
    }
    String cells =
        "(SELECT * FROM (SELECT _rk_id, _rk_key, unnest(range(%d)) AS place, unnest([%s]) AS cell FROM %%s WHERE %s IN (%2$s)) WHERE cell = %3$s)"
            .formatted(
                columns.size(),
                columns.stream().map(Column::textName).collect(joining(", ")),
                Sql.text(MARKER));
    // A row without a key changes its id when edited, so those are compared by column alone.
    String where = "SELECT CASE WHEN _rk_key IS NOT NULL THEN _rk_id END, place FROM " + cells;
    String fresh = where.formatted("written") + " EXCEPT ALL " + where.formatted("earlier");
    if (sql.total("SELECT count(*) FROM (%s)".formatted(fresh)) > 0) {
      throw failure();
    }
  }

  private static RowkeepException failure() {
    return new RowkeepException(
            ErrorCode.STILL_LOADING,
            "The sheet is still calculating: a cell has newly become 'Loading...'.",
            "Sync again when its formulas have finished, or apply it anyway if that text is real.")
        .with(Remedy.to(Action.ACCEPT));
  }
}
