package dev.rowkeep.engine.sync.run;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Subject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps what sources logged, for each connection's newest runs. */
public final class RunLogs {
  private static final int RUNS_KEPT = 50;

  private final Store store;

  /** The lines are empty when the source logged nothing, or the run's log is no longer kept. */
  public record Log(String connection, long run, List<String> lines) {}

  public RunLogs(Store store) {
    this.store = store;
  }

  /** A null run is the newest one. */
  public Log of(String connection, @Nullable Long run) {
    return store.read(
        sql -> {
          Connection owner = ConnectionRecords.get(sql, connection);
          long id =
              sql.number(
                  "SELECT max(id) FROM rowkeep.runs WHERE connection_id = ?"
                      + (run == null ? "" : " AND id = " + run),
                  owner.id());
          if (id == 0) {
            throw new RowkeepException(
                    ErrorCode.NOT_FOUND,
                    "%s has no such run.".formatted(Words.quote(owner.name())),
                    "Choose one from the list of its runs.")
                .with(Remedy.to(Action.SHOW_RUNS))
                .about(Subject.connection(owner.name()));
          }
          String text =
              sql.first(
                      "SELECT log FROM rowkeep.run_logs WHERE run_id = ?", r -> r.getString(1), id)
                  .orElse("");
          return new Log(owner.name(), id, text.lines().toList());
        });
  }

  /** The runs of a connection that have a log. */
  public Set<Long> kept(String connection) {
    return store.read(
        sql ->
            Set.copyOf(
                sql.list(
                    "SELECT run_id FROM rowkeep.run_logs WHERE connection_id = ?",
                    row -> row.getLong(1),
                    ConnectionRecords.get(sql, connection).id())));
  }

  public static void save(Sql sql, long connectionId, long run, List<String> lines) {
    if (lines.isEmpty()) {
      return;
    }
    // Of a continuous run's rounds, the last that had anything to say stays.
    sql.save(
        "rowkeep.run_logs",
        Map.of("run_id", run),
        Map.of("connection_id", connectionId, "log", String.join("\n", lines)));
    sql.run(
        """
        DELETE FROM rowkeep.run_logs WHERE run_id IN (
          SELECT run_id FROM rowkeep.run_logs WHERE connection_id = ? ORDER BY run_id DESC OFFSET %d)"""
            .formatted(RUNS_KEPT),
        connectionId);
  }

  static void forget(Sql sql, long connectionId) {
    sql.run("DELETE FROM rowkeep.run_logs WHERE connection_id = ?", connectionId);
  }
}
