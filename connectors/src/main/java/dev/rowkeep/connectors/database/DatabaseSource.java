package dev.rowkeep.connectors.database;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.spi.ChangeLog;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Split;
import dev.rowkeep.spi.StreamFacts;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import dev.rowkeep.spi.Watch;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's reads of a database, all from one snapshot unless the connection is lost. */
final class DatabaseSource implements Source, LogReads.Host {
  private final Database database;
  private final DatabaseSettings settings;
  private final SourceContext context;
  private final Map<String, SourceTable> tables = new LinkedHashMap<>();
  private final Set<String> begunInThisRun = new HashSet<>();
  private final Map<String, LogReads> logs = new HashMap<>();
  private @Nullable Connection connection;
  private @Nullable Watch watch;
  private @Nullable Instant settledAt;
  private DatabaseLog.Offer logOffer = DatabaseLog.Offer.NONE;

  DatabaseSource(Database database, DatabaseSettings settings, SourceContext context) {
    this.database = database;
    this.settings = settings;
    this.context = context;
  }

  @Override
  public List<StreamInfo> discover() {
    List<SourceTable> found;
    try {
      found = new ArrayList<>(database.tables(connection()));
      logOffer = database.logOffer(connection());
    } catch (SQLException e) {
      close();
      throw DatabaseFailures.reading(database, "the list of tables", e);
    }
    found.removeIf(table -> table.columns().isEmpty());
    found.sort(Comparator.comparing(SourceTable::schema).thenComparing(SourceTable::name));
    Map<String, Long> uses =
        found.stream()
            .collect(Collectors.groupingBy(DatabaseSource::plainName, Collectors.counting()));
    tables.clear();
    for (SourceTable table : found) {
      // A table called a.b and the table b of schema a must not share a name.
      boolean clashes = uses.getOrDefault(plainName(table), 0L) > 1 && table.name().contains(".");
      tables.put(
          clashes ? prefix(table) + Statements.quote(table.name(), "\"") : plainName(table), table);
    }
    return tables.entrySet().stream()
        .map(each -> describe(each.getKey(), each.getValue()))
        .toList();
  }

  private StreamInfo describe(String name, SourceTable table) {
    StreamInfo info = table.asStream(name, isLogged(table));
    if (isLogged(table) && !logOffer.isSetUp()) {
      info = info.with(StreamInfo.Trait.LOG_NOT_SET_UP);
    }
    return database.tracksChanges() && table.hasReadableKey()
        ? info.with(StreamInfo.Trait.TRACKS_CHANGES)
        : info;
  }

  /** A policy can hide or show a row that nobody has written to. */
  private boolean isLogged(SourceTable table) {
    return logOffer.tables().contains(table.sql())
        && table.hasReadableKey()
        && database.restriction(table).isEmpty();
  }

  @Override
  public Map<String, SourceTable> loggedTables() {
    Map<String, SourceTable> logged = new LinkedHashMap<>(tables);
    logged.values().removeIf(table -> !isLogged(table));
    return logged;
  }

  @Override
  public Optional<ChangeLog> changeLog(String name) {
    if (!logs.containsKey(name)) {
      database
          .log(name, context)
          .ifPresent(log -> logs.put(name, new LogReads(database, log, this, context.progress())));
    }
    return Optional.ofNullable(logs.get(name));
  }

  @Override
  public Connection outsideSnapshot() throws SQLException {
    Connection open = connection();
    if (!open.getAutoCommit()) {
      settledAt = null;
      open.rollback();
      open.setAutoCommit(true);
    }
    return open;
  }

  @Override
  public Map<String, StreamFacts> facts() {
    try {
      return database.relations(connection(), tables.values()).facts(connection(), tables);
    } catch (SQLException e) {
      close();
      throw DatabaseFailures.reading(database, "the foreign keys and indexes", e);
    }
  }

  @Override
  public List<String> columnDefinitions(String stream) {
    return Stream.ofNullable(tables.get(stream))
        .flatMap(table -> table.columns().stream())
        .map(column -> column.name() + " " + column.definition())
        .toList();
  }

  @Override
  public boolean wasRewrittenSince(String stream, String state) {
    return Optional.ofNullable(tables.get(stream))
        .flatMap(database::storage)
        .flatMap(now -> StorageMark.in(state).filter(now::showsRewriteSince))
        .isPresent();
  }

  @Override
  public void expect(List<ReadRequest> requests) {
    database.expect(requests);
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    return reading(
        request,
        table -> {
          List<SourceColumn> columns = columns(table, request);
          for (LogReads log : logs.values()) {
            if (log.follows(request.stream())) {
              enter(table);
              ReadResult result = log.read(connection(), request, columns, sink);
              if (result.changes() == null) {
                copy(table, columns, null, sink);
              }
              return result;
            }
          }
          CursorPlanner.Step step = nextStep(request, table, sink::warn);
          copy(table, columns, step.condition(), sink);
          return step.result();
        });
  }

  /** A part is the snapshot's name, a line break and a condition. */
  @Override
  public Optional<Split> split(ReadRequest request, Consumer<Warning> warnings) {
    return reading(
        request,
        table -> {
          CursorPlanner.Step step = nextStep(request, table, warnings);
          List<String> ranges =
              new KeyRanges(database, connection(), table, settings.partRows())
                  .conditions(step.condition());
          String snapshot = database.snapshotName() + "\n";
          return Optional.of(
              new Split(ranges.stream().map(snapshot::concat).toList(), step.result()));
        });
  }

  @Override
  public void readPart(ReadRequest request, String part, Sink sink) {
    String[] snapshotAndCondition = part.split("\n", 2);
    reading(
        request,
        table -> {
          database.shareSnapshot(connection(), snapshotAndCondition[0]);
          if (!database.enter(connection(), table)) {
            throw new SQLException("it was rebuilt during the read");
          }
          copy(table, columns(table, request), snapshotAndCondition[1], sink);
          return table;
        });
  }

  private interface TableReading<T> {
    T of(SourceTable table) throws SQLException;
  }

  private <T> T reading(ReadRequest request, TableReading<T> reading) {
    SourceTable table = tables.get(request.stream());
    if (table == null) {
      throw new RowkeepException(
          ErrorCode.STREAM_GONE,
          "%s has no table or view '%s' that this user may read."
              .formatted(database.label(), request.stream()),
          "Restore it or grant SELECT on it, or turn the stream off.");
    }
    try {
      return reading.of(table);
    } catch (SQLException e) {
      if (!database.survivesFailure()) {
        close();
      }
      throw DatabaseFailures.reading(database, "'" + request.stream() + "'", e);
    } finally {
      leave();
    }
  }

  private static List<SourceColumn> columns(SourceTable table, ReadRequest request) {
    return request.extent() == ReadRequest.Extent.KEYS
        ? request.key().stream()
            .map(part -> column(table, part, ErrorCode.KEY_COLUMN_MISSING, "key"))
            .toList()
        : table.columns().stream().filter(column -> request.wants(column.name())).toList();
  }

  private CursorPlanner.Step nextStep(
      ReadRequest request, SourceTable table, Consumer<Warning> warnings) throws SQLException {
    Instant settled = enter(table);
    if (request.extent() == ReadRequest.Extent.CHANGES) {
      return database.changes(connection(), table, request.state());
    }
    if (request.extent() == ReadRequest.Extent.KEYS || request.cursor() == null) {
      return new CursorPlanner.Step(null, ReadResult.DONE);
    }
    SourceColumn cursor = cursor(table, request.cursor());
    Cursor values = new Cursor(database, connection(), table, cursor);
    CursorPlanner planner =
        new CursorPlanner(values, settings, settled, database.openWriters(table), warnings);
    CursorState state = CursorState.parse(StorageMark.takenOff(request.state()), cursor);
    if (state.after() == null) {
      begunInThisRun.add(request.stream());
    }
    CursorPlanner.Step step =
        request.extent() == ReadRequest.Extent.ALL
            ? planner.everything(state)
            : planner.next(state, !begunInThisRun.contains(request.stream()));
    return database
        .storage(table)
        .map(mark -> step.withState(mark.putOn(step.result().state())))
        .orElse(step);
  }

  private void copy(
      SourceTable table, List<SourceColumn> columns, @Nullable String condition, Sink sink)
      throws SQLException {
    Optional<Notice> restriction = database.restriction(table);
    if (restriction.isPresent()) {
      sink.notice(restriction.get());
      sink.warn(
          new Warning(
              "row-security",
              "Row-level security applies to this user, so the table has only the rows that its policies show. To read all, connect as a user with BYPASSRLS."));
    }
    sink.columns(columns.stream().map(SourceColumn::field).toList());
    database.copy(connection(), table, columns, condition, sink, context.progress());
  }

  @Override
  public void close() {
    logs.values().forEach(LogReads::stopWaiting);
    if (watch != null) {
      watch.close();
    }
    if (connection != null) {
      Statements.close(connection);
    }
    connection = null;
    settledAt = null;
  }

  private Connection connection() {
    if (connection == null) {
      try {
        Connection opened = database.connect();
        connection = opened;
        // A query that has yet to send a row would not notice that the run is cancelled.
        watch = new Watch(context.progress(), () -> Statements.abandon(opened));
      } catch (SQLException e) {
        throw DatabaseFailures.connecting(database, e);
      }
    }
    return connection;
  }

  /** A table that was emptied and filled again looks empty to an older snapshot: take a new one. */
  private Instant enter(SourceTable table) throws SQLException {
    for (int attempt = 0; attempt < 3; attempt++) {
      Instant settled = settledAt == null ? beginSnapshot() : settledAt;
      if (database.enter(connection(), table)) {
        return settled;
      }
      close();
    }
    throw new SQLException("it keeps being rebuilt");
  }

  private Instant beginSnapshot() throws SQLException {
    for (LogReads log : logs.values()) {
      log.beforeSnapshot(connection());
    }
    Instant settled = database.beginSnapshot(connection());
    settledAt = settled;
    return settled;
  }

  /** A connection that cannot go on is dropped, and the next stream makes a new one. */
  private void leave() {
    try {
      if (connection == null || settledAt == null || connection.isClosed()) {
        close();
      } else {
        database.leave(connection);
      }
    } catch (SQLException broken) {
      close();
    }
  }

  private static SourceColumn cursor(SourceTable table, String name) {
    SourceColumn cursor = column(table, name, ErrorCode.CURSOR_COLUMN_MISSING, "cursor");
    if (!cursor.ordered()) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "'%s' cannot be the cursor of '%s': its values do not grow as rows change."
                  .formatted(name, plainName(table)),
              "Choose a column of timestamps, dates or numbers.")
          .with(Remedy.stream("cursor", null));
    }
    return cursor;
  }

  private static SourceColumn column(SourceTable table, String name, ErrorCode code, String role) {
    return table
        .column(name)
        .orElseThrow(
            () ->
                new RowkeepException(
                        code,
                        "'%s' has no column '%s' to use as its %s."
                            .formatted(plainName(table), name, role),
                        "Choose another. Its columns are: %s."
                            .formatted(
                                table.columns().stream()
                                    .map(SourceColumn::name)
                                    .collect(joining(", "))))
                    .with(Remedy.stream(role, null)));
  }

  private static String plainName(SourceTable table) {
    return prefix(table) + table.name();
  }

  private static String prefix(SourceTable table) {
    return table.schema().isEmpty() ? "" : table.schema() + ".";
  }
}
