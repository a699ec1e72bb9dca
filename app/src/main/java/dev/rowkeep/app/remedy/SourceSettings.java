package dev.rowkeep.app.remedy;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.spi.Setting;
import java.util.Map;

/** The settings that 'add' and 'edit' have an option for. A plugin's go through --set. */
final class SourceSettings {
  static final Map<String, Setting.Kind> KINDS =
      Sources.settingsOf(BuiltInConnectors.all()).stream()
          .collect(toUnmodifiableMap(Setting::name, Setting::kind));

  private SourceSettings() {}
}
