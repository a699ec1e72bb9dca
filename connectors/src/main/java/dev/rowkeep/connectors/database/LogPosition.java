package dev.rowkeep.connectors.database;

import java.util.Comparator;

/**
 * A point between two transactions of a change log.
 *
 * @param file the number of the log's file, where offsets start anew in each
 * @param era what the log needs to tell that the server still has the same past; not compared
 */
record LogPosition(long file, long offset, String era) {
  static final Comparator<LogPosition> ORDER =
      Comparator.comparingLong(LogPosition::file).thenComparingLong(LogPosition::offset);

  boolean isAfter(LogPosition other) {
    return ORDER.compare(this, other) > 0;
  }
}
