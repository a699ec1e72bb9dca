package dev.rowkeep.engine.store.postgres;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.engine.store.Workers;
import dev.rowkeep.spi.RowkeepException;
import java.time.Duration;
import java.util.HashSet;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Leases by the database's clock. They wait for no lock and no pooled connection, since a stalled
 * process may hold the one and so have made this process use up the other.
 */
final class LeasedWorkers implements Workers, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger("rowkeep.lease");
  private static final String SESSION_PREFIX = "rowkeep ";
  private static final int RENEWALS_PER_LEASE = 6;

  /** A command that was killed is gone with its sessions; a server is given time to reconnect. */
  private static final String LIVING =
      """
      FROM rowkeep.workers WHERE alive_until >= statement_timestamp() AND (serves OR EXISTS (
        SELECT FROM pg_stat_get_activity(NULL) WHERE application_name = '%s' || id))"""
          .formatted(SESSION_PREFIX);

  private final String self = UUID.randomUUID().toString();
  private final Supplier<Sql> pooled;
  private final Function<Duration, Sql> unpooled;
  private volatile @Nullable Duration lease;
  private final ScheduledExecutorService heart =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "rowkeep-lease");
            thread.setDaemon(true);
            return thread;
          });
  private volatile @Nullable Future<?> beats;
  private @Nullable Sql own;
  private boolean serves;
  private boolean closed;

  /** {@code unpooled} opens a connection that gives up on a reply after so long. */
  LeasedWorkers(Supplier<Sql> pooled, Function<Duration, Sql> unpooled) {
    this.pooled = pooled;
    this.unpooled = unpooled;
  }

  /** The application_name by which others find this process's sessions. */
  String sessionName() {
    return SESSION_PREFIX + self;
  }

  @Override
  public String self() {
    return self;
  }

  @Override
  public boolean areSeveral() {
    return true;
  }

  @Override
  public void join(Duration length) {
    lease = length;
  }

  /** Called before a lock is taken, so that others can break it if this process stalls. */
  void requireLease() {
    if (beats == null && lease != null) {
      takeLease();
    }
  }

  @Override
  public void startServing() {
    requireLease();
    setServing(true);
  }

  @Override
  public void stopServing() {
    setServing(false);
  }

  @Override
  public Presence presence(Sql sql) {
    Presence found = new Presence(new HashSet<>(), new HashSet<>());
    sql.each(
        "SELECT id, serves " + LIVING,
        row -> {
          found.living().add(row.getString(1));
          if (row.getBoolean(2)) {
            found.serving().add(row.getString(1));
          }
        });
    return found;
  }

  @Override
  public String livingSql() {
    return "(SELECT id " + LIVING + ")";
  }

  @Override
  public synchronized void close() {
    heart.shutdown();
    if (beats == null || closed) {
      return;
    }
    closed = true;
    try (Sql sql = own == null ? pooled.get() : own) {
      sql.run("DELETE FROM rowkeep.workers WHERE id = ?", self);
    } catch (RowkeepException e) {
      LOG.debug("The lease is left to run out", e);
    }
  }

  private synchronized void takeLease() {
    if (beats != null) {
      return;
    }
    try (Sql sql = pooled.get()) {
      renew(sql);
    }

    long pause = Math.max(1, requireNonNull(lease).toMillis() / RENEWALS_PER_LEASE);
    beats = heart.scheduleWithFixedDelay(this::beat, pause, pause, TimeUnit.MILLISECONDS);
  }

  private synchronized void setServing(boolean now) {
    serves = now;
    try (Sql sql = pooled.get()) {
      renew(sql);
    }
  }

  /** The second try is for a connection that was ended since the last beat. */
  private synchronized void beat() {
    for (int tries = 1; tries <= 2 && !closed; tries++) {
      try {
        if (own == null) {
          own = unpooled.apply(requireNonNull(lease));
        }
        renew(own);
        cutOffLapsed(own);
        return;
      } catch (RuntimeException | OutOfMemoryError e) {
        if (own != null) {
          own.close();
          own = null;
        }
        if (tries == 2) {
          LOG.warn(Problems.of(e).message());
        }
      }
    }
  }

  private void renew(Sql sql) {
    sql.run(
        """
        INSERT INTO rowkeep.workers (id, alive_until, serves) VALUES (?, now() + ? * interval '1 millisecond', ?)
        ON CONFLICT (id) DO UPDATE SET alive_until = excluded.alive_until, serves = excluded.serves""",
        self,
        requireNonNull(lease).toMillis(),
        serves);
  }

  /**
   * Ending a stalled process's sessions frees its locks and rolls back its transactions. Its row
   * stays for a day, in case it wakes just long enough to take another lock.
   */
  private void cutOffLapsed(Sql sql) {
    sql.run(
        """
        WITH forgotten AS (DELETE FROM rowkeep.workers WHERE alive_until < now() - interval '1 day')
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE usename = current_user AND application_name IN (
          SELECT ? || id FROM rowkeep.workers WHERE alive_until < now() AND id <> ?)""",
        SESSION_PREFIX,
        self);
  }
}
