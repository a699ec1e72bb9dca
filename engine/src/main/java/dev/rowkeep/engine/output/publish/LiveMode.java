package dev.rowkeep.engine.output.publish;

import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.schedule.ScheduleLimits;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.schedule.Timing;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Has visits refresh a live page's connection, at most once per interval and behind their backs.
 */
final class LiveMode {
  private final Map<Long, Instant> lastAsked = new ConcurrentHashMap<>();
  private final Scheduler scheduler;
  private final ScheduleLimits limits;
  private final Clock clock;

  LiveMode(Scheduler scheduler, ScheduleLimits limits, Clock clock) {
    this.scheduler = scheduler;
    this.limits = limits;
    this.clock = clock;
  }

  void visited(PublicView view) {
    view.page()
        .liveInterval()
        .filter(interval -> view.source().stream().on())
        .filter(interval -> limits.objection(interval).isEmpty())
        .ifPresent(interval -> refreshIfOlder(view, interval));
  }

  private void refreshIfOlder(PublicView view, Duration interval) {
    Connection connection = view.source().connection();
    Instant now = clock.instant();
    Instant due = now.minus(interval);
    Instant asked = lastAsked.computeIfAbsent(connection.id(), id -> Instant.MIN);
    if (!view.lastTry().isAfter(due)
        && !asked.isAfter(due)
        && lastAsked.replace(connection.id(), asked, now)) {
      Thread asking = new Thread(() -> refresh(connection.name()), "live-refresh");
      asking.setDaemon(true);
      asking.start();
    }
  }

  private void refresh(String connection) {
    Timing timing = scheduler.timing(connection);
    if (timing.progress() == null && timing.paused() == null) {
      scheduler.queue(connection, null, Set.of());
    }
  }
}
