package dev.rowkeep.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Incremental syncs of a real PostgreSQL table, through the commands. */
class DatabaseIncrementalTest {
  @TempDir Path folder;

  private final TestDatabase database = PostgresServer.shared().newDatabase();
  private CliRunner cli;

  @BeforeEach
  void createTable() {
    cli = new CliRunner(folder);
    database.run(
        """
        CREATE TABLE t (id int PRIMARY KEY, v text, at timestamptz);
        INSERT INTO t SELECT i, 'old', timestamptz '2024-01-01Z' + i / 2 * interval '1 day'
        FROM generate_series(1, 20) i""");
  }

  @Test
  void tiesBlankCursorsAndALateCommitEachArriveOnce() throws SQLException {
    database.run("ALTER TABLE t DROP CONSTRAINT t_pkey; INSERT INTO t VALUES (21, 'blank', NULL)");
    cli.ok(add("t", "incremental"));
    try (Connection slow = database.connect();
        Statement statement = slow.createStatement()) {
      slow.setAutoCommit(false);
      statement.execute("INSERT INTO t VALUES (22, 'late', '2024-02-01Z')");
      database.run(
          "INSERT INTO t SELECT * FROM t WHERE id >= 20; INSERT INTO t VALUES (23, 'new', '2024-03-01Z')");
      assertThat(counts(sync())).isEqualTo("3 new, 0 updated, 0 orphaned, 24 rows");
      slow.commit();
    }
    assertThat(counts(sync())).isEqualTo("1 new, 0 updated, 0 orphaned, 25 rows");
    assertThat(sync().get("outcome").asText()).isEqualTo("unchanged");
  }

  @Test
  void theKeyCheckFindsDeletedAndMissedRowsWhenItIsDue() {
    cli.ok(add("t", "incremental-dedup", "--key-check", "15m"));
    database.run(
        """
        UPDATE t SET v = 'edited', at = '2024-02-01Z' WHERE id = 1; DELETE FROM t WHERE id = 2""");
    assertThat(counts(sync())).isEqualTo("0 new, 1 updated, 0 orphaned, 20 rows");
    cli.setClock(Clock.offset(Clock.systemUTC(), Duration.ofMinutes(16)));
    assertThat(counts(sync())).isEqualTo("0 new, 0 updated, 1 orphaned, 19 rows");
    assertThat(cli.ok("rows", "db", "--state", "orphaned", "--json").json().findValuesAsText("id"))
        .containsExactly("2");

    database.run("INSERT INTO t VALUES (0, 'backdated', '2020-01-01Z')");
    String exported = cli.ok("config", "export").out();
    assertThat(exported).contains("key-check: 15m");
    cli.environment().put("ADDRESS", database.address());
    cli.write(
        "config.yaml",
        exported
            .replace("key-check: 15m", "key-check: auto")
            .replaceFirst("source: .*", "source: \\${ADDRESS}"));
    cli.ok("config", "apply", "config.yaml");
    assertThat(counts(sync())).isEqualTo("1 new, 0 updated, 0 orphaned, 20 rows");
    assertThat(cli.run("edit", "db", "--key-check", "often").err()).contains("how often");
    assertThat(cli.run("edit", "db", "--mode", "mirror", "--key-check", "1h").exit()).isEqualTo(2);
  }

  @Test
  void aColumnThatCannotBeACursorIsRefusedBeforeAnythingIsSaved() {
    database.run("ALTER TABLE t ADD done bool, ADD tag uuid");

    for (String column : List.of("done", "tag")) {
      CliRunner.Result refused =
          cli.run("add", "db", database.address(), "--mode", "incremental", "--cursor", column);
      assertThat(refused.exit()).isEqualTo(2);
      assertThat(refused.err()).contains("cannot be a cursor");
    }
    cli.ok("add", "db", database.address(), "--mode", "overwrite-dedup", "--cursor", "done");
    assertThat(cli.run("edit", "db", "--mode", "incremental").err()).contains("needs a cursor");
    assertThat(cli.ok("streams", "db", "--json").json().at("/0/cursors"))
        .hasToString("[\"id\",\"v\",\"at\"]");
  }

  @Test
  void newStreamsThatAreOnFollowTheOthersInModeAndPrivacy() {
    cli.ok(add("t", "incremental-dedup"));
    cli.ok("column", "db/t", "v", "--exclude", "--yes");
    database.run("CREATE TABLE a AS SELECT 1 AS n, 'secret' AS v");
    assertThat(sync().get("warnings").findValuesAsText("code")).contains("new-streams");

    cli.ok("edit", "db", "--new-streams", "on");
    database.run("CREATE TABLE b (id int PRIMARY KEY, updated_at timestamptz)");
    assertThat(cli.ok("sync", "db", "--json").json().get("streams")).hasSize(3);
    assertThat(cli.ok("streams", "db", "--json").json().findValuesAsText("mode"))
        .containsExactlyInAnyOrder("incremental-dedup", "overwrite", "incremental-dedup");
    assertThat(cli.ok("rows", "db/a", "--json").json()).hasToString("[{\"n\":1}]");

    cli.ok("edit", "db", "--off", "a");
    assertThat(cli.ok("sync", "db", "--json").json().get("streams")).hasSize(2);
    assertThat(cli.run("add", "other", database.address(), "--new-streams", "yes").err())
        .contains("Give on or off");
  }

  @Test
  void anInterruptedFirstReadKeepsItsStepsAndCarriesOn() {
    database.run("CREATE VIEW w AS SELECT id, at, 0 / (id - 15) AS zero FROM t");
    CliRunner.Result first = cli.run(add("w", "incremental", "--step-rows", "4"));
    assertThat(first.exit()).isEqualTo(1);
    assertThat(counts(first.stream())).isEqualTo("9 new, 0 updated, 0 orphaned, 9 rows");

    // Reading one of the saved rows again would now fail.
    database.run("CREATE OR REPLACE VIEW w AS SELECT id, at, 0 / (id - 3) AS zero FROM t");
    assertThat(counts(sync())).isEqualTo("11 new, 0 updated, 0 orphaned, 20 rows");
  }

  @Test
  void aChangeOfColumnsHasEveryRowReadAgain() {
    database.run("ALTER TABLE t ADD total int DEFAULT 1999");
    cli.ok(add("t", "incremental-dedup"));
    for (String change :
        List.of(
            "ADD currency text DEFAULT 'EUR'",
            "ALTER total TYPE numeric(10,2) USING total / 100.0",
            "ALTER total TYPE numeric(12,2) USING total * 2",
            "ALTER total TYPE numeric(12,2) USING total + 1",
            "DROP currency, ADD currency text DEFAULT 'USD'",
            "ALTER currency TYPE text USING lower(currency)")) {
      database.run("ALTER TABLE t " + change);
      assertThat(counts(sync())).as(change).isEqualTo("0 new, 20 updated, 0 orphaned, 20 rows");
    }
    database.run("UPDATE t SET v = 'unseen' WHERE id = 1");
    for (String upkeep :
        List.of("ALTER TABLE t ALTER v SET STATISTICS 50", "CLUSTER t USING t_pkey")) {
      database.run(upkeep);
      assertThat(sync().get("outcome").asText()).as(upkeep).isEqualTo("unchanged");
    }
  }

  @Test
  void withoutAKeyAChangeOfColumnsIsHeldAndThenReplacesTheRows() {
    cli.ok(add("t", "incremental"));
    database.run("DELETE FROM t WHERE id = 1; ALTER TABLE t ADD total int");
    assertThat(counts(sync())).isEqualTo("0 new, 0 updated, 0 orphaned, 20 rows");
    database.run("ALTER TABLE t ALTER v TYPE varchar(9) USING upper(v)");
    assertHeld("20 rows of the table would be replaced");
    assertThat(counts(cli.ok("approve", "db", "--json").stream()))
        .isEqualTo("19 new, 0 updated, 0 orphaned, 19 rows");
    assertThat(sync().get("outcome").asText()).isEqualTo("unchanged");
  }

  @ParameterizedTest
  @CsvSource({"t, overwrite", "t, incremental-dedup", "w, mirror"})
  void rowsThatRowSecurityNewlyHidesAreHeld(String stream, String mode) {
    String reader = "limited_" + DatabaseAddress.parse(database.address()).database();
    database.run(
        """
        CREATE USER %1$s PASSWORD '%2$s'; CREATE VIEW w AS TABLE t; ALTER VIEW w OWNER TO %1$s;
        CREATE TABLE lowest AS SELECT 1 AS id; GRANT SELECT ON t, lowest TO %1$s"""
            .formatted(reader, PostgresServer.PASSWORD));
    String address = database.address().replace("tester", reader);
    cli.ok("add", "db", address, "--stream", stream, "--mode", mode, "--cursor", "at");
    database.run("ALTER TABLE t ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON t USING (TRUE)");
    assertThat(sync().get("warnings").findValuesAsText("code")).contains("row-security");

    database.run("ALTER POLICY p ON t USING (t.id > (TABLE lowest))");
    cli.setClock(Clock.offset(Clock.systemUTC(), Duration.ofDays(2)));
    assertHeld("row-level security may be hiding 1 row");
    assertThat(cli.ok("approve", "db", "--json").stream().get("rows").asInt()).isEqualTo(19);
    if (stream.equals("t")) {
      database.run("UPDATE lowest SET id = 3");
      cli.setClock(Clock.offset(Clock.systemUTC(), Duration.ofDays(4)));
      assertHeld("may be hiding 2 rows");
      database.run("UPDATE lowest SET id = 1");
    }
    database.run("DELETE FROM t WHERE id = 5");
    cli.setClock(Clock.offset(Clock.systemUTC(), Duration.ofDays(6)));
    // The server counts a deletion a moment after its commit.
    Eventually.until("the deletion is applied", () -> cli.run("sync", "db").exit() == 0);
    assertThat(sync().get("rows").asInt()).isEqualTo(18);
  }

  private void assertHeld(String reason) {
    JsonNode result = cli.run("sync", "db", "--json").stream();
    assertThat(result.get("outcome").asText()).as("%s", result).isEqualTo("held");
    assertThat(result.get("warnings").toString()).contains(reason);
  }

  private String[] add(String stream, String mode, String... more) {
    Stream<String> common =
        Stream.of(
            "add",
            "db",
            database.address(),
            "--json",
            "--cursor",
            "at",
            "--stream",
            stream,
            "--mode",
            mode);
    return Stream.concat(common, Stream.of(more)).toArray(String[]::new);
  }

  private JsonNode sync() {
    return cli.ok("sync", "db", "--json").stream();
  }

  private static String counts(JsonNode stream) {
    return Stream.of("new", "updated", "orphaned", "rows")
        .map(count -> stream.get(count) + " " + count)
        .collect(joining(", "));
  }
}
