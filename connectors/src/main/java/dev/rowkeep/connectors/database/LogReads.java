package dev.rowkeep.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowkeep.spi.ChangeLog;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Warning;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the streams that follow a {@link DatabaseLog}, with one pass over it for all of them. */
final class LogReads implements ChangeLog {
  /** How often a waiting server is told to sync while no table has a place, or a check is due. */
  private static final Duration RETRY = Duration.ofMinutes(1);

  private static final SourceColumn NOT_DELETED =
      new SourceColumn(Field.DELETED, "", "", "NULL", Cells.TEXT, false);

  /** What the source lends. */
  interface Host {
    /** The source's connection, with any snapshot ended. */
    Connection outsideSnapshot() throws SQLException;

    /** The tables that the log can follow, by their streams' names, as last discovered. */
    Map<String, SourceTable> loggedTables();

    /** Drops the connection, which the next use makes anew. */
    void close();
  }

  /** One pass, which holds for the snapshot that it was made in. */
  private record Pass(Map<String, String> shapes, ChangedKeys keys, Optional<LogPosition> next) {}

  private final Database database;
  private final DatabaseLog log;
  private final Host host;
  private final Progress progress;
  private final Map<String, SourceTable> followed = new LinkedHashMap<>();
  private final Map<String, LogState> reached = new HashMap<>();
  private Set<String> streams = Set.of();
  private @Nullable RowkeepException refusal;
  private boolean isPrepared;
  private @Nullable Pass pass;
  private long retryAt = System.nanoTime() + RETRY.toNanos();

  LogReads(Database database, DatabaseLog log, Host host, Progress progress) {
    this.database = database;
    this.log = log;
    this.host = host;
    this.progress = progress;
  }

  /** Short, and the same in every version. */
  static String digest(String shape) {
    return UUID.nameUUIDFromBytes(shape.getBytes(UTF_8)).toString();
  }

  @Override
  public List<Warning> follow(Map<String, String> states, boolean mayChange) {
    streams = Set.copyOf(states.keySet());
    followed.putAll(host.loggedTables());
    followed.keySet().retainAll(streams);
    List<Warning> warnings;
    try {
      warnings = asking(() -> log.prepare(host.outsideSnapshot(), followed.values(), mayChange));
    } catch (RowkeepException e) {
      refusal = e;
      return List.of();
    }
    isPrepared = true;
    followed.forEach(
        (stream, table) ->
            LogState.parse(states.get(stream))
                .filter(state -> !isCheckDue(state) && log.reaches(state.position()))
                .ifPresent(state -> reached.put(table.sql(), state)));
    return warnings;
  }

  private boolean isCheckDue(LogState state) {
    // A clock that was set back must not put the check off.
    long age = Math.abs(Instant.now().getEpochSecond() - state.readWholeAt());
    return log.checkEvery().filter(every -> age >= every.toSeconds()).isPresent();
  }

  boolean follows(String stream) {
    return streams.contains(stream);
  }

  void beforeSnapshot(Connection connection) throws SQLException {
    pass = null;
    if (!followed.isEmpty() && refusal == null) {
      Map<String, String> shapes = new HashMap<>();
      reached.forEach((table, state) -> shapes.put(table, state.shape()));
      log.beforeSnapshot(connection, followed.values(), shapes);
    }
  }

  /**
   * Sends what changed, if the log can tell. Otherwise the result has no {@code changes}, and the
   * caller sends all rows.
   */
  ReadResult read(Connection snapshot, ReadRequest request, List<SourceColumn> columns, Sink sink)
      throws SQLException {
    SourceTable table = followed.get(request.stream());
    if (table == null) {
      sink.warn(
          new Warning(
              "not-logged",
              "The change log can no longer follow this table, so each sync reads all of it. The log needs a table with a primary key that it carries, and with no row-level security."));
      return ReadResult.DONE;
    }
    Pass made = pass(snapshot);
    String shape = made.shapes().get(table.sql());
    if (shape == null || made.next().isEmpty()) {
      return ReadResult.DONE;
    }
    LogPosition next = made.next().get();
    Optional<LogState> given =
        LogState.parse(request.state()).filter(parsed -> parsed.equals(reached.get(table.sql())));
    Optional<ChangedKeys.OfTable> keys = given.flatMap(unused -> made.keys().take(table.sql()));
    if (keys.isEmpty()) {
      return new ReadResult(
          new LogState(shape, Instant.now().getEpochSecond(), next).text(), false, null);
    }
    String state = new LogState(shape, given.orElseThrow().readWholeAt(), next).text();
    send(snapshot, table, columns, keys.get(), sink);
    return ReadResult.changes(state, false, new ReadResult.Changes(keys.get().size(), null));
  }

  private Pass pass(Connection snapshot) throws SQLException {
    if (refusal != null) {
      throw refusal;
    }
    if (pass == null) {
      Map<String, String> shapes = new HashMap<>(log.shapes(snapshot, followed.values()));
      shapes.replaceAll((table, shape) -> digest(shape));
      ChangedKeys keys = new ChangedKeys();
      for (SourceTable table : followed.values()) {
        LogState state = reached.get(table.sql());
        if (state != null && state.shape().equals(shapes.get(table.sql()))) {
          keys.track(table, state.position());
        }
      }
      Optional<LogPosition> from =
          reached.values().stream().map(LogState::position).min(LogPosition.ORDER);
      try {
        pass = new Pass(shapes, keys, log.scan(snapshot, followed.values(), from, keys));
      } catch (SQLException e) {
        // Each further stream would go over the same stretch, and fail in the same way.
        refusal = failure(e);
        throw refusal;
      }
    }
    return pass;
  }

  /** The deletions come first, so that a key which is there again stays. */
  private void send(
      Connection snapshot,
      SourceTable table,
      List<SourceColumn> wanted,
      ChangedKeys.OfTable keys,
      Sink sink)
      throws SQLException {
    boolean deletes = keys.deleted().size() > 0;
    List<SourceColumn> columns = new ArrayList<>(wanted);
    if (deletes) {
      columns.add(NOT_DELETED);
    }
    sink.columns(columns.stream().map(SourceColumn::field).toList());
    if (deletes) {
      sendDeletions(table, columns, keys.deleted(), sink);
    }
    // The snapshot may not see a deletion yet, so those keys are looked up too.
    for (PackedKeys kind : List.of(keys.written(), keys.deleted())) {
      for (List<List<String>> batch : kind.batches()) {
        for (String condition : log.conditions(table, batch)) {
          database.copy(snapshot, table, columns, condition, sink, progress);
        }
      }
    }
  }

  private static void sendDeletions(
      SourceTable table, List<SourceColumn> columns, PackedKeys keys, Sink sink) {
    List<String> names = columns.stream().map(SourceColumn::name).toList();
    int[] places = table.key().stream().mapToInt(names::indexOf).toArray();
    @Nullable String[] cells = new String[columns.size()];
    cells[cells.length - 1] = "deleted";
    try (RowWriter writer = sink.rows()) {
      for (List<List<String>> batch : keys.batches()) {
        for (List<String> key : batch) {
          for (int part = 0; part < places.length; part++) {
            cells[places[part]] = key.get(part);
          }
          writer.write(cells);
        }
      }
    }
  }

  @Override
  public void confirm(Map<String, String> states) {
    if (!isPrepared) {
      return;
    }
    // A table with no position that the log reaches will be read whole, and needs none of it.
    Optional<LogPosition> needed = needed(states);
    asking(
        () -> {
          if (needed.isPresent()) {
            log.confirm(host.outsideSnapshot(), needed.get());
          } else {
            log.release(host.outsideSnapshot());
          }
          return needed;
        });
  }

  private Optional<LogPosition> needed(Map<String, String> states) {
    return positions(states).filter(log::reaches).min(LogPosition.ORDER);
  }

  @Override
  public OptionalLong place() {
    return asking(() -> log.place(host.outsideSnapshot()));
  }

  @Override
  public OptionalLong placeAfter(Map<String, String> states) {
    return isPrepared
        ? needed(states).map(log::placeAfter).orElse(OptionalLong.empty())
        : OptionalLong.empty();
  }

  @Override
  public OptionalLong retainedBytes() {
    return asking(() -> log.retainedBytes(host.outsideSnapshot()));
  }

  @Override
  public void release() {
    asking(
        () -> {
          log.release(host.outsideSnapshot());
          return log;
        });
  }

  @Override
  public String releaseStatement() {
    return log.releaseStatement();
  }

  @Override
  public boolean awaitNews(Map<String, String> states, Duration timeout) {
    // The latest, since what lies before it has been offered to a table that is held or failing.
    Optional<LogPosition> from = positions(states).max(LogPosition.ORDER);
    Map<String, SourceTable> tables = new HashMap<>(host.loggedTables());
    tables.keySet().retainAll(states.keySet());
    boolean isCheckDue =
        tables.keySet().stream()
            .flatMap(stream -> LogState.parse(states.get(stream)).stream())
            .anyMatch(this::isCheckDue);
    if (isCheckDue && mayRetry()) {
      return true;
    }
    try {
      if (from.isPresent()) {
        return log.awaitNews(tables.values(), from.get(), timeout);
      }
      Thread.sleep(timeout.toMillis());
    } catch (SQLException e) {
      throw failure(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RowkeepException(ErrorCode.CANCELLED, "The wait was cancelled.", "Sync again.", e);
    }
    return mayRetry();
  }

  private boolean mayRetry() {
    boolean isDue = System.nanoTime() - retryAt > 0;
    retryAt = isDue ? System.nanoTime() + RETRY.toNanos() : retryAt;
    return isDue;
  }

  void stopWaiting() {
    log.stopWaiting();
  }

  private static Stream<LogPosition> positions(Map<String, String> states) {
    return states.values().stream()
        .flatMap(state -> LogState.parse(state).stream())
        .map(LogState::position);
  }

  private interface Question<T> {
    T ask() throws SQLException;
  }

  private <T> T asking(Question<T> question) {
    try {
      return question.ask();
    } catch (SQLException e) {
      host.close();
      throw failure(e);
    } catch (RowkeepException e) {
      host.close();
      throw e;
    }
  }

  private RowkeepException failure(SQLException e) {
    return DatabaseFailures.reading(database, "the change log", e);
  }
}
