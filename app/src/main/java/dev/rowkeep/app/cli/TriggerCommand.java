package dev.rowkeep.app.cli;

import dev.rowkeep.engine.schedule.Triggers;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Make a secret URL that syncs a connection when it gets a POST. It replaces any earlier one.",
    footer = {"%nExamples:", "  rowkeep trigger shop", "  rowkeep trigger shop --revoke"})
final class TriggerCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "A connection.")
  String name = "";

  @CommandLine.Option(names = "--revoke", description = "Take the URL away, and make no new one.")
  boolean revoke;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Terminal terminal = session.terminal();
    if (revoke) {
      session.engine().triggers().revoke(name);
      json.report(
          terminal, Map.of(), () -> terminal.print("%s has no trigger URL now.".formatted(name)));
      return Exit.DONE;
    }
    String url =
        session.engine().settings().siteAddress()
            + Triggers.PATH
            + session.engine().triggers().create(name);
    json.report(terminal, Map.of("url", url), () -> terminal.print(url));
    terminal.tell("Anyone with this URL can ask for a sync. It is shown only now.");
    return Exit.DONE;
  }
}
