package dev.rowkeep.app.cli;

import dev.rowkeep.engine.history.Purges;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Remove orphans and deleted rows for good, with their history. Without --yes, only count them.",
    footer = {"%nExamples:", "  rowkeep purge shop --yes", "  rowkeep purge shop --id 42 --yes"})
final class PurgeCommand implements Subcommand {
  @Mixin TableArgument table = new TableArgument();

  @Option(
      names = "--id",
      paramLabel = "N",
      description =
          "Only this orphan, or a deleted row that is left in the history. Repeat it for several.")
  List<Long> ids = new ArrayList<>();

  @Option(
      names = "--missing-columns",
      description = "In place of rows, all columns that the origin no longer sends.")
  boolean missingColumns;

  @Option(names = "--yes", description = "Really purge them. This cannot be undone.")
  boolean yes;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    if (missingColumns) {
      if (!ids.isEmpty()) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "--id and --missing-columns do not go together.",
            "Give one of them.");
      }
      return drop(session, table.name, null, yes, json);
    }
    Purges purges = session.engine().purges();
    if (!yes) {
      Purges.Purge foreseen = purges.preview(table.name, ids);
      foreseen.warnings().forEach(session.terminal()::warn);
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "This would remove %s, for good.".formatted(foreseen.phrase()),
          "Repeat the command with --yes to do it.");
    }
    Purges.Purge purge = purges.purge(table.name, ids);
    json.report(
        session.terminal(),
        purge,
        () -> {
          session.terminal().print("Removed %s.".formatted(purge.phrase()));
          purge.warnings().forEach(session.terminal()::warn);
        });
    return Exit.DONE;
  }

  /** A null column means all that are missing. */
  static int drop(
      Session session, String table, @Nullable String column, boolean yes, JsonOption json) {
    Purges purges = session.engine().purges();
    if (!yes) {
      Purges.Dropped foreseen = purges.previewDrop(table, column);
      foreseen.warnings().forEach(session.terminal()::warn);
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "This would delete %s, for good.".formatted(foreseen.phrase()),
          "Repeat the command with --yes to do it.");
    }
    Purges.Dropped dropped = purges.drop(table, column);
    json.report(
        session.terminal(),
        dropped,
        () -> {
          dropped.warnings().forEach(session.terminal()::warn);
          session.terminal().print("Deleted %s.".formatted(dropped.phrase()));
        });
    return Exit.DONE;
  }
}
