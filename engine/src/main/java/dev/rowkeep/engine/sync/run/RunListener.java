package dev.rowkeep.engine.sync.run;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;

/** Hears of each finished run, whoever started it. It must return quickly and must not throw. */
public interface RunListener {
  /** Called inside the transaction that starts a sync, before its source is read. */
  default void starting(Sql sql, Connection connection, Run.Cause cause) {}

  default void finished(Connection connection, Run run) {}

  /** Called first, inside the transaction that ends the run, for records that must not miss it. */
  default void ending(Sql sql, Connection connection, Run run) {}
}
