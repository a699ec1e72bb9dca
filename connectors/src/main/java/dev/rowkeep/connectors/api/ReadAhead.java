package dev.rowkeep.connectors.api;

import dev.rowkeep.spi.Waits;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Supplier;

/** Fetches the next few pages on its own thread while the caller parses this one. */
final class ReadAhead implements AutoCloseable {
  private static final int DEPTH = 2;

  private final BlockingQueue<Supplier<Optional<Page>>> outcomes = new ArrayBlockingQueue<>(DEPTH);
  private final Thread fetcher;

  ReadAhead(Pager pager) {
    fetcher = new Thread(() -> fetchAll(pager), "rowkeep-api-pages");
    fetcher.setDaemon(true);
    fetcher.start();
  }

  /** Empty after the last page; throws whatever fetching it threw. */
  Optional<Page> next() {
    try {
      return outcomes.take().get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Waits.interrupted();
    }
  }

  private void fetchAll(Pager pager) {
    try {
      for (boolean more = true; more; ) {
        Optional<Page> page = pager.next();
        outcomes.put(() -> page);
        more = page.isPresent();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | Error failure) {
      // The read has failed, so the pages still waiting are of no use.
      outcomes.clear();
      outcomes.add(
          () -> {
            throw failure;
          });
    }
  }

  /** Waits for the thread, since the next stream will use the same client. */
  @Override
  public void close() {
    fetcher.interrupt();
    try {
      fetcher.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
