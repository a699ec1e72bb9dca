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

  static void parquet(Path file, Content content) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      DatabaseOrigin.fill(duckDb, content);
      statement.execute("COPY data TO '%s' (FORMAT parquet)".formatted(file));
    }
  }
}
