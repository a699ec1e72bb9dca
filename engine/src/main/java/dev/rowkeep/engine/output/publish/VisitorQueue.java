package dev.rowkeep.engine.output.publish;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets a few visitors do something at once, has some more wait in line, and refuses the rest. */
public final class VisitorQueue {
  private static final long MOST_SECONDS_IN_LINE = 20;

  private final Semaphore free;
  private final int longestLine;

  public VisitorQueue(int atOnce, int longestLine) {
    this.free = new Semaphore(atOnce, longestLine > 0);
    this.longestLine = longestLine;
  }

  public void take() {
    try {
      long patience =
          longestLine > 0 && free.getQueueLength() < longestLine ? MOST_SECONDS_IN_LINE : 0;
      if (free.tryAcquire(patience, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new RowkeepException(
        ErrorCode.TOO_MANY_REQUESTS,
        "This page has too many visitors just now.",
        "Try again in a minute.");
  }

  public void giveBack() {
    free.release();
  }

  <T> T during(Supplier<T> work) {
    take();
    try {
      return work.get();
    } finally {
      giveBack();
    }
  }
}
