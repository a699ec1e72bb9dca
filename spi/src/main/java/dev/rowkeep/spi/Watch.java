package dev.rowkeep.spi;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Breaks off a call that blocks without asking its progress, once the run is cancelled. */
public final class Watch implements AutoCloseable {
  private static final long MILLIS = 100;
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(
          1,
          task -> {
            Thread thread = new Thread(task, "rowkeep-watch");
            thread.setDaemon(true);
            return thread;
          });

  private final Future<?> checks;
  private boolean closed;

  /** {@code breakOff} is called again and again from another thread, but never after closing. */
  public Watch(Progress progress, Runnable breakOff) {
    this(() -> isCancelled(progress), breakOff);
  }

  /** For a call that is broken off once {@code isUnwanted} holds. */
  public Watch(BooleanSupplier isUnwanted, Runnable breakOff) {
    checks =
        TIMER.scheduleWithFixedDelay(
            () -> check(isUnwanted, breakOff), MILLIS, MILLIS, TimeUnit.MILLISECONDS);
  }

  private static boolean isCancelled(Progress progress) {
    try {
      progress.checkCancelled();
      return false;
    } catch (RowkeepException cancelled) {
      return true;
    }
  }

  private synchronized void check(BooleanSupplier isUnwanted, Runnable breakOff) {
    if (!closed && isUnwanted.getAsBoolean()) {
      breakOff.run();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    checks.cancel(false);
  }
}
