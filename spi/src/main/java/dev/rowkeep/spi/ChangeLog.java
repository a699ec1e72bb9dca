package dev.rowkeep.spi;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A source's record of what was committed, as one connection follows it.
 *
 * <p>Each {@code states} has all the connection's streams in {@link Mode#LOG}, whether or not a run
 * reads them, with the {@link ReadResult#state()} that each table was committed with, or "".
 */
public interface ChangeLog {
  /**
   * Called after discovery and before any read. It sets up at the source what is needed. If it
   * cannot, the reads of these streams fail, with the statements that are missing.
   *
   * @param mayChange false for a dry run, which leaves the source as it is
   */
  List<Warning> follow(Map<String, String> states, boolean mayChange);

  /** Called once the run's tables are committed, so that the source may forget what they hold. */
  void confirm(Map<String, String> states);

  /** Where the source holds the place now, as a number that only grows; empty if it holds none. */
  default OptionalLong place() {
    return OptionalLong.empty();
  }

  /** Where that place stands once these states are confirmed. It is asked after {@link #follow}. */
  default OptionalLong placeAfter(Map<String, String> states) {
    return OptionalLong.empty();
  }

  /** How much log the source keeps for this connection's sake; empty if it is holding no place. */
  OptionalLong retainedBytes();

  /** Removes from the source all that {@link #follow} set up. It may be called twice. */
  void release();

  /** The statement that does what {@link #release} does; empty if nothing is ever set up. */
  String releaseStatement();

  /**
   * Waits until a sync would have something to do. It may be called again and again on one source,
   * costs next to nothing while that is quiet, and is in the way of no run.
   *
   * @return false if the time ran out first
   */
  boolean awaitNews(Map<String, String> states, Duration timeout);
}
