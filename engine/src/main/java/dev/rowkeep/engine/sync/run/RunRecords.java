package dev.rowkeep.engine.sync.run;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.spi.Slugs;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads and writes runs and their results. */
public final class RunRecords {
  /** Stands in for a stream's id in the result of a run that failed as a whole. */
  public static final long NO_STREAM = 0;

  private RunRecords() {}

  public static long nextId(Sql sql) {
    return sql.number("SELECT nextval('rowkeep.run_ids')");
  }

  /** False if the run was started before. */
  public static boolean start(Sql sql, long run, long connectionId, Run.Cause cause, Instant now) {
    // ON CONFLICT takes DuckDB several times as long as these two statements.
    boolean isNew = sql.number("SELECT count(*) FROM rowkeep.runs WHERE id = " + run) == 0;
    if (isNew) {
      sql.run(
          "INSERT INTO rowkeep.runs (id, connection_id, cause, started_at, ended_at) VALUES (?, ?, ?, ?, NULL)",
          run,
          connectionId,
          Slugs.of(cause),
          now);
    }
    return isNew;
  }

  /** Takes up a run that was cut off, and gives what it has committed, by the stream's id. */
  public static Map<Long, StreamResult> reopen(Sql sql, long run) {
    sql.run("UPDATE rowkeep.runs SET ended_at = NULL WHERE id = ?", run);
    sql.run(
        "DELETE FROM rowkeep.stream_results WHERE run_id = ? AND stream_id = ?", run, NO_STREAM);
    return results(sql, run);
  }

  static boolean hasEnded(Sql sql, long run) {
    return sql.number("SELECT count(ended_at) FROM rowkeep.runs WHERE id = " + run) > 0;
  }

  /** 0 if the connection has no run. */
  public static long lastId(Sql sql, long connectionId) {
    return sql.number("SELECT max(id) FROM rowkeep.runs WHERE connection_id = ?", connectionId);
  }

  static Map<Long, StreamResult> results(Sql sql, long run) {
    Map<Long, StreamResult> results = new HashMap<>();
    sql.each(
        "SELECT stream_id, record FROM rowkeep.stream_results WHERE run_id = ?",
        row -> results.put(row.getLong(1), Json.read(row.getString(2), StreamResult.class)),
        run);
    return results;
  }

  public static void saveResult(Sql sql, long run, long streamId, StreamResult result) {
    sql.save(
        "rowkeep.stream_results",
        Map.of("run_id", run, "stream_id", streamId),
        Map.of("outcome", Slugs.of(result.outcome()), "record", Json.write(result)));
  }

  /** By the stream's id, in a few statements however many there are. */
  public static void saveResults(Sql sql, long run, Map<Long, StreamResult> results) {
    Set<Long> saved =
        Set.copyOf(
            sql.list(
                "SELECT stream_id FROM rowkeep.stream_results WHERE run_id = " + run,
                row -> row.getLong(1)));
    List<List<Object>> fresh = new ArrayList<>();
    List<List<Object>> again = new ArrayList<>();
    results.forEach(
        (stream, result) ->
            (saved.contains(stream) ? again : fresh)
                .add(List.of(run, stream, Slugs.of(result.outcome()), Json.write(result))));
    sql.insert("rowkeep.stream_results", "run_id, stream_id, outcome, record", fresh);
    sql.runOnRows(
        values ->
            """
        UPDATE rowkeep.stream_results SET outcome = given.outcome, record = given.record
        FROM (VALUES %s) AS given(run, stream, outcome, record)
        WHERE run_id = %d AND stream_id = stream"""
                .formatted(values, run),
        again);
  }

  public static void end(Sql sql, long run, Instant now) {
    sql.run("UPDATE rowkeep.runs SET ended_at = ? WHERE id = ?", now, run);
  }

  public static List<Long> unfinished(Sql sql, long connectionId, long except) {
    return sql.list(
        "SELECT id FROM rowkeep.runs WHERE connection_id = ? AND ended_at IS NULL AND id <> ?",
        row -> row.getLong(1),
        connectionId,
        except);
  }

  /** The newest runs first. */
  public static List<Run> latest(Sql sql, Connection connection, long skipped, int limit) {
    return find(sql, connection, "ORDER BY id DESC LIMIT %d OFFSET %d".formatted(limit, skipped));
  }

  public static long count(Sql sql, long connectionId) {
    return sql.number("SELECT count(*) FROM rowkeep.runs WHERE connection_id = ?", connectionId);
  }

  public static void forget(Sql sql, long connectionId) {
    RunLogs.forget(sql, connectionId);
    sql.run(
        "DELETE FROM rowkeep.stream_results WHERE run_id IN (SELECT id FROM rowkeep.runs WHERE connection_id = ?)",
        connectionId);
    sql.run("DELETE FROM rowkeep.runs WHERE connection_id = ?", connectionId);
  }

  /** Blanks all that may quote a stream's cells. Logs are by run, so the connection's all go. */
  public static void forgetQuotes(Sql sql, long connectionId, long streamId) {
    RunLogs.forget(sql, connectionId);
    List<List<Object>> blanked = new ArrayList<>();
    sql.each(
        "SELECT run_id, stream_id, record FROM rowkeep.stream_results JOIN rowkeep.runs ON id = run_id WHERE connection_id = ? AND stream_id IN (?, ?)",
        row -> {
          StreamResult result = Json.read(row.getString(3), StreamResult.class);
          StreamResult left = result.withoutQuotes();
          if (!left.equals(result)) {
            blanked.add(List.of(row.getLong(1), row.getLong(2), Json.write(left)));
          }
        },
        connectionId,
        streamId,
        NO_STREAM);
    sql.runOnRows(
        "UPDATE rowkeep.stream_results SET record = given.record FROM (VALUES %s) AS given(run, stream, record) WHERE run_id = run AND stream_id = stream"
            ::formatted,
        blanked);
  }

  public static Optional<Run> find(Sql sql, long run) {
    return sql.first(
            "SELECT connection_id FROM rowkeep.runs WHERE id = ?", row -> row.getLong(1), run)
        .flatMap(id -> ConnectionRecords.find(sql, id))
        .flatMap(connection -> find(sql, connection, "AND id = " + run).stream().findFirst());
  }

  private static List<Run> find(Sql sql, Connection connection, String choice) {
    Map<Long, Run> runs = new LinkedHashMap<>();
    Map<Long, List<StreamResult>> results = new HashMap<>();
    sql.each(
        """
        SELECT id, cause, started_at, ended_at, record
        FROM (SELECT * FROM rowkeep.runs WHERE connection_id = ? %s) runs
        LEFT JOIN rowkeep.stream_results ON run_id = id ORDER BY id DESC, stream_id"""
            .formatted(choice),
        row -> {
          OffsetDateTime ended = row.getObject(4, OffsetDateTime.class);
          Run run =
              new Run(
                  connection.name(),
                  row.getLong(1),
                  Slugs.parse(Run.Cause.class, row.getString(2), "cause"),
                  row.getObject(3, OffsetDateTime.class).toInstant(),
                  ended == null ? null : ended.toInstant(),
                  List.of());
          runs.putIfAbsent(run.run(), run);
          if (row.getString(5) != null) {
            results
                .computeIfAbsent(run.run(), id -> new ArrayList<>())
                .add(Json.read(row.getString(5), StreamResult.class));
          }
        },
        connection.id());
    return runs.values().stream()
        .map(run -> run.withStreams(results.getOrDefault(run.run(), List.of())))
        .toList();
  }
}
