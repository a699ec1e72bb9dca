package dev.rowkeep.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.json.Json;
import dev.rowkeep.engine.sync.Outcome;
import dev.rowkeep.engine.sync.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The main job: a CSV file mirrored into the embedded store. */
final class MirrorSuite {
  private MirrorSuite() {}

  static void warm(Lab lab) throws Exception {
    Path catalog = lab.catalog(lab.rows());
    lab.rounds(
        () -> {
          lab.timeBareLoad("B", "read_csv", catalog.resolve("v1.csv"));
          try (Product product = new Product(lab, "")) {
            firstLoadAndSmallChange(lab, product);
            lab.time("unchanged", () -> product.sync(Outcome.UNCHANGED));
            product.place(catalog.resolve("v3.csv"));
            lab.time("all rows shuffled", () -> product.sync(Outcome.APPLIED));
            product.place(catalog.resolve("v4.csv"));
            lab.time("all rows changed", () -> product.sync(Outcome.APPLIED));
          }
        });
    lab.report("first load", "B", 1.3);
    lab.report("1% changed", "B", 0.5);
    lab.report("unchanged", "B", 0.1);
    lab.report("all rows shuffled", "first load", 2.5);
    lab.report("all rows changed", "first load", 2.5);
  }

  static void firstLoadAndSmallChange(Lab lab, Product product) throws Exception {
    Dataset catalog = lab.dataset(Shape.CATALOG);
    String origin = product.place(catalog.file(Dataset.Version.FIRST));
    lab.time("first load", () -> product.add(origin, Map.of(), Product.keyed("sku")));
    product.place(catalog.file(Dataset.Version.SOME_CHANGED));
    Run run = lab.timed("1% changed", () -> product.sync(Outcome.APPLIED));
    catalog.check(Dataset.Version.SOME_CHANGED, Json.read(Json.write(run), JsonNode.class));
  }

  /** Peak resident memory of the real command line. */
  static void memory(Lab lab) throws Exception {
    for (int rows : List.of(lab.rows(), 10 * lab.rows())) {
      Path catalog = lab.catalog(rows);
      Path home = lab.newFolder();
      Path origin = home.resolve("origin.csv");
      double limit = rows == lab.rows() ? 512 : 1024;
      Files.createSymbolicLink(origin, catalog.resolve("v1.csv"));
      lab.report(
          "first load, %,d rows".formatted(rows),
          peakMegabytes(home, "add", "t", origin.toString(), "--key", "sku"),
          "MB",
          limit);
      for (String version :
          List.of("v2.csv:1% changed", "v3.csv:all rows shuffled", "v4.csv:all rows changed")) {
        Files.delete(origin);
        Files.createSymbolicLink(origin, catalog.resolve(version.split(":")[0]));
        lab.report(
            "%s, %,d rows".formatted(version.split(":")[1], rows),
            peakMegabytes(home, "sync", "t"),
            "MB",
            limit);
      }
    }
  }

  /** Measured by GNU time. */
  static double peakMegabytes(Path home, String... args) throws Exception {
    Path peak = home.resolve("peak.txt");
    Stream<String> command =
        Stream.of(
            "time",
            "-f",
            "%M",
            "-o",
            peak.toString(),
            System.getProperty("rowkeep.launcher"),
            "--home",
            home.toString());
    Lab.exec(Stream.concat(command, Stream.of(args)).toArray(String[]::new));
    return Double.parseDouble(Files.readString(peak).strip()) / 1024;
  }
}
