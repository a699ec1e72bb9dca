package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads and writes connections and their streams. */
public final class ConnectionRecords {
  private ConnectionRecords() {}

  public static Optional<Connection> find(Sql sql, String name) {
    return sql.first(
        "SELECT record FROM rowkeep.connections WHERE lower(name) = lower(?)",
        ConnectionRecords::map,
        name);
  }

  public static Optional<Connection> find(Sql sql, long id) {
    return sql.first(
        "SELECT record FROM rowkeep.connections WHERE id = ?", ConnectionRecords::map, id);
  }

  public static Connection get(Sql sql, String name) {
    return find(sql, name)
        .orElseThrow(
            () ->
                new RowkeepException(
                        ErrorCode.NOT_FOUND,
                        "There is no connection %s.".formatted(Words.quote(name)),
                        "Check the name in the list of connections, or add one.")
                    .with(Remedy.to(Action.SHOW_CONNECTIONS), Remedy.to(Action.ADD_CONNECTION)));
  }

  public static List<Connection> all(Sql sql) {
    return sql.list(
        "SELECT record FROM rowkeep.connections ORDER BY lower(name)", ConnectionRecords::map);
  }

  public static long nextId(Sql sql) {
    return sql.number("SELECT nextval('rowkeep.ids')");
  }

  public static void save(Sql sql, Connection connection) {
    sql.save(
        "rowkeep.connections",
        Map.of("id", connection.id()),
        Map.of("name", connection.name(), "record", Json.write(connection)));
  }

  public static void forget(Sql sql, long connectionId) {
    sql.run("DELETE FROM rowkeep.streams WHERE connection_id = ?", connectionId);
    sql.run("DELETE FROM rowkeep.connections WHERE id = ?", connectionId);
  }

  /** In the order they were found. */
  public static List<StreamChoice> streams(Sql sql, long connectionId) {
    return sql.list(
        "SELECT record FROM rowkeep.streams WHERE connection_id = ? ORDER BY id",
        row -> Json.read(row.getString(1), StreamChoice.class),
        connectionId);
  }

  /** The streams of the connections that meet a condition on connection_id, by that. */
  public static Map<Long, List<StreamChoice>> streamsWhere(Sql sql, String whose) {
    Map<Long, List<StreamChoice>> streams = new HashMap<>();
    sql.each(
        "SELECT connection_id, record FROM rowkeep.streams WHERE " + whose + " ORDER BY id",
        row ->
            streams
                .computeIfAbsent(row.getLong(1), id -> new ArrayList<>())
                .add(Json.read(row.getString(2), StreamChoice.class)));
    return streams;
  }

  /** Whether a saved connection's source has never been reached. */
  static boolean hasNoStreams(Sql sql, long connectionId) {
    return sql.number(
            "SELECT count(*) FROM rowkeep.connections WHERE id = ? AND id NOT IN (SELECT connection_id FROM rowkeep.streams)",
            connectionId)
        > 0;
  }

  public static void updateStream(Sql sql, StreamChoice stream) {
    sql.run("UPDATE rowkeep.streams SET record = ? WHERE id = ?", Json.write(stream), stream.id());
  }

  /** Gives each stream an id, and a table name that nothing else has or has been promised. */
  public static List<StreamChoice> addStreams(
      Sql sql, Connection connection, List<StreamChoice> unsaved) {
    if (unsaved.isEmpty()) {
      return unsaved;
    }
    Set<String> taken =
        new HashSet<>(
            sql.list(
                """
                SELECT table_name FROM rowkeep.streams UNION
                SELECT lower(table_name) FROM information_schema.tables WHERE table_schema IN ('raw', 'views')""",
                row -> row.getString(1)));
    Iterator<Long> ids =
        sql.list(
                "SELECT nextval('rowkeep.ids') FROM generate_series(1, %d) ORDER BY 1"
                    .formatted(unsaved.size()),
                row -> row.getLong(1))
            .iterator();
    List<StreamChoice> saved = new ArrayList<>();
    for (StreamChoice stream : unsaved) {
      String table = Names.forTable(connection.name(), stream.name(), name -> !taken.add(name));
      saved.add(
          new StreamChoice(ids.next(), table, stream.info(), stream.presence(), stream.choices()));
    }
    sql.insert(
        "rowkeep.streams",
        "id, connection_id, table_name, record",
        saved.stream()
            .map(s -> List.<Object>of(s.id(), connection.id(), s.table(), Json.write(s)))
            .toList());
    return saved;
  }

  private static Connection map(ResultSet row) throws SQLException {
    return Json.read(row.getString(1), Connection.class);
  }
}
