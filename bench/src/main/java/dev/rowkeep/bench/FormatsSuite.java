package dev.rowkeep.bench;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.query.export.ExportFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/** First loads of the catalogue saved in other formats. */
final class FormatsSuite {
  private static final int PRICE = 3;
  private static final String MESSY = "messy.csv";
  private static final String LINES = "catalog.jsonl";
  private static final String WORKBOOK = "catalog.xlsx";

  private FormatsSuite() {}

  /** The folder with the catalogue in the other formats. */
  static Path files(Lab lab) throws IOException {
    Path clean = lab.catalog(lab.rows()).resolve("v1.csv");
    Path folder = lab.data("formats-" + lab.rows());
    if (!Files.exists(folder.resolve(MESSY))) {
      export(
          lab,
          clean,
          Map.of(
              ExportFormat.JSONL,
              folder.resolve(LINES),
              ExportFormat.XLSX,
              folder.resolve(WORKBOOK)));
      saveTheEuropeanWay(clean, folder.resolve(MESSY));
    }
    return folder;
  }

  static void run(Lab lab) throws Exception {
    Path clean = lab.catalog(lab.rows()).resolve("v1.csv");
    Path messy = files(lab).resolve(MESSY);
    Path lines = files(lab).resolve(LINES);
    Path workbook = files(lab).resolve(WORKBOOK);
    Map<String, Path> files =
        new TreeMap<>(
            Map.of(
                "clean CSV",
                clean,
                "titled CSV with semicolons and decimal commas",
                messy,
                "JSON Lines",
                lines,
                "xlsx",
                workbook));
    lab.rounds(
        () -> {
          lab.timeBareLoad("DuckDB's load", "read_json", lines);
          lab.time("fastexcel's read", () -> readBare(workbook, lab.rows()));
          for (Map.Entry<String, Path> file : files.entrySet()) {
            try (Product product = new Product(lab, "")) {
              lab.time(
                  file.getKey(),
                  () ->
                      Product.expectRows(
                          lab.rows(),
                          product.add(file.getValue().toString(), Map.of(), Product.keyed("sku"))));
            }
          }
        });
    lab.report("JSON Lines", "DuckDB's load", 2);
    lab.report("titled CSV with semicolons and decimal commas", "clean CSV", 1.5);
    lab.report("xlsx", "fastexcel's read", 1.5);
    for (Path file : List.of(lines, workbook)) {
      double peak = Installation.peakMegabytes(lab, "add", "t", file.toString(), "--key", "sku");
      lab.report("peak memory, " + file.getFileName(), peak, "MB", 512);
    }
  }

  private static void export(Lab lab, Path clean, Map<ExportFormat, Path> targets)
      throws IOException {
    try (Product product = new Product(lab, "")) {
      product.add(clean.toString(), Map.of(), Product.keyed("sku"));
      for (Map.Entry<ExportFormat, Path> target : targets.entrySet()) {
        try (OutputStream out = Files.newOutputStream(target.getValue())) {
          product
              .engine()
              .exports()
              .rows(Export.of("t", RowsQuery.State.LIVE), target.getKey(), out);
        }
      }
    }
  }

  private static void saveTheEuropeanWay(Path clean, Path target) throws IOException {
    try (CsvReader<CsvRecord> in = CsvReader.builder().ofCsvRecord(clean);
        CsvWriter out = CsvWriter.builder().fieldSeparator(';').build(target)) {
      out.writeRecord("Product catalogue");
      out.writeRecord("");
      for (CsvRecord record : in) {
        List<String> cells = new ArrayList<>(record.getFields());
        cells.set(PRICE, cells.get(PRICE).replace('.', ','));
        out.writeRecord(cells);
      }
    }
  }

  private static void readBare(Path file, int expected) throws IOException {
    try (ReadableWorkbook workbook = new ReadableWorkbook(file.toFile());
        Stream<Row> rows = workbook.getFirstSheet().openStream()) {
      if (rows.count() != expected + 1) {
        throw new IllegalStateException("The workbook is incomplete.");
      }
    }
  }
}
