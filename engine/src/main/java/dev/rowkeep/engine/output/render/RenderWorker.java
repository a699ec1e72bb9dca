package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.text.Problems;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** While a server runs: takes up batches that nobody works on, and expires outputs. */
public final class RenderWorker implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(RenderWorker.class.getName());
  private static final int MOST_BATCHES = 8;
  private static final long LOOK_MILLIS = 400;
  private static final long TIDY_MILLIS = 60_000;
  private static final long SECONDS_TO_STOP = 10;

  private final RenderServices shop;
  private final Batches batches;
  private final Map<String, String> environment;
  private final Set<Long> inHand = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService timer =
      Executors.newScheduledThreadPool(
          2,
          task -> {
            Thread thread = new Thread(task, "render-timer");
            // A long sweep must not keep the process from ending; the next one finishes it.
            thread.setDaemon(true);
            return thread;
          });
  private final ExecutorService runs =
      Executors.newCachedThreadPool(task -> new Thread(task, "batch"));
  private final List<Future<?>> chores;
  private volatile boolean stopping;

  RenderWorker(RenderServices shop, Batches batches, Map<String, String> environment) {
    this.shop = shop;
    this.batches = batches;
    this.environment = environment;
    chores = List.of(every(LOOK_MILLIS, this::look), every(TIDY_MILLIS, this::tidy));
  }

  /** Renders in flight are put back, and whoever serves next takes them up. */
  @Override
  public void close() {
    stopping = true;
    chores.forEach(chore -> chore.cancel(false));
    try {
      for (ExecutorService threads : List.of(timer, runs)) {
        threads.shutdown();
        threads.awaitTermination(SECONDS_TO_STOP, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Future<?> every(long millis, Runnable chore) {
    return timer.scheduleWithFixedDelay(() -> logging(chore), 0, millis, TimeUnit.MILLISECONDS);
  }

  private void look() {
    for (Template template : batches.awaitingSyncedRows()) {
      logging(() -> batches.startAfterSync(template, null));
    }
    for (Batch batch :
        shop.store().read(sql -> BatchRecords.where(sql, shop.leases().unattended(), 1000))) {
      if (inHand.size() < MOST_BATCHES && inHand.add(batch.id())) {
        runs.execute(() -> work(batch));
      }
    }
  }

  private void work(Batch batch) {
    logging(
        () ->
            shop.leases()
                .asNewOwner(
                    owner ->
                        batches.work(batch, owner, environment, ignored -> {}, () -> stopping)));
    inHand.remove(batch.id());
  }

  private void tidy() {
    shop.store().read(sql -> TemplateRecords.where(sql, "TRUE")).forEach(shop.outputs()::expire);
    shop.outputs().sweep();
  }

  private static void logging(Runnable chore) {
    try {
      chore.run();
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.log(System.Logger.Level.WARNING, "Rendering: " + Problems.of(e).message());
    }
  }
}
