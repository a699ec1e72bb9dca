package dev.rowkeep.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills a real process at seeded moments of a sync, on both stores. */
class KillTest {
  private static final int ROWS = 40_000;
  private static final int KILLS = Integer.getInteger("rowkeep.kills", 4);
  private static final String STATE =
      "SELECT count(*) AS n, count(DISTINCT _rk_id) AS ids, min(v) AS low, max(v) AS high FROM raw.t__data";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theTableIsWhollyBeforeOrAfterAndTheNextSyncNeedsNoHelp(
      boolean onPostgres, @TempDir Path folder) throws Exception {
    CliRunner cli = new CliRunner(folder);
    if (onPostgres) {
      cli.environment().put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
    }
    writeVersion(cli, 0);
    cli.ok("add", "t", "data.csv", "--key", "id");
    writeVersion(cli, 1);
    Process whole = startSync(cli);
    long started = System.nanoTime();
    assertThat(whole.waitFor()).isZero();
    long nanos = System.nanoTime() - started;

    Random random = new Random(1);
    int killedMidway = 0;
    for (int version = 2; version < 2 + KILLS; version++) {
      writeVersion(cli, version);
      Process sync = startSync(cli);
      // Spread over the whole sync, the commit at its end included.
      if (!sync.waitFor(
          (long) (nanos * (version - 2 + random.nextDouble()) / KILLS), TimeUnit.NANOSECONDS)) {
        killedMidway++;
      }
      sync.destroyForcibly().waitFor();
      JsonNode state = cli.ok("sql", STATE, "--json").json().get(0);
      assertThat(List.of(state.get("n").asInt(), state.get("ids").asInt())).containsOnly(ROWS);
      assertThat(state.get("low").asInt())
          .isEqualTo(state.get("high").asInt())
          .isIn(version - 1, version);
      int stillToDo = state.get("low").asInt() == version ? 0 : ROWS;
      assertThat(cli.ok("sync", "t", "--json").stream().get("updated").asInt())
          .isEqualTo(stillToDo);
      assertThat(cli.home().resolve("spool")).isEmptyDirectory();
    }
    assertThat(killedMidway).isPositive();
    assertThat(cli.ok("runs", "t", "--json").json().findValues("endedAt"))
        .noneMatch(JsonNode::isNull);
  }

  private static void writeVersion(CliRunner cli, int version) {
    cli.write(
        "data.csv",
        IntStream.range(0, ROWS)
            .mapToObj(id -> id + "," + version + "\n")
            .collect(joining("", "id,v\n", "")));
  }

  /** Returns once the process has begun to open the store. */
  private static Process startSync(CliRunner cli) throws IOException, InterruptedException {
    Path temporary = Files.createDirectories(cli.home().resolveSibling("tmp"));
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + temporary,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "sync",
            "t");
    builder.environment().putAll(cli.environment());
    Process process =
        builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    while (process.isAlive() && cli.home().resolve("spool").toFile().list().length == 0) {
      process.waitFor(5, TimeUnit.MILLISECONDS);
    }
    return process;
  }
}
