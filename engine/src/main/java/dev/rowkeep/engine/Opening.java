package dev.rowkeep.engine;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.output.view.ViewUpkeep;
import dev.rowkeep.engine.store.Migrations;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.embedded.EmbeddedStore;
import dev.rowkeep.engine.store.postgres.PostgresStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.BiFunction;

/** Opens the home folder and the store for an engine, and closes them again if that fails. */
final class Opening {
  private Opening() {}

  static Engine of(Settings settings, Runnable onWait, BiFunction<Spool, Store, Engine> engine) {
    Spool spool = null;
    Store store = null;
    try {
      Folders.createPrivate(settings.home());
      spool = Spool.open(settings.home());
      store =
          settings.text(Option.STORE).isEmpty()
              ? new EmbeddedStore(settings, spool, new ViewUpkeep(), onWait)
              : new PostgresStore(settings.text(Option.STORE), settings, spool, new ViewUpkeep());
      Migrations.apply(store);
      store.workers().join(settings.duration(Option.WORKER_LEASE));
      return engine.apply(spool, store);
    } catch (IOException | RuntimeException e) {
      if (store != null) {
        store.close();
      }
      if (spool != null) {
        spool.close();
      }
      throw e instanceof IOException io ? new UncheckedIOException(io) : (RuntimeException) e;
    }
  }
}
