package dev.rowkeep.app.cli;

import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.query.export.RowsQuery;
import dev.rowkeep.spi.Slugs;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Print a table's rows, in the origin's order.",
    footer = {
      "%nExamples:",
      "  rowkeep rows shop --limit 20",
      "  rowkeep rows shop --state orphaned",
      "  rowkeep rows crm/orders --format xlsx > orders.xlsx"
    })
final class RowsCommand implements Subcommand {
  private static final long ROWS_ON_A_SCREEN = 100;

  @Parameters(
      paramLabel = "TABLE",
      description = "CONNECTION/STREAM, or a connection that has one stream.")
  String table = "";

  @Mixin FormatOption format = new FormatOption();

  @Option(
      names = "--state",
      paramLabel = "STATE",
      description = "live (the default), orphaned or all.")
  String state = "live";

  @Option(names = "--as-text", description = "Give each cell as the origin spelled it.")
  boolean asText;

  @Option(names = "--meta", description = "Add _rk_id and _rk_orphaned.")
  boolean meta;

  @Option(names = "--limit", paramLabel = "N", description = "The most rows to print.")
  @Nullable Long limit;

  @Option(
      names = "--as-of",
      paramLabel = "RUN",
      description = "The table as it stood after this run.")
  @Nullable Long asOf;

  @Override
  public int run(Session session) {
    Terminal terminal = session.terminal();
    ExportFormat chosen = format.choose(terminal);
    Set<RowsQuery.Flag> flags = EnumSet.noneOf(RowsQuery.Flag.class);
    if (asText) {
      flags.add(RowsQuery.Flag.AS_TEXT);
    }
    if (meta) {
      flags.add(RowsQuery.Flag.META);
    }
    boolean fitsScreen = limit == null && chosen == ExportFormat.TABLE && terminal.outIsScreen();
    RowsQuery query =
        new RowsQuery(
            table,
            Slugs.parse(RowsQuery.State.class, state, "state"),
            flags,
            fitsScreen ? Long.valueOf(ROWS_ON_A_SCREEN) : limit,
            asOf);
    if (session.engine().exports().rows(query, chosen, terminal.out()) == ROWS_ON_A_SCREEN
        && fitsScreen) {
      terminal.tell("These are the first %d rows; --limit shows more.".formatted(ROWS_ON_A_SCREEN));
    }
    return Exit.DONE;
  }
}
