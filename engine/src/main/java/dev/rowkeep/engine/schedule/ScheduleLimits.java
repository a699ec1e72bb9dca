package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What the operator allows. A connection whose schedule is not allowed syncs only when asked. */
public record ScheduleLimits(boolean scheduling, Duration shortest) {
  public static ScheduleLimits of(Settings settings) {
    return new ScheduleLimits(
        settings.isOn(Option.SCHEDULING), settings.duration(Option.SHORTEST_INTERVAL));
  }

  /** The usual schedules that are allowed. */
  public List<Schedule> presets() {
    return Schedule.presets().stream()
        .filter(preset -> objection(preset.shortestGap()).isEmpty())
        .toList();
  }

  /** Why syncs may not come this close together by themselves, if they may not. */
  public Optional<String> objection(Duration shortestGap) {
    if (shortestGap.isZero() || (scheduling && shortestGap.compareTo(shortest) >= 0)) {
      return Optional.empty();
    }
    return Optional.of(
        scheduling
            ? "The operator allows a scheduled sync at most %s."
                .formatted(new Schedule.Interval(shortest).label().toLowerCase(Locale.ROOT))
            : "The operator has turned scheduling off.");
  }
}
