package dev.rowkeep.app.cli;

import dev.rowkeep.engine.history.Timelines;
import dev.rowkeep.engine.manage.status.RowStories;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Show each value that a row has had, and the run that brought it.",
    footer = {"%nExamples:", "  rowkeep history shop MUG-101", "  rowkeep history shop --id 42"})
final class HistoryCommand implements Subcommand {
  @Mixin TableArgument table = new TableArgument();

  @Parameters(
      index = "1..*",
      paramLabel = "KEY",
      description = "The row's key: one value for each key column.")
  List<String> key = new ArrayList<>();

  @Option(names = "--id", paramLabel = "N", description = "The row's _rk_id, in place of its key.")
  @Nullable Long id;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    if (key.isEmpty() == (id == null)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Name one row, by its key or by --id.",
          "'rowkeep changes %s' shows a whole run.".formatted(table.name));
    }
    RowStories stories = session.engine().rowStories();
    List<RowStories.Story> found =
        id == null ? stories.byKey(table.name, key) : List.of(stories.byId(table.name, id));
    json.report(session.terminal(), found, () -> found.forEach(row -> print(session, row)));
    return Exit.DONE;
  }

  private static void print(Session session, RowStories.Story story) {
    Timelines.Timeline timeline = story.timeline();
    List<List<String>> lines = new ArrayList<>();
    for (Timelines.Event event : timeline.events()) {
      String run = event.run() == null ? "edit" : event.run().toString();
      String when = session.ago(event.at());
      String change = Slugs.of(event.change());
      if (event.cells().isEmpty()) {
        lines.add(List.of(run, when, change, "", "", ""));
      }
      for (Timelines.Cell cell : event.cells()) {
        lines.add(Arrays.asList(run, when, change, cell.column(), cell.before(), cell.after()));
      }
    }
    Terminal terminal = session.terminal();
    terminal.print("Row %d (%s)".formatted(timeline.id(), timeline.label()));
    terminal.printTable(List.of("Run", "When", "Change", "Column", "Before", "After"), lines);
    if (!story.renders().isEmpty()) {
      terminal.printTable(
          List.of("Template", "Render", "When", "State", "Made from"),
          story.renders().stream()
              .map(
                  render ->
                      List.of(
                          render.template(),
                          Long.toString(render.id()),
                          render.endedAt() == null ? "" : session.ago(render.endedAt()),
                          Slugs.of(render.state()),
                          String.join(", ", render.values().values())))
              .toList());
    }
    if (!timeline.complete()) {
      terminal.tell("Its earlier history is no longer kept.");
    }
  }
}
