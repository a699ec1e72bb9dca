package dev.rowkeep.bench;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.testkit.PostgresServer;
import java.util.List;
import java.util.stream.Stream;

/** The table page over HTTP, against the same rows selected straight from the store. */
final class GridSuite {
  private static final String PAGE = "/connections/t/tables/t__data?";
  private static final String LIVE = "FROM raw.t__data WHERE NOT _rk_orphaned";
  private static final int WARM_UP_PAGES = 100;

  private record Case(String name, String query, List<String> bare) {}

  private GridSuite() {}

  static void embedded(Lab lab) throws Exception {
    run(lab, "");
  }

  static void postgres(Lab lab) throws Exception {
    run(lab, PostgresServer.shared().newDatabase().address());
  }

  private static void run(Lab lab, String store) throws Exception {
    List<Case> cases =
        List.of(
            new Case("first page", "", List.of(select("", "", 1))),
            new Case("page 4,000", "page=4000", List.of(select("", "", 4000))),
            new Case("sorted by a number", "sort=price", List.of(select("", "price, ", 1))),
            new Case(
                "sorted by text, page 4,000",
                "sort=name&page=4000",
                List.of(select("", "lower(name), ", 4000))),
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
    try (ServedCatalog served = new ServedCatalog(lab, store)) {
      for (int i = 0; i < WARM_UP_PAGES; i++) {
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
    lab.rounds(
        () -> {
          lab.time(name, () -> served.fetchSignedIn(PAGE + each.query()));
          lab.time(
              bare,
              () ->
                  served
                      .engine()
                      .store()
                      .read(
                          sql ->
                              each.bare().stream()
                                  .mapToLong(query -> sql.each(query, row -> {}))
                                  .sum()));
        });
    lab.report(name, bare, Math.floor(100 * (1.5 + 0.020 / lab.seconds(bare))) / 100);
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
