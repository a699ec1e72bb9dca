package dev.rowkeep.spi;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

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
    checks =
        TIMER.scheduleWithFixedDelay(
            () -> check(progress, breakOff), MILLIS, MILLIS, TimeUnit.MILLISECONDS);
  }

  private synchronized void check(Progress progress, Runnable breakOff) {
    try {
      progress.checkCancelled();
    } catch (RowkeepException cancelled) {
      if (!closed) {
        breakOff.run();
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    checks.cancel(false);
  }
}
