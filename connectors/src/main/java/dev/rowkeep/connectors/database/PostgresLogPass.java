package dev.rowkeep.connectors.database;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One pass over PostgreSQL's log, over all the transactions that a snapshot sees. */
final class PostgresLogPass {
  private static final int BEGIN_POSITION = 1;
  private static final int BEGIN_TRANSACTION = 17;
  private static final int COMMIT_END = 10;

  private final long end;
  private final int firstUnseen;
  private final Set<Integer> open;

  /** The log has the low 32 bits of a transaction's number. */
  PostgresLogPass(Connection snapshot) throws SQLException {
    String[] facts =
        requireNonNull(
                Statements.first(
                    snapshot,
                    "SELECT concat(pg_current_wal_insert_lsn() - '0/0', ':', pg_current_snapshot())",
                    Cells.TEXT))
            .split("[:,]", 0);
    end = Long.parseLong(facts[0]);
    firstUnseen = (int) Long.parseLong(facts[2]);
    open = Stream.of(facts).skip(3).map(number -> (int) Long.parseLong(number)).collect(toSet());
  }

  /** Where the log ended just after the snapshot began. */
  long end() {
    return end;
  }

  /**
   * Only what is on disk is sent, and an asynchronous commit is seen before it is. A transaction
   * that takes a number and writes nothing has the server flush all that came before it.
   */
  void awaitFlush(Connection other, Duration longest, Progress progress) throws SQLException {
    String isFlushed = "SELECT 1 WHERE pg_current_wal_flush_lsn() - '0/0' >= " + end;
    long deadline = System.nanoTime() + longest.toNanos();
    for (int tries = 0; Statements.first(other, isFlushed, Cells.TEXT) == null; tries++) {
      if (tries == 1) {
        Statements.run(other, "SELECT pg_current_xact_id()");
      }
      if (System.nanoTime() - deadline > 0) {
        throw new SQLTimeoutException("the server does not write its log to disk");
      }
      Waits.pause(Duration.ofMillis(5), progress);
    }
  }

  /**
   * Gives the position of the first transaction that the snapshot does not see, or the end.
   *
   * @param shortcut gives a position to stop with, once the rest need not be read
   */
  long read(ReplicationStream stream, PgOutput decoder, String era, Supplier<OptionalLong> shortcut)
      throws SQLException {
    long next = end;
    LogPosition transaction = null;
    while (transaction != null || stream.passed() < end) {
      OptionalLong early = shortcut.get();
      if (early.isPresent()) {
        return early.getAsLong();
      }
      ByteBuffer message = stream.next();
      if (message == null) {
        continue;
      }
      int start = message.position();
      if (message.get(start) == 'B') {
        transaction = new LogPosition(0, message.getLong(start + BEGIN_POSITION), era);
        if (transaction.offset() >= end) {
          break;
        }
        if (!sees(message.getInt(start + BEGIN_TRANSACTION))) {
          next = Math.min(next, transaction.offset());
        }
      } else if (message.get(start) == 'C') {
        transaction = null;
        if (message.getLong(start + COMMIT_END) >= end) {
          break;
        }
      } else {
        decoder.take(message, requireNonNull(transaction, "a change outside any transaction"));
      }
    }
    return next;
  }

  private boolean sees(int transaction) {
    return transaction - firstUnseen < 0 && !open.contains(transaction);
  }
}
