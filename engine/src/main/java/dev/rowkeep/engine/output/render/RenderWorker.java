package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.chore.Chores;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** While a server runs: takes up batches that nobody works on, and expires outputs. */
public final class RenderWorker implements AutoCloseable {
  private static final int MOST_BATCHES = 8;
  private static final Duration LOOK = Duration.ofMillis(400);
  private static final Duration TIDY = Duration.ofMinutes(1);

  private final RenderServices shop;
  private final Batches batches;
  private final Map<String, String> environment;
  private final Set<Long> inHand = ConcurrentHashMap.newKeySet();
  private final Chores chores = new Chores("rendering");

  RenderWorker(RenderServices shop, Batches batches, Map<String, String> environment) {
    this.shop = shop;
    this.batches = batches;
    this.environment = environment;
    chores.repeat(Duration.ZERO, LOOK, this::look);
    chores.repeat(Duration.ZERO, TIDY, this::tidy);
  }

  /** Renders in flight are put back, and whoever serves next takes them up. */
  @Override
  public void close() {
    chores.close();
  }

  private void look() {
    for (Template template : batches.awaitingSyncedRows()) {
      chores.attempt(() -> batches.startAfterSync(template, null));
    }
    for (Batch batch :
        shop.store().read(sql -> BatchRecords.where(sql, shop.leases().unattended(), 1000))) {
      if (!chores.isStopped() && inHand.size() < MOST_BATCHES && inHand.add(batch.id())) {
        chores.once(() -> work(batch));
      }
    }
  }

  private void work(Batch batch) {
    chores.attempt(
        () ->
            shop.leases()
                .asNewOwner(
                    owner ->
                        batches.work(batch, owner, environment, ignored -> {}, chores::isStopped)));
    inHand.remove(batch.id());
  }

  private void tidy() {
    shop.store().read(sql -> TemplateRecords.where(sql, "TRUE")).forEach(shop.outputs()::expire);
    shop.outputs().sweep();
  }
}
