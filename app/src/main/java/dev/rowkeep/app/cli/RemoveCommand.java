package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Remove a connection with its tables and history. Without --yes, only list what would go.",
    footer = {"%nExamples:", "  rowkeep remove shop", "  rowkeep remove shop --yes --keep-tables"})
final class RemoveCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "A connection.")
  String name = "";

  @Option(names = "--yes", description = "Really remove it.")
  boolean yes;

  @Option(names = "--keep-tables", description = "Leave its tables and their views in the store.")
  boolean keepTables;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Removals removals = session.engine().removals();
    Removals.Tables tables = keepTables ? Removals.Tables.KEEP : Removals.Tables.DROP;
    if (!yes) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "This would delete %s.".formatted(listed(removals.preview(name, tables))),
          "Repeat the command with --yes to do it.");
    }
    Removals.Removal removal = removals.remove(name, tables);
    json.report(
        session.terminal(),
        removal,
        () -> {
          session.terminal().print("Deleted %s.".formatted(listed(removal)));
          removal.warnings().forEach(left -> session.terminal().print(left.message()));
        });
    return Exit.DONE;
  }

  private static String listed(Removals.Removal removal) {
    List<String> parts = new ArrayList<>();
    parts.add("the connection " + removal.connection());
    parts.add("the history of " + Words.count(removal.runs(), "run"));
    if (!removal.tables().isEmpty()) {
      parts.add(
          "%s with %s (%s)"
              .formatted(
                  Words.count(removal.tables().size(), "table"),
                  Words.count(removal.rows(), "row"),
                  String.join(", ", removal.tables())));
    }
    parts.addAll(removal.attachments());
    return Words.and(parts);
  }
}
