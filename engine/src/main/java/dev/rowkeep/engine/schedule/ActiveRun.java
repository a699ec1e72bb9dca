package dev.rowkeep.engine.schedule;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A job that this process is carrying out: how far it is, and whether it must stop. */
final class ActiveRun implements Progress {
  static final Problem CANCELLED =
      new Problem(ErrorCode.CANCELLED, "The run was cancelled.", "Sync again when you are ready.");

  static final Problem COMMAND_STOPPED =
      new Problem(
          ErrorCode.CANCELLED,
          "The command that ran this sync was stopped, or stalled for too long.",
          "Nothing needs repair: each table is wholly as it was before or after it.");

  /** The run is not over, but this process is done with it. */
  static final Problem HANDED_OVER =
      new Problem(
          ErrorCode.CANCELLED,
          "Rowkeep was stopped during this run.",
          "It carries on when Rowkeep is running again.");

  /** How long a run that is told to stop may take before its thread is interrupted. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  private final QueuedRun job;
  private final Instant started;
  private final Progress observer;
  private final AtomicLong rows = new AtomicLong();
  private volatile long bytes;
  private volatile long totalBytes = -1;
  private volatile @Nullable Problem stop;
  private long stoppedAtNanos;
  private @Nullable Thread thread;

  /** {@code observer} hears of the progress too, and may cancel the run. */
  ActiveRun(QueuedRun job, Instant started, Progress observer) {
    this.observer = observer;
    this.job = job;
    this.started = started;
  }

  QueuedRun job() {
    return job;
  }

  Instant started() {
    return started;
  }

  @Override
  public void bytes(long done, long total) {
    bytes = done;
    totalBytes = total;
    checkCancelled();
    observer.bytes(done, total);
  }

  @Override
  public void rows(long more) {
    rows.addAndGet(more);
    Problem reason = stop;
    if (reason != null) {
      throw failure(reason);
    }
    observer.rows(more);
  }

  static RowkeepException failure(Problem reason) {
    return new RowkeepException(reason);
  }

  RunProgress progress() {
    return new RunProgress(job.run(), RunProgress.State.RUNNING, bytes, totalBytes, rows.get());
  }

  /** The first reason stands. */
  synchronized void stop(Problem reason) {
    if (stop == null) {
      stop = reason;
      stoppedAtNanos = System.nanoTime();
    }
  }

  boolean isHandedOver() {
    return HANDED_OVER.equals(stop);
  }

  /** Names the thread that may be interrupted, or none. */
  synchronized void runsOn(@Nullable Thread current) {
    thread = current;
  }

  /** The last resort against a connector that never asks its progress. */
  synchronized void interruptIfDeaf() {
    if (stop != null && thread != null && System.nanoTime() - stoppedAtNanos > GRACE.toNanos()) {
      thread.interrupt();
      stoppedAtNanos = System.nanoTime();
    }
  }
}
