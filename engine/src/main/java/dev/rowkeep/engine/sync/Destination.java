package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.sync.run.RunContext;

/** Where the tables of one run are kept. */
public interface Destination extends AutoCloseable {
  Landing landing(StreamChoice stream);

  @Override
  default void close() {}

  /** The store's own tables. */
  static Destination store(RunContext context) {
    return stream -> new StoreLanding(context, stream);
  }
}
