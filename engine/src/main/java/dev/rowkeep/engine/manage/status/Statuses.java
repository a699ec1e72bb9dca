package dev.rowkeep.engine.manage.status;

import dev.rowkeep.engine.base.secret.SecretParts;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.LogPlace;
import dev.rowkeep.engine.connection.NewStreams;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.SyncEngine;
import dev.rowkeep.engine.manage.derived.Lineage;
import dev.rowkeep.engine.manage.derived.MadeTable;
import dev.rowkeep.engine.manage.derived.QueryConnector;
import dev.rowkeep.engine.schedule.Agenda;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.schedule.Timing;
import dev.rowkeep.engine.store.Remembered;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Stamps;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says how connections stand. */
public final class Statuses {
  private final Store store;
  private final Scheduler scheduler;
  private final Lineage lineage;
  private final Remembered<String, Stored> storedByName;
  private final Remembered<Long, Freshness> freshnessByTable;

  /** A connection's state in a word. */
  public enum State {
    NEEDS_STREAMS,
    PENDING,
    OK,
    /** It is made from a table that has changed since, or that is not up to date itself. */
    OUT_OF_DATE,
    HELD,
    CANCELLED,
    FAILED,
    DETACHED
  }

  /**
   * @param title what people call it, which is its name unless they chose otherwise
   * @param source the address with its secrets hidden
   * @param settled what reads have found out about the source, such as how its pages follow
   * @param problem why the last sync failed, if it did
   * @param newStreams those that have appeared at the source, and are neither turned on nor off yet
   * @param logMegabytes how much of its change log the source keeps, if it is holding a place
   */
  public record ConnectionStatus(
      String connection,
      String title,
      String kind,
      SyncEngine engine,
      String source,
      Map<String, String> settings,
      Map<String, String> settled,
      String schedule,
      Timing timing,
      State status,
      Verdict verdict,
      long rows,
      @Nullable Instant lastSync,
      @Nullable Problem problem,
      List<StreamStatus> streams,
      List<String> newStreams,
      @Nullable Long logMegabytes) {
    /** Those who may only read get the source's host and path, and none of its settings. */
    public ConnectionStatus seenBy(boolean admin) {
      return admin
          ? this
          : new ConnectionStatus(
              connection,
              title,
              kind,
              engine,
              SecretParts.hostAndPath(source),
              Map.of(),
              settled,
              schedule,
              timing,
              status,
              verdict,
              rows,
              lastSync,
              problem,
              streams,
              newStreams,
              logMegabytes);
    }
  }

  /** A stream that is on or has a table. {@code dialect} says how its file was last read. */
  public record StreamStatus(
      String stream,
      String table,
      boolean on,
      boolean detached,
      Mode mode,
      List<String> key,
      @Nullable String cursor,
      boolean guard,
      long rows,
      long orphaned,
      @Nullable String dialect,
      List<Warning> warnings,
      Verdict verdict,
      @Nullable StreamResult last) {}

  public Statuses(Store store, Scheduler scheduler, Lineage lineage) {
    this.lineage = lineage;
    this.scheduler = scheduler;
    this.store = store;
    storedByName = new Remembered<>(store, Stored::of);
    freshnessByTable = new Remembered<>(store, Freshness::of);
  }

  public List<ConnectionStatus> all() {
    return store.read(this::all);
  }

  private List<ConnectionStatus> all(Sql sql) {
    Agenda agenda = new Agenda(sql);
    Function<Connection, Timing> timings = scheduler.timings(sql, agenda);
    StatusFacts facts = StatusFacts.ofAll(sql);
    Map<Long, Problem> unrecorded = scheduler.unrecordedFailures(agenda);
    List<Connection> connections = ConnectionRecords.all(sql);
    Map<Long, ConnectionStatus> statuses = new LinkedHashMap<>();
    connections.forEach(
        c -> statuses.put(c.id(), describe(facts, c, timings, unrecorded, List.of())));
    if (connections.stream().anyMatch(Statuses::isMade)) {
      for (MadeTable made : lineage.all(sql)) {
        List<Warning> behind = InputTroubles.of(made, statuses);
        statuses.put(
            made.connection().id(),
            describe(facts, made.connection(), timings, unrecorded, behind));
      }
    }
    return List.copyOf(statuses.values());
  }

  private static boolean isMade(Connection connection) {
    return connection.kind().equals(QueryConnector.KIND);
  }

  public Freshness freshness(Table table) {
    return freshnessByTable.get(table.id());
  }

  public ConnectionStatus of(String name) {
    Stored stored = storedByName.get(name);
    Connection connection = stored.connection();
    if (isMade(connection)) {
      return all().stream()
          .filter(status -> status.connection().equals(connection.name()))
          .findAny()
          .orElseThrow();
    }
    return describe(
        stored.facts(),
        connection,
        store.read(sql -> scheduler.timings(sql, stored.agenda())),
        scheduler.unrecordedFailures(stored.agenda()),
        List.of());
  }

  private record Stored(Connection connection, StatusFacts facts, Agenda agenda) {
    static Stored of(Sql sql, String name) {
      Connection connection = ConnectionRecords.get(sql, name);
      return new Stored(connection, StatusFacts.of(sql, connection.id()), new Agenda(sql));
    }
  }

  private static ConnectionStatus describe(
      StatusFacts facts,
      Connection connection,
      Function<Connection, Timing> timings,
      Map<Long, Problem> unrecorded,
      List<Warning> behind) {
    Map<Long, Table> tables = facts.tables();
    Map<Long, StreamResult> results = facts.lastResults();
    Optional<StatusFacts.LastSync> lastRun = facts.lastSync(connection);
    List<StreamStatus> streams = new ArrayList<>();
    for (StreamChoice stream : facts.streams(connection)) {
      if (stream.on() || tables.containsKey(stream.id())) {
        Table table = tables.getOrDefault(stream.id(), Table.unborn(stream.id(), stream.table()));
        streams.add(describe(connection.name(), stream, table, results.get(stream.id()), behind));
      }
    }
    // A run that failed before it found any stream has its result under none of them.
    List<StreamResult> latest =
        streams.isEmpty()
            ? lastRun.map(StatusFacts.LastSync::results).orElse(List.of())
            : streams.stream()
                .filter(StreamStatus::on)
                .flatMap(s -> Stream.ofNullable(s.last()))
                .toList();
    // So has one that the store failed, which may not even be saved yet.
    Stream<StreamResult> asAWhole =
        Stream.concat(
            Stream.ofNullable(unrecorded.get(connection.id())).map(StreamResult::failedAsAWhole),
            lastRun.stream()
                .flatMap(run -> run.results().stream())
                .filter(
                    result ->
                        result.table() == null
                            && result.error() != null
                            && result.error().code() == ErrorCode.STORE));
    Optional<StreamResult> gravest =
        Stream.concat(asAWhole, latest.stream()).max(StreamResult.BY_GRAVITY);
    State state =
        gravest
            .map(Statuses::state)
            .map(found -> found == State.OK && !behind.isEmpty() ? State.OUT_OF_DATE : found)
            .orElse(
                connection.isDetached()
                    ? State.DETACHED
                    : streams.isEmpty() ? State.NEEDS_STREAMS : State.PENDING);
    Problem problem = gravest.map(result -> result.in(connection.name()).error()).orElse(null);
    List<String> fresh = NewStreams.among(facts.streams(connection));
    return new ConnectionStatus(
        connection.name(),
        Objects.requireNonNullElse(connection.title(), connection.name()),
        connection.kind(),
        connection.engine(),
        connection.source().shown().address(),
        connection.source().shown().settings(),
        connection.settled(),
        connection.schedule(),
        timings.apply(connection),
        state,
        Verdict.ofConnection(state, problem, streams, NewStreams.warning(connection.name(), fresh)),
        streams.stream().mapToLong(StreamStatus::rows).sum(),
        lastRun.map(StatusFacts.LastSync::startedAt).orElse(null),
        problem,
        streams,
        fresh,
        Optional.ofNullable(connection.log()).map(LogPlace::megabytes).orElse(null));
  }

  private static StreamStatus describe(
      String connection,
      StreamChoice stream,
      Table table,
      @Nullable StreamResult result,
      List<Warning> behind) {
    Checkpoint.LastRead read = table.checkpoint().lastRead();
    List<Warning> warnings = new ArrayList<>(read == null ? List.of() : read.warnings());
    warnings.addAll(table.missingColumnWarnings());
    warnings.addAll(behind);
    Predicate<Warning> isSettled = warning -> SettledWarnings.isSettled(warning, table);
    warnings.removeIf(isSettled);
    // A held sync's warnings are about what the table would become.
    StreamResult last =
        result == null
            ? null
            : (result.outcome() == Outcome.HELD ? result : result.without(isSettled))
                .in(connection);
    return new StreamStatus(
        stream.name(),
        "raw." + table.name(),
        stream.on(),
        stream.isDetached(),
        stream.mode(),
        stream.keyInUse(),
        stream.cursorInUse(),
        stream.guard(),
        table.tally().live(),
        table.tally().orphaned(),
        read == null ? null : read.dialect(),
        Stamps.on(warnings, Subject.table(connection, stream.name())),
        stream.isDetached()
            ? Verdict.DETACHED
            : !stream.on()
                ? Verdict.OFF
                : last == null ? Verdict.PENDING : Verdict.after(last, warnings),
        last);
  }

  private static State state(StreamResult result) {
    return switch (result.outcome()) {
      case FAILED ->
          result.error() != null && result.error().code() == ErrorCode.STREAMS_INCOMPLETE
              ? State.NEEDS_STREAMS
              : result.wasCancelled() ? State.CANCELLED : State.FAILED;
      case HELD -> State.HELD;
      case APPLIED, UNCHANGED, PREVIEWED -> State.OK;
    };
  }
}
