package dev.rowkeep.app.cli;

import dev.rowkeep.app.remedy.Shell;
import dev.rowkeep.engine.history.Renames;
import dev.rowkeep.engine.output.view.Views;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Say that the source renamed a column, so that it stays one column. Without COLUMN, list likely renames.",
    footer = {
      "%nExamples:",
      "  rowkeep repair shop",
      "  rowkeep repair shop price 'Unit price'",
      "  rowkeep repair shop price --dismiss"
    })
final class RepairCommand implements Subcommand {
  @Mixin TableArgument table = new TableArgument();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "COLUMN",
      description = "The column that vanished.")
  @Nullable String column;

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "HEADER",
      description = "What the source calls it now.")
  @Nullable String header;

  @Option(names = "--dismiss", description = "It was not renamed: stop suggesting so.")
  boolean dismiss;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Renames renames = session.engine().renames();
    Terminal terminal = session.terminal();
    if (column == null ? dismiss : dismiss == (header != null)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Give a column with either its new header or --dismiss.",
          "'rowkeep repair %s' lists the likely renames.".formatted(table.name));
    }
    if (column != null && header != null) {
      Run run = renames.repair(table.name, column, header);
      json.report(
          terminal,
          run,
          () -> run.streams().get(0).warnings().forEach(each -> terminal.print(each.message())));
      return Exit.DONE;
    }
    if (column != null) {
      renames.dismiss(table.name, column);
    }
    List<Renames.Suggestion> suggestions = renames.suggestions(table.name);
    json.report(
        terminal,
        suggestions,
        () -> {
          print(terminal, suggestions);
          Views views = session.engine().views();
          List<String> pages =
              suggestions.isEmpty() ? List.of() : views.pagesOver(views.table(table.name), null);
          pages.forEach(
              page -> terminal.print("A repair can change what %s shows.".formatted(page)));
        });
    return Exit.DONE;
  }

  private void print(Terminal terminal, List<Renames.Suggestion> suggestions) {
    if (suggestions.isEmpty()) {
      terminal.print("No column looks renamed.");
    }
    for (Renames.Suggestion each : suggestions) {
      terminal.print(each.message() + " If so, run:");
      terminal.print(
          "  "
              + Shell.line(List.of("rowkeep", "repair", table.name, each.column(), each.header())));
    }
  }
}
