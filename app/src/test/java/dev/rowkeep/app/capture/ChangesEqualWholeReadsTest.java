package dev.rowkeep.app.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A copy of a PostgreSQL table beside a twin that is always read whole. */
class ChangesEqualWholeReadsTest {
  private static final List<String> ALL = List.of("t all");
  private static final List<String> CHANGES = List.of("t changes");
  private static final List<String> AND_KEYS = List.of("t changes", "t keys");

  private final TestDatabase source = PostgresServer.shared().newDatabase();
  private Keeper keeper;

  @ParameterizedTest
  @CsvSource({"mirror, overwrite, false", "overwrite, mirror, true"})
  void theyAgreeInCountsRowsIdsOrderAndHistory(
      String mode, String other, boolean onPostgres, @TempDir Path folder) throws IOException {
    source.run(
        """
        CREATE TABLE t (id numeric, at timestamptz DEFAULT '2024-01-01Z', v text, mail text, PRIMARY KEY (id, at));
        INSERT INTO t (id, v, mail) SELECT i, 'v' || i, 'm' || i FROM generate_series(1, 40) i""");
    String backup = folder.resolve("backup.zip").toString();
    try (Keeper opened = new Keeper(folder, onPostgres)) {
      keeper = opened;
      both("add", "%s", source.address(), "--mode", mode);

      assertThat(after("UPDATE t SET v = 'edited' WHERE id < 3; UPDATE t SET v = v WHERE id = 3"))
          .isEqualTo(CHANGES);
      assertThat(after("DELETE FROM t WHERE id = 5; INSERT INTO t (id) VALUES (77)"))
          .isEqualTo(AND_KEYS);
      assertThat(after("INSERT INTO t (id) VALUES (5), (0)")).isEqualTo(CHANGES);
      assertThat(after("UPDATE t SET id = 6.00 WHERE id = 6")).isEqualTo(AND_KEYS);
      assertThat(after("DELETE FROM t WHERE id = 7")).isEqualTo(AND_KEYS);

      source.run("UPDATE t SET v = 'previewed' WHERE id = 8");
      keeper.json("sync", "quick", "--dry-run");
      assertThat(sync()).isEqualTo(CHANGES);

      source.run("DELETE FROM t WHERE id BETWEEN 15 AND 40");
      keeper.exits(3, "sync", "quick");
      keeper.json("discard", "quick");
      keeper.exits(3, "sync", "quick");
      assertThat(sync("--accept")).isEqualTo(AND_KEYS);

      both("purge", "%s", "--yes");
      assertThat(sync()).isEqualTo(ALL);
      assertThat(after("UPDATE t SET v = 'undone' WHERE id = 8")).isEqualTo(CHANGES);
      both("undo", "%s");
      assertThat(sync()).isEqualTo(ALL);
      both("column", "%s", "mail", "--exclude", "--yes");
      assertThat(sync()).isEqualTo(ALL);
      both("column", "%s", "id", "--hash", "--yes");
      assertThat(sync()).isEqualTo(ALL);
      assertThat(after("DELETE FROM t WHERE id = 9")).isEqualTo(AND_KEYS);
      both("column", "%s", "mail", "--include");
      assertThat(sync()).isEqualTo(ALL);
      both("edit", "%s", "--mode", other);
      assertThat(sync("--accept")).isEqualTo(ALL);
      assertThat(after("DELETE FROM t WHERE id = 10")).isEqualTo(AND_KEYS);
      assertThat(after("ALTER TABLE t DROP CONSTRAINT t_pkey, ADD PRIMARY KEY (id)"))
          .isEqualTo(ALL);
      keeper.json("backup", backup);
      assertThat(after("UPDATE t SET v = 'after the backup' WHERE id = 11")).isEqualTo(CHANGES);
    }
    try (Keeper restored = new Keeper(folder, !onPostgres)) {
      keeper = restored;
      keeper.json("restore", backup);
      assertThat(sync()).isEqualTo(CHANGES);
    }
  }

  @Test
  void adviceKeepsALargeTableOnTheDefaultMode(@TempDir Path folder) {
    source.run(
        "CREATE TABLE orders AS SELECT generate_series(1, 60000) AS id, now() AS updated_at");
    source.run("ALTER TABLE orders ADD PRIMARY KEY (id); ANALYZE orders");
    CliRunner cli = new CliRunner(folder);
    cli.ok("add", "db", source.address(), "--no-sync");

    assertThat(cli.ok("advise", "db").out()).contains("--mode overwrite", "with no cursor");
  }

  private void both(String... command) {
    for (String name : List.of("quick", "whole")) {
      keeper.json(Stream.of(command).map(word -> word.replace("%s", name)).toArray(String[]::new));
    }
  }

  private List<String> after(String change) {
    source.run(change);
    return sync();
  }

  /** How the quick copy was read. */
  private List<String> sync(String... options) {
    keeper.reads.take();
    JsonNode quick = result(List.of("sync", "quick"), options);
    List<String> reads = keeper.reads.take();
    assertThat(quick).isEqualTo(result(List.of("sync", "whole", "--force"), options));
    assertThat(keeper.json("rows", "quick", "--state", "all", "--meta", "--as-text"))
        .isEqualTo(keeper.json("rows", "whole", "--state", "all", "--meta", "--as-text"));
    String history = "SELECT _rk_id, _rk_orphaned, v FROM history.%s__t ORDER BY _rk_run, _rk_id";
    assertThat(keeper.json("sql", history.formatted("quick")))
        .isEqualTo(keeper.json("sql", history.formatted("whole")));
    return reads;
  }

  private JsonNode result(List<String> command, String... options) {
    JsonNode run =
        keeper.json(Stream.concat(command.stream(), Stream.of(options)).toArray(String[]::new));
    return ((ObjectNode) run.at("/streams/0")).without(List.of("table", "seconds", "warnings"));
  }
}
