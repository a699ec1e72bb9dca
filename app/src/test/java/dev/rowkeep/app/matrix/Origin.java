package dev.rowkeep.app.matrix;

import java.util.List;

/** A real file, server or program that a test fills, and that a connector reads. */
interface Origin extends AutoCloseable {
  /** What follows the connection's name in {@code rowkeep add}, for a stream called "data". */
  List<String> arguments();

  /** Replaces all that it holds. */
  void hold(Content content) throws Exception;

  @Override
  default void close() {}
}
