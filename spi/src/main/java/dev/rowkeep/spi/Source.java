package dev.rowkeep.spi;

import java.util.List;

/** An origin, open for one run. */
public interface Source extends AutoCloseable {
  /** The streams on offer. Called before any read. */
  List<StreamInfo> discover();

  /**
   * Hands one stream to the sink. Returning means that the read is whole: one that was cut short
   * throws, or its unread rows would be marked orphaned.
   */
  ReadResult read(ReadRequest request, Sink sink);

  /**
   * Whether the origin confirms that it still is at a {@link ReadResult#version()}. Scheduled syncs
   * ask this before anything else.
   */
  default boolean isStillAt(String version) {
    return false;
  }

  @Override
  default void close() {}
}
