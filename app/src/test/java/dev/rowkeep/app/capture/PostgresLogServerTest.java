package dev.rowkeep.app.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.CliRunner;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Following the log of a PostgreSQL server that is set up otherwise, restarted or restored. */
class PostgresLogServerTest {
  private static PostgresServer server;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    server = PostgresServer.own();
  }

  @AfterAll
  static void stop() throws IOException {
    if (server != null) {
      server.shutDown();
    }
  }

  @Test
  void aServerThatIsNotSetUpIsLeftAloneAndToldWhatToRun() throws IOException {
    server.shutDown();
    server.start("replica");
    try (LoggedShop shop = new LoggedShop(server, folder, false)) {
      CliRunner.Result added =
          new CliRunner(folder).run("add", "shop", shop.database.address(), "--mode", "log");
      assertThat(added.exit()).isEqualTo(1);
      assertThat(added.out() + added.err())
          .contains("restart it", "ALTER SYSTEM SET wal_level = logical;");
      assertThat(shop.leftAtSource()).isEmpty();
    } finally {
      server.shutDown();
      server.start();
    }
  }

  @Test
  void aRestartKeepsThePlaceAndARestoredDiskDoesNot() throws IOException {
    try (LoggedShop shop = new LoggedShop(server, folder, true)) {
      shop.add("--stream", "a");
      shop.syncAfter("UPDATE a SET v = 'kept' WHERE id = 1");
      server.shutDown();
      server.saveDisk();
      server.start();
      assertThat(shop.syncAfter("UPDATE a SET v = 'lost' WHERE id = 2"))
          .containsExactly("a changes");

      server.shutDown();
      server.restoreDisk();
      server.start();
      // The new past grows longer than the lost one.
      assertThat(
              shop.syncAfter(
                  "UPDATE a SET v = 'new' WHERE id = 3; CREATE TABLE c AS SELECT generate_series(1, 9999)"))
          .containsExactly("a all");
      shop.assertExact();
    }
  }

  @Test
  void aCommitThatIsLoggedButNotYetSeenComesWithTheNextSync() throws IOException {
    try (LoggedShop shop = new LoggedShop(server, folder, false)) {
      shop.add("--stream", "a");
      shop.database.run("ALTER SYSTEM SET synchronous_standby_names = 'absent'");
      server.shutDown();
      server.start();
      CompletableFuture<Void> commit =
          CompletableFuture.runAsync(
              () -> shop.database.run("SET synchronous_commit = on; DELETE FROM a WHERE id = 1"));
      String waiting = " FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
      try {
        Eventually.until("the commit waits", () -> !shop.ask("SELECT 1" + waiting).isEmpty());
        shop.syncAfter("DELETE FROM a WHERE id = 2");
        assertThat(shop.keeper.json("rows", "shop/a")).hasSize(19);
      } finally {
        shop.database.run("ALTER SYSTEM RESET synchronous_standby_names");
        shop.database.run("SELECT pg_reload_conf(); SELECT pg_cancel_backend(pid)" + waiting);
        commit.join();
      }
      assertThat(shop.syncAfter("SELECT 1")).containsExactly("a changes");
      assertThat(shop.keeper.json("rows", "shop/a")).hasSize(18);
    }
  }
}
