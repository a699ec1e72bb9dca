package dev.rowkeep.app.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.sync.log.LogWatch;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What following its log does to a PostgreSQL source, and what is left there afterwards. */
class PostgresLogSlotTest {
  @TempDir Path folder;

  private LoggedShop shop;
  private CliRunner cli;
  private String address;

  @BeforeEach
  void open() throws IOException {
    shop = new LoggedShop(PostgresServer.shared(), folder, false);
    cli = new CliRunner(folder);
    address = shop.database.address();
  }

  @AfterEach
  void close() {
    shop.close();
  }

  @Test
  void onlyTablesThatPublishingCannotHarmArePublished() {
    shop.database.run(
        """
        CREATE VIEW w AS TABLE a; CREATE TABLE loose (id int); CREATE UNLOGGED TABLE quiet (id int PRIMARY KEY);
        CREATE TABLE named (id int PRIMARY KEY, t regclass); CREATE TABLE late (id int PRIMARY KEY DEFERRABLE);
        CREATE TABLE other (id int PRIMARY KEY, u int NOT NULL UNIQUE); ALTER TABLE other REPLICA IDENTITY USING INDEX other_u_key;
        CREATE TABLE parted (id int PRIMARY KEY) PARTITION BY RANGE (id); CREATE TABLE part PARTITION OF parted DEFAULT;
        ALTER TABLE part REPLICA IDENTITY NOTHING""");
    CliRunner.Result added = cli.ok("add", "shop", address, "--mode", "log");
    assertThat(added.out() + added.err())
        .contains("keep their mode", "'late', 'loose', 'named', 'other', 'parted', 'quiet' and 'w'")
        .contains("max_slot_wal_keep_size");
    assertThat(published()).containsExactly("a", "b");

    shop.database.run("UPDATE b SET v = 'last' WHERE id = 1; ALTER TABLE b DROP CONSTRAINT b_pkey");
    assertThat(codes(cli.ok("sync", "shop", "--json", "--accept"))).contains("not-logged");
    assertThat(published()).containsExactly("a");
    assertThat(cli.ok("rows", "shop/b").out()).contains("last");
  }

  @Test
  void theStatementsThatAreAskedForAreEnough() {
    String user = "reader_" + DatabaseAddress.parse(address).database();
    shop.database.run(
        "CREATE USER %1$s PASSWORD '%2$s'; GRANT SELECT ON a, b TO %1$s; ALTER USER %1$s SET default_transaction_read_only = on"
            .formatted(user, PostgresServer.PASSWORD));
    JsonNode error =
        cli.run("add", "shop", address.replace("tester", user), "--mode", "log", "--json").stream()
            .get("error");
    assertThat(error.get("code").asText()).isEqualTo("log-not-set-up");
    assertThat(shop.leftAtSource()).isEmpty();

    String statements = error.get("fix").asText().split(": ", 2)[1];
    assertThat(statements).contains("ALTER ROLE " + user + " REPLICATION", "CREATE PUBLICATION");
    shop.database.run(statements);
    cli.ok("sync", "shop");
    shop.database.run("DELETE FROM a WHERE id = 1");
    assertThat(cli.ok("sync", "shop", "--json").stream().get("deleted").asInt()).isEqualTo(1);
    assertThat(shop.slots()).hasSize(1);
    cli.ok("remove", "shop", "--yes");
    assertThat(shop.slots()).isEmpty();
  }

  @Test
  void theSlotMovesOnlyPastWhatEveryTableHasCommitted() {
    shop.add();
    long start = shop.confirmed();
    shop.syncAfter("CREATE TABLE unfollowed AS TABLE a");
    long quiet = shop.confirmed();
    assertThat(quiet).isGreaterThan(start);

    shop.database.run("UPDATE a SET v = 'new' WHERE id = 1; DELETE FROM b WHERE id > 2");
    shop.keeper.json("sync", "shop", "--dry-run");
    shop.keeper.json("sync", "shop/a");
    assertThat(shop.confirmed()).isEqualTo(quiet);
    assertThat(shop.keeper.exits(3, "sync", "shop").findValuesAsText("outcome"))
        .containsExactly("unchanged", "held");
    assertThat(shop.confirmed()).isEqualTo(quiet);

    assertThat(shop.keeper.json("approve", "shop/b").at("/streams/0/rows").asInt()).isEqualTo(2);
    shop.syncAfter("INSERT INTO b VALUES (9, 'later')");
    assertThat(shop.confirmed()).isGreaterThan(quiet);
    shop.assertExact();
  }

  @Test
  void theSlotGoesWithTheLastStreamTheAddressOrTheConnection() {
    assertThat(cli.run("add", "shop", address, "--mode", "log", "--exclude", "typo").exit())
        .isEqualTo(2);
    assertThat(cli.run("add", "shop", address, "--mode", "log", "--engine", "spark").err())
        .contains("Iceberg tables cannot follow a change log");
    cli.ok("add", "shop", address);
    cli.ok("edit", "shop", "--mode", "log");
    cli.ok("sync", "shop", "--dry-run");
    assertThat(shop.leftAtSource()).isEmpty();

    cli.ok("sync", "shop");
    cli.ok("edit", "shop/a", "--mode", "overwrite");
    assertThat(shop.slots()).hasSize(1);
    cli.ok("edit", "shop", "--off", "b");
    assertThat(shop.leftAtSource()).isEmpty();

    cli.ok("edit", "shop/a", "--mode", "log");
    cli.ok("sync", "shop");
    cli.ok("edit", "shop", "--source", address + "?connect_timeout=9");
    assertThat(shop.leftAtSource()).isEmpty();

    cli.ok("sync", "shop");
    assertThat(shop.slots()).hasSize(1);
    cli.ok("detach", "shop/a", "--yes");
    assertThat(shop.leftAtSource()).isEmpty();
  }

  @Test
  void aSlotThatCannotBeDroppedIsNamedWithItsStatement() {
    cli.ok(
        "add",
        "shop",
        address.replace(":" + PostgresServer.PASSWORD, ""),
        "--password",
        PostgresServer.PASSWORD,
        "--mode",
        "log");
    cli.ok("edit", "shop", "--password", "outdated");
    String said = cli.ok("remove", "shop", "--yes").out();
    shop.database.run(said.substring(said.indexOf("SELECT"), said.lastIndexOf(';')));
    assertThat(shop.leftAtSource()).isEmpty();
  }

  @Test
  void aCopiedOrRestoredStoreLeavesTheOriginalsSlotAlone() throws IOException {
    cli.ok("add", "shop", address, "--mode", "log");
    List<String> original = shop.slots();
    long confirmed = shop.confirmed();
    cli.ok("backup", "backup.zip");
    shop.database.run("DELETE FROM a WHERE id = 1");

    CliRunner copy = new CliRunner(Files.createDirectory(folder.resolve("copy")));
    try (Stream<Path> files = Files.walk(cli.home())) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.home().resolve(cli.home().relativize(file)));
      }
    }
    CliRunner.Result first = copy.ok("sync", "shop", "--json");
    assertThat(first.stream().get("deleted").asInt()).isEqualTo(1);
    assertThat(codes(first)).contains("log-of-original");
    assertThat(shop.slots()).hasSize(2);
    copy.ok("remove", "shop", "--yes");

    // In the very folder that the backup was made from.
    Files.delete(cli.home().resolve("store.duckdb"));
    cli.ok("restore", "backup.zip");
    cli.ok("remove", "shop", "--yes");
    assertThat(shop.slots()).isEqualTo(original);
    assertThat(shop.confirmed()).isEqualTo(confirmed);
  }

  @Test
  void aCloneOfTheWholeDiskPartsFromItsOriginal() throws IOException {
    cli.ok("add", "shop", address, "--mode", "log");
    Path store = cli.home().resolve("store.duckdb");
    byte[] cloned = Files.readAllBytes(store);
    shop.database.run("DELETE FROM a WHERE id = 1");
    cli.ok("sync", "shop");
    List<String> original = shop.slots();
    long confirmed = shop.confirmed();

    // Written in place, so that the file is the same to its file system, as a clone's is.
    Files.write(store, cloned);
    CliRunner.Result first = cli.ok("sync", "shop", "--json");
    assertThat(first.stream().get("deleted").asInt()).isEqualTo(1);
    assertThat(codes(first)).contains("log-of-original");
    assertThat(shop.slots()).hasSize(2);
    cli.ok("remove", "shop", "--yes");

    Files.write(store, cloned);
    cli.ok("remove", "shop", "--yes");
    assertThat(shop.slots()).isEqualTo(original);
    assertThat(shop.confirmed()).isEqualTo(confirmed);
  }

  @Test
  void aPausedConnectionGivesUpItsSlotPastTheLimit() {
    cli.environment().put("ROWKEEP_MAX_LOG", "2MB");
    cli.ok("add", "shop", address, "--mode", "log");
    cli.ok("pause", "shop");
    String write = "CREATE TABLE t%d AS SELECT repeat('x', 1000) FROM generate_series(1, 1200)";
    shop.database.run("DELETE FROM a WHERE id = 1;" + write.formatted(1));
    cli.ok("sync", "--due");
    assertThat(cli.ok("status", "shop").out()).contains("1 MB kept at the source");
    assertThat(alerts()).contains("log-retained");

    shop.database.run(write.formatted(2));
    cli.ok("sync", "--due");
    assertThat(alerts()).contains("log-given-up");
    assertThat(shop.leftAtSource()).isEmpty();
    assertThat(cli.ok("sync", "shop", "--json").stream().get("deleted").asInt()).isEqualTo(1);
  }

  @Test
  void aWatchIsQuietUntilAFollowedTableChangesAndGivesWayToASync() {
    cli.ok("add", "shop", address, "--mode", "log", "--stream", "a");
    Settings settings = Settings.load(Map.of(), cli.environment());
    try (Engine engine =
            Engine.open(settings, BuiltInConnectors.all(), List.of(), Clock.systemUTC(), () -> {});
        LogWatch watch =
            engine
                .changeLogs()
                .watch(engine.store().read(sql -> ConnectionRecords.get(sql, "shop")), Map.of())) {
      shop.database.run("DELETE FROM b");
      assertThat(watch.awaitNews(Duration.ofMillis(300))).isFalse();
      SyncRequest request = new SyncRequest("shop", null, Set.of(), Map.of(), Progress.NONE);
      assertThat(engine.syncs().sync(request, source -> {}).outcome()).isEqualTo(Outcome.UNCHANGED);
      assertThat(watch.awaitNews(Duration.ofMillis(300))).isFalse();
      shop.database.run("DELETE FROM a WHERE id = 1");
      assertThat(watch.awaitNews(Duration.ofSeconds(30))).isTrue();
    }
  }

  private String alerts() {
    return cli.ok("sql", "SELECT state FROM rowkeep.alert_states").out();
  }

  private List<String> published() {
    return shop.ask("SELECT tablename FROM pg_publication_tables ORDER BY 1");
  }

  private static List<String> codes(CliRunner.Result run) {
    return run.json().findValuesAsText("code");
  }
}
