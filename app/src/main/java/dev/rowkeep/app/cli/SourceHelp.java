package dev.rowkeep.app.cli;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.connectors.api.UrlConnector;
import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.Formats;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;

/** Lists the options of 'add' and 'edit' under the kinds of source that take them. */
final class SourceHelp {
  /** By the package of their connectors, so that a new kind of database is a database. */
  private static final Map<String, String> FAMILIES =
      Map.of(
          "file", "files",
          "sheets", "Google Sheets",
          "api", "APIs",
          "database", "databases",
          "external", "Singer and Airbyte connectors");

  private static final String EVERY = "For every source:";
  private static final String FILES = "For reading a file, from a path or a link:";

  private final List<Connector> connectors;

  SourceHelp(List<Connector> connectors) {
    this.connectors = connectors;
  }

  String optionList(Help help) {
    Map<String, List<OptionSpec>> groups = new LinkedHashMap<>();
    groups.put(EVERY, new ArrayList<>());
    for (OptionSpec option : help.commandSpec().options()) {
      groups
          .computeIfAbsent(heading(option.longestName().substring(2)), heading -> new ArrayList<>())
          .add(option);
    }
    return groups.entrySet().stream()
        .map(
            group ->
                "\n" + group.getKey() + "\n" + help.optionListExcludingGroups(group.getValue()))
        .collect(joining());
  }

  private String heading(String name) {
    if (has(Formats.SETTINGS, name)) {
      return FILES;
    }
    List<String> families =
        connectors.stream()
            .filter(connector -> has(connector.settings(), name))
            .map(connector -> family(connector, name))
            .distinct()
            .toList();
    return families.isEmpty() ? EVERY : "For %s:".formatted(Words.and(families));
  }

  private static boolean has(List<Setting> settings, String name) {
    return settings.stream().anyMatch(setting -> setting.name().equals(name));
  }

  private static String family(Connector connector, String setting) {
    if (connector instanceof UrlConnector && has(Credentials.SETTINGS, setting)) {
      return "links";
    }
    return FAMILIES.getOrDefault(
        connector.getClass().getPackageName().replaceFirst(".*\\.", ""),
        connector.kind() + " sources");
  }
}
