package dev.rowkeep.app.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Print a table's changes as JSON, for a program that follows it.",
    footer = {"%nExample:", "  rowkeep feed shop --after latest"})
final class FeedCommand implements Subcommand {
  @Mixin TableArgument table = new TableArgument();

  @Option(
      names = "--after",
      paramLabel = "CURSOR",
      description = "The cursor of the last reply, or 'latest'.")
  @Nullable String after;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The most changes to print; 1,000 unless given.")
  int limit = 1000;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    session.terminal().printJson(session.engine().changeFeed().after(table.name, after, limit));
    return Exit.DONE;
  }
}
