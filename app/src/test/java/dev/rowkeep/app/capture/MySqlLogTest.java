package dev.rowkeep.app.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.MySqlServer;
import dev.rowkeep.testkit.MySqlServer.Maker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The binary log's traps, each of which must end in a table that equals a full read. */
class MySqlLogTest {
  private static final String A_AND_B =
      """
      CREATE TABLE a (id int PRIMARY KEY, v text); INSERT INTO a VALUES (1, 'old'), (2, 'old'), (3, 'old');
      CREATE TABLE b LIKE a; INSERT INTO b SELECT * FROM a""";

  @TempDir Path folder;
  private LoggedShop shop;

  @AfterEach
  void close() {
    if (shop != null) {
      shop.close();
    }
  }

  private void create(Maker maker, String tables) throws IOException {
    shop = new LoggedShop(MySqlServer.shared(maker).newDatabase(), folder);
    shop.database.run(tables);
  }

  private void follow(Maker maker, String tables) throws IOException {
    create(maker, tables);
    shop.add("--guard", "off");
  }

  /** Makes a change, and expects just these tables to be read whole. */
  private void assertReadsWhole(String change, String... tables) {
    assertThat(shop.syncAfter(change))
        .as(change)
        .isNotEmpty()
        .filteredOn(read -> read.endsWith(" all"))
        .map(read -> read.replace(" all", ""))
        .containsExactlyInAnyOrder(tables);
    shop.assertExact();
  }

  @ParameterizedTest
  @EnumSource
  void keysOfEveryUsualTypeAreFoundAsAReadSpellsThem(Maker maker) throws IOException {
    String columns =
        """
        others json, t time(3), f float, bits bit(9), s set('x', 'y'), g point, big mediumblob, twice bigint AS (i * 2),
        i int unsigned, m mediumint, huge bigint unsigned, d decimal(12,3), y year, day date,
        at datetime(6), stamp timestamp(3) NOT NULL DEFAULT 0, c char(5), latin varchar(9) CHARACTER SET latin1,
        wide varchar(100), b binary(4), vb varbinary(9), e enum('x', 'y z'), u %s"""
            .formatted(maker == Maker.MARIADB ? "uuid" : "char(36)");
    String key = "i, m, huge, d, y, day, at, stamp, c, latin, wide, b, vb, e, u";
    follow(
        maker, "SET sql_mode = ''; CREATE TABLE a (%s, PRIMARY KEY (%s))".formatted(columns, key));

    assertReadsWhole(
        """
        SET sql_mode = ''; INSERT INTO a (others, t, f, bits, s, g, big, %s) VALUES
        ('{"a": [1.50]}', '-838:59:58.5', 0.1, 300, 'x,y', point(1, 2), repeat('x', 70000),
          4294967295, -8388608, 18446744073709551615, -0.05, 2155, '2021-00-04', '9999-12-31 23:59:59.00001',
          '2024-03-10 02:30:00.5', 'a ', 'é€', 'it''s \\\\ 😀 ', x'0100', x'00', 'y z', '6ccd780c-baba-1026-9564-5b8c65602400'),
        (NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, 0, 0, 0, 0, 0, '', '', '', '', '', 'x', '123e4567-e89b-42d3-a456-426614174000')"""
            .formatted(key));
    assertThat(shop.keeper.json("rows", "shop/a")).hasSize(2);
    assertReadsWhole("SET sql_mode = ''; UPDATE a SET c = upper(c), m = m + (i = 0), f = 2");
    assertReadsWhole("SET sql_mode = '', binlog_row_image = MINIMAL; UPDATE a SET y = 1999");
    assertReadsWhole("DELETE FROM a");
    assertThat(shop.keeper.json("rows", "shop/a")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void whatTheLogDoesNotSpellOutIsReadWhole(Maker maker) throws IOException {
    follow(
        maker,
        A_AND_B
            + "; CREATE TABLE `é` (k varchar(9) CHARACTER SET sjis PRIMARY KEY); INSERT INTO `é` VALUES ('日本'), ('a')");

    assertReadsWhole("BEGIN; DELETE FROM a; ROLLBACK; DELETE FROM `é` WHERE k = 'a'");
    assertReadsWhole("DELETE FROM `é`", "é");
    assertReadsWhole("/* nightly */ TRUNCATE a", "a", "é");
    assertReadsWhole("CREATE TABLE c LIKE b; RENAME TABLE b TO d, c TO b", "b", "é");
    assertReadsWhole("SET binlog_format = STATEMENT; INSERT INTO a VALUES (7, 'x')", "a", "b", "é");
    assertReadsWhole(
        maker == Maker.MYSQL
            ? "SET binlog_transaction_compression = ON; UPDATE a SET v = repeat('x', 999)"
            : "SET GLOBAL log_bin_compress = ON; UPDATE a SET v = repeat('x', 999); SET GLOBAL log_bin_compress = OFF",
        "a",
        "b",
        "é");
    assertReadsWhole("FLUSH BINARY LOGS; UPDATE a SET id = 8; FLUSH BINARY LOGS");
  }

  @ParameterizedTest
  @EnumSource
  void cascadesAreFollowedForAUserWhoOnlyReads(Maker maker) throws IOException {
    create(
        maker,
        A_AND_B
            + """
            ; CREATE TABLE child (id int PRIMARY KEY, a int, FOREIGN KEY (a) REFERENCES a (id) ON DELETE CASCADE ON UPDATE CASCADE);
            CREATE TABLE grand (id int PRIMARY KEY, child int, FOREIGN KEY (child) REFERENCES child (id) ON DELETE SET NULL);
            INSERT INTO child VALUES (1, 1), (2, 2); INSERT INTO grand VALUES (1, 1), (2, 2);
            CREATE USER reader@'127.0.0.1' IDENTIFIED BY 'sé:cret'; GRANT SELECT ON * TO reader@'127.0.0.1'""");
    String address = shop.database.address().replaceFirst("//.*@", "//reader:sé:cret@");
    String[] add = {"add", "shop", address, "--mode=log", "--stream=b", "--stream=grand", "--json"};
    String grant = "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO 'reader'@'127.0.0.1'";
    String format =
        "SET %s binlog_format = 'ROW'".formatted(maker == Maker.MYSQL ? "PERSIST" : "GLOBAL");
    shop.database.run("SET GLOBAL binlog_format = MIXED");
    try {
      JsonNode error = new CliRunner(folder).run(add).json().at("/streams/0/error");
      assertThat(error.get("code").asText()).isEqualTo("log-not-set-up");
      assertThat(error.get("fix").asText()).contains(format + "; " + grant + ";");
    } finally {
      shop.database.run(format + "; " + grant);
    }
    shop.keeper.json(Arrays.copyOf(add, add.length - 1));

    assertReadsWhole("UPDATE a SET v = 'new'; INSERT INTO a VALUES (4, '')");
    assertReadsWhole("UPDATE a SET id = 9 WHERE id = 2", "grand");
    assertReadsWhole("DELETE FROM a WHERE id = 1", "grand");
    assertThat(shop.keeper.json("rows", "shop/grand").at("/0/child").isNull()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void aTwoPhaseTransactionArrivesWithItsCommit(Maker maker) throws IOException, SQLException {
    follow(maker, A_AND_B);
    String prepare = "XA START 'x'; UPDATE a SET v = concat(v, '+'); XA END 'x'; XA PREPARE 'x'";

    assertReadsWhole(prepare + "; XA COMMIT 'x'");
    try (Connection session = shop.database.connect()) {
      session.createStatement().execute(prepare);
      assertReadsWhole("DO 0");
      session.createStatement().execute("XA COMMIT 'x'");
    }
    assertReadsWhole("DO 0", "a", "b");
    assertThat(shop.keeper.json("rows", "shop/a").at("/0/v").asText()).isEqualTo("old++");
  }

  @Test
  void aTransactionThatIsLoggedButNotYetVisibleIsNotPassed() throws IOException {
    follow(Maker.MYSQL, A_AND_B);
    shop.database.run(
        "SET GLOBAL sync_binlog = 1, GLOBAL binlog_group_commit_sync_delay = 1000000");
    try {
      CompletableFuture<Void> commit =
          CompletableFuture.runAsync(() -> shop.database.run("UPDATE a SET v = 'late'"));
      Eventually.until(
          "it is logged",
          () ->
              commit.isDone()
                  || !shop.ask(
                          "SHOW STATUS WHERE variable_name = 'Ongoing_anonymous_transaction_count' AND value = 1")
                      .isEmpty());
      shop.keeper.json("sync", "shop");
      commit.join();
    } finally {
      shop.database.run("SET GLOBAL sync_binlog = 0, GLOBAL binlog_group_commit_sync_delay = 0");
    }

    assertReadsWhole("DO 0");
  }

  @ParameterizedTest
  @EnumSource
  void aPurgedOrResetLogIsNotTrusted(Maker maker) throws IOException {
    String reset = maker == Maker.MYSQL ? "RESET BINARY LOGS AND GTIDS" : "RESET MASTER";
    create(maker, A_AND_B + ";" + reset);
    long began = System.currentTimeMillis() / 1000;
    shop.add("--guard", "off");
    Eventually.until("a second has begun", () -> System.currentTimeMillis() / 1000 > began);

    // The new log has the same file, and grows past the same position.
    assertReadsWhole(
        "UPDATE a SET v = 'lost'; %s; UPDATE b SET v = 'new'".formatted(reset), "a", "b");
    assertReadsWhole("UPDATE a SET v = 'found'; FLUSH BINARY LOGS");
    shop.database.run("UPDATE a SET v = 'purged'; FLUSH BINARY LOGS");
    Eventually.until(
        "the log is purged",
        () -> {
          shop.database.run("PURGE BINARY LOGS TO 'binlog.000003'");
          return shop.ask("SHOW BINARY LOGS").size() == 1;
        });
    assertReadsWhole("DO 0", "a", "b");
    assertReadsWhole("DELETE FROM a WHERE id = 1");
  }

  @ParameterizedTest
  @EnumSource
  void theLogIsReadOverVerifiedTlsWithFullMetadata(Maker maker) throws IOException {
    create(
        maker,
        A_AND_B
            + "; CREATE USER careful@'127.0.0.1' IDENTIFIED BY 'pw' REQUIRE SSL; GRANT ALL ON *.* TO careful@'127.0.0.1'");
    Path authority =
        Files.writeString(folder.resolve("ca.pem"), MySqlServer.shared(maker).certificate());
    String address = shop.database.address().replaceFirst("//.*@", "//careful:pw@");
    shop.keeper.json("add", "shop", address, "--mode=log", "--ca-file=" + authority);

    assertReadsWhole(
        "SET GLOBAL binlog_row_metadata = FULL; UPDATE a SET v = 'new'; SET GLOBAL binlog_row_metadata = DEFAULT");
  }

  @ParameterizedTest
  @EnumSource
  void writesKeptOutOfTheLogArriveWithTheNextCheck(Maker maker) throws IOException {
    create(maker, A_AND_B);
    shop.add("--guard", "off", "--log-check-seconds", "3");
    shop.database.run(
        "SET sql_log_bin = 0; UPDATE a SET v = 'unlogged' WHERE id = 1; DELETE FROM a WHERE id = 2");

    // Each of these syncs moves the table's position, which must not put the check off.
    Eventually.until(
        "a is read whole",
        () -> shop.syncAfter("UPDATE a SET v = uuid() WHERE id = 3").contains("a all"));

    assertThat(shop.keeper.json("rows", "shop/a").findValuesAsText("v"))
        .hasSize(2)
        .contains("unlogged");
  }

  @Test
  void tablesThatTheLogCannotFollowStayOnOverwrite() throws IOException {
    follow(
        Maker.MARIADB,
        A_AND_B
            + """
            ; CREATE TABLE keyless (v int); CREATE VIEW seen AS SELECT * FROM a;
            CREATE TABLE aria (id int PRIMARY KEY) ENGINE = Aria;
            CREATE TABLE versions (id int PRIMARY KEY) WITH SYSTEM VERSIONING""");

    assertThat(shop.keeper.json("status", "shop").findValue("streams").valueStream())
        .filteredOn(stream -> stream.get("mode").asText().equals("log"))
        .map(stream -> stream.get("stream").asText())
        .containsExactly("a", "b");
  }
}
