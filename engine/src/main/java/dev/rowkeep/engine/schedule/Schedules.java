package dev.rowkeep.engine.schedule;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunListener;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Keeps each connection's due time, whoever syncs it, and pauses and resumes schedules. */
public final class Schedules implements RunListener {
  private static final String UNDONE = " was undone, and a sync would bring its data back.";

  private final Store store;
  private final Settings settings;
  private final Clock clock;

  public Schedules(Store store, Settings settings, Clock clock) {
    this.store = store;
    this.settings = settings;
    this.clock = clock;
  }

  public ScheduleLimits limits() {
    return ScheduleLimits.of(settings);
  }

  /** Refuses the continuous schedule for streams of which none follows a change log. */
  public static void requireFit(String schedule, List<StreamChoice> streams) {
    if (schedule.equals(Schedule.CONTINUOUS.text()) && Followers.logStreams(streams).isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Syncing continuously needs a database's change log, and no stream here is in the mode 'log'.",
          "Put a table of PostgreSQL, MySQL or MariaDB in that mode, or choose an interval such as 1m.");
    }
  }

  /** Ends any backoff of a connection that is new or edited. Another schedule ends a pause too. */
  public void set(Sql sql, Connection connection) {
    Optional<Timer> earlier = Timers.find(sql, connection.id());
    Instant now = clock.instant();
    String paused =
        earlier
            .filter(timer -> timer.schedule().equals(connection.schedule()))
            .map(Timer::paused)
            .orElse(null);
    Instant since = earlier.map(Timer::since).orElse(now);
    Timers.save(
        sql,
        connection.id(),
        unlessUndecided(
            sql, connection, Timer.set(Schedule.parse(connection.schedule()), since, now, paused)));
  }

  /** Stops scheduled and triggered syncs until {@link #resume}. People can still sync it. */
  public void pause(String connection, String reason) {
    store.change(
        sql ->
            pause(
                sql,
                ConnectionRecords.get(sql, connection),
                reason.isBlank() ? "No reason was given." : Words.shorten(reason.strip(), 300)));
  }

  /** Pauses as part of the caller's {@link Store#write}. */
  private void pause(Sql sql, Connection connection, String reason) {
    update(sql, connection, timer -> timer.pausedFor(reason));
    RunQueue.of(sql, connection.id()).stream()
        .filter(job -> job.worker() == null && job.request().equals(QueuedRun.Request.TRIGGERED))
        .forEach(job -> RunQueue.markCancelled(sql, job.run()));
  }

  /** The same until the table has synced again. A pause of the user's stays as it is. */
  public void pauseAfterUndoing(Sql sql, Connection connection, long run) {
    if (Timers.find(sql, connection.id()).map(Timer::paused).isEmpty()) {
      pause(sql, connection, "Run " + run + UNDONE);
    }
  }

  public void resume(String connection) {
    store.change(
        sql -> update(sql, ConnectionRecords.get(sql, connection), timer -> timer.pausedFor(null)));
  }

  @Override
  public void ending(Sql sql, Connection connection, Run run) {

    boolean wasAskedFor = run.cause() == Run.Cause.MANUAL || run.cause() == Run.Cause.TRIGGER;
    if (run.cause() == Run.Cause.SCHEDULE || (wasAskedFor && isWhole(sql, connection, run))) {
      update(
          sql,
          connection,
          timer -> {
            Timer next =
                timer.afterRun(
                    run.startedAt(),
                    requireNonNull(run.endedAt()),
                    failuresAfter(run, timer.failures()));
            return run.outcome() == Outcome.FAILED ? unlessUndecided(sql, connection, next) : next;
          });
    }
    if (wasAskedFor
        && Timers.find(sql, connection.id())
            .map(Timer::paused)
            .filter(why -> why.endsWith(UNDONE))
            .isPresent()
        && !hasUndoneTable(sql, connection)) {
      update(sql, connection, timer -> timer.pausedFor(null));
    }
  }

  /** A connection that was left at the picker has nothing to sync. */
  private static Timer unlessUndecided(Sql sql, Connection connection, Timer timer) {
    return StreamRules.areUndecided(ConnectionRecords.streams(sql, connection.id()))
        ? timer.neverDue()
        : timer;
  }

  private static boolean hasUndoneTable(Sql sql, Connection connection) {
    return sql.first(
            """
            SELECT stream_id FROM rowkeep.stream_results JOIN rowkeep.runs ON id = run_id
            WHERE connection_id = ? AND outcome IN ('applied', 'unchanged') GROUP BY stream_id
            HAVING max(id) FILTER (WHERE cause = 'undo') > coalesce(max(id) FILTER (WHERE %s), 0)"""
                .formatted(Run.Cause.syncsSql()),
            row -> row.getLong(1),
            connection.id())
        .isPresent();
  }

  @Override
  public void finished(Connection connection, Run run) {}

  private static boolean isWhole(Sql sql, Connection connection, Run run) {
    return run.streams().size()
        >= ConnectionRecords.streams(sql, connection.id()).stream()
            .filter(StreamChoice::on)
            .count();
  }

  /** One broken stream must not slow down the sound ones beside it. */
  private static int failuresAfter(Run run, int before) {
    List<Problem> errors =
        run.streams().stream().flatMap(result -> Stream.ofNullable(result.error())).toList();
    if (errors.stream().anyMatch(error -> error.code() == ErrorCode.CANCELLED)) {
      return before;
    }
    return !errors.isEmpty() && errors.size() == run.streams().size() ? before + 1 : 0;
  }

  private static void update(Sql sql, Connection connection, UnaryOperator<Timer> change) {
    Timers.find(sql, connection.id())
        .ifPresent(timer -> Timers.save(sql, connection.id(), change.apply(timer)));
  }
}
