package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.schedule.RunProgress;
import dev.rowkeep.engine.schedule.Timing;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.StringJoiner;

/** Tells how a connection's schedule stands. */
final class ScheduleWords {
  static final String NO_SCHEDULER =
      "No scheduler is running, so nothing syncs by itself. Start 'rowkeep serve', or have cron run 'rowkeep sync --due'.";

  private ScheduleWords() {}

  static String nextSync(Timing timing, Instant now) {
    RunProgress progress = timing.progress();
    if (progress != null) {
      return timing.running() ? "running (%s read)".formatted(amount(progress)) : "queued";
    }
    if (timing.follows()) {
      return "as changes come";
    }
    Instant next = timing.nextSync();
    if (next == null) {
      return timing.paused() == null ? "manual" : "paused";
    }
    Duration wait = Duration.between(now, next);
    if (wait.isNegative() || wait.isZero()) {
      return timing.isOverdue(now) ? "overdue" : "due";
    }
    return Words.until(wait);
  }

  /** The schedule, with whatever holds it back. */
  static String schedule(Timing timing) {
    StringJoiner text = new StringJoiner(". ").add(timing.label());
    if (timing.failures() > 0 && timing.nextSync() != null) {
      text.add("Slowed after %s in a row".formatted(Words.count(timing.failures(), "failure")));
    }
    if (timing.restricted() != null) {
      text.add(timing.restricted());
    } else if (timing.paused() != null) {
      text.add("Paused: " + timing.paused());
    }
    return text.toString();
  }

  /** Says so if a schedule that was just set will not run. */
  static void warn(Terminal terminal, Timing timing) {
    if (timing.restricted() != null) {
      terminal.tell(timing.restricted() + " So this connection syncs only when asked.");
    } else if (timing.lacksScheduler()) {
      terminal.tell(NO_SCHEDULER);
    }
  }

  private static String amount(RunProgress progress) {
    return progress.rows() > 0
        ? Words.count(progress.rows(), "row")
        : String.format(Locale.ROOT, "%.1f MB", progress.bytes() / 1e6);
  }
}
