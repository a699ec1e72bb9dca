package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.connection.Connection;

/** Hears of each finished run, whoever started it. It must return quickly and must not throw. */
public interface RunListener {
  void finished(Connection connection, Run run);
}
