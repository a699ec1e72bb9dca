package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.Formats;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import java.util.List;
import java.util.Set;

/** Checks settings when they are saved, so that a slip is not left for the next sync to find. */
final class SettingValues {
  private SettingValues() {}

  static void check(Connector connector, SourceConfig config, Set<String> names) {
    Formats.check(config);
    for (Setting setting : Sources.settingsOf(List.of(connector))) {
      String value = config.get(setting.name()).orElse("").strip();
      if (names.contains(setting.name())
          && !value.isEmpty()
          && !setting.choices().isEmpty()
          && setting.choices().stream().noneMatch(value::equalsIgnoreCase)) {
        throw new RowkeepException(
                ErrorCode.INVALID_ARGUMENT,
                "The setting '%s' cannot be %s.".formatted(setting.name(), Words.quote(value)),
                "Choose from: %s.".formatted(String.join(", ", setting.choices())))
            .with(Remedy.set(setting.name()));
      }
    }
  }
}
