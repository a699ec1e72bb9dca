package dev.rowkeep.app.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A file, and the ways to save one. */
record FileOrigin(Path file, Format format) implements Origin {
  /** Writes a file anew. */
  interface Format {
    void save(Path file, Content content) throws Exception;
  }

  @Override
  public List<String> arguments() {
    return List.of(file.toString());
  }

  @Override
  public void hold(Content content) throws Exception {
    format.save(file, content);
  }

  static Format delimited(String delimiter) {
    return (file, content) ->
        Files.write(
            file,
            content.lines().stream()
                .map(line -> line.stream().map(FileOrigin::quoted).collect(joining(delimiter)))
                .toList(),
            UTF_8);
  }

  private static String quoted(String cell) {
    if (cell == null) {
      return "";
    }
    return cell.matches("(?s).*[,\t\"\n].*") ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }

  static void json(Path file, Content content) throws IOException {
    Files.writeString(file, Json.write(content.records()));
  }

  static void jsonLines(Path file, Content content) throws IOException {
    Files.write(file, content.records().stream().map(Json::write).toList());
  }

  static void xlsx(Path file, Content content) throws IOException {
    try (OutputStream out = Files.newOutputStream(file);
        Workbook book = new Workbook(out, "test", "1.0")) {
      Worksheet sheet = book.newWorksheet("data");
      List<List<String>> lines = content.lines();
      for (int row = 0; row < lines.size(); row++) {
        for (int column = 0; column < content.header().size(); column++) {
          String cell = lines.get(row).get(column);
          if (row > 0 && Content.isNumber(content.header().get(column))) {
            sheet.value(row, column, Long.valueOf(cell));
          } else {
            sheet.value(row, column, cell);
          }
        }
      }
    }
  }

  static void xml(Path file, Content content) throws IOException {
    StringBuilder xml = new StringBuilder("<export>");
    for (Map<String, String> row : content.rows()) {
      xml.append("<row>");
      content
          .header()
          .forEach(
              name ->
                  xml.append("<%s>%s</%1$s>".formatted(name, Objects.toString(row.get(name), ""))));
      xml.append("</row>");
    }
    Files.writeString(file, xml + "</export>");
  }

  static void xls(Path file, Content content) throws IOException {
    try (HSSFWorkbook book = new HSSFWorkbook()) {
      HSSFSheet sheet = book.createSheet("data");
      for (List<String> line : content.lines()) {
        HSSFRow row = sheet.createRow(sheet.getPhysicalNumberOfRows());
        line.forEach(cell -> row.createCell(row.getPhysicalNumberOfCells()).setCellValue(cell));
      }
      book.write(file.toFile());
    }
  }

  static void ods(Path file, Content content) throws IOException {
    StringBuilder rows = new StringBuilder();
    for (List<String> line : content.lines()) {
      rows.append("<table-row>");
      line.forEach(
          cell ->
              rows.append(
                  "<table-cell><p>%s</p></table-cell>".formatted(Objects.toString(cell, ""))));
      rows.append("</table-row>");
    }
    String xml =
        "<document-content><body><spreadsheet><table name='data'>%s</table></spreadsheet></body></document-content>";
    pack(
        file,
        Map.of(
            "mimetype",
            "",
            "META-INF/manifest.xml",
            "<manifest/>",
            "content.xml",
            xml.formatted(rows)));
  }

  static void zip(Path file, Content content) throws Exception {
    delimited(",").save(file, content);
    pack(file, Map.of("a.csv", Files.readString(file)));
  }

  private static void pack(Path file, Map<String, String> entries) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue().getBytes(UTF_8));
      }
    }
  }

  static void tgz(Path file, Content content) throws Exception {
    Path csv = file.resolveSibling("a.csv");
    delimited(",").save(csv, content);
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
      tar.putArchiveEntry(new TarArchiveEntry(csv, "a.csv"));
      Files.copy(csv, tar);
      tar.closeArchiveEntry();
    }
  }

  static void parquet(Path file, Content content) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      DatabaseOrigin.fill(duckDb, content);
      statement.execute("COPY data TO '%s' (FORMAT parquet)".formatted(file));
    }
  }
}
