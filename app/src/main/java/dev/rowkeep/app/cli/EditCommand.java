package dev.rowkeep.app.cli;

import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.spi.Connector;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Change a connection or its streams, from its next sync on. An empty value clears a setting.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  rowkeep edit shop --key sku",
      "  rowkeep edit shop --source https://example.com/products.csv --guard off",
      "  rowkeep edit crm --off audit_log --match order --mode incremental-dedup --cursor updated_at"
    })
final class EditCommand implements Subcommand {
  @Parameters(
      paramLabel = "NAME|TABLE",
      description = "A connection, or CONNECTION/STREAM for one of its streams.")
  String target = "";

  @Option(names = "--source", paramLabel = "SOURCE", description = "A new path or address.")
  @Nullable String source;

  @Option(
      names = "--title",
      paramLabel = "TEXT",
      description = "What the web app calls it. Any text will do.")
  @Nullable String title;

  @Mixin StreamOptions streams = new StreamOptions();

  @Mixin JsonOption json = new JsonOption();

  private final SourceOptions settings = new SourceOptions();

  @Override
  public void addOptions(CommandSpec spec, List<Connector> connectors) {
    settings.addTo(spec, connectors);
  }

  @Override
  public int run(Session session) {
    String[] reference = target.split("/", 2);
    String name = reference[0];
    if (reference.length > 1) {
      streams.streams.add(reference[1]);
    }
    Connections.Edit edit =
        new Connections.Edit(
            source, settings.given(session.caller()), streams.every, streams.edit(), title);
    StreamRules.Edited edited = session.engine().connections().edit(name, edit, session.caller());
    Terminal terminal = session.terminal();
    if (edited.took() > 1 || !edited.refusals().isEmpty()) {
      terminal.tell(edited.sentence());
    }
    json.report(
        terminal,
        session.engine().statuses().of(name),
        () -> terminal.print("Saved. It takes effect at the next sync of %s.".formatted(name)));
    if (streams.every != null) {
      ScheduleWords.warn(terminal, session.engine().scheduler().timing(name));
    }
    return Exit.DONE;
  }
}
