package dev.rowkeep.engine.schedule.alert;

import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Erased;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.SignedWebhooks;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Alerts on their way. Each channel gets them in order, and a failed one is tried for a day. */
public final class Outbox {
  private static final List<Duration> WAITS =
      List.of(
          Duration.ofSeconds(5),
          Duration.ofSeconds(30),
          Duration.ofMinutes(5),
          Duration.ofMinutes(15));
  private static final Duration TRIED_FOR = Duration.ofDays(1);

  /** After this it is tried again, even if the process that was trying is living. */
  private static final Duration CLAIMED_FOR = Duration.ofMinutes(5);

  private static final Set<String> WITHOUT_CELLS = Set.of("changed", "recovered");

  private record Delivery(long id, ChannelRecord channel, int attempts, Alert alert) {}

  private final Store store;
  private final Courier courier;
  private final Clock clock;

  public Outbox(Store store, Settings settings, GuardedHttp http, Clock clock) {
    this.store = store;
    this.courier = new Courier(new Secrets(settings), http, clock);
    this.clock = clock;
  }

  static void post(Sql sql, Alert alert) {
    ChannelRecord.all(sql).stream()
        .filter(ChannelRecord::getsAlerts)
        .forEach(channel -> post(sql, channel, alert));
  }

  static void post(Sql sql, ChannelRecord channel, Alert alert) {
    if (channel.channel().on()) {
      sql.run(
          "INSERT INTO rowkeep.alert_deliveries (id, channel_id, due_at, attempts, alert, worker) VALUES (nextval('rowkeep.ids'), ?, ?, 0, ?, NULL)",
          channel.id(),
          alert.timestamp(),
          Json.write(alert));
    }
  }

  /** The alerts still go out, with their type and link. */
  static void forgetQuotes(Sql sql, String connection) {
    Map<Long, Alert> waiting = new HashMap<>();
    sql.each(
        "SELECT id, alert FROM rowkeep.alert_deliveries",
        row -> waiting.put(row.getLong(1), Json.read(row.getString(2), Alert.class)));
    waiting.forEach(
        (id, alert) -> {
          Alert.Details was = alert.data();
          if (was.connection().equals(connection) && !WITHOUT_CELLS.contains(alert.type())) {
            Alert.Details left =
                new Alert.Details(
                    connection, was.streams(), was.run(), Erased.MESSAGE, "", was.link());
            sql.run(
                "UPDATE rowkeep.alert_deliveries SET alert = ? WHERE id = ?",
                Json.write(new Alert(alert.id(), alert.type(), alert.timestamp(), left)),
                id);
          }
        });
  }

  /** Tries each alert that is due once, and gives the reasons for those that failed. */
  public List<Problem> deliver() {
    Instant now = clock.instant();
    List<Problem> problems = new ArrayList<>();
    while (!Thread.currentThread().isInterrupted()
        && store.read(sql -> next(sql, now)).isPresent()) {
      store.write(sql -> claim(sql, now)).flatMap(this::attempt).ifPresent(problems::add);
    }
    return problems;
  }

  private Optional<Problem> attempt(Delivery delivery) {
    SignedWebhooks.Attempt attempt = courier.send(delivery.channel(), delivery.alert());
    store.change(
        sql -> {
          delivery.channel().note(sql, attempt);
          Instant now = clock.instant();
          if (attempt.gone()) {
            delivery.channel().dropDeliveries(sql);
          } else if (attempt.delivered() || attempt.status() == Mailer.TAKEN) {
            // Another try for a refused recipient would repeat it, and hold up the others' next.
            sql.run("DELETE FROM rowkeep.alert_deliveries WHERE id = ?", delivery.id());
          } else if (isStillOurs(sql, delivery)) {
            Duration usual = WAITS.get(Math.min(delivery.attempts(), WAITS.size() - 1));
            Duration asked = Objects.requireNonNullElse(attempt.retryAfter(), usual);
            putOff(
                sql,
                delivery,
                null,
                now.plus(
                    Collections.min(List.of(TRIED_FOR, Collections.max(List.of(usual, asked))))));
            // One that has waited behind others has never been put off, so its due time is its age.
            sql.run(
                "DELETE FROM rowkeep.alert_deliveries WHERE channel_id = ? AND (due_at < ? OR (id = ? AND ?))",
                delivery.channel().id(),
                now.minus(TRIED_FOR),
                delivery.id(),
                delivery.alert().timestamp().plus(TRIED_FOR).isBefore(now));
          }
        });
    return Optional.ofNullable(attempt.problem());
  }

  private Optional<Delivery> claim(Sql sql, Instant now) {
    Optional<Delivery> next = next(sql, now);
    next.ifPresent(
        delivery ->
            putOff(sql, delivery, store.workers().self(), clock.instant().plus(CLAIMED_FOR)));
    return next;
  }

  private static boolean isStillOurs(Sql sql, Delivery delivery) {
    return sql.number(
            "SELECT count(*) FROM rowkeep.alert_deliveries WHERE id = ? AND attempts = ?",
            delivery.id(),
            delivery.attempts() + 1)
        > 0;
  }

  private static void putOff(Sql sql, Delivery delivery, @Nullable String worker, Instant until) {
    sql.run(
        "UPDATE rowkeep.alert_deliveries SET due_at = ?, attempts = ?, worker = CAST(? AS TEXT) WHERE id = ?",
        until,
        delivery.attempts() + 1,
        worker,
        delivery.id());
  }

  private Optional<Delivery> next(Sql sql, Instant now) {
    return sql.first(
        """
        SELECT waiting.id, record, attempts, alert
        FROM rowkeep.alert_deliveries waiting JOIN rowkeep.alert_channels channel ON channel.id = channel_id
        WHERE (due_at <= ? OR (worker IS NOT NULL AND worker NOT IN %s))
          AND waiting.id IN (SELECT min(id) FROM rowkeep.alert_deliveries GROUP BY channel_id)
        ORDER BY waiting.id LIMIT 1"""
            .formatted(store.workers().livingSql()),
        row ->
            new Delivery(
                row.getLong(1),
                Json.read(row.getString(2), ChannelRecord.class),
                row.getInt(3),
                Json.read(row.getString(4), Alert.class)),
        now);
  }
}
