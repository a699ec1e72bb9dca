package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Store;
import java.util.List;

/** Forgets old runs that changed no table, so that a quiet connection's records stop growing. */
final class RunPruning {
  static final int KEPT = 100;

  private static final int PER_TURN = 2000;

  private RunPruning() {}

  /** The search is slow and the deleting is quick, so only the latter keeps writers waiting. */
  static void prune(Store store) {
    List<String> runs = store.read(RunPruning::forgettable);
    for (int from = 0; from < runs.size(); from += PER_TURN) {
      String ids = String.join(", ", runs.subList(from, Math.min(runs.size(), from + PER_TURN)));
      store.change(
          sql -> {
            sql.run("DELETE FROM rowkeep.runs WHERE id IN (%s)".formatted(ids));
            sql.run("DELETE FROM rowkeep.stream_results WHERE run_id IN (%s)".formatted(ids));
          });
    }
  }

  /** Each stream's latest result of each kind stays, for its status and its freshness. */
  private static List<String> forgettable(Sql sql) {
    return sql.list(
        """
        SELECT id FROM (
          SELECT id, ended_at, row_number() OVER (PARTITION BY connection_id ORDER BY id DESC) AS age
          FROM rowkeep.runs) aged
        WHERE age > %d AND ended_at IS NOT NULL
        EXCEPT SELECT run_id FROM rowkeep.table_history
        EXCEPT SELECT run_id FROM rowkeep.stream_results WHERE outcome = 'applied'
        EXCEPT SELECT max(run_id) FROM rowkeep.stream_results GROUP BY stream_id, outcome"""
            .formatted(KEPT),
        row -> row.getString(1));
  }
}
