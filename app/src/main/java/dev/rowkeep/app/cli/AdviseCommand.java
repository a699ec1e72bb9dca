package dev.rowkeep.app.cli;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.manage.advice.Advice;
import dev.rowkeep.spi.Slugs;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Say which of a connection's streams are worth syncing, and how. It changes nothing.",
    footer = {"%nExample:", "  rowkeep advise crm --goal 'Monthly revenue by customer'"})
final class AdviseCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "A connection.")
  String name = "";

  @Option(
      names = "--goal",
      paramLabel = "TEXT",
      description = "What you want the data for; the workspace's goal unless given.")
  @Nullable String goal;

  @Option(
      names = "--no-model",
      description = "Reason from the facts even if a model is configured.")
  boolean noModel;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Advice.Adviser adviser = noModel ? Advice.Adviser.FACTS : Advice.Adviser.MODEL;
    Advice advice = session.engine().advising().advise(name, goal, adviser, session.caller());
    advice.notes().forEach(session.terminal()::tell);
    json.report(session.terminal(), advice, () -> print(advice, session.terminal()));
    return Exit.DONE;
  }

  private static void print(Advice advice, Terminal terminal) {
    Advice.Tier heading = null;
    for (Advice.StreamAdvice stream : advice.streams()) {
      if (stream.tier() != heading) {
        heading = stream.tier();
        terminal.print(Slugs.of(heading).replace('-', ' ').toUpperCase(Locale.ROOT));
      }
      terminal.print(
          "  " + stream.stream() + (heading == Advice.Tier.LEAVE_OFF ? "" : options(stream)));
      terminal.print("    " + stream.reason());
    }
    terminal.print("");
    terminal.print(advice.attribution());
    terminal.print("Nothing was changed. 'rowkeep edit NAME/STREAM' takes the options above.");
  }

  private static String options(Advice.StreamAdvice stream) {
    return "  --mode "
        + Slugs.of(stream.mode())
        + (stream.cursor() == null ? "" : " --cursor " + stream.cursor())
        + stream.key().stream().map(part -> " --key " + part).collect(joining());
  }
}
