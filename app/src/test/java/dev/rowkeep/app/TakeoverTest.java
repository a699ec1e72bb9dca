package dev.rowkeep.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.SeaweedServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three real servers with separate home folders, on one PostgreSQL store and one bucket. In each
 * round the one that is syncing or rendering is killed or frozen. For a longer run with other
 * choices: {@code -Drowkeep.rounds=60 -Drowkeep.seed=7}.
 */
class TakeoverTest {
  private static final int ROUNDS = Integer.getInteger("rowkeep.rounds", 6);
  private static final int ROWS = 8;
  private static final String WRITERS_LOCK = "(x'726f776b'::int, 0)";

  private enum Blow {
    KILL,
    FREEZE,
    FREEZE_HOLDING_THE_WRITERS_LOCK
  }

  private enum Work {
    SYNC(
        "SELECT worker FROM rowkeep.jobs JOIN rowkeep.connections ON id = connection_id WHERE name = 'queued'"),
    RENDER(
        "SELECT split_part(owner, '/', 1) FROM rowkeep.batches JOIN rowkeep.templates t ON t.id = template_id"
            + " WHERE name = 'hook' AND ended_at IS NULL");

    private final String whose;

    Work(String whose) {
      this.whose = whose;
    }
  }

  private final Random random = new Random(Long.getLong("rowkeep.seed", 1));
  private final Map<String, Served> servers = new HashMap<>();
  private final Map<Work, CompletableFuture<Void>> gates = new ConcurrentHashMap<>();
  private final Set<Work> atGate = ConcurrentHashMap.newKeySet();
  private final LoopbackOrigin origin = new LoopbackOrigin();
  private final AtomicInteger version = new AtomicInteger();

  /** Makes each download differ, since the same file would be appended only once. */
  private final AtomicInteger downloads = new AtomicInteger();

  @TempDir Path folder;
  private CliRunner cli;
  private TestDatabase database;
  private Engine engine;
  private String bucket;

  @BeforeEach
  void connect() {
    database = PostgresServer.shared().newDatabase();
    bucket = SeaweedServer.shared().newBucket();
    cli = new CliRunner(folder);
    cli.environment().putAll(SeaweedServer.shared().variables());
    cli.environment().put("ROWKEEP_OUTPUTS", "s3://" + bucket);
    cli.environment().put("ROWKEEP_STORE", database.address());
    cli.environment().put("ROWKEEP_SECRET_KEY", "one key for all three servers and the test");
    origin.answer(this::answer);
    // In append mode, a sync that is lost or applied twice shows in the number of rows.
    cli.ok("add", "queued", origin.url("queued.csv"), "--mode", "append", "--every", "manual");
    cli.ok("add", "due", origin.url("due.csv"), "--mode", "append", "--every", "1h");
    cli.ok("add", "shop", origin.url("shop.csv"), "--key", "sku", "--every", "manual");
    cli.write("card.txt", "{{title}}");
    cli.ok("template", "add", "cards", "shop", "--file", "card.txt", "--auto");
    cli.ok("template", "add", "hook", "shop", "--webhook", origin.url("hook"), "--auto");
    engine =
        Engine.open(
            Settings.load(Map.of(), cli.environment()),
            List.of(),
            List.of(),
            Clock.systemUTC(),
            () -> {});
  }

  @AfterEach
  void close() {
    servers.values().forEach(Served::close);
    gates.values().forEach(gate -> gate.complete(null));
    origin.close();
    if (engine != null) {
      engine.close();
    }
  }

  @Test
  void noSyncIsLostOrAppliedTwiceAndNoRowIsRenderedTwice() throws Exception {
    List<Integer> kinds = IntStream.range(0, ROUNDS).boxed().collect(Collectors.toList());
    Collections.shuffle(kinds, random);
    for (int kind : kinds) {
      round(Blow.values()[kind % 3], Work.values()[kind % 2]);
    }

    for (String log : List.of("queued", "due")) {
      assertThat(count("raw." + log + "__data")).as(log).isEqualTo(ROUNDS + 1);
    }
    assertThat(query("SELECT outcome FROM rowkeep.stream_results"))
        .hasSize(3 * (ROUNDS + 1))
        .containsOnly("applied");
    List<String> titles =
        IntStream.rangeClosed(1, ROUNDS)
            .boxed()
            .flatMap(round -> IntStream.range(0, ROWS).mapToObj(row -> title(row, round)))
            .toList();
    assertThat(count("rowkeep.renders")).isEqualTo(2L * titles.size());
    assertThat(query("SELECT sum(rendered) FROM rowkeep.batches"))
        .containsExactly("" + 2 * titles.size());
    for (String template : List.of("cards", "hook")) {
      assertThat(outputsOf(template)).as(template).containsExactlyInAnyOrderElementsOf(titles);
    }

    Map<String, List<String>> idsByTitle =
        origin.requests().stream()
            // A server may be killed between a call's headers and its body.
            .filter(seen -> seen.path().endsWith("hook") && !seen.body().isEmpty())
            .collect(
                Collectors.groupingBy(
                    TakeoverTest::titleIn,
                    Collectors.mapping(seen -> seen.header("webhook-id"), Collectors.toList())));
    assertThat(idsByTitle).containsOnlyKeys(titles);
    idsByTitle.forEach(
        (title, ids) -> {
          // A call is repeated only if it was in flight at a takeover, and then under the same id.
          String owners =
              "SELECT owners FROM "
                  + rendersOf("hook")
                  + " AND variables::json->>'title' = '"
                  + title
                  + "'";
          assertThat(ids)
              .containsOnly(ids.get(0))
              .hasSizeLessThanOrEqualTo(Integer.parseInt(query(owners).get(0)));
        });
    assertThat(count("rowkeep.renders WHERE owners > 1")).as("renders taken over").isPositive();
  }

  private void round(Blow blow, Work work) throws Exception {
    while (servers.size() < 3) {
      startServer();
    }
    int round = version.incrementAndGet();
    CompletableFuture<Void> gate = new CompletableFuture<>();
    atGate.clear();
    gates.put(work, gate);
    List<Long> runs =
        Stream.of("queued", "shop")
            .map(name -> engine.scheduler().queue(name, null, Set.of()))
            .toList();
    database.run("UPDATE rowkeep.schedules SET due_at = now() WHERE due_at IS NOT NULL");
    Eventually.until("a server is at work", () -> atGate.contains(work));

    String victim = query(work.whose).get(0);
    List<Served> frozen = new ArrayList<>();
    if (blow == Blow.FREEZE_HOLDING_THE_WRITERS_LOCK) {
      freezeInItsTurn(victim, gate);
    } else {
      // Either while it waits for the reply, or at some moment of what follows.
      if (random.nextBoolean()) {
        gate.complete(null);
        Waits.pause(Duration.ofMillis(random.nextInt(work == Work.SYNC ? 150 : 60)), Progress.NONE);
      }
      servers.get(victim).signal(blow == Blow.KILL ? "KILL" : "STOP");
      gate.complete(null);
    }
    if (blow == Blow.KILL) {
      servers.remove(victim).close();
    } else {
      frozen.add(servers.get(victim));
    }
    if (random.nextInt(3) == 0) {
      Served another =
          servers.values().stream().filter(each -> !frozen.contains(each)).findAny().orElseThrow();
      another.signal("STOP");
      frozen.add(another);
    }

    Eventually.until(
        "the others have finished round %d, after %s in a %s".formatted(round, blow, work),
        () ->
            count("rowkeep.runs WHERE ended_at IS NOT NULL") >= 3L * (round + 1)
                && count("rowkeep.renders WHERE state = 'done'") >= 2L * ROWS * round
                && count("rowkeep.batches WHERE ended_at IS NULL") == 0);
    runs.forEach(
        run -> assertThat(engine.scheduler().run(run).outcome()).isEqualTo(Outcome.APPLIED));
    for (Served server : frozen) {
      server.signal("CONT");
    }
    Eventually.until("the woken are back", () -> serving().containsAll(servers.keySet()));
  }

  /** It waits for the lock, is frozen, and is then granted the lock in its open transaction. */
  private void freezeInItsTurn(String victim, CompletableFuture<Void> gate) throws Exception {
    try (Connection holder = database.connect();
        Statement statement = holder.createStatement()) {
      statement.execute("SELECT pg_advisory_lock" + WRITERS_LOCK);
      gate.complete(null);
      String waiting =
          "pg_stat_activity WHERE wait_event = 'advisory' AND application_name = 'rowkeep "
              + victim
              + "'";
      Eventually.until("it waits for its turn to write", () -> count(waiting) > 0);
      servers.get(victim).signal("STOP");
    }
  }

  private void startServer() throws IOException {
    Map<String, String> environment = new HashMap<>(cli.environment());
    environment.put("ROWKEEP_HOME", Files.createTempDirectory(folder, "home").toString());
    environment.put("ROWKEEP_WORKER_LEASE", "3s");
    List<String> known = query("SELECT id FROM rowkeep.workers");
    Served server = new Served(environment, folder);
    servers.put(
        query("SELECT id FROM rowkeep.workers WHERE serves").stream()
            .filter(id -> !known.contains(id))
            .findAny()
            .orElseThrow(),
        server);
  }

  private Answer answer(LoopbackOrigin.Seen seen) {
    if (seen.path().endsWith("hook")) {
      pass(Work.RENDER);
      Waits.pause(Duration.ofMillis(20), Progress.NONE);
      return Answer.csv(titleIn(seen));
    }
    if (seen.path().endsWith("shop.csv")) {
      return Answer.csv(
          IntStream.range(0, ROWS)
              .mapToObj(row -> row + "," + title(row, version.get()) + "\n")
              .collect(joining("", "sku,title\n", "")));
    }
    if (seen.path().endsWith("queued.csv")) {
      pass(Work.SYNC);
    }
    return Answer.csv("id,v\n1,%d\n".formatted(downloads.incrementAndGet()));
  }

  private void pass(Work work) {
    atGate.add(work);
    gates.getOrDefault(work, CompletableFuture.completedFuture(null)).join();
  }

  /** Read from the storage's own index, under the names that the store gives. */
  private List<String> outputsOf(String template) {
    return query(
            "SELECT concat(template_id, '/', r.id / 1000, '/', r.id, '-' || nullif(owners, 1), '.', extension) FROM "
                + rendersOf(template))
        .stream()
        .map(key -> SeaweedServer.shared().text(bucket, key))
        .toList();
  }

  private static String rendersOf(String template) {
    return "rowkeep.renders r JOIN rowkeep.templates t ON t.id = template_id WHERE name = '"
        + template
        + "'";
  }

  private static String title(int row, int round) {
    return "Lamp " + row + " of round " + round;
  }

  private static String titleIn(LoopbackOrigin.Seen call) {
    return Json.read(call.body(), JsonNode.class).at("/data/values/title").asText();
  }

  private Set<String> serving() {
    return engine.store().read(engine.store().workers()::presence).serving();
  }

  private long count(String rows) {
    return engine.store().read(sql -> sql.number("SELECT count(*) FROM " + rows));
  }

  private List<String> query(String query) {
    return engine.store().read(sql -> sql.list(query, row -> row.getString(1)));
  }
}
