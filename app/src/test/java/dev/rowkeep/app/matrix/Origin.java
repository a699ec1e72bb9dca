package dev.rowkeep.app.matrix;

import dev.rowkeep.app.cli.KeptEngine;
import java.util.List;

/** A real file, server or program that a test fills, and that a connector reads. */
interface Origin extends AutoCloseable {
  /** What follows the connection's name in {@code rowkeep add}, for a stream called "data". */
  List<String> arguments();

  /** Says, before all else, which connection of which engine will read it. */
  default void serve(KeptEngine engine, String connection) {}

  /** Replaces all that it holds. */
  void hold(Content content) throws Exception;

  @Override
  default void close() {}
}
