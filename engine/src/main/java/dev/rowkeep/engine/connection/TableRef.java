package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Subject;
import java.util.List;
import java.util.Map;

/**
 * Finds the table that a user means by {@code CONNECTION/STREAM}, or by a connection's name alone.
 */
public record TableRef(Connection connection, StreamChoice stream, Table table) {
  public boolean isInStore() {
    return connection.engine().keepsRowsInStore();
  }

  /** Those of a connection's tables whose rows are in the store, by their streams' ids. */
  public static Map<Long, Table> allInStore(Sql sql, Connection connection) {
    return connection.engine().keepsRowsInStore()
        ? TableRecords.ofConnection(sql, connection.id())
        : Map.of();
  }

  public Subject subject() {
    return Subject.table(connection.name(), stream.name());
  }

  /** Finds a table whose rows are in the store. */
  public static TableRef find(Sql sql, String reference) {
    TableRef found = findAnywhere(sql, reference);
    if (!found.isInStore()) {
      throw new RowkeepException(
          ErrorCode.NOT_IN_STORE,
          "The rows of %s are in Iceberg, and this needs a table in the store."
              .formatted(Words.quote(reference)),
          "Read raw.%s with Spark or any other Iceberg client.".formatted(found.table().name()));
    }
    return found;
  }

  public static TableRef findAnywhere(Sql sql, String reference) {
    String[] parts = reference.split("/", 2);
    Connection connection = ConnectionRecords.get(sql, parts[0]);
    List<StreamChoice> streams = ConnectionRecords.streams(sql, connection.id());
    if (streams.isEmpty()) {
      throw notSynced(connection.name());
    }
    StreamChoice stream = parts.length > 1 ? named(streams, parts[1]) : only(connection, streams);
    Table table = TableRecords.find(sql, stream.id()).orElseThrow(() -> notSynced(reference));
    return new TableRef(connection, stream, table);
  }

  /** A table that is not there is not found, like a connection that is not. */
  private static StreamChoice named(List<StreamChoice> streams, String name) {
    try {
      return StreamChoice.named(streams, name);
    } catch (RowkeepException e) {
      throw new RowkeepException(ErrorCode.NOT_FOUND, e.problem().message(), e.problem().fix(), e);
    }
  }

  private static StreamChoice only(Connection connection, List<StreamChoice> streams) {
    List<StreamChoice> on =
        streams.size() == 1
            ? streams
            : streams.stream().filter(stream -> stream.on() || stream.isDetached()).toList();
    if (on.size() != 1) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s has several streams.".formatted(Words.quote(connection.name())),
          "Name one: %s."
              .formatted(
                  Words.quoteAll(
                      on.stream().map(s -> connection.name() + "/" + s.name()).toList())));
    }
    return on.get(0);
  }

  private static RowkeepException notSynced(String reference) {
    return new RowkeepException(
            ErrorCode.NOT_FOUND,
            "%s has no table yet.".formatted(Words.quote(reference)),
            "Sync it first. If that has failed, its status says why.")
        .with(Remedy.to(Action.SYNC), Remedy.to(Action.SHOW_CONNECTIONS))
        .about(Subject.connection(reference.split("/", 2)[0]));
  }
}
