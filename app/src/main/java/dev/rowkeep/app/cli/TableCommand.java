package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.edit.Detached;
import dev.rowkeep.engine.sync.plan.HandEdit;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

@Command(
    description = "Edit a detached table's rows and columns.",
    footer = {
      "%nExamples ('rowkeep rows shop --meta' shows the ids):",
      "  rowkeep table shop add-row sku=MUG-101 price=9.50",
      "  rowkeep table shop set 7 price=8.00 note=",
      "  rowkeep table shop delete-rows 7 8",
      "  rowkeep table shop add-column note",
      "  rowkeep table shop delete-column note",
      "  rowkeep table shop import more.csv"
    })
final class TableCommand implements Subcommand {
  private enum Action {
    ADD_ROW,
    SET,
    DELETE_ROWS,
    ADD_COLUMN,
    DELETE_COLUMN,
    IMPORT
  }

  @Parameters(
      index = "0",
      paramLabel = "TABLE",
      description = "CONNECTION/STREAM, or a connection that has one stream.")
  String table = "";

  @Parameters(
      index = "1",
      paramLabel = "ACTION",
      description = "add-row, set, delete-rows, add-column, delete-column or import.")
  String action = "";

  @Parameters(
      index = "2..*",
      arity = "1..*",
      paramLabel = "ARGUMENT",
      description = "Ids, COLUMN=TEXT pairs, a column or a file.")
  List<String> arguments = new ArrayList<>();

  @Mixin JsonOption json = new JsonOption();

  private final SourceOptions fileSettings = new SourceOptions();

  @Override
  public void addOptions(CommandSpec spec, List<Connector> connectors) {
    fileSettings.addTo(spec, List.of());
  }

  @Override
  public int run(Session session) {
    // An edit is no run, but old history must expire after it too.
    session.engine().followUps().includeLeftovers();
    Detached tables = session.engine().detached();
    HandEdit.Result result =
        switch (Slugs.parse(Action.class, action, "action")) {
          case ADD_ROW -> tables.addRow(table, cells(arguments));
          case SET ->
              tables.updateRow(
                  table, id(arguments.get(0)), cells(arguments.subList(1, arguments.size())));
          case DELETE_ROWS ->
              tables.deleteRows(table, arguments.stream().map(TableCommand::id).toList());
          case ADD_COLUMN -> tables.addColumn(table, String.join(" ", arguments));
          case DELETE_COLUMN -> tables.deleteColumn(table, String.join(" ", arguments));
          case IMPORT -> importFile(tables, session.caller());
        };
    Terminal terminal = session.terminal();
    json.report(
        terminal,
        result,
        () -> {
          result.warnings().forEach(terminal::warn);
          terminal.print("Saved; the table has %s.".formatted(Words.count(result.rows(), "row")));
        });
    return Exit.DONE;
  }

  private HandEdit.Result importFile(Detached tables, Caller caller) {
    Path file = caller.workingFolder().resolve(String.join(" ", arguments));
    try (InputStream content = Files.newInputStream(file)) {
      return tables.importRows(
          table, String.valueOf(file.getFileName()), content, fileSettings.given(caller));
    } catch (IOException e) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE, file + " cannot be read.", "Check the path.", e);
    }
  }

  private static Map<String, String> cells(List<String> pairs) {
    Map<String, String> cells = new LinkedHashMap<>();
    for (String pair : pairs) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "%s names no column.".formatted(Words.quote(pair)),
            "Write each cell as COLUMN=TEXT.");
      }
      cells.put(parts[0], parts[1]);
    }
    return cells;
  }

  private static long id(String text) {
    if (!text.matches("\\d{1,18}")) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s is not a row's id.".formatted(Words.quote(text)),
          "'rowkeep rows TABLE --meta' shows the ids.");
    }
    return Long.parseLong(text);
  }
}
