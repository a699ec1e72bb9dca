package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.config.Settings;
import dev.rowkeep.engine.schedule.RunProgress;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.sync.Outcome;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.PostgresServer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real servers on one PostgreSQL store, frozen and killed in the middle of a run. */
class TakeoverTest {
  private static final int ROUNDS = Integer.getInteger("rowkeep.kills", 2);

  @Test
  void anotherWorkerFinishesTheRunAndNothingIsAppliedTwice(@TempDir Path folder) throws Exception {
    CliRunner cli = new CliRunner(folder);
    cli.environment().put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
    cli.environment().put("ROWKEEP_WORKER_LEASE", "2s");
    AtomicBoolean holds = new AtomicBoolean();
    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      AtomicInteger held = new AtomicInteger();
      CompletableFuture<Void> release = new CompletableFuture<>();
      origin.answer(
          seen -> {
            if (holds.getAndSet(false)) {
              held.incrementAndGet();
              release.join();
            }
            return Answer.csv("id,v\n1,a\n");
          });
      cli.ok("add", "log", origin.url("d.csv"), "--mode", "append", "--every", "manual");
      Settings settings = Settings.load(Map.of(), cli.environment());
      try (Engine engine =
              Engine.open(settings, BuiltInConnectors.all(), Clock.systemUTC(), () -> {});
          Served server = new Served(cli.environment(), folder)) {
        Scheduler scheduler = engine.scheduler();
        holds.set(true);
        long run = scheduler.queue("log", null, Set.of());
        Eventually.until("the server is downloading", () -> held.get() == 1);
        server.signal("STOP");
        release.complete(null);
        scheduler.start(Map.of());
        assertThat(scheduler.await(run).streams().get(0).rows()).isEqualTo(2);

        // Woken, it has its download and believes that the run is its own. It takes the
        // connection's
        // next run only when it has let go of that one.
        scheduler.close();
        server.signal("CONT");
        assertThat(scheduler.await(scheduler.queue("log", null, Set.of())).streams().get(0).rows())
            .isEqualTo(3);

        origin.serve(Answer.csv("id,v\n1,a\n").stall(), Answer.csv("id,v\n1,a\n"));
        int before = origin.requests().size();
        long last = scheduler.queue("log", null, Set.of());
        Eventually.until("the server is downloading", () -> origin.requests().size() > before);
        server.signal("KILL");
        scheduler.start(Map.of());
        scheduler.await(last);
      }
    }
    JsonNode runs = cli.ok("runs", "log", "--json").json();
    assertThat(runs.findValuesAsText("outcome"))
        .containsExactly("applied", "applied", "applied", "applied");
    assertThat(cli.ok("rows", "log", "--format", "json").json()).hasSize(4);
  }

  @Test
  void threeServersFrozenAndKilledAtRandomLoseNoSyncAndRepeatNone(@TempDir Path folder)
      throws Exception {
    CliRunner cli = new CliRunner(folder);
    cli.environment().put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
    cli.environment().put("ROWKEEP_WORKER_LEASE", "2s");
    cli.environment().put("ROWKEEP_PARALLEL_SYNCS", "1");
    cli.write("d.csv", "id,v\n1,a\n");
    List<String> names = List.of("a", "b", "c", "d");
    names.forEach(name -> cli.ok("add", name, "d.csv", "--mode", "append", "--every", "manual"));
    List<Served> servers = new ArrayList<>();
    Random random = new Random(1);
    try (Engine engine =
        Engine.open(
            Settings.load(Map.of(), cli.environment()),
            BuiltInConnectors.all(),
            Clock.systemUTC(),
            () -> {})) {
      Scheduler scheduler = engine.scheduler();
      for (int round = 1; round <= ROUNDS; round++) {
        while (servers.size() < 3) {
          servers.add(new Served(cli.environment(), folder));
        }
        List<Long> runs =
            names.stream().map(name -> scheduler.queue(name, null, Set.of())).toList();
        Eventually.until(
            "a run is claimed",
            () ->
                scheduler
                    .progress("a")
                    .filter(run -> run.state() == RunProgress.State.QUEUED)
                    .isEmpty());
        Waits.pause(Duration.ofMillis(random.nextInt(150)), Progress.NONE);
        Collections.shuffle(servers, random);
        servers.get(0).signal("STOP");
        servers.get(1).signal(round % 2 == 0 ? "KILL" : "STOP");
        runs.forEach(run -> assertThat(scheduler.await(run).outcome()).isEqualTo(Outcome.APPLIED));
        servers.get(0).signal("CONT");
        if (round % 2 == 0) {
          servers.remove(1).close();
        } else {
          servers.get(1).signal("CONT");
        }
      }
    } finally {
      servers.forEach(Served::close);
    }
    for (String name : names) {
      assertThat(
              cli.ok("sql", "SELECT count(*) AS n FROM raw.%s__data".formatted(name), "--json")
                  .json()
                  .at("/0/n")
                  .asInt())
          .isEqualTo(ROUNDS + 1);
    }
  }
}
