package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.query.export.TerminalTable;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Where a command writes: results to {@code out}, progress and messages to {@code err}. */
public record Terminal(
    OutputStream out, OutputStream err, boolean outIsScreen, boolean errIsScreen) {
  void print(String line) {
    write(out, TerminalTable.printable(line) + "\n");
  }

  void tell(String line) {
    write(err, TerminalTable.printable(line) + "\n");
  }

  void printJson(Object value) {
    write(out, Json.write(value) + "\n");
  }

  void printTable(List<String> headings, List<List<String>> rows) {
    List<Field> fields = headings.stream().map(Field::untyped).toList();
    try (RowWriter table = ExportFormat.TABLE.open(out, fields)) {
      rows.forEach(row -> table.write(row.toArray(String[]::new)));
    }
  }

  static void write(OutputStream stream, String text) {
    try {
      stream.write(text.getBytes(StandardCharsets.UTF_8));
      stream.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
