package dev.rowkeep.app.cli;

import dev.rowkeep.engine.sync.run.Run;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Turn down a held sync, and leave the table as it is.",
    footer = {"%nExample:", "  rowkeep discard shop"})
final class DiscardCommand implements Subcommand {
  @Mixin TableArgument table = new TableArgument();
  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Run run = session.engine().approvals().discard(table.name, null);
    json.report(session.terminal(), run, () -> RunReport.print(session.terminal(), run));
    return Exit.DONE;
  }
}
