package dev.rowkeep.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.bench.Dataset.Version;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table made by joining the catalogue with its stock, against a bare run of that query. */
final class JoinSuite {
  private static final String QUERY =
      "SELECT p.*, p.price * 1.2 AS gross, s.shelf, s.on_hand"
          + " FROM views.catalog__data p JOIN views.stock__data s USING (sku)";
  private static final String BARE = "CREATE TABLE … AS";

  private JoinSuite() {}

  static void run(Lab lab) {
    lab.onEachStore("join", JoinSuite::run);
  }

  private static void run(Lab lab, StoreKind store) throws Exception {
    Dataset catalog = lab.dataset(TableShape.CATALOG);
    Path stock = stock(lab, catalog);
    lab.rounds(
        () -> {
          timeBare(lab, catalog, stock);
          timeSyncs(lab, store, catalog, stock);
        });
    boolean isEmbedded = store == StoreKind.EMBEDDED;
    lab.report(Version.FIRST.label(), BARE, isEmbedded ? 2.5 : 0);
    lab.report(Version.SOME_CHANGED.label(), BARE, isEmbedded ? 1.5 : 0);
    lab.report(SyncJobs.UNCHANGED, BARE, 0);
  }

  /** It has every product of both versions, in the opposite order. */
  private static Path stock(Lab lab, Dataset catalog) throws IOException {
    int rows = catalog.rows() + catalog.fates().afterNew().cardinality();
    Stream<String> lines =
        IntStream.range(0, rows)
            .map(line -> rows - 1 - line)
            .mapToObj(id -> "%s,S%d,%d".formatted(Catalog.sku(id), id % 700, id * 31L % 5000));
    return Files.write(
        lab.newFolder().resolve("stock.csv"),
        Stream.concat(Stream.of("sku,shelf,on_hand"), lines).toList());
  }

  private static void timeBare(Lab lab, Dataset catalog, Path stock) throws Exception {
    try (Product product = new Product(lab, StoreKind.EMBEDDED)) {
      addInputs(product, catalog, stock);
      long rows =
          lab.timed(
              BARE,
              () -> product.engine().store().write(sql -> sql.run("CREATE TABLE t AS " + QUERY)));
      Lab.expect(rows == catalog.rows(), BARE, rows);
    }
  }

  private static void timeSyncs(Lab lab, StoreKind store, Dataset catalog, Path stock)
      throws Exception {
    try (Product product = new Product(lab, store)) {
      addInputs(product, catalog, stock);
      check(
          catalog,
          Version.FIRST,
          lab.timed(
              Version.FIRST.label(),
              () -> product.add("sql:" + QUERY, Map.of(), Product.keyed("sku"))));
      product.place(catalog.file(Version.SOME_CHANGED));
      product.sync("catalog", Outcome.APPLIED);
      check(
          catalog,
          Version.SOME_CHANGED,
          lab.timed(Version.SOME_CHANGED.label(), () -> product.sync(Outcome.APPLIED)));
      lab.time(SyncJobs.UNCHANGED, () -> product.sync(Outcome.UNCHANGED));
    }
  }

  private static void addInputs(Product product, Dataset catalog, Path stock) throws IOException {
    String origin = product.place(catalog.file(Version.FIRST));
    product.add("catalog", origin, Map.of(), Product.keyed("sku"));
    product.add("stock", stock.toString(), Map.of(), Product.keyed("sku"));
  }

  private static void check(Dataset catalog, Version version, Run run) {
    catalog.check(version, Json.read(Json.write(run), JsonNode.class));
  }
}
