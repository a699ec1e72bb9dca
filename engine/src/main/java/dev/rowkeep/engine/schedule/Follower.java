package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.base.chore.Chores;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.sync.log.LogWatch;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunRecords;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Syncs one connection's log streams whenever their log has news, in rounds of a few runs. */
final class Follower {
  /** How long a run takes further rounds, and the longest wait after trouble. */
  static final Duration RUN_SPAN = Duration.ofMinutes(5);

  private static final Duration LOOK = Duration.ofMillis(500);

  /** Lets others have their turn with the connection and the store. */
  private static final Duration BREATH = Duration.ofMillis(5);

  /** Rounds that find nothing must not follow each other at full speed. */
  private static final Duration REST = Duration.ofMillis(200);

  private final Store store;
  private final Worker worker;
  private final Clock clock;
  private final Connection connection;
  private final Supplier<LogWatch> watches;
  private volatile boolean isStopped;
  private @Nullable LogWatch watch;
  private int failures;
  private int failedWatches;

  /** The first round of the run that later rounds add to. */
  private @Nullable Run current;

  /** When a new run is due, news or not. */
  private Instant dueAt = Instant.MIN;

  private Instant watchAgainAt = Instant.MIN;
  private Instant lastChange = Instant.MIN;

  /** Whether changes come so closely that opening a watch would only delay them. */
  private boolean isBusy;

  Follower(
      Store store, Worker worker, Clock clock, Connection connection, Supplier<LogWatch> watches) {
    this.store = store;
    this.worker = worker;
    this.clock = clock;
    this.connection = connection;
    this.watches = watches;
  }

  void stop() {
    isStopped = true;
  }

  void follow(Chores chores) {
    try {
      while (!isStopped && !chores.isStopped()) {
        // It stays so if the store is away.
        Duration[] pause = {LOOK};
        chores.attempt(() -> pause[0] = step());
        Waits.pause(pause[0], Progress.NONE);
      }
    } finally {
      closeWatch();
    }
  }

  /** Gives the pause before the next step. */
  private Duration step() {
    if (!isDue()) {
      if (isStuck()) {
        return LOOK;
      }
      if (!isBusy && !awaitNews()) {
        return failedWatches > 0 ? LOOK : Duration.ZERO;
      }
    }
    Optional<Run> round = worker.runIfClaimed(this::claim);
    round.ifPresent(this::note);
    return round.filter(run -> run.outcome() == Outcome.APPLIED).isPresent() ? BREATH : REST;
  }

  private boolean isDue() {
    return !clock.instant().isBefore(dueAt);
  }

  /** Whether every stream is held or failing, and nobody has seen to it since. */
  private boolean isStuck() {
    Run run = current;
    return run != null
        && run.streams().stream().noneMatch(StreamResult::isSynced)
        && store.read(sql -> RunRecords.lastId(sql, connection.id())) == run.run();
  }

  private boolean awaitNews() {
    if (clock.instant().isBefore(watchAgainAt)) {
      return false;
    }
    try {
      if (watch == null) {
        watch = watches.get();
      }
      boolean hasNews = watch.awaitNews(LOOK);
      failedWatches = 0;
      return hasNews;
    } catch (RowkeepException e) {
      // A sync either mends it or reports it.
      closeWatch();
      watchAgainAt = clock.instant().plus(backOff(++failedWatches));
      dueAt = Collections.min(List.of(dueAt, watchAgainAt));
      return false;
    }
  }

  /** Empty while the connection is paused, or another run of it is queued, going or due. */
  private Optional<QueuedRun> claim(Sql sql) {
    Instant now = clock.instant();
    boolean isFree =
        !isStopped
            && Timers.find(sql, connection.id()).filter(timer -> timer.isFollowed(now)).isPresent()
            && RunQueue.of(sql, connection.id()).isEmpty();
    if (!isFree) {
      return Optional.empty();
    }
    Run run = current;
    boolean goesOn =
        run != null
            && !isDue()
            && now.isBefore(run.startedAt().plus(RUN_SPAN))
            && RunRecords.lastId(sql, connection.id()) == run.run();
    return Optional.of(
        RunQueue.addAs(
            sql,
            run != null && goesOn ? run.run() : null,
            connection.id(),
            QueuedRun.Request.CONTINUOUS,
            now,
            store.workers().self()));
  }

  private void note(Run round) {
    Instant now = clock.instant();
    boolean hasChanged = round.outcome() == Outcome.APPLIED;
    isBusy = hasChanged && round.startedAt().minus(LOOK).isBefore(lastChange);
    lastChange = hasChanged ? now : lastChange;
    if (current != null && current.run() == round.run()) {
      if (!round.streams().stream().allMatch(StreamResult::isSynced)) {
        dueAt = round.wasCancelled() ? now.plus(backOff(++failures)) : now;
      }
      return;
    }
    current = round;
    failures = round.outcome() == Outcome.FAILED ? failures + 1 : 0;
    dueAt =
        switch (round.outcome()) {
          case FAILED -> now.plus(backOff(failures));
          case HELD -> now.plus(RUN_SPAN);
          case APPLIED, UNCHANGED, PREVIEWED -> Instant.MAX;
        };
  }

  private static Duration backOff(int failures) {
    return Collections.min(List.of(Duration.ofSeconds(1L << Math.min(failures - 1, 30)), RUN_SPAN));
  }

  private void closeWatch() {
    if (watch != null) {
      watch.close();
      watch = null;
    }
  }
}
