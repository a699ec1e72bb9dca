package dev.rowkeep.app.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.Served;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.cli.KeptEngine;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.output.render.Batch;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.MySqlServer;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContinuousTest {
  @TempDir Path folder;
  private final List<KeptEngine> engines = new ArrayList<>();
  private final Reads reads = new Reads();
  private TestDatabase source;
  private KeptEngine keeper;

  @AfterEach
  void close() {
    engines.forEach(KeptEngine::close);
  }

  private KeptEngine open(Map<String, String> variables) {
    engines.add(new KeptEngine(folder, variables, reads.connectors()));
    return engines.get(engines.size() - 1);
  }

  private void create(TestDatabase database, Map<String, String> variables) {
    source = database;
    source.run(
        """
        CREATE TABLE a (id int PRIMARY KEY, v text); CREATE TABLE b (id int PRIMARY KEY, v text);
        CREATE TABLE keyless (v text); INSERT INTO a VALUES %s; INSERT INTO b SELECT * FROM a"""
            .formatted(
                String.join(
                    ",",
                    IntStream.rangeClosed(1, 20).mapToObj("(%d, 'old')"::formatted).toList())));
    keeper = open(variables);
  }

  private void follow(TestDatabase database, Map<String, String> variables) {
    create(database, variables);
    json("add", "shop", source.address(), "--mode=log", "--every=continuous");
    keeper.engine().scheduler().start(Map.of());
    Eventually.until("it is followed", () -> runs().size() == 2 && runs().get(0).endedAt() != null);
  }

  private static TestDatabase mariaDb() {
    return MySqlServer.shared(MySqlServer.Maker.MARIADB).newDatabase();
  }

  private JsonNode json(String... args) {
    List<String> all = new ArrayList<>(List.of(args));
    all.add("--json");
    return keeper.json(all);
  }

  private List<Run> runs() {
    return keeper.engine().syncs().runs("shop", 100);
  }

  private boolean has(String table, String value) {
    return json("rows", "shop/" + table).findValuesAsText("v").contains(value);
  }

  private void assertArrives(String table, String value) {
    source.run("UPDATE %s SET v = '%s' WHERE id = 1".formatted(table, value));
    Eventually.until(value + " has arrived", () -> has(table, value));
  }

  /** Longer than any of a follower's pauses. */
  private static void letItLook() {
    Waits.pause(Duration.ofMillis(1200), Progress.NONE);
  }

  @Test
  void changesArriveByThemselvesInOneRunAndAQuietSourceIsLeftAlone() {
    follow(mariaDb(), Map.of());
    source.run("INSERT INTO keyless VALUES ('hourly')");
    // A long reader keeps the records of earlier rounds alive in the embedded store.
    try (WorkArea work = keeper.engine().store().openWorkArea()) {
      work.snapshot(
          sql -> {
            long jobs = sql.number("SELECT count(*) FROM rowkeep.jobs");
            CompletableFuture.runAsync(
                    () -> IntStream.range(0, 3).forEach(i -> assertArrives("a", "new" + i)))
                .join();
            return jobs;
          });
    }

    assertThat(runs())
        .extracting(Run::cause)
        .containsExactly(Run.Cause.CONTINUOUS, Run.Cause.MANUAL);
    assertThat(runs().get(0).streams().get(0).updated()).isEqualTo(3);
    assertThat(has("keyless", "hourly")).isFalse();
    assertThat(
            json("sql", "SELECT table_name FROM views._rk_freshness ORDER BY synced_at LIMIT 1")
                .toString())
        .contains("keyless");
    assertThat(keeper.engine().scheduler().timing("shop").nextSync())
        .isCloseTo(
            runs().get(1).startedAt().plus(Duration.ofHours(1)), within(1, ChronoUnit.MILLIS));
    letItLook();
    reads.take();
    Object mark = keeper.engine().store().changeMark();
    source.run("INSERT INTO keyless VALUES ('no news')");
    letItLook();
    assertThat(reads.take()).isEmpty();
    assertThat(keeper.engine().store().changeMark()).isEqualTo(mark);

    json("sync", "shop");
    assertThat(has("keyless", "hourly")).isTrue();
    assertArrives("a", "after");
    json("undo", "shop/a");
    letItLook();
    assertThat(has("a", "new2")).isTrue();
    keeper.engine().schedules().resume("shop");
    Eventually.until("it has resumed", () -> has("a", "after"));
  }

  @Test
  void aHeldOrFailingStreamStopsNoOtherAndFillsNoList() {
    follow(mariaDb(), Map.of());
    source.run("DELETE FROM a");
    Eventually.until("it is held", () -> runs().get(0).outcome() == Outcome.HELD);
    assertArrives("b", "one");
    assertArrives("b", "two");
    assertThat(runs()).hasSize(3);
    assertThat(json("rows", "shop/a")).hasSize(20);
    json("approve", "shop/a");
    assertThat(json("rows", "shop/a")).isEmpty();

    source.run("RENAME TABLE b TO elsewhere");
    Eventually.until("it has failed", () -> runs().get(0).outcome() == Outcome.FAILED);
    source.run("UPDATE elsewhere SET v = 'back' WHERE id = 1; RENAME TABLE elsewhere TO b");
    Eventually.until("it is tried again", () -> has("b", "back"));
  }

  @Test
  void theCapOnAutomaticRendersCountsByTheHour() throws IOException {
    create(mariaDb(), Map.of());
    json("add", "shop", source.address(), "--mode=log", "--every=continuous");
    Path page = Files.writeString(folder.resolve("page.txt"), "{{id}} {{v}}");
    json("template", "add", "page", "shop/a", "--file", page.toString(), "--auto", "--cap=3");
    json("render", "page");

    List<Batch.State> states = new ArrayList<>();
    for (String value : List.of("one", "two")) {
      source.run("UPDATE a SET v = '%s' WHERE id <= 2".formatted(value));
      json("sync", "shop");
      keeper.engine().rendering().batches().renderAfterSyncs(Map.of());
      states.add(keeper.engine().rendering().batches().list("page", 1).get(0).state());
    }

    assertThat(states).containsExactly(Batch.State.DONE, Batch.State.WAITING);
  }

  @Test
  void historyKeepsOnlyTheLastCommits() {
    create(mariaDb(), Map.of());
    json("add", "shop", source.address(), "--mode=log", "--every=continuous", "--stream=a");
    source.run("UPDATE a SET v = 'new' WHERE id = 1");
    json("sync", "shop");
    List<String> past = List.of("rows", "shop", "--as-of", "" + runs().get(1).run());
    assertThat(keeper.run(past).exit()).isZero();

    keeper
        .engine()
        .store()
        .change(
            sql ->
                TableRecords.save(
                    sql,
                    Stream.iterate(TableRef.find(sql, "shop/a").table(), Table::nextVersion)
                        .skip(100_000)
                        .findFirst()
                        .orElseThrow()));
    json("sync", "shop");

    assertThat(keeper.run(past).err()).contains("at most 100,000 commits");
  }

  @Test
  void anotherServerTakesOver() {
    TestDatabase store = PostgresServer.shared().newDatabase();
    Map<String, String> variables = Map.of("ROWKEEP_STORE", store.address());
    follow(PostgresServer.shared().newDatabase(), variables);
    engines.add(new KeptEngine(folder, variables));
    engines.get(1).engine().scheduler().start(Map.of());
    letItLook();
    reads.take();
    assertArrives("a", "with two");

    // Only the first one's reads are noted.
    KeptEngine holder = engines.remove(reads.take().isEmpty() ? 1 : 0);
    keeper = engines.get(0);
    holder.close();
    assertArrives("a", "with the other");
    assertThat(runs()).extracting(Run::outcome).doesNotContain(Outcome.FAILED);
    json("remove", "shop", "--yes");
  }

  @Test
  void aServerTakesOverFromOneThatCrashed() throws IOException {
    Map<String, String> variables = new CliRunner(folder).environment();
    variables.put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
    variables.put("ROWKEEP_WORKER_LEASE", "3s");
    variables.put("ROWKEEP_TOKEN", TestServer.TOKEN);
    create(PostgresServer.shared().newDatabase(), variables);
    json("add", "shop", source.address(), "--mode=log", "--every=continuous");
    Served crashing = new Served(variables, folder);
    try (crashing) {
      assertArrives("a", "before");
      source.run("UPDATE b SET v = 'during' WHERE id = 1");
    }

    keeper.engine().scheduler().start(Map.of());
    assertArrives("a", "after");
    Eventually.until("nothing is lost", () -> has("b", "during"));
    json("remove", "shop", "--yes");
  }

  @Test
  void tablesThatAreComparedSideBySideCommitInOrder() {
    create(PostgresServer.shared().newDatabase(), Map.of());
    json("add", "shop", source.address(), "--mode=log");
    for (int round = 1; round <= 3; round++) {
      source.run(
          "INSERT INTO a SELECT n, 'x' FROM generate_series(%1$d0000, %1$d9999) n; INSERT INTO b VALUES (-%1$d, 'x')"
              .formatted(round));
      CompletableFuture<JsonNode> sync = CompletableFuture.supplyAsync(() -> json("sync", "shop"));
      long lead;
      boolean wasDone;
      do {
        wasDone = sync.isDone();
        lead =
            keeper
                .engine()
                .store()
                .read(
                    sql ->
                        sql.number(
                            "SELECT (SELECT count(*) - 20 FROM raw.shop__a) // 10000 - (SELECT count(*) - 20 FROM raw.shop__b)"));
        assertThat(lead).isBetween(0L, 1L);
      } while (!wasDone);
      assertThat(sync.join().get("streams").findValuesAsText("new"))
          .containsExactly("10000", "1", "0");
    }
    json("remove", "shop", "--yes");
  }

  @Test
  void itIsRefusedWithoutALogStreamAndAFileMaySetBothAtOnce() throws IOException {
    TestDatabase database = mariaDb();
    create(database, Map.of("SHOP", database.address()));
    CliRunner.Result added =
        keeper.run(List.of("add", "shop", source.address(), "--every=continuous"));
    assertThat(added.exit()).isEqualTo(2);
    assertThat(added.err()).contains("no stream here is in the mode 'log'");
    assertThat(keeper.engine().connections().names()).isEmpty();
    json("add", "shop", source.address());
    assertThat(keeper.run(List.of("edit", "shop", "--every=continuous")).exit()).isEqualTo(2);

    Path file =
        Files.writeString(
            folder.resolve("shop.yaml"),
            "connections: {shop: {source: '${SHOP}', every: continuous, streams: {a: {mode: log}}}}");
    json("config", "apply", file.toString());

    assertThat(keeper.engine().scheduler().timing("shop").label()).isEqualTo("Continuous");
  }
}
