package dev.rowkeep.app.cli;

import dev.rowkeep.engine.manage.backup.Backups;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Fill a store that has no connections from a backup.",
    footer = {"%nExample:", "  rowkeep restore monday.zip --home restored"})
final class RestoreCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "What 'rowkeep backup' wrote.")
  String file = "";

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Backups.Report report =
        session.engine().backups().restore(session.caller().workingFolder().resolve(file));
    json.report(
        session.terminal(),
        report,
        () ->
            session
                .terminal()
                .print(
                    "Restored %s, as of %s."
                        .formatted(report.phrase(), session.ago(report.madeAt()))));
    session.terminal().tell(report.secrets());
    return Exit.DONE;
  }
}
