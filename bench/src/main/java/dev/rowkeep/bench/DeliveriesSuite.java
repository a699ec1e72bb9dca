package dev.rowkeep.bench;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The catalogue as a folder of files, and a folder of very many small ones. */
final class DeliveriesSuite {
  private static final int PARTS = 100;
  private static final String WHOLE = "one file";
  private static final String FIRST_LOAD = "100 files";
  private static final String ONE_CHANGED = "one of 100 files changed";
  private static final String UNCHANGED = "many small files, unchanged";
  private static final String LISTING = "their listing";

  private DeliveriesSuite() {}

  static void run(Lab lab) throws Exception {
    catalog(lab);
    smallFiles(lab, lab.scaled(10_000));
    for (int times : List.of(1, 10)) {
      Path folder = lab.newFolder();
      split(lab.catalog(times * lab.rows()).resolve("v1.csv"), PARTS, folder);
      double peak = Installation.peakMegabytes(lab, "add", "t", folder.toString(), "--key", "sku");
      lab.report(
          "peak memory, " + Words.count((long) times * lab.rows(), "row"),
          peak,
          "MB",
          times == 1 ? 512 : 1024);
      Folders.delete(folder);
    }
  }

  private static void catalog(Lab lab) throws Exception {
    Path whole = lab.catalog(lab.rows()).resolve("v1.csv");
    Path folder = lab.newFolder();
    split(whole, PARTS, folder);
    Path middle = part(folder, PARTS / 2);
    String original = Files.readString(middle);
    lab.rounds(
        () -> {
          lab.timeBareLoad("B", "read_csv", whole);
          try (Product product = new Product(lab, "")) {
            Product.expectRows(lab.rows(), lab.timed(WHOLE, () -> add(product, whole)));
          }
          save(middle, original);
          try (Product product = new Product(lab, "")) {
            Product.expectRows(lab.rows(), lab.timed(FIRST_LOAD, () -> add(product, folder)));
            // Every row of the file changes.
            save(middle, original.replace("https://img.", "https://cdn."));
            Run run = lab.timed(ONE_CHANGED, () -> product.sync(Outcome.APPLIED));
            Lab.expect(
                run.streams().get(0).updated() == original.split("https://img").length - 1,
                ONE_CHANGED,
                run);
          }
        });
    lab.report(FIRST_LOAD, WHOLE, 1.3);
    lab.report(ONE_CHANGED, "B", 0.3);
  }

  private static void smallFiles(Lab lab, int count) throws Exception {
    Path folder = lab.newFolder();
    for (int file = 0; file < count; file++) {
      save(folder.resolve("day_" + file + ".csv"), "sku,stock\nSKU-" + file + ",1\n");
    }
    try (Product product = new Product(lab, "")) {
      Product.expectRows(count, lab.timed("load", () -> add(product, folder)));
      lab.report(
          "first load of " + Words.count(count, "small file"), 1000 * lab.seconds("load"), "ms", 0);
      lab.rounds(
          () -> {
            long listed = lab.timed(LISTING, () -> list(folder));
            Lab.expect(listed == count, LISTING, listed);
            lab.time(UNCHANGED, () -> product.sync(Outcome.UNCHANGED));
          });
    }
    lab.report(UNCHANGED, LISTING, 1.5);
  }

  /** With each file's size and time. */
  private static long list(Path folder) throws IOException {
    try (Stream<Path> files =
        Files.find(folder, Integer.MAX_VALUE, (path, found) -> found.isRegularFile())) {
      return files.count();
    }
  }

  private static Run add(Product product, Path source) {
    return product.add(source.toString(), Map.of(), Product.keyed("sku"));
  }

  private static void save(Path file, String text) throws IOException {
    age(Files.writeString(file, text));
  }

  /** So that no sync waits to see whether the file is still growing. */
  private static void age(Path file) throws IOException {
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(60)));
  }

  /** By the key, so that a row is in the same file in every version of the catalogue. */
  static void split(Path file, int parts, Path folder) throws IOException {
    Folders.delete(folder);
    Files.createDirectories(folder);
    List<Writer> outs = new ArrayList<>();
    try (BufferedReader in = Files.newBufferedReader(file)) {
      String header = in.readLine();
      for (int part = 0; part < parts; part++) {
        outs.add(Files.newBufferedWriter(part(folder, part)).append(header + "\n"));
      }
      long quotes = 0;
      int part = 0;
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (quotes % 2 == 0) {
          part = Math.floorMod(line.substring(0, line.indexOf(',')).hashCode(), parts);
        }
        outs.get(part).write(line + "\n");
        quotes += line.chars().filter(c -> c == '"').count();
      }
    } finally {
      for (int part = 0; part < outs.size(); part++) {
        outs.get(part).close();
        age(part(folder, part));
      }
    }
  }

  private static Path part(Path folder, int number) {
    return folder.resolve((1000 + number) + ".csv");
  }
}
