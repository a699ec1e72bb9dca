package dev.rowkeep.app.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table that follows PostgreSQL's log equals a full read, whatever happens at the source. */
class PostgresLogRowsTest {
  private LoggedShop shop;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    shop = new LoggedShop(PostgresServer.shared(), folder, false);
  }

  @AfterEach
  void close() {
    shop.close();
  }

  @Test
  void everyKindOfCellAndKeyIsSpelledAsInAFullRead() {
    shop.database.run(
        """
        DROP TABLE b; CREATE DOMAIN code AS varchar(9);
        CREATE TABLE odd ("the ""key" code, at timestamptz, raw bytea, f float8, c char(3), span interval, n numeric,
          price money, tags text[], big text, twice numeric GENERATED ALWAYS AS (n * 2) STORED,
          PRIMARY KEY ("the ""key", at, raw, f, c, span, n));
        ALTER TABLE odd ALTER big SET STORAGE EXTERNAL;
        INSERT INTO odd SELECT k, '2024-02-29 10:00:00.25+02', '\\x00ff', 0.1, 'ab', '1 day 2 hours', 1.0, 5, '{a,"b c"}', repeat('big', 9000)
        FROM unnest(ARRAY['it''s', 'a"b\\c', '', 'NULL', ' é😀,{}', E'x\\ny']) k;
        CREATE TABLE whole (id text PRIMARY KEY, big text, v int); ALTER TABLE whole REPLICA IDENTITY FULL, ALTER id SET STORAGE EXTERNAL, ALTER big SET STORAGE EXTERNAL;
        INSERT INTO whole VALUES (repeat('k', 2300), repeat('big', 9000), 1), ('A', NULL, 1)""");
    shop.add("--guard", "off");
    for (String change :
        List.of(
            "UPDATE odd SET price = 7, tags = '{NULL}'; UPDATE whole SET v = 2",
            "UPDATE odd SET n = 1.00; UPDATE whole SET id = 'a' WHERE id = 'A'",
            "ALTER TABLE whole REPLICA IDENTITY DEFAULT; UPDATE whole SET v = 3",
            "DELETE FROM a WHERE id < 3; INSERT INTO a VALUES (1, 'back'), (50, ''); DELETE FROM a WHERE id = 50",
            "INSERT INTO a SELECT generate_series(100, 3000); UPDATE a SET v = 'twice'; DELETE FROM a WHERE id > 2000",
            "UPDATE a SET id = -id WHERE id IN (3, 4); UPDATE a SET id = 7 + id WHERE id < 0",
            "DELETE FROM odd WHERE \"the \"\"key\" <> 'NULL'; ALTER DOMAIN code ADD CHECK (VALUE = 'NULL')")) {
      assertThat(shop.syncAfter(change))
          .as(change)
          .containsExactly("a changes", "odd changes", "whole changes");
      shop.assertExact();
    }
    assertThat(shop.keeper.json("rows", "shop/odd", "--as-text").at("/0/big").asText())
        .hasSize(27_000);
  }

  @Test
  void whatTheLogIsSilentOnHasOnlyThatTableReadAgain() {
    shop.database.run(
        """
        DROP TABLE b; CREATE TYPE mood AS ENUM ('low'); CREATE TYPE pair AS (x int, m mood);
        CREATE TABLE b (id int PRIMARY KEY, v text, p pair[]) PARTITION BY RANGE (id);
        CREATE TABLE b1 PARTITION OF b FOR VALUES FROM (0) TO (10); CREATE TABLE b2 PARTITION OF b FOR VALUES FROM (10) TO (99);
        INSERT INTO b SELECT id, v, '{"(1,low)"}' FROM a""");
    shop.add("--guard", "off");
    for (String change :
        List.of(
            "ALTER TYPE mood RENAME VALUE 'low' TO 'high'",
            "ALTER TYPE pair RENAME ATTRIBUTE x TO y",
            "ALTER TABLE b DETACH PARTITION b1; UPDATE b1 SET v = 'away'; ALTER TABLE b ATTACH PARTITION b1 FOR VALUES FROM (0) TO (10)",
            "TRUNCATE b1",
            "ALTER TABLE b ALTER v TYPE text USING upper(v)",
            "UPDATE b SET v = 'x'; ALTER TABLE b ADD n int DEFAULT 5; UPDATE b SET n = 6 WHERE id = 12",
            "DROP TABLE b; CREATE TABLE b (id int PRIMARY KEY, v text); INSERT INTO b VALUES (1, 'anew')")) {
      assertThat(shop.syncAfter(change)).as(change).containsExactly("a changes", "b all");
      shop.assertExact();
      assertThat(shop.syncAfter("UPDATE b SET id = 40 - id WHERE id IN (1, 19, 21, 39)"))
          .containsExactly("a changes", "b changes");
    }
    shop.assertExact();
  }

  @Test
  void aKeyThatTheLogSpellsOtherwiseAndAHugeChangeAreReadWhole() {
    shop.database.run(
        "CREATE TABLE m (id money PRIMARY KEY); INSERT INTO m VALUES (1), (2), (3); ANALYZE");
    shop.add();
    assertThat(
            shop.syncAfter(
                "DELETE FROM m WHERE id = 1::money; INSERT INTO b SELECT generate_series(21, 50100)"))
        .containsExactly("a changes", "b all", "m all");
    assertThat(shop.syncAfter("SELECT 1")).containsExactly("a changes", "b changes", "m changes");
  }

  @Test
  void skippingABacklogThatNoTableNeedsMissesNoLaterCommit() throws SQLException {
    shop.database.run("ALTER TABLE a ALTER id TYPE money");
    shop.add("--stream", "a");
    String backlog =
        "UPDATE a SET v = v || '+' WHERE id = 2::money; SELECT pg_logical_emit_message(FALSE, '', repeat('x', 9000000))";
    assertThat(shop.syncAfter(backlog)).containsExactly("a all");
    assertThat(shop.syncAfter("SELECT 1")).containsExactly("a changes");
    try (Connection slow = shop.begin("UPDATE a SET v = 'slow' WHERE id = 1::money")) {
      assertThat(shop.syncAfter(backlog)).containsExactly("a all");
      slow.commit();
    }
    assertThat(shop.syncAfter("SELECT 1")).containsExactly("a all");
    shop.assertExact();
  }

  @Test
  void aLostSlotOrPublicationIsMadeAgain() {
    shop.add();
    String name = shop.slots().get(0);
    for (String loss :
        List.of(
            "SELECT pg_drop_replication_slot('%s')",
            "DROP PUBLICATION %s",
            "ALTER PUBLICATION %s SET (publish = 'insert'); UPDATE a SET v = 'unsent'; ALTER PUBLICATION %1$s SET (publish = 'insert, update, delete')",
            "DROP PUBLICATION %s; UPDATE a SET v = 'undecodable'; CREATE PUBLICATION %1$s FOR TABLE a, b")) {
      shop.database.run(loss.formatted(name));
      assertThat(shop.syncAfter("UPDATE b SET v = v || '+'"))
          .as(loss)
          .containsExactly("a all", "b all");
      shop.assertExact();
    }
    shop.syncAfter("SELECT 1");
    assertThat(shop.syncAfter("DELETE FROM a WHERE id = 1"))
        .containsExactly("a changes", "b changes");
    assertThat(shop.slots()).containsExactly(name);
  }

  @Test
  void aTransactionThatWroteBeforeItsTableWasPublishedIsNotMissed() throws SQLException {
    shop.add("--stream", "a");
    try (Connection early = shop.begin("UPDATE b SET v = 'early' WHERE id = 1")) {
      shop.keeper.json("edit", "shop/b", "--mode", "log");
      assertThat(shop.syncAfter("SELECT 1")).containsExactly("a changes", "b all");
      early.commit();
    }
    assertThat(shop.syncAfter("SELECT 1")).containsExactly("a changes", "b all");
    assertThat(shop.syncAfter("SELECT 1")).containsExactly("a changes", "b changes");
    shop.assertExact();
  }

  @Test
  void aLongTransactionDelaysTheLogButNotTheFirstLoad() throws SQLException {
    try (Connection slow = shop.begin("UPDATE b SET v = 'slow' WHERE id = 1")) {
      JsonNode run = shop.add("--log-wait-seconds", "1");
      assertThat(run.findValuesAsText("code")).contains("log-not-started");
      assertThat(run.at("/streams/1/rows").asInt()).isEqualTo(20);
      assertThat(shop.leftAtSource()).isEmpty();
      slow.commit();
    }
    shop.syncAfter("SELECT 1");
    assertThat(shop.syncAfter("DELETE FROM b WHERE id = 2"))
        .containsExactly("a changes", "b changes");
    shop.assertExact();
  }

  @Test
  void privateColumnsAndUndoWorkAsInAnyMode() {
    shop.database.run("DROP TABLE b; ALTER TABLE a ADD secret text DEFAULT 'hidden'");
    shop.add("--exclude", "secret", "--hash", "v");
    assertThat(
            shop.syncAfter(
                "UPDATE a SET v = 'plain', secret = 'hidden2' WHERE id = 1; DELETE FROM a WHERE id = 2"))
        .containsExactly("a changes");
    JsonNode rows = shop.keeper.json("rows", "shop/a");
    assertThat(rows).hasSize(19);
    assertThat(rows.toString()).doesNotContain("hidden", "plain", "secret");
    shop.assertExact();

    shop.keeper.json("undo", "shop/a");
    assertThat(shop.keeper.json("rows", "shop/a")).hasSize(20);
    assertThat(shop.syncAfter("SELECT 1")).containsExactly("a all");
    assertThat(shop.keeper.json("rows", "shop/a")).isEqualTo(rows);
  }
}
