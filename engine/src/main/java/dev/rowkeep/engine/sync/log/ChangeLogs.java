package dev.rowkeep.engine.sync.log;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.LogPlace;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ChangeLog;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Looks after connections' places in their sources' change logs. A source keeps its log for as long
 * as a place is held, so one that is no longer wanted, or holds too much, is given up.
 */
public final class ChangeLogs {
  private static final String SUBJECT = "change log";

  /** Raises the warning as an alert on a subject, or clears that, in the caller's transaction. */
  public interface Alarm {
    void set(Sql sql, Connection connection, String subject, @Nullable Warning warning);
  }

  private final Store store;
  private final Sources sources;
  private final Settings settings;
  private final Alarm alarm;
  private final LogClaims claims;

  public ChangeLogs(Store store, Sources sources, Settings settings, Alarm alarm) {
    this.store = store;
    this.sources = sources;
    this.settings = settings;
    this.alarm = alarm;
    this.claims = new LogClaims(store);
  }

  /**
   * Has a run's source follow the log, before any read.
   *
   * @return what to call once the run's tables are committed; it gives the warnings
   */
  public Supplier<List<Warning>> follow(
      RunContext run, List<StreamChoice> streams, Map<Long, Table> tables) {
    Connection connection = run.connection();
    OpenSource source = run.source();
    boolean isDry = run.request().has(SyncRequest.Flag.DRY_RUN);
    Map<String, String> states = LogStates.of(streams, tables);
    if (states.isEmpty()) {

      List<Warning> left =
          isDry || connection.log() == null ? List.of() : retire(connection, source);
      return () -> left;
    }
    connection.engine().require(Mode.LOG);
    Optional<LogPlace> own =
        ownPlace(connection).filter(found -> claims.stands(connection, source, found, !isDry));
    LogPlace place = own.orElseGet(() -> LogPlace.fresh(store.identity(), connection.log()));
    ChangeLog log =
        source
            .changeLog(place.name())
            .orElseThrow(
                () ->
                    new RowkeepException(
                            ErrorCode.STREAMS_INCOMPLETE,
                            "This source has no change log.",
                            "Choose another mode.")
                        .with(Remedy.stream("mode", null)));
    if (own.isEmpty() && !isDry) {
      store.change(sql -> LogPlace.save(sql, connection.id(), place));
    }
    List<Warning> warnings = new ArrayList<>(log.follow(states, !isDry));
    return () -> {
      if (!isDry) {
        attempt(source, () -> claims.confirm(connection, place, log)).ifPresent(warnings::add);
        attempt(source, () -> warnings.addAll(weigh(connection, source, place, own.isEmpty())));
      }
      return warnings;
    };
  }

  /** The tables are right whatever happens here, and the next sync makes up for it. */
  private static Optional<Warning> attempt(OpenSource source, Runnable step) {
    try {
      step.run();
      return Optional.empty();
    } catch (RuntimeException e) {
      return Optional.of(
          new Warning(
              "log-not-confirmed",
              "The source keeps its log until the next sync. " + source.explain(e).message()));
    }
  }

  /** Notes how much log is kept, says so from half the limit on, and gives up past the limit. */
  private List<Warning> weigh(
      Connection connection, OpenSource source, LogPlace place, boolean isNew) {
    long limit = settings.bytes(Option.MAX_LOG);
    ChangeLog log = source.changeLog(place.name()).orElseThrow();
    if (log.releaseStatement().isEmpty()) {
      return List.of();
    }
    OptionalLong kept = log.retainedBytes();
    List<Warning> warnings = new ArrayList<>();
    String amount =
        "%s of its change log for this connection, whose limit is %s"
            .formatted(megabytes(kept.orElse(0)), megabytes(limit));
    if (kept.orElse(0) > limit) {
      Optional<Warning> left = letGo(connection, source, place);
      kept = left.isEmpty() ? OptionalLong.empty() : kept;
      warnings.add(
          left.orElse(
              new Warning(
                  "log-given-up",
                  "The source was keeping %s. That log has been let go, and the next sync reads the tables whole."
                      .formatted(amount))));
    } else if (kept.orElse(0) > limit / 2) {
      warnings.add(
          new Warning(
              "log-retained",
              "The source is keeping %s. Sync it, settle any stream that is held or failing, and end long transactions at the source."
                  .formatted(amount)));
    }
    Optional<ChangeLog> original = Optional.ofNullable(place.original()).flatMap(source::changeLog);
    OptionalLong keptForOriginal =
        original.map(ChangeLog::retainedBytes).orElse(OptionalLong.empty());
    if (keptForOriginal.isPresent() && (isNew || keptForOriginal.getAsLong() > limit / 2)) {
      warnings.add(
          new Warning(
              "log-of-original",
              "This store is a copy, so it follows the change log on its own. The source keeps %s for the original. If that is no longer used, run there: %s"
                  .formatted(
                      megabytes(keptForOriginal.getAsLong()),
                      original.orElseThrow().releaseStatement())));
    }
    String ofOriginal = keptForOriginal.isPresent() ? place.original() : null;
    Long megabytes = kept.isPresent() ? kept.getAsLong() >> 20 : null;
    if (!place.keeping(ofOriginal, megabytes).equals(place) || !warnings.isEmpty()) {
      store.change(
          sql -> {
            if (LogPlace.find(sql, connection.id()).isPresent()) {
              LogPlace.update(
                  sql, connection.id(), place.name(), now -> now.keeping(ofOriginal, megabytes));
              alarm.set(sql, connection, SUBJECT, warnings.isEmpty() ? null : warnings.get(0));
            }
          });
    }
    return warnings;
  }

  /** For a connection's status. */
  public static String kept(long megabytes) {
    return "%s kept at the source"
        .formatted(megabytes == 0 ? "under 1 MB" : Words.number(megabytes) + " MB");
  }

  private static String megabytes(long bytes) {
    return Words.number(bytes >> 20) + " MB";
  }

  /** For the connections that are paused, or seldom synced. */
  public void tendAll() {
    // It waits for no run: one that loses its place meanwhile leaves the next to read all rows.
    store.read(ConnectionRecords::all).stream()
        .filter(connection -> connection.log() != null && !connection.isDetached())
        .forEach(this::tend);
  }

  private void tend(Connection connection) {
    try (OpenSource source = open(connection, System.getenv())) {
      if (isUnused(connection)) {
        retire(connection, source);
      } else {
        // A source that is out of reach is the syncs' to report.
        attempt(
            source,
            () ->
                ownPlace(connection)
                    .filter(place -> claims.stands(connection, source, place, false))
                    .ifPresent(place -> weigh(connection, source, place, false)));
      }
    }
  }

  /**
   * Gives up the place of a connection that an edit has led elsewhere, or left with no stream in
   * the log.
   *
   * @param before as it was, with the address and the secrets that the place was made with
   */
  public void edited(Connection before, Map<String, String> environment) {
    if (ownPlace(before).isEmpty()) {
      return;
    }
    boolean hasMoved =
        store
            .read(sql -> ConnectionRecords.find(sql, before.id()))
            .filter(now -> now.source().place().equals(before.source().place()))
            .isEmpty();
    if (hasMoved || isUnused(before)) {
      store
          .exclusively(before.id(), () -> release(before, environment))
          .forEach(left -> LoggerFactory.getLogger("rowkeep.log").warn(left.message()));
    }
  }

  /** The caller has the connection to itself. Says what is left at the source, if anything is. */
  public List<Warning> release(Connection connection, Map<String, String> environment) {
    try (OpenSource source = open(connection, environment)) {
      return retire(connection, source);
    }
  }

  private List<Warning> retire(Connection connection, OpenSource source) {
    Optional<LogPlace> place = ownPlace(connection);
    if (place.isEmpty()) {
      return List.of();
    }
    Optional<Warning> left =
        place
            .filter(own -> claims.stands(connection, source, own, false))
            .flatMap(own -> letGo(connection, source, own));
    if (left.isPresent()) {
      store.change(sql -> alarm.set(sql, connection, SUBJECT, left.get()));
      return List.of(left.get());
    }
    // While streams follow the log the name stays, since a sync may have used it again already.
    if (isUnused(connection)) {
      store.change(
          sql -> {
            LogPlace.save(sql, connection.id(), null);
            alarm.set(sql, connection, SUBJECT, null);
          });
    }
    return List.of();
  }

  /** Warns if it could not. */
  private static Optional<Warning> letGo(Connection connection, OpenSource source, LogPlace place) {
    String fix = "Drop the slot and the publication %s there.".formatted(place.name());
    try {
      Optional<ChangeLog> log =
          source.changeLog(place.name()).filter(found -> !found.releaseStatement().isEmpty());
      if (log.isPresent()) {
        fix = "Run there: " + log.get().releaseStatement();
        log.get().release();
      }
      return Optional.empty();
    } catch (RuntimeException e) {
      return Optional.of(
          new Warning(
              "log-left-behind",
              "The source may still keep its change log for %s, which can fill its disk. %s %s"
                  .formatted(Words.quote(connection.name()), fix, source.explain(e).message())));
    }
  }

  public LogWatch watch(Connection connection, Map<String, String> environment) {
    return new LogWatch(store, connection.id(), open(connection, environment));
  }

  private OpenSource open(Connection connection, Map<String, String> environment) {
    return sources.open(connection, environment, Progress.NONE);
  }

  private boolean isUnused(Connection connection) {
    return store.read(sql -> LogStates.committed(sql, connection.id())).isEmpty();
  }

  private Optional<LogPlace> ownPlace(Connection connection) {
    return store.read(sql -> LogPlace.find(sql, connection.id())).filter(this::isOwn);
  }

  private boolean isOwn(LogPlace place) {
    return place.store().equals(store.identity());
  }
}
