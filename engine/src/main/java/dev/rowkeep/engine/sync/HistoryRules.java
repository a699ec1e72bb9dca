package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.base.sql.Sql;
import java.util.Map;

/**
 * What a user set for a table's history.
 *
 * @param keepDays how long a replaced version of a row is kept
 * @param approveAll whether every sync that would change the table is held
 */
public record HistoryRules(int keepDays, boolean approveAll) {
  public static final HistoryRules DEFAULT = new HistoryRules(90, false);

  public static HistoryRules of(Sql sql, long tableId) {
    return sql.first(
            "SELECT keep_days, approve_all FROM rowkeep.history_rules WHERE table_id = " + tableId,
            row -> new HistoryRules(row.getInt(1), row.getBoolean(2)))
        .orElse(DEFAULT);
  }

  public void save(Sql sql, long tableId) {
    sql.save(
        "rowkeep.history_rules",
        Map.of("table_id", tableId),
        Map.of("keep_days", keepDays, "approve_all", approveAll));
  }
}
