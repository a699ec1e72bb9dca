package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Objection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What is kept of a held or previewed plan. Its rows are in plan_rows and plan_scopes.
 *
 * @param after the table as it would be, with the version that the plan started from
 * @param cellsGained by column number, how many more cells would be filled; empty for a preview
 * @param objections the kinds of objection that it was held for
 */
public record SavedPlan(
    long run, Table after, Map<Integer, Long> cellsGained, List<String> objections) {
  public SavedPlan {
    // Store format 7 knew no other kind.
    objections = Objects.requireNonNullElse(objections, List.of(Objection.LOSS));
  }

  /** Of each kind of change, people are shown this many rows. */
  public static final int MOST_SHOWN = 10_000;

  public static final List<Slot> ROW =
      List.of(
          new Slot("table_id", "BIGINT"),
          new Slot("run_id", "BIGINT"),
          new Slot("change", "VARCHAR"),
          Loading.ID,
          new Slot("cells", "VARCHAR"));

  public static Optional<SavedPlan> find(Sql sql, long tableId, long run) {
    return first(sql, tableId, "run_id = " + run);
  }

  /** The last held and the last previewed one. */
  public static List<SavedPlan> all(Sql sql, long tableId) {
    return sql.list(
        "SELECT record FROM rowkeep.plans WHERE table_id = ?",
        row -> Json.read(row.getString(1), SavedPlan.class),
        tableId);
  }

  /** The held plan that no sync, undo or discard has overtaken. */
  public static Optional<SavedPlan> waiting(Sql sql, long tableId) {
    return first(sql, tableId, "held").filter(plan -> !plan.isOvertaken(sql));
  }

  static Optional<SavedPlan> approved(Sql sql, long tableId) {
    return first(sql, tableId, "approved").filter(plan -> !plan.isOvertaken(sql));
  }

  /** Lets the next sync through if it does no more than this plan. */
  public void approve(Sql sql) {
    sql.run(
        "UPDATE rowkeep.plans SET approved = TRUE WHERE table_id = ? AND run_id = ?",
        after.id(),
        run);
  }

  /** Forgets those of a table's plans that meet a condition on rowkeep.plans. */
  public static void forget(Sql sql, long tableId, String condition) {
    sql.run("DELETE FROM rowkeep.plans WHERE table_id = %d AND %s".formatted(tableId, condition));
    for (String rows : List.of("plan_rows", "plan_scopes")) {
      sql.run(
          "DELETE FROM rowkeep.%s WHERE table_id = %d AND run_id NOT IN (SELECT run_id FROM rowkeep.plans WHERE table_id = %2$d)"
              .formatted(rows, tableId));
    }
  }

  private static Optional<SavedPlan> first(Sql sql, long tableId, String condition) {
    return sql.first(
        "SELECT record FROM rowkeep.plans WHERE table_id = %d AND %s".formatted(tableId, condition),
        row -> Json.read(row.getString(1), SavedPlan.class));
  }

  /** A run gets its number when it is queued, so the numbers alone do not give the order. */
  private boolean isOvertaken(Sql sql) {
    return sql.number(
            """
            SELECT count(*) FROM rowkeep.stream_results JOIN rowkeep.runs later ON later.id = run_id
            JOIN rowkeep.runs own ON own.id = %d
            WHERE stream_id = %d AND outcome IN ('applied', 'unchanged') AND later.ended_at IS NOT NULL
              AND (later.started_at, later.id) > (own.started_at, own.id)"""
                .formatted(run, after.id()))
        > 0;
  }
}
