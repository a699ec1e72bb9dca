package dev.rowkeep.connectors.api;

import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.spi.json.RecordsPlace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Fetches the next few pages on its own thread while the caller parses these. */
final class ReadAhead implements AutoCloseable {
  private static final int DEPTH = 2;

  /** Small pages are handed over together, since waking a thread costs more than parsing one. */
  private static final int BATCH_BYTES = 1 << 20;

  private static final Duration BATCH_TIME = Duration.ofMillis(50);

  private final BlockingQueue<Supplier<List<ApiPage>>> outcomes = new ArrayBlockingQueue<>(DEPTH);
  private final Thread fetcher;

  /** Hands the sink the pages that are fetched already, and then all that the pager has left. */
  static void copy(List<ApiPage> fetched, Pager pager, Sink sink, Consumer<ApiPage> observer) {
    try (ReadAhead pages = new ReadAhead(pager)) {
      List<ApiPage> batch = fetched.isEmpty() ? pages.next() : fetched;
      for (; !batch.isEmpty(); batch = pages.next()) {
        for (ApiPage page : batch) {
          if (page.size() > 0) {
            sink.json(page.records().bytes());
            observer.accept(page);
          }
          if (page.place() != null && page.place().isNewReading()) {
            sink.notice(RecordsPlace.NEW_READING);
          }
        }
      }
    }
    if (pager.foundPages()) {
      sink.notice(Pager.FOUND_PAGES);
    }
  }

  private ReadAhead(Pager pager) {
    fetcher = new Thread(() -> fetchAll(pager), "rowkeep-api-pages");
    fetcher.setDaemon(true);
    fetcher.start();
  }

  /** The next pages, or none after the last; throws whatever fetching them threw. */
  private List<ApiPage> next() {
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
        List<ApiPage> batch = fetchBatch(pager);
        outcomes.put(() -> batch);
        more = !batch.isEmpty();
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

  private static List<ApiPage> fetchBatch(Pager pager) throws InterruptedException {
    List<ApiPage> batch = new ArrayList<>();
    long start = System.nanoTime();
    long bytes = 0;
    do {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      Optional<ApiPage> page = pager.next();
      if (page.isEmpty()) {
        break;
      }
      batch.add(page.get());
      bytes += page.get().reply().body().bytes().length;
    } while (bytes < BATCH_BYTES && System.nanoTime() - start < BATCH_TIME.toNanos());
    return batch;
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
