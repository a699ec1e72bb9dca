package dev.rowkeep.app.cli;

import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.SourceConfig;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Connect a source and run its first sync. Repeated, it only syncs.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  rowkeep add shop products.csv --key sku",
      "  rowkeep add team 'https://docs.google.com/spreadsheets/d/ID/edit#gid=0' --key Email",
      "  rowkeep add dear 'sql:SELECT sku, price FROM views.shop__data WHERE price > 100' --key sku",
      "  rowkeep add crm postgresql://me@db.example.com/crm --password '${CRM_PASSWORD}'"
    })
final class AddCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "What to call the connection.")
  String name = "";

  @Parameters(
      index = "1",
      paramLabel = "SOURCE",
      description = "A path, a link or a database's address.")
  String source = "";

  @Mixin StreamOptions streams = new StreamOptions();

  @Option(names = "--no-sync", description = "Connect, but leave the first sync for later.")
  boolean noSync;

  @Option(names = "--accept", description = "Apply the sync even if the guard would hold it.")
  boolean accept;

  @Mixin JsonOption json = new JsonOption();

  private final SourceOptions settings = new SourceOptions();

  @Override
  public void addOptions(CommandSpec spec, List<Connector> connectors) {
    settings.addTo(spec, connectors);
  }

  @Override
  public int run(Session session) {
    Caller caller = session.caller();
    Terminal terminal = session.terminal();
    Connections.Addition addition =
        new Connections.Addition(
            name, new SourceConfig(source, settings.given(caller)), streams.every, streams.edit());
    Connections.Added added;
    try (ProgressBar bar = new ProgressBar(terminal, name)) {
      Set<SyncRequest.Flag> flags = accept ? Set.of(SyncRequest.Flag.ACCEPT) : Set.of();
      SyncRequest firstSync =
          noSync ? null : new SyncRequest(name, null, flags, caller.environment(), bar);
      added = session.engine().connections().add(addition, caller, firstSync);
    }
    if (added.note() != null) {
      terminal.tell(added.note());
    }
    Run run = added.run();
    if (run == null) {
      json.report(
          terminal,
          session.engine().statuses().of(name),
          () -> terminal.print("Added %1$s. Sync it with 'rowkeep sync %1$s'.".formatted(name)));
      ScheduleWords.warn(terminal, session.engine().scheduler().timing(name));
      return Exit.DONE;
    }
    json.report(terminal, run, () -> RunReport.print(terminal, run));
    ScheduleWords.warn(terminal, session.engine().scheduler().timing(name));
    return Exit.of(List.of(run));
  }
}
