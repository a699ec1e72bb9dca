package dev.rowkeep.engine.store.postgres;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Snapshots;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.postgresql.PGConnection;

/**
 * Tells a reader that someone waits for a table or view that it has read, as a change of columns
 * does. The reader asks for itself, so this works whichever process is waiting.
 */
final class LockWaiters implements Snapshots.Attempt {
  /** Well under the second after which PostgreSQL would end a deadlock, perhaps by the writer. */
  private static final Duration INTERVAL = Duration.ofMillis(400);

  private final Supplier<Sql> connections;
  private final int session;
  private long askedAt = System.nanoTime();
  private CompletableFuture<Boolean> answer = CompletableFuture.completedFuture(false);

  LockWaiters(Sql reader, Supplier<Sql> connections) {
    this.connections = connections;
    try {
      this.session = reader.jdbc().unwrap(PGConnection.class).getBackendPID();
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  @Override
  public synchronized boolean mustGiveWay() {
    if (answer.getNow(false)) {
      return true;
    }
    if (answer.isDone() && System.nanoTime() - askedAt > INTERVAL.toNanos()) {
      askedAt = System.nanoTime();
      answer = CompletableFuture.supplyAsync(this::isWaitedFor).exceptionally(unknown -> false);
    }
    return false;
  }

  private boolean isWaitedFor() {
    try (Sql sql = connections.get()) {
      return sql.number(
              "SELECT count(*) FROM pg_locks WHERE locktype = 'relation' AND NOT granted AND %d = ANY (pg_blocking_pids(pid))"
                  .formatted(session))
          > 0;
    }
  }
}
