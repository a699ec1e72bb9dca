package dev.rowkeep.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the changed keys in the messages of version 1 of PostgreSQL's pgoutput protocol. */
final class PgOutput {
  private static final int NOT_IN_KEY = -1;

  /**
   * A table or partition as the log last described it.
   *
   * @param parts for each column, its place in the key; null if the log does not carry the key
   */
  private record Relation(SourceTable table, @Nullable List<Integer> parts) {}

  private final Map<Integer, SourceTable> tablesByOid;
  private final ChangedKeys changed;
  private final Map<Integer, Relation> relations = new HashMap<>();

  PgOutput(Map<Integer, SourceTable> tablesByOid, ChangedKeys changed) {
    this.tablesByOid = tablesByOid;
    this.changed = changed;
  }

  /** Takes a message from inside a transaction. It throws on one that it cannot make out. */
  void take(ByteBuffer message, LogPosition at) {
    char kind = (char) message.get();
    switch (kind) {
      case 'R' -> describe(message);
      case 'I', 'U', 'D' -> change(kind, message, at);
      case 'T' -> truncate(message, at);
      case 'O', 'Y' -> {}
      default -> throw new IllegalArgumentException("a message of the unknown kind " + kind);
    }
  }

  private void describe(ByteBuffer message) {
    int oid = message.getInt();
    SourceTable table = tablesByOid.get(oid);
    if (table == null) {
      return;
    }
    string(message);
    string(message);
    message.get();
    int[] parts = new int[message.getShort()];
    int found = 0;
    for (int column = 0; column < parts.length; column++) {
      boolean identifies = (message.get() & 1) != 0;
      String name = string(message);
      message.getLong();
      parts[column] =
          identifies && isSentAsRead(table, name) ? table.key().indexOf(name) : NOT_IN_KEY;
      found += parts[column] == NOT_IN_KEY ? 0 : 1;
    }
    relations.put(
        oid,
        new Relation(
            table, found == table.key().size() ? Arrays.stream(parts).boxed().toList() : null));
  }

  /** Money, arrays and composites are read in another spelling than the log has. */
  private static boolean isSentAsRead(SourceTable table, String name) {
    return table.column(name).filter(column -> column.selected().equals(column.sql())).isPresent();
  }

  private void change(char kind, ByteBuffer message, LogPosition at) {
    int oid = message.getInt();
    Relation relation = relations.get(oid);
    if (relation == null) {
      if (tablesByOid.containsKey(oid)) {
        throw new IllegalArgumentException("a change to a table that it has not described");
      }
      return;
    }
    String table = relation.table().sql();
    if (!changed.wants(table, at)) {
      return;
    }
    List<Integer> parts = relation.parts();
    if (parts == null) {
      changed.unclear(table, at);
      return;
    }
    @Nullable String[] cells = new String[relation.table().key().size()];
    boolean startsWithOldRow = message.get() != 'N';
    List<String> key = key(message, parts, cells);
    List<String> old = startsWithOldRow ? key : null;
    if (kind == 'U' && startsWithOldRow && key != null) {
      message.get();
      key = key(message, parts, cells);
    }
    if (key == null) {
      changed.unclear(table, at);
      return;
    }
    if (old != null && (kind == 'D' || !old.equals(key))) {
      changed.deleted(table, old, at);
    }
    if (kind != 'D') {
      changed.written(table, key, at);
    }
  }

  /** Null if a part is missing. An unchanged TOAST value keeps what the old row put in cells. */
  private static @Nullable List<String> key(
      ByteBuffer tuple, List<Integer> parts, @Nullable String[] cells) {
    if (tuple.getShort() != parts.size()) {
      throw new IllegalArgumentException("a row with other columns than its table");
    }
    for (int part : parts) {
      byte kind = tuple.get();
      if (kind == 't') {
        int length = tuple.getInt();
        if (part != NOT_IN_KEY) {
          cells[part] =
              new String(tuple.array(), tuple.arrayOffset() + tuple.position(), length, UTF_8);
        }
        tuple.position(tuple.position() + length);
      } else if (kind != 'u' && (kind != 'n' || part != NOT_IN_KEY)) {
        throw new IllegalArgumentException("a cell of the kind " + (char) kind);
      }
    }
    return Arrays.asList(cells).contains(null) ? null : List.of(cells);
  }

  private void truncate(ByteBuffer message, LogPosition at) {
    int count = message.getInt();
    message.get();
    for (int i = 0; i < count; i++) {
      SourceTable table = tablesByOid.get(message.getInt());
      if (table != null) {
        changed.unclear(table.sql(), at);
      }
    }
  }

  private static String string(ByteBuffer message) {
    int start = message.position();
    int length = 0;
    while (message.get() != 0) {
      length++;
    }
    return new String(message.array(), message.arrayOffset() + start, length, UTF_8);
  }
}
