package dev.rowkeep.app.cli;

import dev.rowkeep.app.remedy.RemedyCommands;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.query.export.TerminalTable;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Where a command writes: results to {@code out}, progress and messages to {@code err}. */
public record Terminal(
    OutputStream out,
    OutputStream err,
    boolean outIsScreen,
    boolean errIsScreen,
    RemedyCommands commands) {
  public Terminal(OutputStream out, OutputStream err, boolean outIsScreen, boolean errIsScreen) {
    this(out, err, outIsScreen, errIsScreen, RemedyCommands.OUTSIDE_A_COMMAND);
  }

  Terminal running(List<String> args) {
    return new Terminal(out, err, outIsScreen, errIsScreen, new RemedyCommands(args));
  }

  void print(String line) {
    write(out, TerminalTable.printable(line) + "\n");
  }

  void tell(String line) {
    write(err, TerminalTable.printable(line) + "\n");
  }

  void tell(Problem problem) {
    tell(problem.message());
    advise(problem);
  }

  void advise(Problem problem) {
    tell(problem.fix());
    offer(problem.remedies(), problem.subject());
  }

  void warn(Warning warning) {
    tell("Warning: " + warning.message());
    offer(warning.remedies(), warning.subject());
  }

  private void offer(List<Remedy> remedies, Subject subject) {
    commands.lines(remedies, subject).forEach(command -> tell("  " + command));
  }

  void printJson(Object value) {
    write(out, Json.write(value, commands) + "\n");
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
