package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes the queue of runs. */
final class RunQueue {
  /** For a job that may start as soon as a worker is free. */
  static final Instant AT_ONCE = Instant.EPOCH;

  private RunQueue() {}

  /** The oldest first. */
  static List<QueuedRun> all(Sql sql) {
    return sql.list("SELECT * FROM rowkeep.jobs ORDER BY run_id", RunQueue::map);
  }

  static List<QueuedRun> of(Sql sql, long connectionId) {
    return sql.list(
        "SELECT * FROM rowkeep.jobs WHERE connection_id = ? ORDER BY run_id",
        RunQueue::map,
        connectionId);
  }

  static Optional<QueuedRun> find(Sql sql, long run) {
    return sql.first("SELECT * FROM rowkeep.jobs WHERE run_id = ?", RunQueue::map, run);
  }

  /** {@code worker} has claimed it already, unless it is null. */
  static QueuedRun add(
      Sql sql,
      long connectionId,
      QueuedRun.Request request,
      Instant notBefore,
      @Nullable String worker) {
    return addAs(sql, null, connectionId, request, notBefore, worker);
  }

  /** The same for a further round of a run, unless {@code run} is null. */
  static QueuedRun addAs(
      Sql sql,
      @Nullable Long run,
      long connectionId,
      QueuedRun.Request request,
      Instant notBefore,
      @Nullable String worker) {
    return sql.first(
            "INSERT INTO rowkeep.jobs (run_id, connection_id, request, not_before, worker, attempts, cancelled, bytes_done, bytes_total, rows_read) VALUES (%s, ?, ?, ?, CAST(? AS TEXT), ?, false, 0, -1, 0) RETURNING *"
                .formatted(run == null ? "nextval('rowkeep.run_ids')" : run),
            RunQueue::map,
            connectionId,
            Json.write(request),
            notBefore,
            worker,
            worker == null ? 0 : 1)
        .orElseThrow();
  }

  static QueuedRun claim(Sql sql, QueuedRun job, String worker) {
    sql.run(
        "UPDATE rowkeep.jobs SET worker = ?, attempts = attempts + 1 WHERE run_id = ?",
        worker,
        job.run());
    return find(sql, job.run()).orElseThrow();
  }

  /** Lets a connection's delayed jobs start, so that its runs stay in the order of their ids. */
  static void hurry(Sql sql, long connectionId) {
    sql.run(
        "UPDATE rowkeep.jobs SET not_before = ? WHERE connection_id = ?", AT_ONCE, connectionId);
  }

  static void handBack(Sql sql, long run) {
    sql.run("UPDATE rowkeep.jobs SET worker = NULL, attempts = attempts - 1 WHERE run_id = ?", run);
  }

  static void report(Sql sql, RunProgress progress) {
    sql.run(
        "UPDATE rowkeep.jobs SET bytes_done = ?, bytes_total = ?, rows_read = ? WHERE run_id = ?",
        progress.bytes(),
        progress.totalBytes(),
        progress.rows(),
        progress.run());
  }

  static void markCancelled(Sql sql, long run) {
    sql.run("UPDATE rowkeep.jobs SET cancelled = true WHERE run_id = ?", run);
  }

  static void remove(Sql sql, long run) {
    sql.run("DELETE FROM rowkeep.jobs WHERE run_id = ?", run);
  }

  private static QueuedRun map(ResultSet row) throws SQLException {
    long run = row.getLong("run_id");
    return new QueuedRun(
        run,
        row.getLong("connection_id"),
        Json.read(row.getString("request"), QueuedRun.Request.class),
        row.getObject("not_before", OffsetDateTime.class).toInstant(),
        row.getString("worker"),
        row.getInt("attempts"),
        row.getBoolean("cancelled"),
        new RunProgress(
            run,
            RunProgress.State.RUNNING,
            row.getLong("bytes_done"),
            row.getLong("bytes_total"),
            row.getLong("rows_read")));
  }
}
