package dev.rowkeep.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileScrubberTest {
  @TempDir Path home;

  @Test
  void aScrubThatWasCutOffIsDoneAtTheNextStart() throws IOException {
    try (Workbench bench = new Workbench(StoreKind.EMBEDDED, home)) {
      bench.byHand("CREATE TABLE main.mine (v TEXT USING COMPRESSION uncompressed)");
      bench.byHand("INSERT INTO main.mine VALUES ('kept'), ('marked cell')");
      bench.byHand("CREATE VIEW views.over_mine AS FROM main.mine");
    }
    try (Workbench bench = new Workbench(StoreKind.EMBEDDED, home)) {
      bench.byHand("DELETE FROM main.mine WHERE v <> 'kept'");
    }
    assertThat(storeBytes()).contains("marked cell");
    Files.writeString(home.resolve("store.duckdb.scrub"), "");
    Files.writeString(home.resolve("store.duckdb.new"), "half a copy");

    try (Workbench bench = new Workbench(StoreKind.EMBEDDED, home)) {
      assertThat(bench.query("FROM views.over_mine")).containsExactly("kept");
    }

    assertThat(storeBytes().contains("marked cell")).isFalse();
    assertThat(home.toFile().list((folder, name) -> name.startsWith("store.duckdb")))
        .containsExactly("store.duckdb");
  }

  @Test
  void writesBesideAScrubAreKeptAndIdsAreNotUsedAgain() {
    try (Workbench bench = new Workbench(StoreKind.EMBEDDED, home)) {
      Store store = bench.engine.store();
      bench.byHand("CREATE TABLE main.mine (id BIGINT PRIMARY KEY)");
      AtomicBoolean done = new AtomicBoolean();
      CompletableFuture<Integer> written =
          CompletableFuture.supplyAsync(
              () -> {
                int rows = 0;
                for (; !done.get(); rows++) {
                  // With a second connection, as a sync has.
                  try (WorkArea unused = store.openWorkArea()) {
                    bench.byHand("INSERT INTO main.mine VALUES (nextval('rowkeep.ids'))");
                  }
                }
                return rows;
              });
      try {
        for (int i = 0; i < 3; i++) {
          store.erase(List.of(), () -> bench.query("SELECT count(*) FROM main.mine"));
        }
      } finally {
        done.set(true);
      }

      String rows = written.join().toString();
      assertThat(bench.query("SELECT count(*) FROM main.mine")).containsExactly(rows);
    }
  }

  private String storeBytes() throws IOException {
    return Files.readString(home.resolve("store.duckdb"), StandardCharsets.ISO_8859_1);
  }
}
