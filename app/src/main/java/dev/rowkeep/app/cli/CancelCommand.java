package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.sync.run.Run;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Stop the syncs of a connection that are running or queued.",
    footer = {"%nExample:", "  rowkeep cancel shop"})
final class CancelCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "A connection.")
  String name = "";

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Scheduler scheduler = session.engine().scheduler();
    List<Run> runs = scheduler.cancel(name).stream().map(scheduler::await).toList();
    json.report(
        session.terminal(),
        runs,
        () ->
            session
                .terminal()
                .print(
                    runs.isEmpty()
                        ? "%s is not syncing.".formatted(name)
                        : "Stopped %s.".formatted(Words.count(runs.size(), "run"))));
    return Exit.DONE;
  }
}
