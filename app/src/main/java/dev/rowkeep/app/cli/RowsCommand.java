package dev.rowkeep.app.cli;

import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Print a table's rows.",
    footer = {
      "%nExamples:",
      "  rowkeep rows shop --limit 20",
      "  rowkeep rows shop --state orphaned",
      "  rowkeep rows shop --where 'stock < 10' --search oak --sort=-stock",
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

  @Option(
      names = "--where",
      paramLabel = "RULE",
      description = "Only rows that meet a rule, such as 'price > 10'. Repeat it for several.")
  List<String> where = new ArrayList<>();

  @Option(
      names = "--search",
      paramLabel = "TEXT",
      description = "Only rows in which a cell contains this.")
  String search = "";

  @Option(
      names = "--sort",
      paramLabel = "COLUMN",
      description = "In place of the origin's order; --sort=-COLUMN for descending.")
  String sort = "";

  @Option(names = "--as-text", description = "Give each cell as the origin spelled it.")
  boolean asText;

  @Option(
      names = "--as-shown",
      description = "Give each cell as the grid shows it, for a spreadsheet.")
  boolean asShown;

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
    Set<Export.Flag> flags = EnumSet.noneOf(Export.Flag.class);
    if (asText) {
      flags.add(Export.Flag.AS_TEXT);
    }
    if (asShown) {
      flags.add(Export.Flag.AS_SHOWN);
    }
    if (meta) {
      flags.add(Export.Flag.META);
    }
    boolean fitsScreen = limit == null && chosen == ExportFormat.TABLE && terminal.outIsScreen();
    RowsQuery query =
        RowsQuery.EVERY_ROW
            .in(Slugs.parse(RowsQuery.State.class, state, "state"))
            .searching(search)
            .limitedTo(fitsScreen ? Long.valueOf(ROWS_ON_A_SCREEN) : limit);
    Export export = new Export(table, found -> query.asTyped(found, where, sort), flags, asOf);
    if (session.engine().exports().rows(export, chosen, terminal.out()) == ROWS_ON_A_SCREEN
        && fitsScreen) {
      terminal.tell("These are the first %d rows; --limit shows more.".formatted(ROWS_ON_A_SCREEN));
    }
    return Exit.DONE;
  }
}
