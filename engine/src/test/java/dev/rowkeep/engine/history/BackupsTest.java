package dev.rowkeep.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.backup.Backups;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BackupsTest extends HistoryContract {
  @ParameterizedTest
  @EnumSource(StoreKind.class)
  void aBackupRestoresTablesHistoryAndCountersIntoEitherStore(StoreKind other, @TempDir Path folder)
      throws IOException {
    first("id", "id,price,day", "1,$1.50,2024-02-29", "2,#N/A,nul\0");
    long second = sync("id,price,day", "1,$1.75,2024-02-29", "3,$2.00,");
    String sealed = new Secrets(bench.engine.settings()).encrypt("hush");
    bench
        .engine
        .tableWebhooks()
        .set("t", "https://hooks.example.test/t", "", new Caller(folder, Map.of()));
    Path file = folder.resolve("backup.zip");
    Backups.Key key = other == kind ? Backups.Key.INCLUDED : Backups.Key.LEFT_OUT;
    assertThat(bench.engine.backups().write(file, key).rows()).isEqualTo(3);
    assertRefused(ErrorCode.INVALID_ARGUMENT, () -> bench.engine.backups().write(file, key));
    assertRefused(ErrorCode.ALREADY_EXISTS, () -> bench.engine.backups().restore(file));
    List<String> rows = bench.lines(RowsQuery.State.ALL);

    bench.close();
    bench = new Workbench(other, folder.resolve("home"));
    data = bench.origin.data();
    byte[] damaged = Files.readAllBytes(file);
    // Wide enough to hit data, and not only a zip header that nothing reads.
    Arrays.fill(damaged, 100, 400, (byte) 1);
    Path broken = Files.write(folder.resolve("broken.zip"), damaged);
    assertRefused(ErrorCode.BAD_FORMAT, () -> bench.engine.backups().restore(broken));
    String secrets = bench.engine.backups().restore(file).secrets();

    if (key == Backups.Key.INCLUDED) {
      assertThat(new Secrets(bench.engine.settings()).decrypt(sealed)).isEqualTo("hush");
    } else {
      assertThat(secrets).contains("cannot be opened", "secret.key");
    }
    assertThat(bench.lines(RowsQuery.State.ALL)).isEqualTo(rows);
    assertThat(bench.query("SELECT price FROM history.t__data WHERE id = '1'"))
        .containsExactlyInAnyOrder("$1.50", "$1.75");
    assertThat(bench.engine.undos().undo("t", null).run()).isGreaterThan(second);
    assertThat(bench.live()).containsExactly("1,$1.50,2024-02-29", "2,#N/A,nul\0");
  }

  @Test
  void aBackupWithNoSecretsNeedsNoKeyThoughItsStoreHadOne(@TempDir Path folder) {
    first("id", "id,v", "1,a");
    new Secrets(bench.engine.settings(), bench.engine.store()).encrypt("since removed");
    Path file = folder.resolve("b.zip");
    assertThat(bench.engine.backups().write(file, Backups.Key.LEFT_OUT).secrets())
        .contains("needs no key");
    bench.close();
    bench = new Workbench(kind, folder.resolve("home"));
    assertThat(bench.engine.backups().restore(file).secrets())
        .isEqualTo("It has no stored secrets.");
    Secrets here = new Secrets(bench.engine.settings(), bench.engine.store());
    assertThat(here.decrypt(here.encrypt("new"))).isEqualTo("new");
  }

  @Test
  void aBackupTakenDuringSyncsIsOfOneMoment(@TempDir Path folder) {
    first("id", "id,v", numbered(1, 3, "v0-"));
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> syncing =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 1; !done.get(); i++) {
                sync("id,v", numbered(1, 3 + i, "v" + i + "-"));
              }
            });
    Backups.Report report =
        bench.engine.backups().write(folder.resolve("b.zip"), Backups.Key.LEFT_OUT);
    done.set(true);
    syncing.join();

    bench.close();
    bench = new Workbench(StoreKind.EMBEDDED, folder.resolve("home"));
    bench.engine.backups().restore(folder.resolve("b.zip"));
    assertThat(bench.live()).hasSize((int) report.rows());
    assertThat(bench.query("SELECT count(*) FROM rowkeep.table_history"))
        .containsExactly("" + (report.rows() - 2));
  }
}
