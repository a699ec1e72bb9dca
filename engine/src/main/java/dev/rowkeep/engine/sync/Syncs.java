package dev.rowkeep.engine.sync;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.Discovery;
import dev.rowkeep.engine.connection.NewStreams;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.log.ChangeLogs;
import dev.rowkeep.engine.sync.plan.RenderOutlook;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.engine.sync.run.RunListener;
import dev.rowkeep.engine.sync.run.RunLogs;
import dev.rowkeep.engine.sync.run.RunRecords;
import dev.rowkeep.engine.sync.run.RunSoFar;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs syncs. A connection never runs twice at once, and one stream failing stops no other. */
public final class Syncs {
  private static final Problem INTERRUPTED =
      new Problem(
          ErrorCode.CANCELLED,
          "Rowkeep was stopped during this run.",
          "Nothing needs repair: each table is wholly as it was before or after it.");

  private final Store store;
  private final Spool spool;
  private final Sources sources;
  private final ChangeLogs changeLogs;
  private final Clock clock;
  private final List<RunListener> listeners;
  private final Function<Sql, RenderOutlook> outlooks;
  private final Function<RunContext, Destination> destinations;

  public Syncs(
      Store store,
      Spool spool,
      Sources sources,
      ChangeLogs changeLogs,
      Clock clock,
      List<RunListener> listeners,
      Function<Sql, RenderOutlook> outlooks,
      Function<RunContext, Destination> destinations) {
    this.destinations = destinations;
    this.outlooks = outlooks;
    this.listeners = listeners;
    this.store = store;
    this.spool = spool;
    this.sources = sources;
    this.changeLogs = changeLogs;
    this.clock = clock;
  }

  /** If {@code check} throws on seeing the opened source, no run is recorded. */
  public Run sync(SyncRequest request, Consumer<OpenSource> check) {
    long id = store.read(sql -> ConnectionRecords.get(sql, request.connection())).id();
    return store.exclusively(
        id,
        () -> {
          // Read again: it may have been edited or removed during the wait.
          Connection connection =
              store.read(sql -> ConnectionRecords.get(sql, request.connection()));
          try (OpenSource source =
              sources.open(connection, request.environment(), request.progress())) {
            check.accept(source);
            return run(connection, source, request, RunRecords::nextId, sql -> {});
          }
        });
  }

  public ChangeLogs changeLogs() {
    return changeLogs;
  }

  public List<Run> runs(String connection, int limit) {
    return runs(connection, 0, limit);
  }

  public List<Run> runs(String connection, long skipped, int limit) {
    return store.read(
        sql -> RunRecords.latest(sql, ConnectionRecords.get(sql, connection), skipped, limit));
  }

  public long countRuns(String connection) {
    return store.read(sql -> RunRecords.count(sql, ConnectionRecords.get(sql, connection).id()));
  }

  /**
   * Carries out a queued run, or the rest of one that was cut off. The caller has the connection to
   * itself.
   *
   * @param atEnd part of the transaction that ends the run; if it throws, the run stays open
   */
  public Run carryOut(
      long run,
      Connection connection,
      OpenSource source,
      SyncRequest request,
      Consumer<Sql> atEnd) {
    return run(connection, source, request, sql -> run, atEnd);
  }

  /** Ends a queued run that cannot be carried out, as part of the caller's transaction. */
  public Run giveUp(
      Sql sql, long run, Connection connection, SyncRequest request, Problem problem) {
    Instant now = clock.instant();
    RunRecords.start(sql, run, connection.id(), request.cause(), now);
    return end(
        sql,
        connection,
        new Run(connection.name(), run, request.cause(), now, now, List.of()),
        RunSoFar.NOTHING,
        Map.of(RunRecords.NO_STREAM, StreamResult.failedAsAWhole(problem)));
  }

  private Run run(
      Connection connection,
      OpenSource source,
      SyncRequest request,
      Function<Sql, Long> id,
      Consumer<Sql> atEnd) {
    Instant started = clock.instant();
    Map<Long, Table> tables = new HashMap<>();
    List<StreamChoice> known = new ArrayList<>();
    Map<Long, StreamResult> done = new HashMap<>();
    Map<Long, StreamResult> earlierRounds = new HashMap<>();
    long run =
        store.write(
            sql -> {
              connection.requireSource();
              known.addAll(ConnectionRecords.streams(sql, connection.id()));
              if (request.stream() != null) {
                StreamChoice.named(known, request.stream()).requireOn(connection.name());
              }
              tables.putAll(TableRecords.ofConnection(sql, connection.id()));
              long own = id.apply(sql);
              closeInterrupted(sql, connection, own, started);
              earlierRounds.putAll(RunSoFar.of(sql, own, request).results());
              if (earlierRounds.isEmpty()
                  && !RunRecords.start(sql, own, connection.id(), request.cause(), started)) {
                done.putAll(RunRecords.reopen(sql, own));
                // Reading these again is safe, and they may have had more steps to go.
                known.stream()
                    .filter(stream -> stream.mode().needsCursor())
                    .forEach(stream -> done.remove(stream.id()));
              }
              listeners.forEach(listener -> listener.starting(sql, connection, request.cause()));
              return own;
            });
    RunSoFar soFar = new RunSoFar(earlierRounds);
    RunContext context =
        new RunContext(
            store, spool, clock, connection, source, request, run, soFar, store.read(outlooks));
    Map<Long, StreamResult> results;
    try (Destination destination = destinations.apply(context)) {
      results = syncStreams(context, destination, known, tables, done);
    }
    Run ended =
        new Run(connection.name(), run, request.cause(), started, clock.instant(), List.of());
    // A stopped run has yet to be recorded, which an interrupted thread could not do.
    boolean interrupted = Thread.interrupted();
    List<String> log = source.log();
    Run finished =
        store.write(
            sql -> {
              atEnd.accept(sql);
              if (!request.has(Flag.DRY_RUN)
                  && results.values().stream().anyMatch(StreamResult::isSynced)) {
                source.saveSettled(sql);
              }
              RunLogs.save(sql, connection.id(), run, log);
              return end(sql, connection, ended, soFar, soFar.worthRecording(results));
            });
    listeners.forEach(listener -> listener.finished(connection, finished));
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return finished.withStreams(List.copyOf(results.values()));
  }

  private Run end(
      Sql sql, Connection connection, Run run, RunSoFar soFar, Map<Long, StreamResult> results) {
    Map<Long, StreamResult> totals = new LinkedHashMap<>(results);
    totals.replaceAll(soFar::total);
    RunRecords.saveResults(sql, run.run(), totals);
    RunRecords.end(sql, run.run(), requireNonNull(run.endedAt()));
    Run whole = run.withStreams(List.copyOf(results.values()));
    listeners.forEach(listener -> listener.ending(sql, connection, whole));
    return whole;
  }

  /**
   * {@code done} holds what this run committed before it was cut off, which must not be repeated.
   */
  private Map<Long, StreamResult> syncStreams(
      RunContext context,
      Destination destination,
      List<StreamChoice> known,
      Map<Long, Table> tables,
      Map<Long, StreamResult> done) {
    Map<Long, StreamSync> chosen = choose(context, destination, known, tables);
    BiFunction<SideSyncs, StreamSync, Supplier<StreamResult>> action;
    List<String> fresh = NewStreams.among(known);
    Supplier<List<Warning>> tellLog = List::of;
    try {
      if (isStillCurrent(context, chosen.values())) {
        action = (side, stream) -> stream::unchanged;
      } else {
        List<StreamInfo> offered = context.source().discover();
        List<StreamChoice> streams =
            store.write(sql -> Discovery.record(sql, context.connection(), offered));
        fresh = NewStreams.among(streams);
        chosen = choose(context, destination, streams, tables);
        StreamRules.requireAnyOn(streams);
        PrivateColumns.requireFound(context, streams, tables);
        tellLog = changeLogs.follow(context, streams, tables);
        context
            .source()
            .expect(
                chosen.entrySet().stream()
                    .filter(stream -> !done.containsKey(stream.getKey()))
                    .map(stream -> stream.getValue().firstRead())
                    .toList());
        action = SideSyncs::start;
      }
    } catch (RuntimeException e) {
      Problem problem = context.source().explain(e);
      if (chosen.isEmpty()) {
        return Map.of(RunRecords.NO_STREAM, StreamResult.failedAsAWhole(problem));
      }
      action = (side, stream) -> () -> stream.failed(problem);
    }
    Map<Long, Supplier<StreamResult>> pending = new LinkedHashMap<>();
    try (SideSyncs side = new SideSyncs(store)) {
      for (Map.Entry<Long, StreamSync> stream : chosen.entrySet()) {
        StreamResult earlier = done.get(stream.getKey());
        pending.put(
            stream.getKey(),
            earlier == null ? action.apply(side, stream.getValue()) : () -> earlier);
      }
    }
    Map<Long, StreamResult> results = new LinkedHashMap<>();
    pending.forEach((stream, result) -> results.put(stream, result.get()));
    for (long id : chosen.keySet()) {
      SharedKey.waive(context, id, results)
          .ifPresent(
              stream ->
                  results.put(
                      id,
                      new StreamSync(
                              context,
                              stream,
                              Table.unborn(id, stream.table()),
                              destination.landing(stream))
                          .sync()));
    }
    Stream.concat(
            tellLog.get().stream(), NewStreams.warning(context.connection().name(), fresh).stream())
        .forEach(
            warning ->
                results.entrySet().stream()
                    .findFirst()
                    .ifPresent(first -> first.setValue(first.getValue().and(warning))));
    return results;
  }

  private static Map<Long, StreamSync> choose(
      RunContext context,
      Destination destination,
      List<StreamChoice> streams,
      Map<Long, Table> tables) {
    String only = context.request().stream();
    Map<Long, StreamSync> chosen = new LinkedHashMap<>();
    for (StreamChoice stream :
        only == null ? streams : List.of(StreamChoice.named(streams, only))) {
      if (stream.on() && context.soFar().takes(stream, context.request())) {
        Table table = tables.getOrDefault(stream.id(), Table.unborn(stream.id(), stream.table()));
        chosen.put(
            stream.id(), new StreamSync(context, stream, table, destination.landing(stream)));
      }
    }
    return chosen;
  }

  private static boolean isStillCurrent(RunContext context, Collection<StreamSync> streams) {
    OpenSource source = context.source();
    List<Optional<String>> versions =
        streams.stream().map(StreamSync::currentVersion).distinct().toList();
    return versions.size() == 1
        && versions
            .get(0)
            .filter(any -> context.request().has(Flag.SCHEDULED) || source.hasExactVersions())
            .filter(source::isStillAt)
            .isPresent();
  }

  /** The caller has the connection to itself, so a run that has not ended never will. */
  private static void closeInterrupted(Sql sql, Connection connection, long own, Instant now) {
    for (long run : RunRecords.unfinished(sql, connection.id(), own)) {
      RunRecords.saveResult(
          sql, run, RunRecords.NO_STREAM, StreamResult.failedAsAWhole(INTERRUPTED));
      RunRecords.end(sql, run, now);
    }
  }
}
