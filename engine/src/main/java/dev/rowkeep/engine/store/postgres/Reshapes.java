package dev.rowkeep.engine.store.postgres;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Transactions;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * PostgreSQL shows an older snapshot the newest columns, so there a retyped column reads as NULL.
 * Each such change leaves a mark, by which a reader knows to start again.
 */
final class Reshapes {
  private Reshapes() {}

  /** Part of the transaction that retypes or drops a column. */
  static void mark(Sql sql) {
    sql.run("UPDATE rowkeep.format SET version = version");
  }

  /**
   * Reads from one snapshot, again if need be. What was done in {@code work} is taken back then.
   */
  static <T> T readPast(Sql store, Sql work, Function<Sql, T> reader) {
    while (true) {
      AtomicLong seen = new AtomicLong(-1);
      try {
        return Transactions.run(
            work,
            "BEGIN",
            same -> {
              T result =
                  Transactions.run(
                      store,
                      PostgresStore.SNAPSHOT,
                      sql -> {
                        seen.set(latest(sql));
                        return reader.apply(sql);
                      });
              if (latest(store) != seen.get()) {
                throw new RowkeepException(
                    ErrorCode.STORE, "A column changed while it was read.", "Try again.");
              }
              return result;
            });
      } catch (RowkeepException failure) {
        if (seen.get() < 0
            || failure.problem().code() != ErrorCode.STORE
            || !isPast(store, seen.get())) {
          throw failure;
        }
      }
    }
  }

  private static boolean isPast(Sql store, long seen) {
    try {
      return latest(store) != seen;
    } catch (RowkeepException storeIsGone) {
      return false;
    }
  }

  private static long latest(Sql sql) {
    return sql.number("SELECT xmin FROM rowkeep.format");
  }
}
