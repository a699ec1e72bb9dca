package dev.rowkeep.app.cli;

import dev.rowkeep.connectors.external.ConfigField;
import dev.rowkeep.connectors.external.ConfigForm;
import dev.rowkeep.connectors.external.Definitions;
import dev.rowkeep.connectors.external.Definitions.Definition;
import dev.rowkeep.connectors.external.ExternalConnectors;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Name a Singer tap or an Airbyte source, so that web users can connect it as connector:NAME.",
    footer = {
      "%nExamples:",
      "  rowkeep connector add faker 'airbyte:docker run airbyte/source-faker'",
      "  rowkeep connector settings faker",
      "  rowkeep connector list"
    })
final class ConnectorCommand implements Subcommand {
  private enum Action {
    ADD,
    LIST,
    SETTINGS,
    REMOVE
  }

  private record Listed(String name, String source) {}

  @Parameters(index = "0", paramLabel = "add|list|settings|remove", description = "What to do.")
  String action = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NAME",
      description = "The connector's name. 'settings' also takes a SOURCE here.")
  String name = "";

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "SOURCE",
      description = "singer:COMMAND or airbyte:COMMAND")
  String source = "";

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Action chosen = Slugs.parse(Action.class, action, "connector command");
    Definitions definitions = new Definitions(session.engine().settings().home());
    switch (chosen) {
      case ADD -> add(definitions, session);
      case SETTINGS -> showSettings(definitions, session);
      case REMOVE -> {
        definitions.remove(name);
        session.terminal().tell("Removed. Its connections keep their tables, and cannot sync.");
        list(definitions, session.terminal());
      }
      case LIST -> list(definitions, session.terminal());
    }
    return Exit.DONE;
  }

  private void add(Definitions definitions, Session session) {
    Definition definition = Definition.of(name, source, session.caller().workingFolder());
    // Asking for its settings proves that the program starts.
    ConfigForm form = ExternalConnectors.form(definition, session.engine().spoolFolder());
    definitions.save(definition);
    Terminal terminal = session.terminal();
    if (!form.isDescribed()) {
      terminal.tell("It does not describe its config, so its form will take the config as JSON.");
    }
    json.report(
        terminal,
        new Listed(name, definition.source()),
        () ->
            terminal.print(
                "Defined %1$s. Connect it on the web, or with 'rowkeep add NAME connector:%1$s --config FILE'."
                    .formatted(name)));
  }

  private void list(Definitions definitions, Terminal terminal) {
    List<Listed> all =
        definitions.names().stream()
            .map(each -> new Listed(each, definitions.get(each).source()))
            .toList();
    json.report(
        terminal,
        all,
        () ->
            terminal.printTable(
                List.of("Connector", "Source"),
                all.stream().map(each -> List.of(each.name(), each.source())).toList()));
  }

  private void showSettings(Definitions definitions, Session session) {
    String wanted = name.replaceFirst("^" + ExternalConnectors.NAMED + ":", "");
    Definition definition =
        wanted.contains(":")
            ? Definition.of("", wanted, session.caller().workingFolder())
            : definitions.get(wanted);
    ConfigForm form = ExternalConnectors.form(definition, session.engine().spoolFolder());
    List<ConfigField> fields = form.isDescribed() ? form.fields("") : List.of();
    List<List<String>> lines = new ArrayList<>();
    fields.forEach(field -> describe(field, "", lines));
    Terminal terminal = session.terminal();
    json.report(
        terminal,
        fields,
        () -> {
          if (form.isDescribed()) {
            terminal.printTable(List.of("Setting", "Takes", "Needed", "Default", "About"), lines);
          } else {
            terminal.print("It does not describe its config; see its own documentation.");
          }
        });
  }

  private static void describe(ConfigField field, String indent, List<List<String>> lines) {
    String takes =
        field.choices().isEmpty() ? Slugs.of(field.kind()) : String.join(" | ", field.choices());
    lines.add(
        List.of(
            indent + (field.name().isEmpty() ? "(" + field.label() + ")" : field.name()),
            field.secret() ? takes + ", secret" : takes,
            field.required() && !field.name().isEmpty() ? "yes" : "",
            field.parts().isEmpty() ? field.value() : "",
            field.help()));
    field.parts().forEach(part -> describe(part, indent + "  ", lines));
  }
}
