package dev.rowkeep.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.history.RowChange;
import dev.rowkeep.engine.history.RunChanges;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Show the rows that a run changed or, if it was held or a dry run, would change.",
    footer = {"%nExamples:", "  rowkeep changes shop", "  rowkeep changes shop 7 --column price"})
final class ChangesCommand implements Subcommand {
  @Mixin TableArgument table = new TableArgument();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "RUN",
      description = "Without it, the held run or else the last that changed the table.")
  @Nullable Long run;

  @Option(
      names = "--only",
      paramLabel = "CHANGE",
      description = "new, updated, orphaned, returned or deleted.")
  @Nullable String only;

  @Option(names = "--column", paramLabel = "COLUMN", description = "Only changes in this column.")
  @Nullable String column;

  @Option(names = "--limit", paramLabel = "N", description = "Rows to a page; 50 unless given.")
  int limit = 50;

  @Option(names = "--page", paramLabel = "N", description = "The page to show.")
  long page = 1;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Change change = only == null ? null : Slugs.parse(Change.class, only, "change");
    RunChanges.Page found =
        session
            .engine()
            .runChanges()
            .of(table.name, new RunChanges.Query(run, change, column, page, limit));
    json.report(session.terminal(), found, () -> print(session.terminal(), found));
    return Exit.DONE;
  }

  private void print(Terminal terminal, RunChanges.Page found) {
    List<List<String>> lines = new ArrayList<>();
    for (RowChange row : found.rows()) {
      String change = Slugs.of(row.change());
      if (row.changed().isEmpty()) {
        boolean leaves = row.after() == null || row.change() == Change.ORPHANED;
        String cells = joined(leaves ? row.before() : row.after());
        lines.add(List.of(change, row.label(), "", leaves ? cells : "", leaves ? "" : cells));
      }
      for (String name : row.changed()) {
        lines.add(
            Arrays.asList(
                change,
                row.label(),
                name,
                requireNonNull(row.before()).get(name),
                requireNonNull(row.after()).get(name)));
      }
    }
    if (!lines.isEmpty()) {
      terminal.printTable(List.of("Change", "Row", "Column", "Before", "After"), lines);
    }
    terminal.print("Run %d: %s".formatted(found.entry().run(), found.entry().result().sentence()));
    if (page * limit < found.total()) {
      terminal.tell(
          "%s in all; --page %d shows more."
              .formatted(Words.count(found.total(), "row"), page + 1));
    }
    if (found.note() != null) {
      terminal.tell(found.note());
    }
  }

  private static String joined(@Nullable Map<String, @Nullable String> cells) {
    return cells == null
        ? ""
        : cells.values().stream().filter(Objects::nonNull).collect(joining(", "));
  }
}
