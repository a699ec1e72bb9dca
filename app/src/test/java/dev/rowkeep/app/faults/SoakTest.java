package dev.rowkeep.app.faults;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Does each fault once, or for a given time. docs/reliability.md explains the flags. */
class SoakTest {
  private static final long SEED = Long.getLong("rowkeep.soak.seed", 1);
  private static final Duration LENGTH =
      Duration.ofSeconds(Long.getLong("rowkeep.soak.seconds", 0));
  private static final String ONLY = System.getProperty("rowkeep.soak.faults");

  @TempDir Path folder;

  @Test
  void embedded() throws Exception {
    soak(new CliRunner(folder), null, "embedded");
  }

  @Test
  void postgres() throws Exception {
    PostgresServer postgres = PostgresServer.own();
    TestDatabase store = postgres.newDatabase();
    store.run("ALTER ROLE " + PostgresServer.USER + " SET synchronous_commit = on");
    CliRunner cli = new CliRunner(folder);
    cli.environment().put("ROWKEEP_STORE", store.address());
    cli.environment().put("ROWKEEP_WORKER_LEASE", "3s");
    soak(cli, postgres, "postgres");
    postgres.crash();
  }

  private static void soak(CliRunner cli, PostgresServer postgres, String store) throws Exception {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(place -> Files.isExecutable(Path.of(place, "prlimit"))),
        "Skipped: prlimit is missing. Install util-linux.");
    List<Fault> faults =
        Stream.of(Fault.values())
            .filter(fault -> postgres != null || fault != Fault.RESTART_POSTGRES)
            .filter(fault -> ONLY == null || List.of(ONLY.split(",")).contains(Slugs.of(fault)))
            .toList();
    cli.environment().put("ROWKEEP_TOKEN", TestServer.TOKEN);
    cli.environment().put("ROWKEEP_PUBLIC_QUERY_TIME", "60s");
    if (faults.contains(Fault.STALL_ORIGIN)) {
      cli.environment().put("ROWKEEP_STALL_TIMEOUT", "2s");
    }
    Random order = new Random(SEED);
    List<Fault> done = new ArrayList<>();
    int cutShort = 0;
    Soak soak = new Soak(cli, postgres, SEED);
    try (soak) {
      Instant end = Instant.now().plus(LENGTH);
      soak.begin();
      while (done.size() < faults.size() || Instant.now().isBefore(end)) {
        Fault fault =
            faults.get(done.size() < faults.size() ? done.size() : order.nextInt(faults.size()));
        done.add(fault);
        cutShort += soak.suffer(fault) ? 1 : 0;
        soak.checkRenders();
      }
    } catch (Exception | AssertionError e) {
      throw new AssertionError("Seed %d failed after %s%n%s".formatted(SEED, done, soak.log()), e);
    }
    System.out.printf(
        "Soak, %s, seed %d: %s; %d cut a change short%n",
        store,
        SEED,
        new TreeMap<>(
            done.stream().collect(Collectors.groupingBy(Slugs::of, Collectors.counting()))),
        cutShort);
  }
}
