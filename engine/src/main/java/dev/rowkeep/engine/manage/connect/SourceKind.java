package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.Prompt;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a form needs to ask for one kind of source.
 *
 * @param example an address of this kind
 * @param usual the settings that most people need
 * @param isLocal whether it names something on this machine, which only the command line may do
 */
public record SourceKind(
    String kind,
    String example,
    List<Setting> usual,
    List<Setting> advanced,
    boolean isLocal,
    Map<String, Prompt> prompts) {
  static SourceKind of(Connector connector) {
    String example = connector.example();
    boolean isLocal = connector.reachesThisMachine(new SourceConfig(example, Map.of()));
    Set<String> usual = connector.usualSettings();
    boolean sendsFiles =
        example.startsWith("http")
            || connector.settings().isEmpty()
            || usual.contains(FileChoice.SETTING.name());
    List<Setting> all =
        Stream.concat(
                connector.settings().stream(), Sources.settingsOf(List.of(connector)).stream())
            .filter(setting -> sendsFiles || connector.settings().contains(setting))
            .distinct()
            .toList();
    return new SourceKind(
        connector.kind(),
        example,
        all.stream().filter(setting -> usual.contains(setting.name())).toList(),
        all.stream().filter(setting -> !usual.contains(setting.name())).toList(),
        isLocal,
        connector.prompts());
  }

  public List<Setting> settings() {
    return Stream.concat(usual.stream(), advanced.stream()).toList();
  }
}
