package dev.rowkeep.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestClient;
import dev.rowkeep.testkit.Eventually;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A keyed file that is large enough for the record shortcut, with a page and a template. */
final class MirroredTable extends ModelTable {
  private static final int ROWS = Integer.getInteger("rowkeep.soak.rows", 4000);

  /** The template takes the rows on lower shelves. */
  private static final int SHELVES_RENDERED = 30;

  private static final String TEMPLATE = "/api/templates/labels";

  private final FaultyOrigin origin;
  private final List<String> lines = new ArrayList<>();
  private int lastSku;

  MirroredTable(FaultyOrigin origin, long seed) {
    super("stock", seed);
    this.origin = origin;
  }

  @Override
  void create(TestClient api) {
    while (lines.size() < ROWS) {
      lines.add(line("s" + ++lastSku));
    }
    become(offer(), () -> connect(api, origin.url(name), Map.of("key", List.of("sku"))));
    granted(api.post(path() + "/publish", Map.of("slug", name)));
    Map<String, Object> template =
        Map.of(
            "settings",
            Map.of("file", "{{sku}},{{shelf}},{{price}},{{note}}", "type", "text"),
            "where",
            List.of("shelf < " + SHELVES_RENDERED),
            "auto",
            true,
            "cap",
            ROWS);
    granted(
        api.post("/api/templates", Map.of("name", "labels", "table", name, "template", template)));
  }

  @Override
  void change(TestClient api) {
    if (random.nextInt(6) == 0) {
      // Rewrites the table and its views, and leaves every cell's text as it is.
      String type = random.nextBoolean() ? "text" : "decimal";
      granted(api.send("PATCH", path() + "/columns/price", Map.of("type", type)));
    }
    editOrigin();
    tryAgain(api);
  }

  /** Reads the same file again, which a stale fingerprint or cache would pass over. */
  @Override
  void tryAgain(TestClient api) {
    become(offer(), () -> sync(api));
  }

  /** Changes the file, for a sync that the caller starts. */
  void expectSync() {
    editOrigin();
    allow(offer());
  }

  void checkPage(TestClient api) {
    check(
        () -> granted(api.get("/p/" + name + ".csv")).text().lines().skip(1).toList(), Rows::cells);
  }

  /** Presses Render, and waits until each chosen row's output holds its cells. */
  void checkRenders(TestClient api) {
    granted(api.post(TEMPLATE + "/batches", Map.of()));
    Eventually.until(
        "the batch is done",
        () -> api.get(TEMPLATE + "/batches").json().at("/0/state").asText().equals("done"));
    List<String> chosen =
        current().cells().stream()
            .filter(cells -> Integer.parseInt(cells.split(",", 3)[1]) < SHELVES_RENDERED)
            .toList();
    assertThat(Zips.texts(granted(api.get(TEMPLATE + "/zip")).bytes()).values())
        .containsAll(chosen);
  }

  private void editOrigin() {
    switch (random.nextInt(5)) {
      case 0 -> lines.replaceAll(old -> line(Rows.keyOf(old)));
      case 1 -> Collections.shuffle(lines, random);
      default -> {
        for (int i = 0; i < 40; i++) {
          int at = random.nextInt(lines.size());
          lines.set(at, line(Rows.keyOf(lines.get(at))));
          lines.remove(random.nextInt(lines.size()));
          lines.add(random.nextInt(lines.size()), line("s" + ++lastSku));
        }
        Set<String> sent = lines.stream().map(Rows::keyOf).collect(Collectors.toSet());
        current().orphans().stream()
            .filter(orphan -> !sent.contains(orphan.key()))
            .limit(5)
            .forEach(orphan -> lines.add(orphan.cells()));
      }
    }
  }

  private Rows offer() {
    origin.offer(name, "sku,shelf,price,note", lines);
    return current().mirroring(lines);
  }

  private String line(String sku) {
    return "%s,%d,%d.%02d,note %x"
        .formatted(
            sku, random.nextInt(ROWS), random.nextInt(500), random.nextInt(100), random.nextLong());
  }
}
