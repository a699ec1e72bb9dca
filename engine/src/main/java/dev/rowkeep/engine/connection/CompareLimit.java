package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.spi.Watch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Bounds how many reads are parsed and compared at once, since they share one memory limit. */
final class CompareLimit {
  private static final long BYTES_EACH = 128L << 20;

  private final Semaphore free;

  CompareLimit(Settings settings) {
    free = new Semaphore((int) Math.max(1, settings.bytes(Option.MEMORY) / BYTES_EACH), true);
  }

  /**
   * Waits for a turn, and gives the action that ends it. Until then, cancelling the run breaks off
   * this thread's SQL statements.
   */
  Runnable take(Progress progress) {
    try {
      do {
        progress.checkCancelled();
      } while (!free.tryAcquire(100, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Waits.interrupted();
    }
    Thread comparer = Thread.currentThread();
    Watch watch = new Watch(progress, () -> Sql.cancelStatementOf(comparer));
    return () -> {
      watch.close();
      free.release();
    };
  }
}
