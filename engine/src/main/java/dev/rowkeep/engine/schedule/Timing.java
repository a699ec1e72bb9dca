package dev.rowkeep.engine.schedule;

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

  public boolean running() {
    return progress != null && progress.state() == RunProgress.State.RUNNING;
  }

  /** "Every hour", "Manual only". */
  public String label() {
    return Schedule.parse(schedule).label();
  }

  /** Whether a sync is planned that nothing is there to start. */
  public boolean lacksScheduler() {
    return nextSync != null && !schedulerRunning;
  }
}
