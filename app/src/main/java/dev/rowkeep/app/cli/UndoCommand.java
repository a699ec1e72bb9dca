package dev.rowkeep.app.cli;

import dev.rowkeep.engine.sync.run.Run;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Return a table to how it was before a run, and pause its schedule. Undo again to redo.",
    footer = {"%nExamples:", "  rowkeep undo shop", "  rowkeep undo shop --run 7"})
final class UndoCommand implements Subcommand {
  @Mixin TableArgument table = new TableArgument();

  @Option(
      names = "--run",
      paramLabel = "RUN",
      description =
          "Take back this run and all after it, not only the last that changed the table.")
  @Nullable Long run;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Run undo = session.engine().undos().undo(table.name, run);
    json.report(session.terminal(), undo, () -> RunReport.print(session.terminal(), undo));
    return Exit.DONE;
  }
}
