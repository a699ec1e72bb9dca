package dev.rowkeep.spi;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Pauses that end early when the run is cancelled. */
public final class Waits {
  private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private Waits() {}

  public static void pause(Duration length, Progress progress) {
    long end = System.nanoTime() + length.toNanos();
    try {
      for (long left = length.toNanos(); left > 0; left = end - System.nanoTime()) {
        progress.checkCancelled();
        TimeUnit.NANOSECONDS.sleep(Math.min(left, SLICE_NANOS));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw interrupted();
    }
  }

  public static RowkeepException interrupted() {
    return new RowkeepException(
        ErrorCode.CANCELLED, "The read was interrupted.", "Sync again when you are ready.");
  }
}
