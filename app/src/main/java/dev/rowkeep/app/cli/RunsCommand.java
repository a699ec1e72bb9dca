package dev.rowkeep.app.cli;

import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunLogs;
import dev.rowkeep.engine.sync.run.StreamResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List a connection's runs, newest first.",
    footer = {"%nExample:", "  rowkeep runs shop --limit 5"})
final class RunsCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "A connection.")
  String name = "";

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The most runs to list; 20 unless given.")
  int limit = 20;

  @Option(
      names = "--log",
      paramLabel = "RUN",
      arity = "0..1",
      fallbackValue = "0",
      description = "Show what an external connector printed in that run, or in the newest one.")
  @Nullable Long log;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    if (log != null) {
      return showLog(
          session.engine().runLogs().of(name, log == 0 ? null : log), session.terminal());
    }
    List<Run> runs = session.engine().syncs().runs(name, Math.max(0, limit));
    List<List<String>> lines = new ArrayList<>();
    for (Run run : runs) {
      String started = session.ago(run.startedAt());
      if (run.streams().isEmpty()) {
        lines.add(List.of(Long.toString(run.run()), started, "", "", "Not finished."));
      }
      for (StreamResult result : run.streams()) {
        lines.add(
            List.of(
                Long.toString(run.run()),
                started,
                result.stream(),
                result.seconds() + " s",
                result.sentence()));
      }
    }
    json.report(
        session.terminal(),
        runs,
        () ->
            session
                .terminal()
                .printTable(List.of("Run", "Started", "Stream", "Took", "Result"), lines));
    return Exit.DONE;
  }

  private int showLog(RunLogs.Log found, Terminal terminal) {
    if (found.lines().isEmpty()) {
      terminal.tell("Run %d has no log.".formatted(found.run()));
    }
    json.report(terminal, found, () -> found.lines().forEach(terminal::print));
    return Exit.DONE;
  }
}
