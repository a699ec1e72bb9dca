package dev.rowkeep.app.cli;

import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.spi.Slugs;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "List a table's columns and their types.",
    footer = {"%nExample:", "  rowkeep columns shop"})
final class ColumnsCommand implements Subcommand {
  @Parameters(
      paramLabel = "TABLE",
      description = "CONNECTION/STREAM, or a connection that has one stream.")
  String table = "";

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    List<Columns.Listed> columns = session.engine().columns().list(table);
    json.report(session.terminal(), columns, () -> print(session.terminal(), columns));
    return Exit.DONE;
  }

  static void print(Terminal terminal, List<Columns.Listed> columns) {
    terminal.printTable(
        List.of("Name", "Type", "At the origin", "In SQL", "Note"),
        columns.stream()
            .map(c -> List.of(c.name(), Slugs.of(c.type()), c.origin(), c.sql(), note(c)))
            .toList());
  }

  private static String note(Columns.Listed column) {
    return ((column.missing() ? "no longer sent " : "") + (column.visible() ? "" : "(hidden)"))
        .strip();
  }
}
