package dev.rowkeep.bench;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.sync.Outcome;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** PostgreSQL as the store and as a source, against its own tools and pgloader. */
final class PostgresSuite {
  private static final String CATALOG =
      """
      CREATE TABLE catalog (sku text, name text, category text, price numeric(10,2), stock integer,
        active boolean, released date, updated_at timestamptz, zip text, barcode text,
        image_url text, description text)""";
  private static final int SMALL_TABLES = 200;

  private PostgresSuite() {}

  static void asStore(Lab lab) throws Exception {
    Path catalog = lab.catalog(lab.rows());
    lab.rounds(
        () -> {
          TestDatabase bare = withEmptyCatalog();
          lab.time("C", () -> copyIn(bare, catalog));
          bare.run("DROP TABLE catalog; CHECKPOINT");
          TestDatabase store = PostgresServer.shared().newDatabase();
          try (Product product = new Product(lab, store.address())) {
            MirrorSuite.firstLoadAndSmallChange(lab, product);
          }
          bare.run("CHECKPOINT");
        });
    lab.report("first load", "C", 2.5);
    lab.report("1% changed", "C", 1);
  }

  static void pgloader(Lab lab) throws Exception {
    Path catalog = lab.catalog(lab.rows());
    TestDatabase bare = withEmptyCatalog();
    lab.time("C", () -> copyIn(bare, catalog));
    Path folder = lab.newFolder();
    Path script =
        Files.writeString(
            folder.resolve("catalog.load"),
            """
            LOAD CSV FROM '%s' INTO %s TARGET TABLE catalog WITH skip header = 1,
              fields optionally enclosed by '"', fields escaped by double-quote, fields terminated by ',';"""
                .formatted(catalog.resolve("v1.csv"), withEmptyCatalog().address()));
    lab.time(
        "first load",
        () -> Lab.exec("pgloader", "--quiet", "--root-dir", folder.toString(), script.toString()));
    lab.report("first load", "C", 0);
  }

  static void asSource(Lab lab) throws Exception {
    TestDatabase large = withEmptyCatalog();
    copyIn(large, lab.catalog(lab.rows()));
    large.run("ALTER TABLE catalog ADD PRIMARY KEY (sku)");
    large.run("VACUUM ANALYZE");
    TestDatabase many = PostgresServer.shared().newDatabase();
    String small =
        "CREATE TABLE t%1$d AS SELECT n AS id, md5(n::text) AS name, n * 1.5 AS price, now() AS at FROM generate_series(1, 50) n; ALTER TABLE t%1$d ADD PRIMARY KEY (id)";
    many.run(IntStream.range(0, SMALL_TABLES).mapToObj(small::formatted).collect(joining(";")));
    lab.rounds(
        () -> {
          lab.time(
              "COPY TO STDOUT",
              () -> Lab.exec("psql", large.address(), "-c", "COPY catalog TO STDOUT"));
          try (Product product = new Product(lab, "")) {
            lab.time(
                "PostgreSQL to the embedded store",
                () -> product.add(large.address(), Map.of(), StreamEdit.NONE));
          }
          lab.time("pg_dump", () -> Lab.exec("pg_dump", many.address()));
          try (Product product = new Product(lab, "")) {
            lab.time(
                "200 small tables, first load",
                () -> product.add(many.address(), Map.of(), StreamEdit.NONE));
            lab.time("200 small tables, unchanged", () -> product.sync(Outcome.UNCHANGED));
          }
        });
    lab.report("PostgreSQL to the embedded store", "COPY TO STDOUT", 3);
    lab.report("200 small tables, first load", "pg_dump", 10);
    lab.report("200 small tables, unchanged", "pg_dump", 10);
    lab.report(
        "peak memory, 500,000 rows",
        MirrorSuite.peakMegabytes(lab.newFolder(), "add", "t", large.address()),
        "MB",
        512);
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
            new StreamEdit(
                StreamEdit.Scope.ALL,
                List.of(),
                List.of(),
                Mode.INCREMENTAL_DEDUP,
                null,
                "updated_at",
                null));
        lab.rounds(
            () -> {
              source.run(
                  "UPDATE events SET amount = amount + 1, updated_at = now() WHERE id IN (SELECT generate_series(1, %d, %d))"
                      .formatted(rows, rows / 1000));
              lab.time(name, () -> product.sync(Outcome.APPLIED));
            });
      }
    }
    lab.report(names.get(1), names.get(0), 2);
  }

  private static TestDatabase withEmptyCatalog() {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.run(CATALOG);
    return database;
  }

  private static void copyIn(TestDatabase database, Path catalog) throws Exception {
    Lab.exec(
        "psql",
        database.address(),
        "-c",
        "\\copy catalog FROM '%s' (FORMAT csv, HEADER)".formatted(catalog.resolve("v1.csv")));
  }
}
