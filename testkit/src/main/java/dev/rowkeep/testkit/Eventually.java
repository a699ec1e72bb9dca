package dev.rowkeep.testkit;

import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for something that another thread or process does. */
public final class Eventually {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private Eventually() {}

  public static void until(String what, BooleanSupplier condition) {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - end > 0) {
        throw new AssertionError("Gave up waiting until " + what);
      }
      Waits.pause(Duration.ofMillis(20), Progress.NONE);
    }
  }
}
