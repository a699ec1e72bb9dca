package dev.rowkeep.app.cli;

import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Read a source again and bring its tables up to date.",
    footer = {
      "%nExamples:",
      "  rowkeep sync shop",
      "  rowkeep sync shop --dry-run",
      "  rowkeep sync --due",
      "  rowkeep sync crm/orders --force"
    })
final class SyncCommand implements Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "NAME|TABLE",
      description = "A connection, or CONNECTION/STREAM. Without it, all are synced.")
  @Nullable String target;

  @Option(
      names = "--dry-run",
      description = "Show the counts and first changed cells, and write nothing.")
  boolean dryRun;

  @Option(names = "--accept", description = "Apply a sync that the guard would hold.")
  boolean accept;

  @Option(
      names = "--force",
      description = "Read from the start and compare every cell, repairing rows altered by hand.")
  boolean force;

  @Option(
      names = "--due",
      description = "Sync what is due by its schedule, and nothing else. For cron.")
  boolean due;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    if (due) {
      return syncDue(session);
    }
    List<Run> runs = new ArrayList<>();
    try {
      for (String each :
          target == null ? session.engine().connections().names() : List.of(target)) {
        runs.add(sync(session, each.split("/", 2)));
      }
    } finally {
      // What was synced is told even if a later connection cannot be.
      if (!json.on) {
        RunReport.print(session.terminal(), runs);
      }
    }
    if (json.on) {
      session.terminal().printJson(target == null ? runs : runs.get(0));
    } else if (runs.isEmpty()) {
      session.terminal().tell(StatusCommand.NO_CONNECTIONS);
    }
    return Exit.of(runs);
  }

  /** Prints nothing when nothing is due, since cron mails whatever is printed. */
  private int syncDue(Session session) {
    if (target != null || dryRun || accept || force) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "--due takes no name, and no option but --json.",
          "Run 'rowkeep sync --due' on its own.");
    }
    List<Run> runs = session.engine().scheduler().runDue(session.caller().environment());
    json.report(session.terminal(), runs, () -> RunReport.print(session.terminal(), runs));
    session.engine().followUps().includeLeftovers();
    return Exit.of(runs);
  }

  private Run sync(Session session, String[] reference) {
    Set<Flag> flags = EnumSet.noneOf(Flag.class);
    Map.of(Flag.DRY_RUN, dryRun, Flag.ACCEPT, accept, Flag.FORCE, force)
        .forEach(
            (flag, given) -> {
              if (given) {
                flags.add(flag);
              }
            });
    return session.sync(reference[0], reference.length > 1 ? reference[1] : null, flags);
  }
}
