package dev.rowkeep.connectors.render;

import dev.rowkeep.spi.Durations;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import java.time.Duration;
import java.util.Map;

/** Lengths of time among a renderer's settings. */
final class DurationSettings {
  static final Setting LIMIT =
      Setting.of("time-limit", Setting.Kind.TEXT, "How long one row may take; 10m unless given.");
  static final Setting WAIT =
      Setting.of(
          "wait", Setting.Kind.TEXT, "The first pause before asking a service again, such as 5s.");

  private DurationSettings() {}

  static Duration limit(Map<String, String> settings) {
    return of(settings, LIMIT, "10m");
  }

  static Duration of(Map<String, String> settings, Setting setting, String usual) {
    String text = settings.getOrDefault(setting.name(), usual);
    return Durations.parse(text)
        .filter(time -> !time.isZero() && time.toDays() < 1)
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The %s '%s' is not a time under a day.".formatted(setting.name(), text),
                    "Write it like 30s or 5m."));
  }
}
