package dev.rowkeep.engine.schedule;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.Workers;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.Syncs;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunRecords;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs syncs in the background. The queue is in the store, so any process can add to it, follow a
 * run or cancel it, whether or not it has been started itself.
 */
public final class Scheduler implements Attachment, AutoCloseable {
  /** So that a cron job as frequent as the interval never misses it by a moment. */
  private static final Duration EARLY_FOR_CRON = Duration.ofSeconds(30);

  private static final Duration AWAIT_POLL = Duration.ofMillis(250);

  private record Chore(Duration pause, Runnable task) {}

  private final Store store;
  private final Settings settings;
  private final Clock clock;
  private final Syncs syncs;
  private final QueueRunner runner;
  private final List<Chore> chores = new CopyOnWriteArrayList<>();
  private final AtomicReference<CountDownLatch> nextEnd =
      new AtomicReference<>(new CountDownLatch(1));
  private volatile @Nullable Worker worker;

  public Scheduler(Store store, Sources sources, Syncs syncs, Settings settings, Clock clock) {
    this.store = store;
    this.settings = settings;
    this.clock = clock;
    this.syncs = syncs;
    this.runner = new QueueRunner(store, sources, syncs, settings, clock);
    chores.add(new Chore(Duration.ofHours(1), this::tidy));
  }

  /** Has a chore done after each pause while the scheduler runs, and once by {@link #runDue}. */
  public synchronized void every(Duration pause, Runnable chore) {
    chores.add(new Chore(pause, chore));
    Optional.ofNullable(worker).ifPresent(running -> running.repeat(pause, chore));
  }

  /**
   * Starts to run what is queued or due. Sources' {@code ${VARIABLE}}s are looked up in the map.
   */
  public synchronized void start(Map<String, String> environment) {
    if (worker == null) {
      Worker started = new Worker(store, runner, settings, clock, environment);
      worker = started;
      started.serve(run -> announceEnd());
      started.follow(syncs.changeLogs());

      chores.forEach(chore -> started.repeat(chore.pause(), chore.task()));
    }
  }

  public boolean isStarted() {
    return worker != null;
  }

  /** Runs what is queued or due now, and waits for it. A started scheduler leaves nothing to do. */
  public synchronized List<Run> runDue(Map<String, String> environment) {
    if (worker != null) {
      return List.of();
    }
    try (Worker once = new Worker(store, runner, settings, clock, environment)) {
      List<Run> runs = once.drain(EARLY_FOR_CRON);
      chores.forEach(chore -> chore.task().run());
      return runs;
    }
  }

  /**
   * Queues a sync and gives its run's id. If the same is waiting already, that one stands for both.
   *
   * @param stream null for every stream that is on
   */
  public long queue(String connection, @Nullable String stream, Set<SyncRequest.Flag> flags) {
    QueuedRun.Request request = QueuedRun.Request.of(stream, flags);
    QueuedRun job =
        store.write(
            sql -> {
              long id = idOf(sql, connection, stream);
              RunQueue.hurry(sql, id);
              return RunQueue.of(sql, id).stream()
                  .filter(each -> each.isWaitingFor(request))
                  .findFirst()
                  .orElseGet(() -> RunQueue.add(sql, id, request, RunQueue.AT_ONCE, null));
            });
    wake();
    return job.run();
  }

  /** Syncs on the calling thread, as a run that any process on the store can follow and cancel. */
  public Run sync(SyncRequest request) {
    return sync(request, source -> {});
  }

  /** If {@code check} throws on seeing the opened source, so does this, and no run is recorded. */
  public Run sync(SyncRequest request, Consumer<OpenSource> check) {
    Worker running = worker;
    if (running != null) {
      return syncOn(running, QueuedRun.Request.of(request, false), request, check);
    }
    if (!store.workers().areSeveral()) {
      return syncs.sync(request, check);
    }
    try (Worker once = new Worker(store, runner, settings, clock, request.environment())) {
      return syncOn(once, QueuedRun.Request.of(request, true), request, check);
    }
  }

  private Run syncOn(
      Worker host, QueuedRun.Request asked, SyncRequest request, Consumer<OpenSource> check) {
    Function<Sql, QueuedRun> claimed =
        sql -> {
          ConnectionRecords.get(sql, request.connection()).requireSource();
          long id = idOf(sql, request.connection(), request.stream());
          runner.endAbandoned(sql, RunQueue.of(sql, id));
          return RunQueue.add(sql, id, asked, RunQueue.AT_ONCE, store.workers().self());
        };
    try {
      return host.runHere(claimed, request, check);
    } finally {
      announceEnd();
    }
  }

  private static long idOf(Sql sql, String name, @Nullable String stream) {
    Connection connection = ConnectionRecords.get(sql, name);
    if (stream != null) {
      StreamChoice.named(ConnectionRecords.streams(sql, connection.id()), stream)
          .requireOn(connection.name());
    }
    return connection.id();
  }

  /** Looks for due syncs now, and not only at the next poll. */
  public void wake() {
    Optional.ofNullable(worker).ifPresent(Worker::wake);
  }

  /** A run as it stands. One that is still queued has no end and no results. */
  public Run run(long run) {
    return store
        .read(
            sql ->
                RunRecords.find(sql, run)
                    .or(() -> RunQueue.find(sql, run).flatMap(job -> asRun(sql, job))))
        .map(this::withUnrecordedFailure)
        .orElseThrow(
            () ->
                new RowkeepException(
                        ErrorCode.NOT_FOUND,
                        "There is no run %d.".formatted(run),
                        "Its connection may have been removed.")
                    .with(Remedy.to(Action.SHOW_CONNECTIONS)));
  }

  private Run withUnrecordedFailure(Run run) {
    return unrecordedFailure(run.run())
        .filter(problem -> run.endedAt() == null)
        .map(problem -> run.endedBy(problem, clock.instant()))
        .orElse(run);
  }

  private Optional<Problem> unrecordedFailure(long run) {
    return Optional.ofNullable(worker).flatMap(running -> running.unrecordedFailure(run));
  }

  /** Why each connection's sync failed, by its id, where the store had no room to note it. */
  public Map<Long, Problem> unrecordedFailures(Agenda agenda) {
    Map<Long, Problem> failures = new HashMap<>();
    for (QueuedRun job : agenda.jobs.values().stream().flatMap(List::stream).toList()) {
      unrecordedFailure(job.run()).ifPresent(problem -> failures.put(job.connectionId(), problem));
    }
    return failures;
  }

  /** Waits until a run has ended, here or in another process. */
  public Run await(long run) {
    try {
      while (true) {
        CountDownLatch anyEnd = requireNonNull(nextEnd.get());
        Run found = run(run);
        if (found.endedAt() != null) {
          return found;
        }
        if (!anyEnd.await(AWAIT_POLL.toMillis(), TimeUnit.MILLISECONDS)) {
          endIfAbandoned(run);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Waits.interrupted();
    }
  }

  /** There may be no server to do this. */
  private void endIfAbandoned(long run) {
    if (store
        .read(
            sql ->
                RunQueue.find(sql, run)
                    .filter(job -> job.isAbandoned(store.workers().presence(sql))))
        .isPresent()) {
      store.change(sql -> runner.endAbandoned(sql, RunQueue.find(sql, run).stream().toList()));
    }
  }

  /** Tells a connection's queued and running syncs to stop, and gives their ids. */
  public List<Long> cancel(String connection) {
    return cancel(sql -> RunQueue.of(sql, ConnectionRecords.get(sql, connection).id()));
  }

  /** Tells one run to stop. False if it has ended already. */
  public boolean cancel(long run) {
    return !cancel(sql -> RunQueue.find(sql, run).stream().toList()).isEmpty();
  }

  private List<Long> cancel(Function<Sql, List<QueuedRun>> choice) {
    // First without the turn to write, which may have to wait for the very statement to be stopped.
    store.read(choice).forEach(job -> stopHere(job.run()));
    List<Long> runs =
        store.write(
            sql -> {
              Workers.Presence workers = store.workers().presence(sql);
              List<QueuedRun> jobs = choice.apply(sql);
              for (QueuedRun job : jobs) {
                if (job.isHeld(workers)) {
                  RunQueue.markCancelled(sql, job.run());
                } else {
                  runner.giveUp(sql, job, ActiveRun.CANCELLED);
                }
              }
              return jobs.stream().map(QueuedRun::run).toList();
            });
    runs.forEach(this::stopHere);
    announceEnd();
    return runs;
  }

  /** How far the connection's running sync is, or else its first queued one. */
  public Optional<RunProgress> progress(String connection) {
    return store.read(
        sql ->
            progress(
                RunQueue.of(sql, ConnectionRecords.get(sql, connection).id()),
                store.workers().presence(sql)));
  }

  public Timing timing(String connection) {
    return store.read(sql -> timings(sql).apply(ConnectionRecords.get(sql, connection)));
  }

  /** Reads all that is needed to give any connection's timing. */
  public Function<Connection, Timing> timings(Sql sql) {
    return timings(sql, new Agenda(sql));
  }

  /** The same, where it only has to ask which processes are there. */
  public Function<Connection, Timing> timings(Sql sql, Agenda agenda) {
    ScheduleLimits limits = ScheduleLimits.of(settings);
    Workers.Presence workers = store.workers().presence(sql);
    return connection -> {
      Timer timer = requireNonNull(agenda.timers.get(connection.id()));
      String restricted =
          limits.objection(Duration.ofSeconds(timer.shortestSeconds())).orElse(null);
      return new Timing(
          restricted == null
              ? requireNonNull(agenda.inForce.get(connection.id()))
              : Schedule.MANUAL.text(),
          restricted == null && timer.paused() == null ? timer.dueAt() : null,
          timer.failures(),
          timer.paused(),
          restricted,
          !workers.serving().isEmpty(),
          progress(agenda.jobs.getOrDefault(connection.id(), List.of()), workers).orElse(null));
    };
  }

  @Override
  public void stop(Connection connection) {
    cancel(sql -> RunQueue.of(sql, connection.id()));
  }

  @Override
  public void erased(Connection connection, Table table) {
    runner.forgetDownloads(connection.id());
  }

  @Override
  public void remove(Sql sql, Connection connection, Collection<Table> tables) {
    Timers.forget(sql, connection.id());
    RunQueue.of(sql, connection.id()).forEach(job -> RunQueue.remove(sql, job.run()));
  }

  /** Stops its runs and leaves them in the queue, to carry on here or in another process. */
  @Override
  public synchronized void close() {
    Optional.ofNullable(worker).ifPresent(Worker::close);
    worker = null;
  }

  private Optional<RunProgress> progress(List<QueuedRun> all, Workers.Presence workers) {
    List<QueuedRun> jobs =
        all.stream()
            .filter(job -> unrecordedFailure(job.run()).isEmpty())
            .filter(job -> !job.isBriefRound(clock.instant()))
            .toList();
    return jobs.stream()
        .filter(job -> job.isHeld(workers))
        .findFirst()
        .map(job -> here(job.run()).map(ActiveRun::progress).orElse(job.reported()))
        .or(
            () ->
                jobs.stream()
                    .filter(job -> !job.isAbandoned(workers))
                    .findFirst()
                    .map(job -> new RunProgress(job.run(), RunProgress.State.QUEUED, 0, -1, 0)));
  }

  private Optional<Run> asRun(Sql sql, QueuedRun job) {
    return ConnectionRecords.find(sql, job.connectionId())
        .map(
            connection -> {
              Run.Cause cause = job.request().on(connection, Map.of(), Progress.NONE).cause();
              return new Run(connection.name(), job.run(), cause, clock.instant(), null, List.of());
            });
  }

  private Optional<ActiveRun> here(long run) {
    return Optional.ofNullable(worker).flatMap(running -> running.find(run));
  }

  private void stopHere(long run) {
    here(run).ifPresent(active -> active.stop(ActiveRun.CANCELLED));
  }

  private void announceEnd() {
    requireNonNull(nextEnd.getAndSet(new CountDownLatch(1))).countDown();
  }

  private void tidy() {
    RunPruning.prune(store);
    runner.sweepDownloads();
  }
}
