package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.sync.plan.HandEdit;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Make a table your own to edit. It is never synced again; this cannot be undone.",
    footer = {"%nExample:", "  rowkeep detach shop --yes"})
final class DetachCommand implements Subcommand {
  @Parameters(
      paramLabel = "TABLE",
      description = "CONNECTION/STREAM, or a connection that has one stream.")
  String table = "";

  @Option(names = "--yes", description = "Really detach it.")
  boolean yes;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    if (!yes) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Detaching is one way: %s would never be synced again, and its orphans would become ordinary rows, on its published pages too."
              .formatted(Words.quote(table)),
          "Repeat the command with --yes to do it.");
    }
    HandEdit.Result result = session.engine().detached().detach(table);
    json.report(
        session.terminal(),
        result,
        () ->
            session
                .terminal()
                .print(
                    "%s is now your own, with %s. Edit it with 'rowkeep table'."
                        .formatted(table, Words.count(result.rows(), "row"))));
    return Exit.DONE;
  }
}
