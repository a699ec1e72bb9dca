package dev.rowkeep.bench;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** What one server gets through on a PostgreSQL store that holds 10,000 connections. */
final class WorkersSuite {
  private static final int IDLE_CONNECTIONS = 10_000;
  private static final int RUNS_EACH = 100;
  private static final int ACTIVE = 100;
  private static final int ROWS = 100;
  private static final String WRITERS_LOCK =
      "pg_locks WHERE locktype = 'advisory' AND classid = x'726f776b'::int AND objid = 0 AND granted";

  private final Engine engine;
  private final AtomicInteger version = new AtomicInteger();
  private long mostSessions;

  private WorkersSuite(Engine engine) {
    this.engine = engine;
  }

  static void run(Lab lab) throws Exception {
    try (LoopbackOrigin origin = new LoopbackOrigin();
        Product product = new Product(lab, StoreKind.POSTGRES)) {
      new WorkersSuite(product.engine()).measure(lab, origin);
    }
  }

  private void measure(Lab lab, LoopbackOrigin origin) throws Exception {
    origin.answer(seen -> Answer.csv(csv()));
    for (int i = 0; i < ACTIVE; i++) {
      engine
          .connections()
          .add(
              new Connections.Addition(
                  "c" + i,
                  new SourceConfig(origin.url("d.csv"), Map.of()),
                  "1h",
                  Product.keyed("id")),
              new Caller(lab.newFolder(), Map.of()),
              request(i));
    }
    addIdleConnections(lab.scaled(IDLE_CONNECTIONS));
    engine.scheduler().start(Map.of());
    lab.rounds(
        () -> {
          lab.time("unchanged", () -> syncAll("unchanged"));
          version.incrementAndGet();
          lab.time("one row changed", () -> syncAll("applied"));
        });
    for (String name : List.of("unchanged", "one row changed")) {
      lab.report("Due syncs of 100 rows, " + name, ACTIVE / lab.seconds(name), "a second", 0);
    }
    lab.report("Most database sessions", (double) mostSessions, "sessions", 0);
    lab.line(
        "In the writers' turn, for each changed sync", Lab.duration(secondsInTurn()), "", "", "");
  }

  private String csv() {
    return IntStream.range(0, ROWS)
        .mapToObj(row -> "%d,item %d\n".formatted(row, row == 0 ? version.get() : row))
        .collect(joining("", "id,name\n", ""));
  }

  /** Copies of the first connection's records, with all the runs that are kept but no table. */
  private void addIdleConnections(int count) {
    String each = "generate_series(1000001, %d) n".formatted(1_000_000 + count);
    List<String> inserts =
        List.of(
            "connections SELECT n, 'idle' || n, record FROM %s, (SELECT record FROM rowkeep.connections LIMIT 1) one",
            "streams SELECT n, n, 'idle' || n, record FROM %s, (SELECT record FROM rowkeep.streams LIMIT 1) one",
            "tables SELECT n, record FROM %s, (SELECT record FROM rowkeep.tables LIMIT 1) one",
            "schedules SELECT n, now() + interval '1 day', 3600, false, timer FROM %s, (SELECT timer FROM rowkeep.schedules LIMIT 1) one",
            "runs SELECT -(n::bigint * 1000 + k), n, 'schedule', now(), now() FROM %s, generate_series(1, "
                + RUNS_EACH
                + ") k");
    engine
        .store()
        .change(
            sql -> {
              inserts.forEach(insert -> sql.run("INSERT INTO rowkeep." + insert.formatted(each)));
              sql.run(
                  "INSERT INTO rowkeep.stream_results (run_id, stream_id, outcome, record) SELECT id, connection_id, 'unchanged', '{}' FROM rowkeep.runs WHERE id < 0");
              sql.run("ANALYZE");
            });
  }

  private void syncAll(String outcome) {
    long last = number("SELECT max(id) FROM rowkeep.runs");
    engine
        .store()
        .change(
            sql ->
                sql.run(
                    "UPDATE rowkeep.schedules SET due_at = now() WHERE connection_id < 1000000"));
    engine.scheduler().wake();
    Eventually.until(
        "all have run",
        () -> {
          mostSessions =
              Math.max(
                  mostSessions,
                  number(
                      "SELECT count(*) FROM pg_stat_activity WHERE application_name LIKE 'rowkeep %'"));
          return number("SELECT count(ended_at) FROM rowkeep.runs WHERE id > " + last) == ACTIVE;
        });
    long right =
        number(
            "SELECT count(*) FROM rowkeep.stream_results WHERE run_id > %d AND outcome = '%s'"
                .formatted(last, outcome));
    Lab.expect(right == ACTIVE, "the due syncs", right);
  }

  /** All servers share this lock. It is sampled while syncs run one at a time, so none waits. */
  private double secondsInTurn() {
    version.incrementAndGet();
    long started = System.nanoTime();
    CompletableFuture<Void> syncing =
        CompletableFuture.runAsync(
            () -> IntStream.range(0, ACTIVE).forEach(i -> engine.scheduler().sync(request(i))));
    long samples = 0;
    long held = 0;
    for (; !syncing.isDone(); samples++) {
      held += number("SELECT count(*) FROM " + WRITERS_LOCK);
      Waits.pause(Duration.ofMillis(2), Progress.NONE);
    }
    syncing.join();
    return (System.nanoTime() - started) / 1e9 / ACTIVE * held / samples;
  }

  private static SyncRequest request(int connection) {
    return new SyncRequest("c" + connection, null, Set.of(), Map.of(), Progress.NONE);
  }

  private long number(String query) {
    return engine.store().read(sql -> sql.number(query));
  }
}
