package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.spi.Progress;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ends a read that has grown past the limit. Every kind of source spools what it gets and reports
 * its progress, so this weighs the spool whenever one does.
 */
final class ReadLimit implements Progress {
  private static final long INTERVAL = Duration.ofMillis(100).toNanos();

  private final Progress progress;
  private final long limit;
  private volatile @Nullable LongSupplier spooled;
  private volatile long weighedAt = System.nanoTime();
  private volatile boolean isPast;

  ReadLimit(Progress progress, long limit) {
    this.progress = progress;
    this.limit = limit;
  }

  <T> T during(LongSupplier bytes, Supplier<T> read) {
    spooled = bytes;
    try {
      T result = read.get();
      weigh(bytes);
      return result;
    } catch (RuntimeException e) {
      // A source that was stopped from another thread only knows that it broke off.
      throw isPast ? Limits.readTooLarge(limit) : e;
    } finally {
      spooled = null;
      isPast = false;
    }
  }

  @Override
  public void bytes(long done, long total) {
    progress.bytes(done, total);
    weighIfDue();
  }

  @Override
  public void rows(long more) {
    progress.rows(more);
    weighIfDue();
  }

  @Override
  public void checkCancelled() {
    progress.checkCancelled();
    weighIfDue();
  }

  private void weighIfDue() {
    LongSupplier bytes = spooled;
    if (bytes != null && (isPast || System.nanoTime() - weighedAt > INTERVAL)) {
      weighedAt = System.nanoTime();
      weigh(bytes);
    }
  }

  private void weigh(LongSupplier bytes) {
    if (bytes.getAsLong() > limit) {
      isPast = true;
      throw Limits.readTooLarge(limit);
    }
  }
}
