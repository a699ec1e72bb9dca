package dev.rowkeep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;

/** SQL over HTTP, against the same query straight in the store. */
final class SqlSuite {
  private static final int WARM_UP_QUERIES = 100;
  private static final int REPEATS = 5;

  /** Its query gives one column, and is valid in both stores. */
  private record Case(String name, String query) {}

  private static final List<Case> CASES =
      List.of(
          new Case("a sum", "SELECT sum(stock) FROM views.t__data"),
          new Case("groups", "SELECT count(*) FROM views.t__data GROUP BY category ORDER BY 1"),
          new Case(
              "the dearest", "SELECT sku FROM views.t__data ORDER BY price DESC, sku LIMIT 50"),
          new Case(
              "a join",
              "SELECT count(*) FROM views.t__data a JOIN raw.t__data b USING (sku) WHERE a.price > b.stock"));

  private SqlSuite() {}

  static void run(Lab lab) {
    lab.onEachStore("sql", SqlSuite::run);
  }

  private static void run(Lab lab, StoreKind store) throws Exception {
    try (ServedCatalog served = new ServedCatalog(lab, store.open())) {
      for (int i = 0; i < WARM_UP_QUERIES; i++) {
        ask(served, "SELECT 1");
      }
      for (Case each : CASES) {
        String bare = "bare, " + each.name();
        for (int i = 0; i < REPEATS * lab.choices().rounds; i++) {
          List<String> answer = lab.timed(each.name(), () -> ask(served, each.query()));
          List<String> expected = lab.timed(bare, () -> askTheStore(served, each.query()));
          Lab.expect(answer.equals(expected), each.name(), answer);
        }
        double target = Math.floor(100 * (2 + 0.030 / lab.seconds(bare))) / 100;
        lab.report(
            each.name(),
            lab.seconds(each.name()),
            "bare",
            lab.seconds(bare),
            store == StoreKind.EMBEDDED ? target : 0);
      }
    }
  }

  private static List<String> ask(ServedCatalog served, String query) throws Exception {
    String path = "/api/sql?format=raw-csv&query=" + URLEncoder.encode(query, UTF_8);
    return served.fetchSignedIn(path).lines().skip(1).toList();
  }

  private static List<String> askTheStore(ServedCatalog served, String query) {
    return served.engine().store().read(sql -> sql.list(query, row -> row.getString(1)));
  }
}
