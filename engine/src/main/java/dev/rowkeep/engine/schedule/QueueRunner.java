package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.sql.StoreFault;
import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.Workers;
import dev.rowkeep.engine.sync.Syncs;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Carries out claimed jobs, so that each ends exactly once or is left for the next worker. */
final class QueueRunner {
  private static final int MOST_ATTEMPTS = 3;
  private static final Problem KEEPS_DYING =
      new Problem(
          ErrorCode.CUT_SHORT,
          "This run was started %d times, and Rowkeep or its store went down each time."
              .formatted(MOST_ATTEMPTS + 1),
          "Check the server's log and its memory, then sync again.");

  private final Store store;
  private final Sources sources;
  private final Syncs syncs;
  private final Path downloads;
  private final Clock clock;

  QueueRunner(Store store, Sources sources, Syncs syncs, Settings settings, Clock clock) {
    this.store = store;
    this.sources = sources;
    this.syncs = syncs;
    this.downloads = settings.home().resolve("downloads");
    this.clock = clock;
  }

  /** Gives the run if it ended here. If {@code check} throws, so does this, and no run is kept. */
  Optional<Run> run(ActiveRun active, Map<String, String> environment, Consumer<OpenSource> check) {
    QueuedRun job = active.job();
    if (job.cancelled()) {
      active.stop(ActiveRun.CANCELLED);
    } else if (job.attempts() > MOST_ATTEMPTS + 1) {
      active.stop(KEEPS_DYING);
    }
    Optional<Run> ended;
    try {
      ended = store.exclusively(job.connectionId(), () -> sync(active, environment, check));
    } catch (Refused e) {
      store.change(sql -> RunQueue.remove(sql, job.run()));
      Folders.delete(downloadsOf(job));
      throw e.reason;
    } catch (RuntimeException | Error e) {
      Thread.interrupted();
      ended = store.write(sql -> afterFailure(sql, active, e));
    }
    if (ended.isPresent()) {
      Folders.delete(downloadsOf(job));
    }
    return ended;
  }

  /** Ends a job that no worker is carrying out. */
  Optional<Run> giveUp(Sql sql, QueuedRun job, Problem problem) {
    RunQueue.remove(sql, job.run());
    return ConnectionRecords.find(sql, job.connectionId())
        .map(
            connection ->
                syncs.giveUp(
                    sql,
                    job.run(),
                    connection,
                    job.request().on(connection, Map.of(), Progress.NONE),
                    problem));
  }

  void endAbandoned(Sql sql, List<QueuedRun> jobs) {
    if (!jobs.isEmpty()) {
      Workers.Presence workers = store.workers().presence(sql);
      jobs.stream()
          .filter(job -> job.isAbandoned(workers))
          .forEach(
              job ->
                  giveUp(
                      sql, job, job.cancelled() ? ActiveRun.CANCELLED : ActiveRun.COMMAND_STOPPED));
    }
  }

  /** Deletes the downloads of runs that ended elsewhere. */
  void sweepDownloads() {
    keepDownloadsOf(job -> true);
  }

  void forgetDownloads(long connectionId) {
    keepDownloadsOf(job -> job.connectionId() != connectionId);
  }

  private void keepDownloadsOf(Predicate<QueuedRun> wanted) {
    String[] kept = downloads.toFile().list();
    if (kept != null) {
      Set<String> open =
          store.read(RunQueue::all).stream()
              .filter(wanted)
              .map(job -> Long.toString(job.run()))
              .collect(Collectors.toSet());
      Stream.of(kept)
          .filter(name -> !open.contains(name))
          .forEach(name -> Folders.delete(downloads.resolve(name)));
    }
  }

  private Optional<Run> sync(
      ActiveRun active, Map<String, String> environment, Consumer<OpenSource> check) {
    QueuedRun job = active.job();
    Optional<Connection> found =
        store.read(
            sql ->
                isStillOurs(sql, job)
                    ? ConnectionRecords.find(sql, job.connectionId())
                    : Optional.empty());
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Connection connection = found.get();
    active.runsOn(Thread.currentThread());
    try (OpenSource source =
        sources.open(
            connection,
            environment,
            active,
            http ->
                job.request().byCommand()
                    ? http
                    : new KeptDownloads(http, downloadsOf(job), clock))) {
      try {
        check.accept(source);
      } catch (RuntimeException e) {
        throw new Refused(e);
      }
      SyncRequest request = job.request().on(connection, environment, active);
      return Optional.of(
          syncs.carryOut(job.run(), connection, source, request, sql -> end(sql, active)));
    } finally {
      active.runsOn(null);
      Thread.interrupted();
    }
  }

  private void end(Sql sql, ActiveRun active) {
    if (!isStillOurs(sql, active.job())) {
      active.stop(ActiveRun.HANDED_OVER);
    } else if (!active.isHandedOver()) {
      RunQueue.remove(sql, active.job().run());
      return;
    }
    throw Waits.interrupted();
  }

  private Optional<Run> afterFailure(Sql sql, ActiveRun active, Throwable failure) {
    QueuedRun job = active.job();
    if (!isStillOurs(sql, job)) {
      return Optional.empty();
    }
    if (active.isHandedOver()) {
      RunQueue.handBack(sql, job.run());
      return Optional.empty();
    }
    Problem problem = Problems.of(failure);
    // A job that stays in the queue is claimed again.
    boolean tryAgain =
        !job.request().byCommand()
            && problem.code() == ErrorCode.STORE
            && StoreFault.behind(failure) != StoreFault.FILES
            && job.attempts() <= MOST_ATTEMPTS;
    return tryAgain ? Optional.empty() : giveUp(sql, job, problem);
  }

  private boolean isStillOurs(Sql sql, QueuedRun job) {
    return RunQueue.find(sql, job.run())
        .filter(now -> store.workers().self().equals(now.worker()))
        .isPresent();
  }

  private Path downloadsOf(QueuedRun job) {
    return downloads.resolve(Long.toString(job.run()));
  }

  private static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final RuntimeException reason;

    Refused(RuntimeException reason) {
      this.reason = reason;
    }
  }
}
