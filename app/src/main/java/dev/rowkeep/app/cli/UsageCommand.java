package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.sync.usage.Usage;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Count rows synced, renders, model calls and tokens, by month.",
    footer = {"%nExample:", "  rowkeep usage"})
final class UsageCommand implements Subcommand {
  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Usage.UsageReport report = session.engine().usage().report();
    json.report(
        session.terminal(),
        report,
        () ->
            session
                .terminal()
                .printTable(
                    List.of(
                        "Month",
                        "Rows synced",
                        "Renders",
                        "Model calls",
                        "Tokens in",
                        "Tokens out"),
                    report.months().stream().map(UsageCommand::line).toList()));
    return Exit.DONE;
  }

  private static List<String> line(Usage.MonthUsage month) {
    Stream<String> counts =
        Stream.of(
                month.rowsSynced(),
                month.renders(),
                month.modelCalls(),
                month.inputTokens(),
                month.outputTokens())
            .map(Words::number);
    return Stream.concat(Stream.of(month.month()), counts).toList();
  }
}
