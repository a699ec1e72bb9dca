package dev.rowkeep.app.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Stop a connection's scheduled and triggered syncs until it is resumed.",
    footer = {"%nExample:", "  rowkeep pause shop --reason 'Stock-taking until Monday'"})
final class PauseCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "A connection.")
  String name = "";

  @Option(names = "--reason", paramLabel = "TEXT", description = "What its status says meanwhile.")
  String reason = "";

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    session.engine().schedules().pause(name, reason);
    json.report(
        session.terminal(),
        session.engine().scheduler().timing(name),
        () -> session.terminal().print("Paused %1$s until 'rowkeep resume %1$s'.".formatted(name)));
    return Exit.DONE;
  }
}
