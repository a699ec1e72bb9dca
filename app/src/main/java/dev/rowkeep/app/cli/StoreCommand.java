package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.backup.StoreCopy;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Copy the embedded store into an empty PostgreSQL database.",
    footer = {
      "%nExample:",
      "  rowkeep store copy postgresql://rowkeep:PASSWORD@localhost/warehouse"
    })
final class StoreCommand implements Subcommand {
  private enum Action {
    COPY
  }

  @Parameters(index = "0", paramLabel = "copy", description = "What to do.")
  String action = "";

  @Parameters(
      index = "1",
      paramLabel = "ADDRESS",
      description = "postgresql://user:password@host:port/database")
  String address = "";

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Slugs.parse(Action.class, action, "store command");
    String target =
        Secrets.resolve(new SourceConfig(address, Map.of()), session.caller().environment())
            .address();
    StoreCopy.Copied copied = session.engine().storeCopy().to(target);
    json.report(
        session.terminal(),
        copied,
        () ->
            session
                .terminal()
                .print(
                    "Copied %s and %s with %s. Set ROWKEEP_STORE to that address to use them; keep this home folder, which has their key and outputs."
                        .formatted(
                            Words.count(copied.connections(), "connection"),
                            Words.count(copied.tables(), "table"),
                            Words.count(copied.rows(), "row"))));
    return Exit.DONE;
  }
}
