package dev.rowkeep.connectors.database;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Listens on a slot until a published table changes, and then leaves the slot to the sync. */
final class PostgresLogWait {
  /** Past this much log of other tables, a sync is due only to move the slot on. */
  private static final long QUIET_BYTES = 64L << 20;

  /** A sync has the slot or has taken it, or the server is going down. */
  private static final String GAVE_WAY = PostgresSlot.IN_USE + "|57P01|08...";

  private final Connection replication;
  private final LogPosition from;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile @Nullable SQLException failure;

  PostgresLogWait(Connection replication, String name, LogPosition from) {
    this.replication = replication;
    this.from = from;
    Thread listener = new Thread(() -> listen(name), "rowkeep-log-wait");
    listener.setDaemon(true);
    listener.start();
  }

  LogPosition from() {
    return from;
  }

  private void listen(String name) {
    try {
      ReplicationStream stream = new ReplicationStream(replication, name, from.offset());
      ByteBuffer message;
      do {
        message = stream.next();
      } while (!isChange(message) && stream.passed() - from.offset() < QUIET_BYTES);
    } catch (SQLException e) {
      failure = String.valueOf(e.getSQLState()).matches(GAVE_WAY) ? null : e;
    } finally {
      stop();
      ended.countDown();
    }
  }

  /** Before version 15 the server also sends the transactions that changed no published table. */
  private static boolean isChange(@Nullable ByteBuffer message) {
    return message != null && "BC".indexOf(message.get()) < 0;
  }

  boolean await(Duration timeout) throws SQLException, InterruptedException {
    boolean hasEnded = ended.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
    SQLException cause = failure;
    if (hasEnded && cause != null) {
      throw cause;
    }
    return hasEnded;
  }

  void stop() {
    Statements.abandon(replication);
  }
}
