package dev.rowkeep.app.cli;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Makes each setting that a connector declares an option of 'add' and 'edit'. */
final class SourceOptions {
  private static final int LAST_IN_HELP = 1000;

  private final Map<Setting, OptionSpec> options = new LinkedHashMap<>();

  /** Plugins are found only once the options have said where the home folder is. */
  private final OptionSpec others =
      OptionSpec.builder("--set")
          .description("Any setting of a source, such as one of a plugin.")
          .order(options.size() + LAST_IN_HELP)
          .type(Map.class)
          .auxiliaryTypes(String.class, String.class)
          .arity("1")
          .paramLabel("NAME=VALUE")
          .build();

  void addTo(CommandSpec spec, List<Connector> connectors) {
    spec.addOption(others);
    addSettings(spec, Sources.settingsOf(connectors));
    spec.usageMessage()
        .sectionMap()
        .put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, new SourceHelp(connectors)::optionList);
  }

  void addSettings(CommandSpec spec, Collection<Setting> settings) {
    for (Setting setting : settings) {
      String choices =
          setting.choices().isEmpty()
              ? ""
              : " One of: " + String.join(", ", setting.choices()) + ".";
      OptionSpec.Builder option =
          OptionSpec.builder("--" + setting.name())
              .description((setting.help() + choices).replace("%", "%%"))
              .order(options.size() + LAST_IN_HELP)
              .type(List.class)
              .auxiliaryTypes(String.class)
              .arity("1")
              .paramLabel(isFile(setting) ? "FILE" : "VALUE");
      if (setting.kind() == Setting.Kind.FLAG) {
        option.type(Boolean.class).auxiliaryTypes(Boolean.class).arity("0");
      }
      OptionSpec built = option.build();
      options.put(setting, built);
      spec.addOption(built);
    }
  }

  /** The settings that were given. One given several times has its values on separate lines. */
  Map<String, String> given(Caller caller) {
    Map<String, String> settings = new TreeMap<>();
    Map<String, String> named = others.getValue();
    if (named != null) {
      settings.putAll(named);
    }
    options.forEach(
        (setting, option) -> {
          Object value = option.getValue();
          if (value instanceof List<?> values) {
            String text = values.stream().map(Object::toString).collect(joining("\n"));
            settings.put(
                setting.name(),
                isFile(setting) && !setting.choices().contains(text)
                    ? contents(text, setting, caller)
                    : text);
          } else if (value != null) {
            settings.put(setting.name(), value.equals(true) ? "true" : "");
          }
        });
    return settings;
  }

  /** The path that was given for a setting that is read from a file. */
  Optional<String> path(String name) {
    return options.entrySet().stream()
        .filter(entry -> entry.getKey().name().equals(name) && isFile(entry.getKey()))
        .flatMap(
            entry ->
                Stream.ofNullable(entry.getValue().<List<String>>getValue())
                    .flatMap(List::stream)
                    .filter(given -> !entry.getKey().choices().contains(given)))
        .findFirst();
  }

  private static boolean isFile(Setting setting) {
    return setting.kind() == Setting.Kind.FILE || setting.kind() == Setting.Kind.SECRET_FILE;
  }

  private static String contents(String path, Setting setting, Caller caller) {
    if (path.isEmpty() || path.matches("\\$\\{\\w+}")) {
      return path;
    }
    try {
      return Files.readString(caller.workingFolder().resolve(path));
    } catch (IOException e) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE,
          "A file named in the options cannot be read (%s)."
              .formatted(e.getClass().getSimpleName()),
          "Give the path of a UTF-8 text file, or "
              + (setting.choices().isEmpty()
                  ? "a ${VARIABLE} that holds its text."
                  : "one of " + String.join(", ", setting.choices()) + "."));
    }
  }
}
