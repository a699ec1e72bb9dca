package dev.rowkeep.app.cli;

import dev.rowkeep.engine.sync.Run;
import dev.rowkeep.engine.sync.StreamResult;
import java.util.ArrayList;
import java.util.List;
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

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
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
}
