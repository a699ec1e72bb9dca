package dev.rowkeep.app.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    description = "Print a script with which bash and zsh complete commands and options.",
    footer = {"%nExample:", "  rowkeep completion > ~/.rowkeep.bash && . ~/.rowkeep.bash"})
final class CompletionCommand implements Subcommand {
  @Override
  public boolean usesStore() {
    return false;
  }

  @Override
  public int run(Session session) {
    Terminal.write(
        session.terminal().out(),
        AutoComplete.bash("rowkeep", Commands.parserForAll(session.cli().connectors())));
    return Exit.DONE;
  }
}
