package dev.rowkeep.bench;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import java.util.List;
import java.util.stream.Stream;

/** The table page over HTTP, against the same rows selected straight from the store. */
final class GridSuite {
  private static final String PAGE = "/connections/t/tables/t__data?";
  private static final String LIVE = "FROM raw.t__data WHERE NOT _rk_orphaned";
  private static final int WARM_UP_PAGES = 100;
  private static final int REPEATS = 3;

  private record Case(String name, String query, List<String> bare) {}

  private GridSuite() {}

  static void run(Lab lab) {
    lab.onEachStore("grid", GridSuite::run);
  }

  private static void run(Lab lab, StoreKind store) throws Exception {
    int deep = lab.scaled(4000);
    List<Case> cases =
        List.of(
            new Case("first page", "", List.of(select("", "", 1))),
            new Case("page %,d".formatted(deep), "page=" + deep, List.of(select("", "", deep))),
            new Case("sorted by a number", "sort=price", List.of(select("", "price, ", 1))),
            new Case(
                "sorted by text, page %,d".formatted(deep),
                "sort=name&page=" + deep,
                List.of(select("", "lower(name), ", deep))),
            new Case(
                "filtered by a number",
                "f1=4:greater:100",
                List.of(
                    select(" AND price > 100", "", 1),
                    "SELECT count(*) " + LIVE + " AND price > 100")),
            search(
                "searched for a word",
                "kettle",
                "sku",
                "name",
                "category",
                "zip",
                "image_url",
                "description"),
            search(
                "searched for digits",
                "4202",
                "sku",
                "name",
                "category",
                "zip",
                "image_url",
                "description",
                "price",
                "stock",
                "released",
                "updated_at",
                "barcode"));
    try (ServedCatalog served = new ServedCatalog(lab, store.open())) {
      for (int i = 0; i < lab.scaled(WARM_UP_PAGES); i++) {
        served.fetchSignedIn(PAGE);
      }
      for (Case each : cases) {
        measure(lab, served, each, each.name());
      }
      served.whileSyncing(
          () -> measure(lab, served, cases.get(2), "sorted by a number, during syncs"));
    }
  }

  private static void measure(Lab lab, ServedCatalog served, Case each, String name)
      throws Exception {
    String bare = "bare, " + name;
    for (int i = 0; i < REPEATS * lab.choices().rounds; i++) {
      String page = lab.timed(name, () -> served.fetchSignedIn(PAGE + each.query()));
      List<String> skus =
          lab.timed(bare, () -> served.engine().store().read(sql -> ask(sql, each)));
      // While syncs go on, the two can see different versions, which differ in few rows.
      long shown = skus.stream().filter(page::contains).count();
      Lab.expect(
          shown > 0 && shown >= skus.size() - (name.equals(each.name()) ? 0 : 10), name, skus);
    }
    lab.report(
        name,
        lab.seconds(name),
        "bare",
        lab.seconds(bare),
        Math.floor(100 * (1.5 + 0.020 / lab.seconds(bare))) / 100);
  }

  /** Gives the keys that the first query finds. */
  private static List<String> ask(Sql sql, Case each) {
    each.bare().stream().skip(1).forEach(sql::number);
    return sql.list(each.bare().get(0), row -> row.getString("sku"));
  }

  private static Case search(String name, String text, String... columns) {
    String found =
        Stream.of(columns)
            .map(column -> "CAST(%s AS VARCHAR) ILIKE '%%%s%%'".formatted(column, text))
            .collect(joining(" OR ", " AND (", ")"));
    return new Case(
        name, "q=" + text, List.of(select(found, "", 1), "SELECT count(*) " + LIVE + found));
  }

  private static String select(String condition, String order, int page) {
    return "SELECT * %s%s ORDER BY %s_rk_position LIMIT 50 OFFSET %d"
        .formatted(LIVE, condition, order, 50 * (page - 1));
  }
}
