package dev.rowkeep.bench;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.query.export.ExportFormat;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/** First loads of the catalogue saved in other formats. */
final class FormatsSuite {
  private static final int PRICE = 3;
  private static final String MESSY = "messy.csv";
  private static final String LINES = "catalog.jsonl";
  private static final String FEED = "catalog.xml";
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
    if (!Files.exists(folder.resolve(FEED))) {
      saveAsFeed(clean, folder.resolve(FEED));
    }
    return folder;
  }

  static void run(Lab lab) throws Exception {
    Path clean = lab.catalog(lab.rows()).resolve("v1.csv");
    Path messy = files(lab).resolve(MESSY);
    Path lines = files(lab).resolve(LINES);
    Path workbook = files(lab).resolve(WORKBOOK);
    Path feed = files(lab).resolve(FEED);
    Map<String, Path> files =
        new TreeMap<>(
            Map.of(
                "clean CSV",
                clean,
                "titled CSV with semicolons and decimal commas",
                messy,
                "JSON Lines",
                lines,
                "XML",
                feed,
                "xlsx",
                workbook));
    lab.rounds(
        () -> {
          lab.timeBareLoad("DuckDB's load", "read_json", lines);
          lab.time("fastexcel's read", () -> readBare(workbook, lab.rows()));
          lab.time("a StAX pass", () -> parseBare(feed, lab.rows()));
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
    double allowed = 2 * lab.seconds("a StAX pass") + lab.seconds("clean CSV");
    lab.report("XML", lab.seconds("XML"), "two StAX passes and the clean CSV", allowed, 1);
    for (Path file : List.of(lines, feed, workbook)) {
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

  private static void saveAsFeed(Path clean, Path target) throws IOException {
    try (CsvReader<NamedCsvRecord> in = CsvReader.builder().ofNamedCsvRecord(clean);
        Writer out = Files.newBufferedWriter(target)) {
      out.write("<rss xmlns:g=\"http://base.google.com/ns/1.0\"><channel>\n");
      for (NamedCsvRecord record : in) {
        out.write("<item>\n");
        for (Map.Entry<String, String> cell : record.getFieldsAsMap().entrySet()) {
          String text = cell.getValue().replace("&", "&amp;").replace("<", "&lt;");
          out.write("  <g:" + cell.getKey() + ">" + text + "</g:" + cell.getKey() + ">\n");
        }
        out.write("</item>\n");
      }
      out.write("</channel></rss>\n");
    }
  }

  /** The JDK's parser, with each text taken as a string. */
  private static void parseBare(Path file, int expected) throws IOException, XMLStreamException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      XMLStreamReader xml = XMLInputFactory.newDefaultFactory().createXMLStreamReader(in);
      long items = 0;
      long characters = 0;
      while (xml.hasNext()) {
        xml.next();
        items += xml.isStartElement() && xml.getLocalName().equals("item") ? 1 : 0;
        characters += xml.isCharacters() ? xml.getText().length() : 0;
      }
      Lab.expect(items == expected && characters > items, "a StAX pass", items);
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
