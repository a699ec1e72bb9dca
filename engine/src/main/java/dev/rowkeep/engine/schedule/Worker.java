package dev.rowkeep.engine.schedule;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.chore.Chores;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.sql.StoreFault;
import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.Workers;
import dev.rowkeep.engine.sync.log.ChangeLogs;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * This process's share of the queue: it claims what is queued or due, and watches over its runs.
 */
final class Worker implements AutoCloseable {

  private static final Duration POLL = Duration.ofMillis(500);

  private final Store store;
  private final QueueRunner runner;
  private final Clock clock;
  private final Map<String, String> environment;
  private final ScheduleLimits limits;

  private final Duration timeLimit;
  private final Problem timedOut;
  private final int slots;
  private final Map<Long, ActiveRun> active = new ConcurrentHashMap<>();

  /** Why runs have failed that the store had no room to start or end. It is told when it has. */
  private final Map<Long, Problem> unrecorded = new ConcurrentHashMap<>();

  private final Semaphore news = new Semaphore(0);
  private final Chores chores = new Chores("scheduler");

  /** Apart from the others, because runs need watching until the last has ended. */
  private final Chores watching = new Chores("watch");

  private volatile boolean serves;

  Worker(
      Store store,
      QueueRunner runner,
      Settings settings,
      Clock clock,
      Map<String, String> environment) {
    this.store = store;
    this.runner = runner;
    this.clock = clock;
    this.environment = environment;
    this.limits = ScheduleLimits.of(settings);

    this.timeLimit = settings.duration(Option.RUN_TIMEOUT);
    this.slots = Math.max(1, settings.count(Option.PARALLEL_SYNCS));
    this.timedOut =
        new Problem(
            ErrorCode.TIMED_OUT,
            "The run was stopped after %s.".formatted(settings.text(Option.RUN_TIMEOUT)),
            "Raise %s if it needs longer.".formatted(Option.RUN_TIMEOUT.variable()));
    watching.repeat(POLL, POLL, this::watch);
  }

  /** Claims work from now until it is closed. */
  void serve(Consumer<Run> onEnd) {
    startServing();
    chores.once(
        () -> {
          while (!chores.isStopped()) {
            chores.attempt(() -> dispatch(clock.instant(), Duration.ZERO, onEnd));
            awaitNews();
          }
        });
  }

  /** Follows its share of the continuous connections from now until it is closed. */
  void follow(ChangeLogs logs) {
    if (limits.objection(Schedule.CONTINUOUS.shortestGap()).isEmpty()) {
      Followers followers =
          new Followers(
              store,
              chores,
              connection ->
                  new Follower(
                      store, this, clock, connection, () -> logs.watch(connection, environment)));
      repeat(POLL.multipliedBy(2), followers::review);
    }
  }

  /** Runs what is queued or due at this moment, and returns when all of that has ended. */
  List<Run> drain(Duration early) {
    startServing();
    Instant now = clock.instant();
    List<Run> runs = new CopyOnWriteArrayList<>();
    while (true) {
      boolean wasIdle = active.isEmpty();
      if (dispatch(now, early, runs::add) == 0 && wasIdle) {
        return runs;
      }
      awaitNews();
    }
  }

  /** Does a chore now, and again after each pause. */
  void repeat(Duration pause, Runnable chore) {
    chores.repeat(Duration.ZERO, pause, chore);
  }

  /** Runs a sync on the calling thread, as a job that anyone can follow and cancel. */
  Run runHere(Function<Sql, QueuedRun> claimed, SyncRequest request, Consumer<OpenSource> check) {
    ActiveRun run;
    synchronized (this) {
      run = new ActiveRun(store.write(claimed), clock.instant(), request.progress());
      active.put(run.job().run(), run);
    }
    try {
      Problem lost =
          run.job().request().byCommand() ? ActiveRun.COMMAND_STOPPED : ActiveRun.HANDED_OVER;
      return runner
          .run(run, request.environment(), check)
          .orElseThrow(() -> ActiveRun.failure(lost));
    } finally {
      active.remove(run.job().run());
      wake();
    }
  }

  /** Runs a job on the calling thread, if one is claimed. Empty too if it did not end here. */
  Optional<Run> runIfClaimed(Function<Sql, Optional<QueuedRun>> claim) {
    Optional<ActiveRun> claimed;
    synchronized (this) {
      claimed =
          chores.isStopped()
              ? Optional.empty()
              : store.write(claim).map(job -> new ActiveRun(job, clock.instant(), Progress.NONE));
      claimed.ifPresent(run -> active.put(run.job().run(), run));
    }
    try {
      return claimed.flatMap(run -> runner.run(run, environment, source -> {}));
    } finally {
      claimed.ifPresent(run -> active.remove(run.job().run()));
      wake();
    }
  }

  void wake() {
    news.release();
  }

  Optional<ActiveRun> find(long run) {
    return Optional.ofNullable(active.get(run));
  }

  Optional<Problem> unrecordedFailure(long run) {
    return Optional.ofNullable(unrecorded.get(run));
  }

  /** Hands its runs back to the queue. */
  @Override
  public void close() {
    synchronized (this) {
      chores.stop();
    }
    wake();
    active.values().forEach(run -> run.stop(ActiveRun.HANDED_OVER));
    chores.close();
    watching.close();
    if (serves) {
      chores.attempt(store.workers()::stopServing);
    }
  }

  private void startServing() {
    store.workers().startServing();
    serves = true;
  }

  private record Claimable(List<QueuedRun> abandoned, List<QueuedRun> queued, List<Long> due) {
    static final Claimable NOTHING = new Claimable(List.of(), List.of(), List.of());
  }

  private synchronized int dispatch(Instant now, Duration early, Consumer<Run> onEnd) {
    if (chores.isStopped() || active.size() >= slots) {
      return 0;
    }
    // Most looks find nothing, and those need not wait for the turn to write.
    Claimable seen = store.read(sql -> claimable(sql, now, early));
    if (seen.equals(Claimable.NOTHING)) {
      return 0;
    }
    List<QueuedRun> claimed;
    try {
      claimed = store.write(sql -> claim(sql, claimable(sql, now, early)));
    } catch (RuntimeException e) {
      if (StoreFault.behind(e) == StoreFault.FILES) {
        seen.queued().forEach(job -> unrecorded.putIfAbsent(job.run(), Problems.of(e)));
      }
      throw e;
    }
    for (QueuedRun job : claimed) {
      ActiveRun run = new ActiveRun(job, clock.instant(), Progress.NONE);
      unrecordedFailure(job.run()).ifPresent(run::stop);
      active.put(job.run(), run);
      chores.once(
          () -> {
            chores.attempt(
                () ->
                    runner
                        .run(run, environment, source -> {})
                        .ifPresent(onEnd.andThen(ended -> unrecorded.remove(job.run()))));
            active.remove(job.run());
            // A job that keeps coming back is tried at the pace of the poll.
            if (job.attempts() == 1) {
              wake();
            }
          });
    }
    return claimed.size();
  }

  private Claimable claimable(Sql sql, Instant now, Duration early) {
    List<ActiveRun> ours = List.copyOf(active.values());
    String self = store.workers().self();
    Workers.Presence workers = store.workers().presence(sql);
    if (!workers.serving().contains(self)) {
      return Claimable.NOTHING;
    }
    Map<Boolean, List<QueuedRun>> byAbandoned =
        RunQueue.all(sql).stream()
            .collect(Collectors.partitioningBy(job -> job.isAbandoned(workers)));
    List<QueuedRun> jobs = requireNonNull(byAbandoned.get(false));
    Set<Long> busy = new HashSet<>();
    ours.forEach(run -> busy.add(run.job().connectionId()));
    jobs.stream()
        .filter(job -> job.isHeld(workers) && !self.equals(job.worker()))
        .forEach(job -> busy.add(job.connectionId()));
    int free = slots - ours.size();
    List<QueuedRun> queued = new ArrayList<>();
    for (QueuedRun job : jobs) {
      if (queued.size() < free && !job.notBefore().isAfter(now) && busy.add(job.connectionId())) {
        queued.add(job);
      }
    }
    // Schedules leave some room, so that Sync now starts at once.
    return new Claimable(
        requireNonNull(byAbandoned.get(true)),
        queued,
        Timers.due(sql, now, early, limits, free - queued.size() - slots / 8));
  }

  private List<QueuedRun> claim(Sql sql, Claimable found) {
    String self = store.workers().self();
    runner.endAbandoned(sql, found.abandoned());
    List<QueuedRun> claimed = new ArrayList<>();
    found.queued().forEach(job -> claimed.add(RunQueue.claim(sql, job, self)));
    found
        .due()
        .forEach(
            connection ->
                claimed.add(
                    RunQueue.add(
                        sql, connection, QueuedRun.Request.SCHEDULED, RunQueue.AT_ONCE, self)));
    return claimed;
  }

  private void watch() {
    List<ActiveRun> runs = List.copyOf(active.values());
    for (ActiveRun run : runs) {
      if (run.started().plus(timeLimit).isBefore(clock.instant())) {
        run.stop(timedOut);
      }
      run.interruptIfDeaf();
    }
    if (store.workers().areSeveral() && !runs.isEmpty()) {
      exchange(runs);
    }
  }

  /** Hears whether other processes have cancelled or taken a run, and tells them how far it is. */
  private void exchange(List<ActiveRun> runs) {
    Map<Long, QueuedRun> jobs =
        store.read(RunQueue::all).stream().collect(Collectors.toMap(QueuedRun::run, job -> job));
    List<RunProgress> further = new ArrayList<>();
    for (ActiveRun run : runs) {
      QueuedRun job = jobs.get(run.job().run());
      if (job == null || !store.workers().self().equals(job.worker())) {
        run.stop(ActiveRun.HANDED_OVER);
      } else if (job.cancelled()) {
        run.stop(ActiveRun.CANCELLED);
      } else if (!run.progress().equals(job.reported())) {
        further.add(run.progress());
      }
    }
    if (!further.isEmpty()) {
      store.change(sql -> further.forEach(progress -> RunQueue.report(sql, progress)));
    }
  }

  private void awaitNews() {
    try {
      if (news.tryAcquire(POLL.toMillis(), TimeUnit.MILLISECONDS)) {
        news.drainPermits();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Waits.interrupted();
    }
  }
}
