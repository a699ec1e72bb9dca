package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.sql.Sql;

/** Forgets old runs that changed no table, so that a quiet connection's records stop growing. */
final class RunPruning {
  static final int KEPT = 100;

  private RunPruning() {}

  /** Each stream's latest result of each kind stays, for its status and its freshness. */
  static void prune(Sql sql) {
    long pruned =
        sql.run(
            """
            DELETE FROM rowkeep.runs WHERE id IN (
              SELECT id FROM (
                SELECT id, ended_at, row_number() OVER (PARTITION BY connection_id ORDER BY id DESC) AS age
                FROM rowkeep.runs) aged
              WHERE age > %d AND ended_at IS NOT NULL
              EXCEPT SELECT run_id FROM rowkeep.table_history
              EXCEPT SELECT run_id FROM rowkeep.stream_results WHERE outcome = 'applied'
              EXCEPT SELECT max(run_id) FROM rowkeep.stream_results GROUP BY stream_id, outcome)"""
                .formatted(KEPT));
    if (pruned > 0) {
      sql.run(
          "DELETE FROM rowkeep.stream_results WHERE NOT EXISTS (SELECT 1 FROM rowkeep.runs WHERE id = run_id)");
    }
  }
}
