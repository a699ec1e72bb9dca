package dev.rowkeep.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
  void theDailyKeyCheckFindsDeletedAndMissedRows() {
    cli.ok(add("t", "incremental-dedup"));
    database.run(
        """
        UPDATE t SET v = 'edited', at = '2024-02-01Z' WHERE id = 1; DELETE FROM t WHERE id = 2""");
    assertThat(counts(sync())).isEqualTo("0 new, 1 updated, 0 orphaned, 20 rows");
    cli.setClock(Clock.offset(Clock.systemUTC(), Duration.ofHours(25)));
    assertThat(counts(sync())).isEqualTo("0 new, 0 updated, 1 orphaned, 19 rows");
    assertThat(cli.ok("rows", "db", "--state", "orphaned", "--json").json().findValuesAsText("id"))
        .containsExactly("2");

    database.run("INSERT INTO t VALUES (0, 'backdated', '2020-01-01Z')");
    cli.setClock(Clock.offset(Clock.systemUTC(), Duration.ofHours(50)));
    assertThat(counts(sync())).isEqualTo("1 new, 0 updated, 0 orphaned, 20 rows");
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
