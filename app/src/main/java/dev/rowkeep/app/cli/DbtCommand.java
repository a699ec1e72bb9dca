package dev.rowkeep.app.cli;

import dev.rowkeep.spi.Slugs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Print a sources.yml for dbt, with freshness limits from the schedules.",
    footer = {"%nExample:", "  rowkeep dbt sources > models/sources.yml"})
final class DbtCommand implements Subcommand {
  private enum Action {
    SOURCES
  }

  @Parameters(paramLabel = "sources", description = "What to print.")
  String action = "";

  @Override
  public int run(Session session) {
    Slugs.parse(Action.class, action, "dbt command");
    Terminal.write(session.terminal().out(), session.engine().dbtSources().yaml());
    return Exit.DONE;
  }
}
