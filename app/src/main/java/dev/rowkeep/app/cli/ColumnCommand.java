package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.manage.edit.ColumnTreatments;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.read.cell.DateOrder;
import dev.rowkeep.engine.read.cell.DecimalMark;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Rename, retype, move, hide, exclude, hash or drop a column. Syncs keep the change.",
    abbreviateSynopsis = true,
    footer = {
      "%nExamples:",
      "  rowkeep column shop price --rename Cost --after name",
      "  rowkeep column shop zip --type text",
      "  rowkeep column shop released --date-order dmy",
      "  rowkeep column crm phone --exclude --yes"
    })
final class ColumnCommand implements Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "TABLE",
      description = "CONNECTION/STREAM, or a connection that has one stream.")
  String table = "";

  @Parameters(
      index = "1",
      paramLabel = "COLUMN",
      description = "Its name, its header or its SQL name.")
  String column = "";

  @Option(names = "--rename", paramLabel = "NAME", description = "The name to show.")
  @Nullable String name;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description =
          "text, integer, decimal, float, boolean, date, time, timestamp, timestamptz, json, binary, link or image.")
  @Nullable String type;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "How to read 01/02/03: dmy, mdy or ymd.")
  @Nullable String dateOrder;

  @Option(
      names = "--decimal-mark",
      paramLabel = "MARK",
      description = "How to read 1,234: point or comma.")
  @Nullable String decimalMark;

  @Option(
      names = "--after",
      paramLabel = "COLUMN",
      description = "The column to follow; '' puts it first.")
  @Nullable String after;

  @Option(names = "--hide", description = "Leave it out of the table's view and exports.")
  boolean hide;

  @Option(names = "--show", description = "Undo --hide.")
  boolean show;

  @Option(names = "--dismiss", description = "Stop warning that the origin no longer sends it.")
  boolean dismiss;

  @Option(
      names = "--drop",
      description = "Delete a column that the origin no longer sends, with its history.")
  boolean drop;

  @Option(names = "--exclude", description = "Keep it out of the copy, and erase what is stored.")
  boolean exclude;

  @Option(
      names = "--hash",
      description = "Keep only keyed hashes of its cells, the stored ones too.")
  boolean hash;

  @Option(names = "--include", description = "Undo --exclude or --hash, from the next sync on.")
  boolean include;

  @Option(names = "--yes", description = "Really erase its cells. This cannot be undone.")
  boolean yes;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    if (hide && show) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "--hide and --show contradict each other.",
          "Give one of them.");
    }
    Columns.Edit edit =
        Columns.Edit.NONE
            .withName(name)
            .withType(type == null ? null : Slugs.parse(ColumnType.class, type, "type"))
            .withDateOrder(
                dateOrder == null ? null : Slugs.parse(DateOrder.class, dateOrder, "date order"))
            .withDecimalMark(
                decimalMark == null
                    ? null
                    : Slugs.parse(
                        DecimalMark.class,
                        decimalMark.replace(",", "comma").replace(".", "point"),
                        "decimal mark"))
            .withAfter(after)
            .withVisible((hide || show) ? show : null)
            .withDismiss(dismiss);
    long alone = Stream.of(drop, exclude, hash, include).filter(given -> given).count();
    if (alone > 1 || (alone == 1 && !edit.equals(Columns.Edit.NONE))) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Each of --drop, --exclude, --hash and --include goes with no other change.",
          "Give one at a time.");
    }
    if (drop) {
      return PurgeCommand.drop(session, table, column, yes, json);
    }
    if (alone == 1) {
      return treat(
          session, exclude ? Treatment.EXCLUDE : hash ? Treatment.HASH : Treatment.INCLUDE);
    }
    Terminal terminal = session.terminal();
    Columns.Edited edited = session.engine().columns().edit(table, column, edit);
    json.report(
        terminal,
        edited,
        () -> {
          edited.warnings().forEach(terminal::warn);
          ColumnsCommand.print(terminal, List.of(edited.column()));
        });
    return Exit.DONE;
  }

  private int treat(Session session, Treatment treatment) {
    ColumnTreatments treatments = session.engine().columnTreatments();
    Terminal terminal = session.terminal();
    if (!yes) {
      ColumnTreatments.Treated would = treatments.preview(table, column, treatment);
      if (!would.erased().isEmpty()) {
        would.warnings().forEach(terminal::warn);
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "This would %s the cells of %s, in the table and its history, for good."
                .formatted(hash ? "hash" : "erase", Words.quoteAll(would.erased())),
            "Repeat the command with --yes to do it.");
      }
    }
    ColumnTreatments.Treated treated = treatments.apply(table, column, treatment);
    json.report(
        terminal,
        treated,
        () -> {
          treated.warnings().forEach(terminal::warn);
          terminal.print(treated.sentence());
        });
    return Exit.DONE;
  }
}
