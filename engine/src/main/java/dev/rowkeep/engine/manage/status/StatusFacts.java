package dev.rowkeep.engine.manage.status;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.StreamResult;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that statuses are made of, in four queries however many connections there are. */
final class StatusFacts {
  private static final String SYNCS = "cause <> 'preview' AND ";

  private final Map<Long, List<StreamChoice>> streams;
  private final Map<Long, Table> tables;
  private final Map<Long, StreamResult> results = new HashMap<>();
  private final Map<Long, LastSync> lastSyncs = new HashMap<>();

  /** A connection's newest run that was more than a preview. */
  record LastSync(Instant startedAt, List<StreamResult> results) {}

  private StatusFacts(Sql sql, String whose) {
    streams = ConnectionRecords.streamsWhere(sql, whose);
    tables = TableRecords.where(sql, whose);
    sql.each(
        """
        SELECT stream_id, record FROM rowkeep.stream_results WHERE (stream_id, run_id) IN (
          SELECT stream_id, max(run_id) FROM rowkeep.stream_results JOIN rowkeep.runs ON id = run_id
          WHERE %s GROUP BY stream_id)"""
            .formatted(SYNCS + whose),
        row -> results.put(row.getLong(1), Json.read(row.getString(2), StreamResult.class)));
    sql.each(
        """
        SELECT connection_id, started_at, record FROM rowkeep.runs LEFT JOIN rowkeep.stream_results ON run_id = id
        WHERE id IN (SELECT max(id) FROM rowkeep.runs WHERE %s GROUP BY connection_id) ORDER BY stream_id"""
            .formatted(SYNCS + whose),
        this::addToLastSync);
  }

  static StatusFacts ofAll(Sql sql) {
    return new StatusFacts(sql, "TRUE");
  }

  static StatusFacts of(Sql sql, long connectionId) {
    return new StatusFacts(sql, "connection_id = " + connectionId);
  }

  List<StreamChoice> streams(Connection connection) {
    return streams.getOrDefault(connection.id(), List.of());
  }

  /** By their streams' ids. */
  Map<Long, Table> tables() {
    return tables;
  }

  /** Each stream's newest result, previews aside, by the stream's id. */
  Map<Long, StreamResult> lastResults() {
    return results;
  }

  Optional<LastSync> lastSync(Connection connection) {
    return Optional.ofNullable(lastSyncs.get(connection.id()));
  }

  private void addToLastSync(ResultSet row) throws SQLException {
    Instant started = row.getObject(2, OffsetDateTime.class).toInstant();
    LastSync sync =
        lastSyncs.computeIfAbsent(row.getLong(1), id -> new LastSync(started, new ArrayList<>()));
    if (row.getString(3) != null) {
      sync.results().add(Json.read(row.getString(3), StreamResult.class));
    }
  }
}
