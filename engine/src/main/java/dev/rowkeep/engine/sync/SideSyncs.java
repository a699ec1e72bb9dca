package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.sync.run.StreamResult;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Syncs a run's streams in order, but lets small new tables, and a few changes from a log, land on
 * the side while the next stream is read. Their time goes to statements that each keep only one
 * core busy. Tables that exist are still committed one by one and in order, since users' views may
 * tie one to another.
 */
final class SideSyncs implements AutoCloseable {
  private static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

  /** One more than the threads, so that a read is ready when one falls free. */
  private static final int PLACES = THREADS + 1;

  private final Store store;
  private final Semaphore places = new Semaphore(PLACES);
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, task -> new Thread(task, "rowkeep-landing"));
  private CompletableFuture<?> begun = CompletableFuture.completedFuture(null);

  SideSyncs(Store store) {
    this.store = store;
  }

  /** Reads the stream before it returns. What it gives waits for the stream's result. */
  Supplier<StreamResult> start(StreamSync stream) {
    if (!stream.readAhead(begun)) {
      awaitAll();
      StreamResult result = stream.sync();
      return () -> result;
    }
    places.acquireUninterruptibly();
    CompletableFuture<StreamResult> result =
        CompletableFuture.supplyAsync(store.underThisTurn(stream::sync), threads)
            .whenComplete((done, failure) -> places.release());
    begun = CompletableFuture.allOf(begun, result).exceptionally(toldByItsResult -> null);
    return () -> {
      try {
        return result.join();
      } catch (CompletionException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    };
  }

  private void awaitAll() {
    places.acquireUninterruptibly(PLACES);
    places.release(PLACES);
  }

  @Override
  public void close() {
    awaitAll();
    threads.shutdown();
  }
}
