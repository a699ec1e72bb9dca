package dev.rowkeep.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.Served;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** A real server with three tables and their model, to which faults are done one after another. */
final class Soak implements AutoCloseable {
  private final Map<String, String> environment;
  private final Path home;
  private final Path temporary;
  private final PostgresServer postgres;
  private final Random random;
  private final FaultyOrigin origin = new FaultyOrigin();
  private final MirroredTable stock;
  private final AppendedTable readings;
  private final EditedTable notes;
  private final List<ModelTable> tables;
  private Served server;

  /** Moments are drawn in proportion to these, so that they fit a machine of any speed. */
  private long nanosToStart;

  private long nanosToChange;

  /** {@code postgres} is null for the embedded store. */
  Soak(CliRunner cli, PostgresServer postgres, long seed) {
    this.environment = cli.environment();
    this.home = cli.home();
    this.temporary = home.resolveSibling("tmp");
    this.postgres = postgres;
    this.random = new Random(seed);
    stock = new MirroredTable(origin, seed);
    readings = new AppendedTable(origin, seed);
    notes = new EditedTable(origin, seed);
    tables = List.of(stock, readings, notes);
  }

  void begin() throws IOException {
    startServer();
    tables.forEach(table -> table.create(server.api()));
    checkRenders();
    recover();
  }

  /** Does the fault and checks all that is promised. Says whether it cut a change short. */
  boolean suffer(Fault fault) throws Exception {
    if (fault == Fault.KILL_COMMAND) {
      killCommand();
    } else {
      try (Traffic traffic = new Traffic(server.api(), stock, readings, notes)) {
        pauseUpTo(2 * nanosToChange);
        strike(fault, traffic);
        traffic.stop();
      }
    }
    if (fault == Fault.KILL || fault == Fault.KILL_COMMAND) {
      startServer();
    }
    boolean cutShort = tables.stream().anyMatch(ModelTable::isInDoubt);
    recover();
    return cutShort;
  }

  void checkRenders() {
    stock.checkRenders(server.api());
  }

  /** The server's messages, without their stack traces. */
  String log() {
    return server == null ? "" : server.log().replaceAll("\\n\\s+(at|\\.\\.\\.) .*", "");
  }

  private void strike(Fault fault, Traffic traffic) throws Exception {
    switch (fault) {
      case CUT_ORIGIN, STALL_ORIGIN -> {
        traffic.expectFailedSyncs();
        if (fault == Fault.CUT_ORIGIN) {
          origin.cut(random.nextBoolean());
        } else {
          origin.stall();
        }
        traffic.awaitFailedSync();
        origin.mend();
      }
      case FULL_DISK -> {
        traffic.expectAnyFailure();
        limitFiles(Long.toString(roomLeft()));
        TimeUnit.NANOSECONDS.sleep(3 * nanosToChange);
        limitFiles("unlimited");
      }
      case RESTART_POSTGRES -> {
        traffic.expectAnyFailure();
        if (random.nextBoolean()) {
          postgres.crash();
        } else {
          postgres.shutDown();
        }
        pauseUpTo(nanosToChange);
        postgres.start();
      }
      case KILL, KILL_COMMAND -> {
        traffic.expectAnyFailure();
        server.close();
      }
    }
  }

  /** Too little for anything, for a download, or for the store's next commits. */
  private long roomLeft() {
    long log = home.resolve("store.duckdb.wal").toFile().length();
    return switch (random.nextInt(4)) {
      case 0 -> 0;
      case 1 -> random.nextInt(100_000);
      default -> log + random.nextInt(200_000);
    };
  }

  private void limitFiles(String bytes) throws IOException, InterruptedException {
    Process limit =
        new ProcessBuilder("prlimit", "--pid=" + server.pid(), "--fsize=" + bytes + ":").start();
    assertThat(limit.waitFor()).as("prlimit").isZero();
  }

  private void killCommand() throws IOException, InterruptedException {
    server.close();
    stock.expectSync();
    Process sync =
        Served.command(environment, temporary, "sync", stock.name)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      sync.waitFor((long) ((0.5 + random.nextDouble()) * nanosToStart), TimeUnit.NANOSECONDS);
    } finally {
      sync.destroyForcibly().waitFor();
    }
  }

  private void recover() {
    TestClient api = server.api();
    Eventually.until("the server answers", () -> api.get("/api/connections").status() == 200);
    for (ModelTable table : tables) {
      // Once while a run that was cut off may be carrying on, and once after.
      table.check(api);
      String progress = "/api/connections/" + table.name + "/progress";
      Eventually.until(
          "no run is left", () -> !api.get(progress).expect(200).json().hasNonNull("progress"));
      table.settle(api);
    }
    long started = System.nanoTime();
    tables.forEach(table -> table.tryAgain(api));
    nanosToChange = System.nanoTime() - started;
    for (ModelTable table : tables) {
      table.settle(api);
      JsonNode runs = api.get("/api/connections/" + table.name + "/runs").expect(200).json();
      assertThat(runs).as("runs").allMatch(run -> run.hasNonNull("endedAt"));
    }
    stock.checkPage(api);
    try {
      Eventually.until("no scratch file is left", () -> leftovers().isEmpty());
    } catch (AssertionError e) {
      throw new AssertionError("Left behind: " + leftovers(), e);
    }
  }

  /** All but the running server's own empty folder and its lock. */
  private List<String> leftovers() {
    String own = "spool/" + server.pid() + "-\\d+(\\.lock)?";
    List<String> found = new ArrayList<>();
    collect(home.resolve("spool"), found);
    collect(home.resolve("downloads"), found);
    return found.stream().filter(name -> !name.matches(own)).toList();
  }

  private void collect(Path folder, List<String> found) {
    for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
      found.add(home.relativize(folder.resolve(name)).toString());
      collect(folder.resolve(name), found);
    }
  }

  private void startServer() throws IOException {
    // Unlike the packaged product, a test's JVM unpacks DuckDB's library at each start.
    Folders.delete(temporary);
    Files.createDirectory(temporary);
    long started = System.nanoTime();
    server = new Served(environment, temporary);
    nanosToStart = System.nanoTime() - started;
  }

  private void pauseUpTo(long nanos) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep((long) (random.nextDouble() * nanos));
  }

  @Override
  public void close() {
    try (origin) {
      if (server != null) {
        server.close();
      }
    }
  }
}
