package dev.rowkeep.bench;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** An API of 1,000 loopback pages, against fetching them with the same client and no more. */
final class ApiSuite {
  private static final int PAGE_SIZE = 500;
  private static final String BARE_LOAD = "fetching, then DuckDB's bare load";
  private static final String RECORD =
      """
      {"id":%1$s,"name":"Product number %1$s","price":%2$s.5,"active":true,\
      "updated":"2024-03-01T10:00:00Z","note":"Some longer text about the product"}""";

  private ApiSuite() {}

  static void pages(Lab lab) throws Exception {
    int count = lab.scaled(1000);
    List<Answer> pages =
        IntStream.rangeClosed(0, count).mapToObj(index -> page(index, count)).toList();
    Settings settings =
        Settings.load(
            Map.of(Option.HOME, lab.newFolder().toString(), Option.ALLOW_HOSTS, "127.0.0.1"),
            Map.of());
    try (LoopbackOrigin origin = new LoopbackOrigin();
        GuardedHttp http = new GuardedHttp(settings)) {
      origin.answer(
          request -> pages.get(Integer.parseInt(request.query().getOrDefault("page", "1")) - 1));
      lab.rounds(
          () -> {
            lab.time(
                "fetching alone",
                () -> fetch(http, origin, count, OutputStream.nullOutputStream()));
            Path folder = lab.newFolder();
            lab.time(BARE_LOAD, () -> fetchAndLoad(http, origin, count, folder));
            Folders.delete(folder);
            try (Product product = new Product(lab, "")) {
              lab.time(
                  "first load",
                  () ->
                      Product.expectRows(
                          (long) count * PAGE_SIZE,
                          product.add(
                              origin.url("items"), Map.of("paging", "page"), Product.keyed("id"))));
              lab.time("reading, nothing changed", () -> product.sync(Outcome.UNCHANGED));
            }
          });
    }
    lab.report("reading, nothing changed", "fetching alone", 1.5);
    lab.report("first load", "fetching alone", 1.5);
    lab.report("first load", BARE_LOAD, 0);
  }

  private static void fetch(Http http, LoopbackOrigin origin, int count, OutputStream out)
      throws IOException {
    for (int page = 1; page <= count + 1; page++) {
      out.write(
          http.send(Http.Request.get(origin.url("items?page=" + page)), Progress.NONE)
              .body()
              .bytes());
      out.write('\n');
    }
  }

  /** The least that any program must do to turn the pages into a table. */
  private static void fetchAndLoad(Http http, LoopbackOrigin origin, int count, Path folder)
      throws Exception {
    Path file = folder.resolve("pages.jsonl");
    try (OutputStream out = Files.newOutputStream(file)) {
      fetch(http, origin, count, out);
    }
    String load = "CREATE TABLE t AS SELECT unnest(data, recursive := true) FROM read_json('%s')";
    Lab.exec("duckdb", folder.resolve("bare.duckdb").toString(), "-c", load.formatted(file));
  }

  /** The page after the last is empty. */
  private static Answer page(int index, int count) {
    return Answer.json(
        IntStream.range(index * PAGE_SIZE, Math.min(index + 1, count) * PAGE_SIZE)
            .mapToObj(id -> RECORD.formatted(id, id % 997))
            .collect(joining(",", "{\"data\":[", "]}")));
  }
}
