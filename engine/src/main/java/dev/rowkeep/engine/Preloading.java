package dev.rowkeep.engine;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.StreamResult;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/** Loads the libraries that opening a store needs, on other threads, while a process starts. */
public final class Preloading {
  private Preloading() {}

  public static int during(IntSupplier work) {
    CompletableFuture<Void> loading =
        CompletableFuture.runAsync(
            () -> {
              DuckDb.preload();
              List.of(Connection.class, StreamChoice.class, Table.class, StreamResult.class)
                  .forEach(Json::preload);
            },
            task -> new Thread(task, "preloading").start());
    try {
      return work.getAsInt();
    } finally {
      // A process must not exit while native code is being loaded. The work meets any failure too.
      loading.exceptionally(failure -> null).join();
    }
  }
}
