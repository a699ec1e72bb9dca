package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Secret URLs by which an origin asks for a sync. However often one is called, it syncs no more
 * often than the operator's shortest interval, and always once after the last call.
 */
public final class Triggers implements Attachment {
  /** What follows the server's address, and comes before the token. */
  public static final String PATH = "/api/triggers/";

  /** The run that will answer a call, and when it may start. */
  public record Triggered(long run, Instant notBefore) {}

  private record Trigger(long connectionId, Instant nextAt) {}

  private final Store store;
  private final Scheduler scheduler;
  private final Settings settings;
  private final Clock clock;

  public Triggers(Store store, Scheduler scheduler, Settings settings, Clock clock) {
    this.store = store;
    this.scheduler = scheduler;
    this.settings = settings;
    this.clock = clock;
  }

  /** Gives a new token, which replaces any earlier one. Only its hash is kept. */
  public String create(String connection) {
    String token = RandomSecrets.next();
    store.change(
        sql ->
            sql.save(
                "rowkeep.triggers",
                Map.of("connection_id", ConnectionRecords.get(sql, connection).id()),
                Map.of("token_hash", RandomSecrets.digest(token), "next_at", clock.instant())));
    return token;
  }

  public boolean exists(String connection) {
    return store.read(sql -> exists(sql, ConnectionRecords.get(sql, connection)));
  }

  public void revoke(String connection) {
    store.change(sql -> remove(sql, ConnectionRecords.get(sql, connection), List.of()));
  }

  public Triggered fire(String token) {
    // A flood of calls, right or wrong, writes nothing.
    QueuedRun job =
        store
            .read(sql -> waiting(sql, admit(sql, token)))
            .orElseGet(() -> store.write(sql -> queue(sql, admit(sql, token))));
    scheduler.wake();
    return new Triggered(job.run(), job.notBefore());
  }

  @Override
  public List<String> describe(Sql sql, Connection connection, Collection<Table> tables) {
    return exists(sql, connection) ? List.of("its trigger URL") : List.of();
  }

  @Override
  public void remove(Sql sql, Connection connection, Collection<Table> tables) {
    sql.run("DELETE FROM rowkeep.triggers WHERE connection_id = ?", connection.id());
  }

  private Trigger admit(Sql sql, String token) {
    Trigger trigger =
        sql.first(
                "SELECT connection_id, next_at FROM rowkeep.triggers WHERE token_hash = ?",
                row ->
                    new Trigger(row.getLong(1), row.getObject(2, OffsetDateTime.class).toInstant()),
                RandomSecrets.digest(token))
            .orElseThrow(
                () ->
                    new RowkeepException(
                        ErrorCode.NOT_FOUND,
                        "There is no such trigger.",
                        "Make a new trigger URL for the connection."));
    boolean paused = Timers.find(sql, trigger.connectionId()).map(Timer::paused).isPresent();
    if (paused || !ScheduleLimits.of(settings).scheduling()) {
      throw new RowkeepException(
          ErrorCode.FORBIDDEN,
          paused ? "The connection is paused." : "The operator has turned scheduling off.",
          paused ? "Resume its schedule first." : "Sync it with an API token instead.");
    }
    return trigger;
  }

  private static Optional<QueuedRun> waiting(Sql sql, Trigger trigger) {
    return RunQueue.of(sql, trigger.connectionId()).stream()
        .filter(job -> job.isWaitingFor(QueuedRun.Request.TRIGGERED))
        .findFirst();
  }

  private QueuedRun queue(Sql sql, Trigger trigger) {
    return waiting(sql, trigger)
        .orElseGet(
            () -> {
              Instant start = Collections.max(List.of(clock.instant(), trigger.nextAt()));
              sql.run(
                  "UPDATE rowkeep.triggers SET next_at = ? WHERE connection_id = ?",
                  start.plus(ScheduleLimits.of(settings).shortest()),
                  trigger.connectionId());
              return RunQueue.add(
                  sql, trigger.connectionId(), QueuedRun.Request.TRIGGERED, start, null);
            });
  }

  private static boolean exists(Sql sql, Connection connection) {
    return sql.number(
            "SELECT count(*) FROM rowkeep.triggers WHERE connection_id = ?", connection.id())
        > 0;
  }
}
