package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Durations;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** When a connection syncs by itself: never, at an interval, by cron, or as changes come. */
public sealed interface Schedule
    permits Schedule.Manual, Schedule.Interval, Schedule.Continuous, CronSchedule {
  Schedule MANUAL = new Manual();
  Schedule CONTINUOUS = new Continuous();
  Schedule DEFAULT = new Interval(Duration.ofHours(1));

  /** The longest that failures put a sync off, unless the schedule itself is slower. */
  Duration LONGEST_BACKOFF = Duration.ofDays(1);

  /** The usual choices, in the order to offer them. */
  static List<Schedule> presets() {
    return Stream.of("manual", "5m", "15m", "30m", "1h", "6h", "12h", "24h", "7d")
        .map(Schedule::parse)
        .toList();
  }

  /** Takes "manual", "continuous", an interval such as "15m", or "0 9 * * 1-5 Europe/Berlin". */
  static Schedule parse(String text) {
    String plain = text.strip();
    if (plain.equalsIgnoreCase("manual")) {
      return MANUAL;
    }
    if (plain.equalsIgnoreCase(CONTINUOUS.text())) {
      return CONTINUOUS;
    }
    if (plain.split("\\s+", -1).length >= CronSchedule.FIELDS) {
      return CronSchedule.parse(plain);
    }
    return Durations.parse(plain)
        .filter(every -> every.toMinutes() >= 1 && every.toDays() <= 3660)
        .map(every -> new Interval(Duration.ofSeconds(every.toSeconds())))
        .orElseThrow(() -> invalid(text, ""));
  }

  static RowkeepException invalid(String text, String why) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "%s is not a schedule%s.".formatted(Words.quote(text), why),
        "Give 'manual', 'continuous', an interval from a minute to ten years such as 15m, 1h or 7d, or cron with a time zone such as '0 9 * * 1-5 Europe/Berlin'.");
  }

  /** The one spelling that is stored, and that {@link #parse} takes. */
  String text();

  /** For people: "Every 15 minutes". */
  String label();

  /** The next sync after one that started then, and made this many failures in a row. */
  Optional<Instant> next(Instant start, int failures);

  /** The least time between two syncs; zero if there are none. */
  Duration shortestGap();

  /** The most time between two syncs; zero if there are none. */
  Duration longestGap();

  /** Only when asked. */
  record Manual() implements Schedule {
    @Override
    public String text() {
      return "manual";
    }

    @Override
    public String label() {
      return "Manual only";
    }

    @Override
    public Optional<Instant> next(Instant start, int failures) {
      return Optional.empty();
    }

    @Override
    public Duration shortestGap() {
      return Duration.ZERO;
    }

    @Override
    public Duration longestGap() {
      return Duration.ZERO;
    }
  }

  /** A server follows the log streams. The turns here are those of the whole connection. */
  record Continuous() implements Schedule {
    @Override
    public String text() {
      return "continuous";
    }

    @Override
    public String label() {
      return "Continuous";
    }

    @Override
    public Optional<Instant> next(Instant start, int failures) {
      return DEFAULT.next(start, failures);
    }

    /** That of the quickest interval, so an operator who forbids that forbids this too. */
    @Override
    public Duration shortestGap() {
      return Duration.ofMinutes(1);
    }

    @Override
    public Duration longestGap() {
      return DEFAULT.longestGap();
    }
  }

  /** Counted from the start of the last sync. */
  record Interval(Duration every) implements Schedule {
    @Override
    public String text() {
      return amount() + unit().substring(0, 1);
    }

    @Override
    public String label() {
      return "Every " + (amount() == 1 ? unit() : Words.count(amount(), unit()));
    }

    @Override
    public Optional<Instant> next(Instant start, int failures) {
      Duration wait = every;
      for (int i = 0; i < failures && wait.compareTo(LONGEST_BACKOFF) < 0; i++) {
        wait = Collections.min(List.of(wait.multipliedBy(2), LONGEST_BACKOFF));
      }
      return Optional.of(start.plus(wait));
    }

    @Override
    public Duration shortestGap() {
      return every;
    }

    @Override
    public Duration longestGap() {
      return every;
    }

    private String unit() {
      if (every.toSecondsPart() != 0) {
        return "second";
      }
      if (every.toMinutesPart() != 0) {
        return "minute";
      }
      return every.toHoursPart() != 0 || every.toDays() == 1 ? "hour" : "day";
    }

    private long amount() {
      return switch (unit()) {
        case "second" -> every.toSeconds();
        case "minute" -> every.toMinutes();
        case "hour" -> every.toHours();
        default -> every.toDays();
      };
    }
  }
}
