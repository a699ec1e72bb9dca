package dev.rowkeep.bench;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.history.RunChanges;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.store.HistoryView;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.BeforeImages;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What history costs a sync, and what 200 syncs do to a store. */
final class HistorySuite {
  private static final int SYNCS = 200;
  private static final int MEASURED = 11;

  private final Lab lab;
  private final Product product;
  private final Path origin;
  private final List<byte[]> lines = new ArrayList<>();
  private final Random random = new Random(1);
  private final BitSet edited = new BitSet();
  private long changedBytes;
  private long syncNanos;

  private HistorySuite(Lab lab, Product product, int rows) throws IOException {
    this.lab = lab;
    this.product = product;
    this.origin = lab.newFolder().resolve("origin.csv");
    IntStream.range(0, rows).forEach(row -> lines.add(line(row)));
  }

  static void run(Lab lab) {
    lab.onEachStore("history", HistorySuite::run);
  }

  private static void run(Lab lab, StoreKind store) throws Exception {
    int rows = lab.scaled(store == StoreKind.EMBEDDED ? 200_000 : 50_000);
    try (Product product = new Product(lab, store)) {
      HistorySuite warmUp = new HistorySuite(lab, product, Math.max(100, rows / 5));
      warmUp.load("warm-up");
      warmUp.syncs("warm-up", 2 * MEASURED);
    }
    try (Product product = new Product(lab, store)) {
      new HistorySuite(lab, product, rows).measure();
    }
  }

  private void measure() throws Exception {
    load("first load");
    if (product.engine().store().read(sql -> sql.number("SELECT count(*) FROM rowkeep.row_history"))
        > 0) {
      throw new IllegalStateException("A first load wrote before-images");
    }
    long first = Printed.digitSum(origin);
    long loaded = storeBytes();
    syncs("first 1% syncs", MEASURED);
    syncs("others", SYNCS - 2 * MEASURED);
    syncs("last 1% syncs", MEASURED);
    long grown = storeBytes() - loaded;
    Run undo = lab.timed("undo of the last run", () -> product.engine().undos().undo("t", null));
    Lab.expect(undo.streams().get(0).updated() == lines.size() / 100, "undo", undo);
    RunChanges.Page page =
        lab.timed(
            "a page of run 100",
            () ->
                product
                    .engine()
                    .runChanges()
                    .of("t", new RunChanges.Query(100L, null, null, 1, 50)));
    Lab.expect(page.total() == lines.size() / 100, "a page of run 100", page);
    Path export = origin.resolveSibling("export.csv");
    lab.time("export", () -> export(null, export));
    lab.time("export as of run 1", () -> export(1L, export));
    Lab.expect(Printed.digitSum(export) == first, "export as of run 1", export);
    lab.rounds(this::historyAlone);

    lab.report("history's part of a first load", "first load", 0.02);
    lab.report("history's part of a 1% sync", "first 1% syncs", 0.13);
    lab.report("last 1% syncs", "first 1% syncs", 1.3);
    lab.report("mean of all 200 syncs", syncNanos / 1e6 / SYNCS, "ms", 0);
    lab.report("store after the first load", loaded / 1e6, "MB", 0);
    lab.report("changed rows, as CSV", changedBytes / 1e6, "MB", 0);
    lab.report("store's growth in 200 syncs", grown / 1e6, "MB", 0);
    lab.report("undo of the last run", "last 1% syncs", 0);
    lab.report("a page of run 100", "last 1% syncs", 0);

    lab.report("export as of run 1", "export", 0);
  }

  /** History cannot be turned off, so its writes are made again alone, in a commit of their own. */
  private void historyAlone() throws Exception {
    Store store = product.engine().store();
    Table table = store.read(sql -> TableRef.find(sql, "t")).table();
    try (WorkArea work = store.openWorkArea()) {
      StoredRows stored = new StoredRows(work, table);
      work.sql()
          .run(
              "CREATE TEMP TABLE earlier AS SELECT 'updated' AS change, %s FROM %s"
                  .formatted(stored.asText(table.columns()), stored.where("_rk_id % 100 = 0")));
      lab.time(
          "history's part of a 1% sync",
          () ->
              work.commit(
                  sql ->
                      work.insert(
                          "rowkeep.row_history",
                          BeforeImages.whole(table, "earlier"),
                          RowWrites.BEFORE_IMAGE)));
      lab.time(
          "history's part of a first load",
          () ->
              work.commit(
                  sql ->
                      store
                          .dialect()
                          .defineView(
                              sql,
                              HistoryView.name(table),
                              HistoryView.query(store.dialect(), table),
                              Map.of())));
    }
  }

  private void load(String name) throws Exception {
    write();
    lab.time(name, () -> product.add(origin.toString(), Map.of(), Product.keyed("sku")));
  }

  private void syncs(String name, int count) throws Exception {
    for (int i = 0; i < count; i++) {
      for (int row : random.ints(0, lines.size()).distinct().limit(lines.size() / 100).toArray()) {
        edited.flip(row);
        lines.set(row, line(row));
        changedBytes += lines.get(row).length;
      }
      write();
      long started = System.nanoTime();
      Run run = lab.timed(name, () -> product.sync(Outcome.APPLIED));
      syncNanos += System.nanoTime() - started;
      Lab.expect(run.streams().get(0).updated() == lines.size() / 100, name, run);
    }
  }

  private byte[] line(int row) {
    return Catalog.row(row, edited.get(row)).getBytes(StandardCharsets.UTF_8);
  }

  private void write() throws IOException {
    Files.deleteIfExists(origin);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(origin), 1 << 20)) {
      out.write(Catalog.HEADER.getBytes(StandardCharsets.UTF_8));
      for (byte[] line : lines) {
        out.write(line);
      }
    }
    // A sync waits for a file that has only just been written.
    Files.setLastModifiedTime(origin, FileTime.from(Instant.now().minusSeconds(60)));
  }

  private void export(@Nullable Long asOf, Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      product
          .engine()
          .exports()
          .rows(Export.of("t", RowsQuery.State.LIVE).after(asOf), ExportFormat.CSV, out);
    }
  }

  private long storeBytes() throws IOException {
    Settings settings = product.engine().settings();
    if (!settings.text(Option.STORE).isEmpty()) {
      return product
          .engine()
          .store()
          .read(sql -> sql.number("SELECT pg_database_size(current_database())"));
    }
    try (Stream<Path> files = Files.list(settings.home())) {
      return files
          .filter(file -> file.toString().contains("store.duckdb"))
          .mapToLong(file -> file.toFile().length())
          .sum();
    }
  }
}
