package dev.rowkeep.engine.schedule;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When a connection syncs next, and whether it is syncing now.
 *
 * @param schedule the one in force: "manual" if the operator's limits forbid the chosen one
 * @param nextSync null if it is manual or paused; in the past if it is overdue
 * @param failures how many syncs in a row have failed
 * @param paused why the schedule is paused, if it is
 * @param restricted which of the operator's limits forbids the chosen schedule, if one does
 * @param progress its run that is going or queued, if any
 */
public record Timing(
    String schedule,
    @Nullable Instant nextSync,
    int failures,
    @Nullable String paused,
    @Nullable String restricted,
    boolean schedulerRunning,
    @Nullable RunProgress progress) {
  private static final Duration LATE = Duration.ofMinutes(15);

  public boolean running() {
    return progress != null && progress.isRunning();
  }

  /** Whether a server is following its log, so that {@code nextSync} is that of the rest. */
  public boolean follows() {
    return schedule.equals(Schedule.CONTINUOUS.text()) && nextSync != null && schedulerRunning;
  }

  /** "Every hour", "Manual only". */
  public String label() {
    return Schedule.parse(schedule).label();
  }

  /** Whether it should have started long enough ago that even a cron job would have done so. */
  public boolean isOverdue(Instant now) {
    if (nextSync == null || running()) {
      return false;
    }
    Duration gap = Schedule.parse(schedule).shortestGap();
    return nextSync.plus(gap.compareTo(LATE) < 0 ? gap : LATE).isBefore(now);
  }

  /** Whether a sync is planned that nothing is there to start. */
  public boolean lacksScheduler() {
    return nextSync != null && !schedulerRunning;
  }
}
