package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.schedule.Schedules;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.log.ChangeLogs;
import dev.rowkeep.spi.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Choices for many streams, tried out as a draft and then saved together. */
public final class StreamPicker {
  private final Store store;
  private final ChangeLogs changeLogs;

  private final Schedules schedules;

  public StreamPicker(Store store, ChangeLogs changeLogs, Schedules schedules) {
    this.schedules = schedules;
    this.changeLogs = changeLogs;
    this.store = store;
  }

  /**
   * One stream's line, as {@link StreamRules#pick} takes it.
   *
   * @param stream its id
   */
  public record Pick(long stream, boolean on, StreamEdit edit) {}

  /**
   * The streams as they would be.
   *
   * @param columns by stream id: what the source lists, or else what its table has; may be empty
   * @param saved by stream id: as it is before any pick
   */
  public record Draft(
      List<StreamChoice> streams, Map<Long, List<String>> columns, Map<Long, StreamChoice> saved) {
    public List<String> columnsOf(StreamChoice stream) {
      return columns.getOrDefault(stream.id(), List.of());
    }

    public Draft with(List<StreamChoice> edited) {
      return new Draft(edited, columns, saved);
    }

    public List<String> savedPrivate(StreamChoice stream) {
      return saved.getOrDefault(stream.id(), stream).privacy().names();
    }
  }

  /** As saved, but with every stream ticked if nobody has chosen yet. */
  public Draft start(String connection) {
    Draft saved = draft(connection, List.of());
    if (saved.streams().stream().anyMatch(StreamChoice::on)) {
      return saved;
    }
    return saved.with(
        saved.streams().stream()
            .map(stream -> stream.withOn(stream.presence() != StreamChoice.Presence.GONE))
            .toList());
  }

  /** Changes nothing. */
  public Draft draft(String connection, List<Pick> picks) {
    return store.read(
        sql -> {
          long id = ConnectionRecords.get(sql, connection).id();
          List<StreamChoice> saved = connected(sql, id);
          List<StreamChoice> streams = apply(saved, picks);
          Map<Long, Table> tables = TableRecords.ofConnection(sql, id);
          Map<Long, List<String>> columns = new HashMap<>();
          streams.forEach(
              stream -> columns.put(stream.id(), columnsOf(stream, tables.get(stream.id()))));
          return new Draft(
              streams,
              columns,
              saved.stream().collect(Collectors.toMap(StreamChoice::id, stream -> stream)));
        });
  }

  /** Takes effect at the next run, and starts none. Gives how many streams are on. */
  public long save(String connection, List<Pick> picks) {
    Connection before = store.read(sql -> ConnectionRecords.get(sql, connection));
    // A sync that is under way would still store a column that this makes private.
    long on =
        !touchPrivacy(picks)
            ? write(connection, picks)
            : store.exclusively(before.id(), () -> write(connection, picks));
    changeLogs.edited(before, System.getenv());
    return on;
  }

  /** Saving such picks waits for any sync of the connection. */
  public static boolean touchPrivacy(List<Pick> picks) {
    return picks.stream().anyMatch(pick -> !pick.edit().settings().columns().isEmpty());
  }

  private long write(String connection, List<Pick> picks) {
    return store.write(
        sql -> {
          Connection owner = ConnectionRecords.get(sql, connection);
          List<StreamChoice> saved = connected(sql, owner.id());
          Set<Long> seen = picks.stream().map(Pick::stream).collect(Collectors.toSet());
          // Leaving a new stream unticked decides on it too.
          List<StreamChoice> streams =
              apply(saved, picks).stream()
                  .map(stream -> seen.contains(stream.id()) ? stream.withOn(stream.on()) : stream)
                  .toList();
          StreamRules.requireAnyOn(streams);
          StreamRules.requireComplete(streams);
          PrivacyChanges.save(sql, owner, saved, streams);
          if (StreamRules.areUndecided(saved)) {
            schedules.set(sql, owner);
          }
          return streams.stream().filter(StreamChoice::on).count();
        });
  }

  private static List<StreamChoice> connected(Sql sql, long connection) {
    return ConnectionRecords.streams(sql, connection).stream()
        .filter(stream -> !stream.isDetached())
        .toList();
  }

  private static List<StreamChoice> apply(List<StreamChoice> streams, List<Pick> picks) {
    Map<Long, Pick> byStream = new HashMap<>();
    picks.forEach(pick -> byStream.put(pick.stream(), pick));
    return streams.stream()
        .map(
            stream -> {
              Pick pick = byStream.get(stream.id());
              return pick == null ? stream : StreamRules.pick(stream, pick.on(), pick.edit());
            })
        .toList();
  }

  private static List<String> columnsOf(StreamChoice stream, @Nullable Table table) {
    if (!stream.info().fields().isEmpty() || table == null) {
      return stream.info().fields().stream().map(Field::name).toList();
    }
    return table.columns().stream()
        .filter(column -> !column.isMissing())
        .map(table::keyName)
        .toList();
  }
}
