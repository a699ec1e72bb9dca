package dev.rowkeep.engine.manage.derived;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.secret.References;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.query.sandbox.QueryOutline;
import dev.rowkeep.engine.query.sandbox.Sandbox;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Which tables are made from which. It is worked out from their queries, and never stored. */
public final class Lineage {
  private static final int MOST_OUTLINES = 1000;

  private final Store store;
  private final Sandbox sandbox;
  private final Map<String, QueryOutline> outlines = new ConcurrentHashMap<>();

  public Lineage(Store store, Sandbox sandbox) {
    this.store = store;
    this.sandbox = sandbox;
  }

  /** The tables that a connection's query reads, each once; none for any other source. */
  public List<TableRef> inputsOf(String connection) {
    return store.read(sql -> find(sql, ConnectionRecords.get(sql, connection))).stream()
        .flatMap(made -> made.inputs().stream())
        .map(Input::ref)
        .distinct()
        .toList();
  }

  /** The names of the connections whose queries read one of this one's tables. */
  public List<String> madeFrom(String connection) {
    return store.read(
        sql -> {
          Connection input = ConnectionRecords.get(sql, connection);
          return all(sql).stream()
              .filter(made -> made.reads(input))
              .map(made -> made.connection().name())
              .toList();
        });
  }

  /** Whether a query can give other rows from the same tables, as one that uses the date does. */
  public boolean isVolatile(String query) {
    return store.read(sql -> query(sql, query)).isVolatile();
  }

  /** The connections whose sources are queries, each after those that it is made from. */
  public List<MadeTable> all(Sql sql) {
    List<MadeTable> left = new ArrayList<>();
    sql.list(
            "SELECT record FROM rowkeep.connections WHERE record LIKE ? ORDER BY id",
            row -> Json.read(row.getString(1), Connection.class),
            "%\"" + QueryConnector.KIND + "\"%")
        .forEach(connection -> find(sql, connection).ifPresent(left::add));
    List<MadeTable> ordered = new ArrayList<>();
    while (!left.isEmpty()) {
      MadeTable next =
          left.stream()
              .filter(made -> left.stream().noneMatch(other -> made.reads(other.connection())))
              .findFirst()
              .orElse(left.get(0));
      left.remove(next);
      ordered.add(next);
    }
    return ordered;
  }

  /** Empty unless its source is a query. */
  Optional<MadeTable> find(Sql sql, Connection connection) {
    if (!connection.kind().equals(QueryConnector.KIND)) {
      return Optional.empty();
    }
    TableRef own =
        ConnectionRecords.streams(sql, connection.id()).stream()
            .filter(stream -> stream.name().equals(QuerySource.STREAM))
            .flatMap(
                stream ->
                    TableRecords.find(sql, stream.id()).stream()
                        .map(table -> new TableRef(connection, stream, table)))
            .findAny()
            .orElse(null);
    return Optional.of(new MadeTable(connection, query(sql, textOf(connection)), own));
  }

  static String textOf(Connection connection) {
    return QueryConnector.queryIn(References.expand(connection.source().address(), Map.of()));
  }

  TableQuery query(Sql sql, String text) {
    return TableQuery.of(sql, text, outline(text));
  }

  /** A server asks for the same few twice a second. */
  QueryOutline outline(String text) {
    if (outlines.size() > MOST_OUTLINES) {
      outlines.clear();
    }
    return outlines.computeIfAbsent(text, sandbox::outline);
  }

  Store store() {
    return store;
  }

  Sandbox sandbox() {
    return sandbox;
  }
}
