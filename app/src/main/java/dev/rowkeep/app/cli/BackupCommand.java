package dev.rowkeep.app.cli;

import dev.rowkeep.engine.manage.backup.Backups;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Write the store, uploads and outputs to one file. The server may keep running.",
    footer = {"%nExample:", "  rowkeep backup monday.zip"})
final class BackupCommand implements Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A new file; rowkeep-DATE-TIME.zip unless given.")
  @Nullable String file;

  @Option(names = "--with-key", description = "Include the key that opens the stored secrets.")
  boolean withKey;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    String now = session.engine().clock().instant().toString().substring(0, 19).replace(":", "");
    Path path =
        session.caller().workingFolder().resolve(file == null ? "rowkeep-" + now + ".zip" : file);
    Backups.Report report =
        session
            .engine()
            .backups()
            .write(path, withKey ? Backups.Key.INCLUDED : Backups.Key.LEFT_OUT);
    json.report(
        session.terminal(),
        report,
        () -> session.terminal().print("Wrote %s to %s.".formatted(report.phrase(), path)));
    session.terminal().tell(report.secrets());
    return Exit.DONE;
  }
}
