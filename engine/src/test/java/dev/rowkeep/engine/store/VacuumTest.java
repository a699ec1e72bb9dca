package dev.rowkeep.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VacuumTest {
  private static final String IS_ON_DISK =
      "SELECT position('marked cell'::bytea IN pg_read_binary_file(pg_relation_filepath('raw.mine'))) > 0";

  @Test
  void aReaderFromBeforeTheDeletionDoesNotKeepItsBytes(@TempDir Path home) {
    try (Workbench bench = new Workbench(StoreKind.POSTGRESQL, home)) {
      Store store = bench.engine.store();
      bench.byHand("CREATE TABLE raw.mine AS SELECT 'marked cell' AS v");
      bench.byHand("CHECKPOINT");
      assertThat(bench.query(IS_ON_DISK)).containsExactly("t");
      CompletableFuture<Long> began = new CompletableFuture<>();
      CompletableFuture<Long> reader =
          CompletableFuture.supplyAsync(
              () ->
                  store.read(
                      sql -> {
                        began.complete(sql.number("SELECT 1"));
                        return sql.number("SELECT 1 FROM pg_sleep(1.5)");
                      }));
      began.join();

      store.erase(List.of("raw.mine"), () -> bench.byHand("DELETE FROM raw.mine"));

      assertThat(reader.join()).isOne();
      bench.byHand("CHECKPOINT");
      assertThat(bench.query(IS_ON_DISK)).containsExactly("f");
    }
  }
}
