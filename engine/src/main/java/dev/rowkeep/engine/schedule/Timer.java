package dev.rowkeep.engine.schedule;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a connection stands in its schedule.
 *
 * @param since when its last sync started, or when it was added
 * @param paused why it does not sync by itself for now
 */
record Timer(
    String schedule,
    long shortestSeconds,
    Instant since,
    int failures,
    @Nullable Instant dueAt,
    @Nullable String paused) {

  /** An interval goes on from the last sync, while cron never makes up for earlier turns. */
  static Timer set(Schedule schedule, Instant since, Instant now, @Nullable String paused) {
    Instant dueAt = schedule.next(schedule instanceof CronSchedule ? now : since, 0).orElse(null);
    return new Timer(schedule.text(), schedule.shortestGap().toSeconds(), since, 0, dueAt, paused);
  }

  /** A run that outlasted its interval is followed by a whole one. */
  Timer afterRun(Instant start, Instant end, int failuresNow) {
    Schedule parsed = Schedule.parse(schedule);
    Optional<Instant> next =
        parsed
            .next(start, failuresNow)
            .filter(end::isBefore)
            .or(() -> parsed.next(end, failuresNow));
    return new Timer(schedule, shortestSeconds, start, failuresNow, next.orElse(null), paused);
  }

  Timer neverDue() {
    return new Timer(schedule, shortestSeconds, since, 0, null, paused);
  }

  Timer pausedFor(@Nullable String reason) {
    return new Timer(schedule, shortestSeconds, since, failures, dueAt, reason);
  }

  /** Whether a round may start. A sync of the whole that is due goes first, for a moment. */
  boolean isFollowed(Instant now) {
    return schedule.equals(Schedule.CONTINUOUS.text())
        && paused == null
        && dueAt != null
        && (now.isBefore(dueAt) || now.isAfter(dueAt.plusSeconds(2)));
  }

  boolean isCron() {
    return schedule.contains(" ");
  }
}
