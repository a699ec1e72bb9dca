package dev.rowkeep.engine.store.postgres;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import java.time.Duration;
import java.util.List;

/** Clears what has just been deleted out of PostgreSQL's files for some tables. */
final class Vacuum {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration LOOK_AGAIN = Duration.ofMillis(50);

  private Vacuum() {}

  /** A plain VACUUM would leave the bytes in free space, and ANALYZE replaces sampled cells. */
  static void full(Sql sql, List<String> tables) {
    awaitOlderTransactions(sql);
    sql.run("SET lock_timeout = " + PATIENCE.toMillis());
    sql.run("VACUUM (FULL, ANALYZE) " + String.join(", ", tables));
  }

  /** VACUUM keeps in silence the rows that they could see. A writer in any database counts. */
  private static void awaitOlderTransactions(Sql sql) {
    String older =
        """
        SELECT min(pid) FROM pg_stat_activity
        WHERE pid <> pg_backend_pid() AND backend_type IS DISTINCT FROM 'autovacuum worker'
          AND greatest(age(backend_xid), CASE WHEN datname = current_database() THEN age(backend_xmin) END) > age('%d'::xid)"""
            .formatted(sql.number("SELECT txid_current() % 4294967296"));
    long start = System.nanoTime();
    for (long pid = sql.number(older); pid != 0; pid = sql.number(older)) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new RowkeepException(
            ErrorCode.STORE,
            "PostgreSQL keeps them for an older transaction, in its process %d.".formatted(pid),
            "Let it end.");
      }
      Waits.pause(LOOK_AGAIN, Progress.NONE);
    }
  }
}
