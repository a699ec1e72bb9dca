package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.Discovery;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.spool.Spool;
import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.sync.SyncRequest.Flag;
import dev.rowkeep.engine.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.StreamInfo;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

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
  private final Clock clock;
  private final List<RunListener> listeners;

  public Syncs(
      Store store, Spool spool, Sources sources, Clock clock, List<RunListener> listeners) {
    this.listeners = listeners;
    this.store = store;
    this.spool = spool;
    this.sources = sources;
    this.clock = clock;
  }

  public Run sync(SyncRequest request) {
    long id = store.read(sql -> ConnectionRecords.get(sql, request.connection())).id();
    return store.exclusively(
        id,
        () -> {
          // Read again: it may have been edited or removed during the wait.
          Connection connection =
              store.read(sql -> ConnectionRecords.get(sql, request.connection()));
          try (OpenSource source =
              sources.open(connection, request.environment(), request.progress())) {
            return run(connection, source, request);
          }
        });
  }

  /** Syncs from a source that is open already, so that what it has fetched is not fetched again. */
  public Run sync(Connection connection, OpenSource source, SyncRequest request) {
    return store.exclusively(connection.id(), () -> run(connection, source, request));
  }

  public List<Run> runs(String connection, int limit) {
    return store.read(sql -> RunRecords.latest(sql, ConnectionRecords.get(sql, connection), limit));
  }

  private Run run(Connection connection, OpenSource source, SyncRequest request) {
    Run.Cause cause =
        request.has(Flag.DRY_RUN)
            ? Run.Cause.PREVIEW
            : request.has(Flag.SCHEDULED) ? Run.Cause.SCHEDULE : Run.Cause.MANUAL;
    Instant started = clock.instant();
    Map<Long, Table> tables = new HashMap<>();
    List<StreamChoice> known = new ArrayList<>();
    long run =
        store.write(
            sql -> {
              known.addAll(ConnectionRecords.streams(sql, connection.id()));
              if (request.stream() != null) {
                StreamChoice.named(known, request.stream()).requireOn(connection.name());
              }
              tables.putAll(TableRecords.ofConnection(sql, connection.id()));
              closeInterrupted(sql, connection, started);
              return RunRecords.start(sql, connection.id(), cause, started);
            });
    RunContext context = new RunContext(store, spool, clock, connection, source, request, run);
    Map<Long, StreamResult> results = syncStreams(context, known, tables);
    Instant ended = clock.instant();
    store.change(
        sql -> {
          results.forEach((stream, result) -> RunRecords.saveResult(sql, run, stream, result));
          RunRecords.end(sql, run, ended);
        });
    Run finished =
        new Run(connection.name(), run, cause, started, ended, List.copyOf(results.values()));
    listeners.forEach(listener -> listener.finished(connection, finished));
    return finished;
  }

  private Map<Long, StreamResult> syncStreams(
      RunContext context, List<StreamChoice> known, Map<Long, Table> tables) {
    Map<Long, StreamSync> chosen = choose(context, known, tables);
    Function<StreamSync, StreamResult> action;
    try {
      if (context.request().has(Flag.SCHEDULED)
          && isStillCurrent(context.source(), chosen.values())) {
        action = StreamSync::unchanged;
      } else {
        List<StreamInfo> offered = context.source().discover();
        List<StreamChoice> streams =
            store.write(sql -> Discovery.record(sql, context.connection(), offered));
        chosen = choose(context, streams, tables);
        StreamRules.requireAnyOn(streams);
        action = StreamSync::sync;
      }
    } catch (RuntimeException e) {
      Problem problem = context.source().explain(e);
      if (chosen.isEmpty()) {
        return Map.of(RunRecords.NO_STREAM, failedAsAWhole(problem));
      }
      action = stream -> stream.failed(problem);
    }
    Map<Long, StreamResult> results = new LinkedHashMap<>();
    for (Map.Entry<Long, StreamSync> stream : chosen.entrySet()) {
      results.put(stream.getKey(), action.apply(stream.getValue()));
    }
    return results;
  }

  private static Map<Long, StreamSync> choose(
      RunContext context, List<StreamChoice> streams, Map<Long, Table> tables) {
    String only = context.request().stream();
    Map<Long, StreamSync> chosen = new LinkedHashMap<>();
    for (StreamChoice stream :
        only == null ? streams : List.of(StreamChoice.named(streams, only))) {
      if (stream.on()) {
        Table table = tables.getOrDefault(stream.id(), Table.unborn(stream.id(), stream.table()));
        chosen.put(stream.id(), new StreamSync(context, stream, table));
      }
    }
    return chosen;
  }

  private static boolean isStillCurrent(OpenSource source, Collection<StreamSync> streams) {
    List<Optional<String>> versions =
        streams.stream().map(StreamSync::currentVersion).distinct().toList();
    return versions.size() == 1 && versions.get(0).filter(source::isStillAt).isPresent();
  }

  /** The caller has the connection to itself, so a run that has not ended never will. */
  private static void closeInterrupted(Sql sql, Connection connection, Instant now) {
    for (long run : RunRecords.unfinished(sql, connection.id())) {
      RunRecords.saveResult(sql, run, RunRecords.NO_STREAM, failedAsAWhole(INTERRUPTED));
      RunRecords.end(sql, run, now);
    }
  }

  private static StreamResult failedAsAWhole(Problem problem) {
    ResultDraft draft = new ResultDraft(StreamInfo.LONE);
    draft.fail(problem, Counts.NONE);
    return draft.result(null);
  }
}
