package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.ConnectionRecords;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the store says of all schedules and queued runs, by their connections' ids. */
public final class Agenda {
  final Map<Long, Timer> timers;
  final Map<Long, List<QueuedRun>> jobs;
  final Map<Long, String> inForce = new HashMap<>();

  public Agenda(Sql sql) {
    timers = Timers.all(sql);
    jobs = RunQueue.all(sql).stream().collect(Collectors.groupingBy(QueuedRun::connectionId));
    timers.forEach((id, timer) -> inForce.put(id, inForce(sql, id, timer.schedule())));
  }

  private static String inForce(Sql sql, long connection, String chosen) {
    return chosen.equals(Schedule.CONTINUOUS.text())
            && Followers.logStreams(ConnectionRecords.streams(sql, connection)).isEmpty()
        ? Schedule.DEFAULT.text()
        : chosen;
  }
}
