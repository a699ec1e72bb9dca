package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.files.FileStorage;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.render.Renderer;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** The render services of one engine. Making it starts nothing. */
public final class Rendering {
  private final RenderServices shop;

  public Rendering(
      List<Renderer> renderers,
      Settings settings,
      Store store,
      Spool spool,
      FileStorage storage,
      Http http,
      Clock clock,
      PublicTemplate.Disclosures disclosures) {
    shop =
        new RenderServices(
            store,
            spool,
            clock,
            new Renderers(renderers, settings, store, http),
            new Outputs(store, storage, clock),
            new Leases(store.workers()),
            disclosures);
  }

  public Renderers renderers() {
    return shop.renderers();
  }

  public Templates templates() {
    return new Templates(shop);
  }

  public Batches batches() {
    return new Batches(shop, templates());
  }

  public Sketches sketches() {
    return new Sketches(shop);
  }

  public Renders renders() {
    return new Renders(shop, templates());
  }

  public OutputAddresses addresses() {
    return new OutputAddresses(shop);
  }

  public Outputs outputs() {
    return shop.outputs();
  }

  /** Works on batches in the background until it is closed. */
  public RenderWorker startWorker(Map<String, String> environment) {
    return new RenderWorker(shop, batches(), environment);
  }
}
