package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads and writes connections' timers. */
final class Timers {
  private Timers() {}

  static Optional<Timer> find(Sql sql, long connectionId) {
    return sql.first(
        "SELECT timer FROM rowkeep.schedules WHERE connection_id = ?",
        row -> Json.read(row.getString(1), Timer.class),
        connectionId);
  }

  static Map<Long, Timer> all(Sql sql) {
    Map<Long, Timer> timers = new HashMap<>();
    sql.each(
        "SELECT connection_id, timer FROM rowkeep.schedules",
        row -> timers.put(row.getLong(1), Json.read(row.getString(2), Timer.class)));
    return timers;
  }

  static void save(Sql sql, long connectionId, Timer timer) {
    Object[] values = {
      timer.paused() == null && timer.dueAt() != null ? timer.dueAt().toString() : null,
      timer.shortestSeconds(),
      timer.isCron(),
      Json.write(timer),
      connectionId
    };
    String update =
        "UPDATE rowkeep.schedules SET due_at = CAST(? AS TIMESTAMPTZ), shortest_seconds = ?, is_cron = ?, timer = ? WHERE connection_id = ?";
    if (sql.run(update, values) == 0) {
      sql.run(
          "INSERT INTO rowkeep.schedules (due_at, shortest_seconds, is_cron, timer, connection_id) VALUES (CAST(? AS TIMESTAMPTZ), ?, ?, ?, ?)",
          values);
    }
  }

  /** The connections that are due and have no run queued or going, the longest overdue first. */
  static List<Long> due(Sql sql, Instant now, Duration early, ScheduleLimits limits, int most) {
    if (most <= 0 || !limits.scheduling()) {
      return List.of();
    }
    return sql.list(
        """
        SELECT connection_id FROM rowkeep.schedules
        WHERE (due_at <= ? OR NOT is_cron) AND due_at <= ? AND shortest_seconds >= ?
          AND connection_id NOT IN (SELECT connection_id FROM rowkeep.jobs)
        ORDER BY due_at LIMIT %d"""
            .formatted(most),
        row -> row.getLong(1),
        now,
        now.plus(early),
        limits.shortest().toSeconds());
  }

  /** The connections that are continuous, and not paused. */
  static List<Long> continuous(Sql sql) {
    return sql.list(
        "SELECT connection_id FROM rowkeep.schedules WHERE due_at IS NOT NULL AND timer LIKE ?",
        row -> row.getLong(1),
        "%" + Json.write(Schedule.CONTINUOUS.text()) + "%");
  }

  static void forget(Sql sql, long connectionId) {
    sql.run("DELETE FROM rowkeep.schedules WHERE connection_id = ?", connectionId);
  }
}
