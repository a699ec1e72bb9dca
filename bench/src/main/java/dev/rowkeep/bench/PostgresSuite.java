package dev.rowkeep.bench;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** PostgreSQL as a source, against its own tools. */
final class PostgresSuite {

  private static final int SMALL_TABLES = 200;

  private PostgresSuite() {}

  static void asSource(Lab lab) throws Exception {
    try (BareTable catalog =
        new BareTable(lab, StoreKind.POSTGRES, lab.dataset(TableShape.CATALOG))) {
      catalog.load();
      asSource(lab, new TestDatabase(catalog.address()));
    }
  }

  private static void asSource(Lab lab, TestDatabase large) throws Exception {
    large.run("ALTER TABLE t ADD PRIMARY KEY (sku)");
    large.run("VACUUM ANALYZE");
    TestDatabase many = PostgresServer.shared().newDatabase();
    String small =
        "CREATE TABLE t%1$d AS SELECT n AS id, md5(n::text) AS name, n * 1.5 AS price, now() AS at FROM generate_series(1, 50) n; ALTER TABLE t%1$d ADD PRIMARY KEY (id)";
    many.run(IntStream.range(0, SMALL_TABLES).mapToObj(small::formatted).collect(joining(";")));
    lab.rounds(
        () -> {
          lab.time(
              "COPY TO STDOUT", () -> Lab.exec("psql", large.address(), "-c", "COPY t TO STDOUT"));
          try (Product product = new Product(lab, "")) {
            lab.time(
                "PostgreSQL to the embedded store",
                () ->
                    Product.expectRows(
                        lab.rows(), product.add(large.address(), Map.of(), StreamEdit.NONE)));
          }
          lab.time("pg_dump", () -> Lab.exec("pg_dump", many.address()));
          try (Product product = new Product(lab, "")) {
            lab.time(
                "200 small tables, first load",
                () ->
                    Product.expectRows(
                        50L * SMALL_TABLES,
                        product.add(many.address(), Map.of(), StreamEdit.NONE)));
            lab.time("200 small tables, unchanged", () -> product.sync(Outcome.UNCHANGED));
          }
        });
    lab.report("PostgreSQL to the embedded store", "COPY TO STDOUT", 2.6);
    lab.report("200 small tables, first load", "pg_dump", 8);
    lab.report("200 small tables, unchanged", "pg_dump", 10);
    lab.report(
        "peak memory", Installation.peakMegabytes(lab, "add", "t", large.address()), "MB", 512);
  }

  /** The default mode's later syncs, at the usual size and at ten times that. */
  static void changes(Lab lab) throws Exception {
    for (int rows : List.of(lab.rows(), 10 * lab.rows())) {
      try (BareTable catalog =
              new BareTable(lab, StoreKind.POSTGRES, lab.dataset(TableShape.CATALOG, rows));
          Product product = new Product(lab, "")) {
        catalog.load();
        changes(lab, new TestDatabase(catalog.address()), product, rows);
      }
    }
  }

  private static void changes(Lab lab, TestDatabase source, Product product, int rows)
      throws Exception {
    source.run("ALTER TABLE t ADD PRIMARY KEY (sku)");
    product.add(source.address(), Map.of(), StreamEdit.NONE);
    String copy = "COPY TO STDOUT of %,d rows".formatted(rows);
    String unchanged = "unchanged, %,d rows".formatted(rows);
    String changed = "1%% changed with deletions, %,d rows".formatted(rows);
    AtomicInteger rounds = new AtomicInteger();
    lab.rounds(
        () -> {
          source.run(
              """
              UPDATE t SET price = price + 0.5 WHERE abs(hashtext(sku) %% 100) = %1$d;
              WITH gone AS (DELETE FROM t WHERE abs(hashtext(sku) %% 1000) = 999 - %1$d RETURNING t AS whole, sku)
              INSERT INTO t SELECT (jsonb_populate_record(whole, jsonb_build_object('sku', sku || '+'))).* FROM gone"""
                  .formatted(rounds.getAndIncrement() % 50));
          // So that neither side pays for the source's own tidying up.
          source.run("VACUUM ANALYZE t");
          lab.time(copy, () -> Lab.exec("psql", source.address(), "-c", "COPY t TO STDOUT"));
          Run run = lab.timed(changed, () -> product.sync(Outcome.APPLIED));
          Product.expectRows(rows, run);
          Lab.expect(
              run.streams().get(0).updated() > 0 && run.streams().get(0).deleted() > 0,
              changed,
              run);
          lab.time(unchanged, () -> product.sync(Outcome.UNCHANGED));
        });
    product.sync(Outcome.UNCHANGED, SyncRequest.Flag.FORCE);
    lab.report(unchanged, copy, 0.4);
    lab.report(changed, copy, 1.1);
  }

  static void incremental(Lab lab) throws Exception {
    List<String> names = new ArrayList<>();
    for (int rows : List.of(lab.rows(), 10 * lab.rows())) {
      TestDatabase source = PostgresServer.shared().newDatabase();
      source.run(
          """
          CREATE UNLOGGED TABLE events AS SELECT n AS id, md5(n::text) AS name, n %% 1000 AS amount,
            now() - n * interval '1 minute' - interval '1 day' AS updated_at FROM generate_series(1, %d) n;
          ALTER TABLE events ADD PRIMARY KEY (id); CREATE INDEX ON events (updated_at); ANALYZE events"""
              .formatted(rows));
      String name = "1,000 changed of %,d rows".formatted(rows);
      names.add(name);
      try (Product product = new Product(lab, "")) {
        product.add(
            source.address(),
            Map.of(),
            StreamEdit.NONE.withMode(Mode.INCREMENTAL_DEDUP).withCursor("updated_at"));
        lab.rounds(
            () -> {
              source.run(
                  "UPDATE events SET amount = amount + 1, updated_at = now() WHERE id IN (SELECT generate_series(1, %d, %d))"
                      .formatted(rows, rows / 1000));
              Run run = lab.timed(name, () -> product.sync(Outcome.APPLIED));
              Lab.expect(run.streams().get(0).updated() == 1000, name, run);
            });
      }
    }
    lab.report(names.get(1), names.get(0), 2);
  }
}
