package dev.rowkeep.app.cli;

import dev.rowkeep.engine.history.Approvals;
import dev.rowkeep.engine.sync.run.Run;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Apply a held sync. If the source has got worse since, it is held again.",
    footer = {"%nExamples:", "  rowkeep approve shop", "  rowkeep approve shop --run 7 --always"})
final class ApproveCommand implements Subcommand {
  @Mixin TableArgument table = new TableArgument();

  @Option(
      names = "--run",
      paramLabel = "RUN",
      description = "Refuse unless this is the run that waits.")
  @Nullable Long run;

  @Option(names = "--always", description = "Also stop holding this table's syncs.")
  boolean always;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Approvals.Approved approved =
        session
            .engine()
            .approvals()
            .approve(table.name, run, always ? Approvals.Reach.ALWAYS : Approvals.Reach.ONCE);
    Run synced = session.sync(approved.connection(), approved.stream(), Set.of());
    json.report(session.terminal(), synced, () -> RunReport.print(session.terminal(), synced));
    return Exit.of(List.of(synced));
  }
}
