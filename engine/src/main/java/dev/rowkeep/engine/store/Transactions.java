package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import java.util.function.Function;

/** Runs work between BEGIN and COMMIT, and rolls back on any error. */
public final class Transactions {
  private Transactions() {}

  /** {@code commit} is called in place of a plain COMMIT, so that it can hold a lock. */
  public static <T> T run(Sql sql, String begin, Function<Sql, T> work, Runnable commit) {
    sql.run(begin);
    T result;
    try {
      result = work.apply(sql);
    } catch (RuntimeException | Error failure) {
      // After a failed statement DuckDB's COMMIT would report success and save nothing.
      try {
        sql.run("ROLLBACK");
      } catch (RuntimeException alsoFailed) {
        failure.addSuppressed(alsoFailed);
      }
      throw failure;
    }
    commit.run();
    return result;
  }

  public static <T> T run(Sql sql, String begin, Function<Sql, T> work) {
    return run(sql, begin, work, () -> sql.run("COMMIT"));
  }
}
