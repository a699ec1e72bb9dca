package dev.rowkeep.engine.store.postgres;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import java.util.function.Supplier;

/**
 * Gives one thread at a time a connection's tables, across processes. The turn is a session's lock,
 * which can be lost while the thread goes on, so each of the thread's transactions checks it first.
 */
final class ConnectionLocks {
  /** Held, shared, by a transaction that has passed the check. */
  private static final int FENCES = PostgresStore.LOCKS + 1;

  private record Turn(long connectionId, long session) {}

  private static final ThreadLocal<Turn> HELD = new ThreadLocal<>();

  private ConnectionLocks() {}

  static <T> T take(Sql session, long connectionId, Supplier<T> action) {
    long pid =
        session.number(
            "SELECT pg_backend_pid(), pg_advisory_lock(%d, %d)"
                .formatted(PostgresStore.LOCKS, connectionId));
    Turn outer = HELD.get();
    try {
      // Lets any transaction of an earlier holder end before this one reads anything.
      session.run("SELECT pg_advisory_xact_lock(%d, %d)".formatted(FENCES, connectionId));
      HELD.set(new Turn(connectionId, pid));
      return action.get();
    } finally {
      HELD.set(outer);
      session.run("SELECT pg_advisory_unlock_all()");
    }
  }

  /** Whichever thread runs the action has this thread's turn checked in its transactions. */
  static <T> Supplier<T> share(Supplier<T> action) {
    Turn turn = HELD.get();
    return () -> {
      Turn outer = HELD.get();
      try {
        HELD.set(turn);
        return action.get();
      } finally {
        HELD.set(outer);
      }
    };
  }

  /** Fails the transaction if this thread had a turn and has lost it. */
  static void fence(Sql transaction) {
    Turn turn = HELD.get();
    if (turn == null) {
      return;
    }
    transaction.run(
        "SELECT pg_advisory_xact_lock_shared(%d, %d)".formatted(FENCES, turn.connectionId()));
    long held =
        transaction.number(
            "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND granted AND classid = %d AND objid = %d AND pid = %d"
                .formatted(PostgresStore.LOCKS, turn.connectionId(), turn.session()));
    if (held == 0) {
      throw new RowkeepException(
              ErrorCode.STORE,
              "This process lost its hold on the connection, so it wrote nothing more.",
              "Another process may have taken over. The status shows how it stands.")
          .with(Remedy.to(Action.SHOW_CONNECTIONS));
    }
  }
}
