package dev.rowkeep.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.TableMapEventData;
import com.github.shyiko.mysql.binlog.event.deserialization.QueryEventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.TableMapEventDataDeserializer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import dev.rowkeep.connectors.database.BinlogRows.Change;
import dev.rowkeep.connectors.database.MySqlDefinitions.Cascade;
import dev.rowkeep.connectors.database.MySqlDefinitions.Name;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Works out from the binary log's events which keys changed, or else which tables may have. */
final class BinlogChanges {
  private final MySqlDefinitions definitions;
  private final ChangedKeys changed;
  private final Consumer<String> log;

  /** By the numbers that the current transaction gives to tables; empty where one is no concern. */
  private final Map<Long, Optional<Mapped>> mapped = new HashMap<>();

  private final Map<Name, List<KeyPart>> keyParts = new HashMap<>();

  /** Where two-phase transactions have their rows, and where their commits are, by their ids. */
  private final Map<String, LogPosition> prepared = new HashMap<>();

  private final Map<String, LogPosition> committed = new HashMap<>();
  private boolean hasNews;

  private record Mapped(Name name, Optional<TableMapEventData> description) {}

  private record KeyPart(int place, MySqlKeys.Speller speller) {}

  /** {@code log} is told why a table must be read whole. */
  BinlogChanges(MySqlDefinitions definitions, ChangedKeys changed, Consumer<String> log) {
    this.definitions = definitions;
    this.changed = changed;
    this.log = log;
  }

  /** Whether any tracked table has changed, or may have. */
  boolean hasNews() {
    return hasNews;
  }

  Optional<LogPosition> commitOf(String twoPhaseId) {
    return Optional.ofNullable(committed.get(twoPhaseId));
  }

  /** {@code at} is where the event's transaction begins. */
  void take(EventType type, byte[] body, LogPosition at) {
    try {
      switch (type) {
        case GTID, ANONYMOUS_GTID, GTID_TAGGED, MARIADB_GTID -> mapped.clear();
        case TABLE_MAP -> map(body);
        case WRITE_ROWS, UPDATE_ROWS, DELETE_ROWS -> rows(type, body, at);
        case EXT_WRITE_ROWS, EXT_UPDATE_ROWS, EXT_DELETE_ROWS -> rows(type, body, at);
        case QUERY -> statement(body, at);
        case XID, XA_PREPARE, STOP, HEARTBEAT, HEARTBEAT_V2, IGNORABLE, VIEW_CHANGE -> {}
        case PREVIOUS_GTIDS, MARIADB_GTID_LIST, BINLOG_CHECKPOINT, TRANSACTION_CONTEXT -> {}
        case ROWS_QUERY, ANNOTATE_ROWS, INTVAR, RAND, USER_VAR -> {}
        default -> allUnclear(at, "the log has an event that is not decoded (%s)".formatted(type));
      }
    } catch (IOException | RuntimeException e) {
      allUnclear(at, "an event of the log could not be decoded (%s)".formatted(type));
    }
  }

  void allUnclear(LogPosition at, String why) {
    unclear(definitions.followed(), at, why);
  }

  private void unclear(Collection<SourceTable> tables, LogPosition at, String why) {
    for (SourceTable table : tables) {
      if (changed.wants(table.sql(), at)) {
        hasNews = true;
        changed.unclear(table.sql(), at);
        log.accept("%s is read whole, since %s.".formatted(table.sql(), why));
      }
    }
  }

  /** The library would read the names in the JVM's charset. */
  private void map(byte[] body) throws IOException {
    ByteArrayInputStream in = new ByteArrayInputStream(body);
    long number = in.readLong(6);
    in.read(2);
    String database = new String(in.read(in.read()), UTF_8);
    in.read(1);
    Name name = definitions.name(database, new String(in.read(in.read()), UTF_8));
    mapped.put(
        number,
        definitions.names().contains(name)
            ? Optional.of(new Mapped(name, describe(body)))
            : Optional.empty());
  }

  /** Empty for a table with a type that the library does not know. */
  private static Optional<TableMapEventData> describe(byte[] body) {
    try {
      return Optional.of(
          new TableMapEventDataDeserializer().deserialize(new ByteArrayInputStream(body)));
    } catch (IOException | RuntimeException e) {
      return Optional.empty();
    }
  }

  private void rows(EventType type, byte[] body, LogPosition at) throws IOException {
    long number = new ByteArrayInputStream(body).readLong(6);
    Mapped table = Objects.requireNonNull(mapped.get(number)).orElse(null);
    if (table == null) {
      return;
    }
    Name name = table.name();
    try {
      TableMapEventData description = table.description().orElseThrow();
      List<Change> changes =
          new BinlogRows(description, type).deserialize(new ByteArrayInputStream(body)).changes();
      boolean hasHiddenColumns = description.getColumnTypes().length != definitions.width(name);
      for (Cascade cascade : definitions.cascadesFrom(name)) {
        if (EventType.isDelete(type)
            ? cascade.onDelete()
            : EventType.isUpdate(type)
                && cascade.onUpdate()
                && (hasHiddenColumns || altersAny(name, cascade.columns(), changes))) {
          unclear(
              definitions.reachedFrom(cascade.child()),
              at,
              "the log leaves out what cascades from " + name.table());
        }
      }
      definitions
          .followed(name)
          .filter(followed -> changed.wants(followed.sql(), at))
          .ifPresent(followed -> keys(name, followed, type, changes, at));
    } catch (IOException | RuntimeException e) {
      unclear(definitions.reachedFrom(name), at, "changed rows could not be decoded");
    }
  }

  private boolean altersAny(Name table, List<String> columns, List<Change> changes) {
    for (String column : columns) {
      int place = definitions.place(table, column);
      for (Change change : changes) {
        if (change.after().has(place)
            && !(change.before().has(place)
                && Objects.deepEquals(
                    change.before().cell(place).orElse(null),
                    change.after().cell(place).orElse(null)))) {
          return true;
        }
      }
    }
    return false;
  }

  private void keys(
      Name name, SourceTable table, EventType type, List<Change> changes, LogPosition at) {
    hasNews = true;
    List<KeyPart> parts = keyParts.computeIfAbsent(name, unused -> keyParts(name, table));
    for (Change change : changes) {
      Optional<List<String>> before = key(parts, change.before(), change.before());
      Optional<List<String>> after = key(parts, change.after(), change.before());
      if (after.isEmpty() || (before.isEmpty() && !EventType.isWrite(type))) {
        unclear(List.of(table), at, "the log does not spell its key as a read does");
        return;
      }
      if (EventType.isDelete(type) || !before.equals(after)) {
        before.ifPresent(key -> changed.deleted(table.sql(), key, at));
      }
      changed.written(table.sql(), after.get(), at);
    }
  }

  private List<KeyPart> keyParts(Name name, SourceTable table) {
    return table.key().stream()
        .map(
            column ->
                new KeyPart(
                    definitions.place(name, column),
                    MySqlKeys.speller(
                        table.column(column).orElseThrow(), definitions.charset(name, column))))
        .toList();
  }

  /** What an image leaves out is as it was before. */
  private static Optional<List<String>> key(
      List<KeyPart> parts, BinlogRows.Image image, BinlogRows.Image before) {
    List<String> key = new ArrayList<>(parts.size());
    for (KeyPart part : parts) {
      (image.has(part.place()) ? image : before)
          .cell(part.place())
          .flatMap(part.speller())
          .ifPresent(key::add);
    }
    return key.size() == parts.size() ? Optional.of(key) : Optional.empty();
  }

  private void statement(byte[] body, LogPosition at) throws IOException {
    BinlogStatement statement =
        new BinlogStatement(
            new QueryEventDataDeserializer().deserialize(new ByteArrayInputStream(body)));
    statement.twoPhase("END").ifPresent(id -> prepared.put(id, at));
    statement.twoPhase("COMMIT").ifPresent(id -> commit(id, at));
    if (statement.isHarmless()) {
      return;
    }
    if (!statement.touchesOnlyWhatItNames()) {
      allUnclear(at, "a session logged a statement in place of its rows");
      return;
    }
    for (Name name : definitions.names()) {
      if (statement.mayName(name)) {
        unclear(definitions.reachedFrom(name), at, "a statement may have redefined or emptied it");
      }
    }
  }

  /** Its rows were logged when it was prepared, and a table may have gone past them since. */
  private void commit(String id, LogPosition at) {
    LogPosition rowsAt = prepared.remove(id);
    committed.put(id, at);
    unclear(
        definitions.followed().stream()
            .filter(table -> rowsAt == null || !changed.wants(table.sql(), rowsAt))
            .toList(),
        at,
        "an XA transaction that was prepared before its last sync has been committed");
  }
}
