package dev.rowkeep.engine.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.testkit.Eventually;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareLimitTest {
  private final AtomicBoolean cancelled = new AtomicBoolean();
  private final AtomicInteger asked = new AtomicInteger();
  private final Progress progress =
      new Progress() {
        @Override
        public void bytes(long done, long total) {}

        @Override
        public void rows(long more) {
          asked.incrementAndGet();
          if (cancelled.get()) {
            throw Waits.interrupted();
          }
        }
      };

  @Test
  void aSecondReadWaitsForTheOnlyTurnAndCancellingBreaksOffAnEndlessStatement(@TempDir Path home) {
    CompareLimit turns =
        new CompareLimit(
            Settings.load(Map.of(Option.HOME, home.toString(), Option.MEMORY, "128MB"), Map.of()));
    try (DuckDb database = DuckDb.inMemory(home, 128 << 20);
        Sql sql = database.connect()) {
      Runnable endTurn = turns.take(progress);
      CompletableFuture<Runnable> waiting =
          CompletableFuture.supplyAsync(() -> turns.take(Progress.NONE));
      CompletableFuture<Void> cancelling =
          CompletableFuture.runAsync(
              () -> {
                Eventually.until("the statement is watched", () -> asked.get() > 2);
                cancelled.set(true);
              },
              task -> new Thread(task).start());
      assertThatThrownBy(() -> sql.number("SELECT max(hash(i)) FROM range(1000000000000000) t(i)"))
          .hasMessageContaining("The store reported");
      assertThat(cancelled).isTrue();
      cancelling.join();
      assertThat(waiting).isNotDone();
      endTurn.run();
      waiting.join().run();
    }
  }
}
