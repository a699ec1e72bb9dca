package dev.rowkeep.spi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** An origin, open for one run. */
public interface Source extends AutoCloseable {
  /** The streams on offer. Called before any read. */
  List<StreamInfo> discover();

  /** Throws unless the origin lets it in. Only a source whose discovery asks nothing needs this. */
  default void check() {}

  /** What it knows of its streams, by name. Only advice asks, so syncs do not pay for it. */
  default Map<String, StreamFacts> facts() {
    return Map.of();
  }

  /**
   * A stream's columns as the origin defines them, one text each. When they change, a stream with a
   * cursor is read whole. If it is empty, the names and types of the stream's fields stand in.
   */
  default List<String> columnDefinitions(String stream) {
    return List.of();
  }

  /**
   * Whether a stream's cells have been rewritten since a cursor's state, in a way that neither the
   * cursor nor its {@link #columnDefinitions} show. It is then read whole.
   */
  default boolean wasRewrittenSince(String stream, String state) {
    return false;
  }

  /**
   * Says which reads are likely to follow, for an origin that sends all its streams at once. Others
   * may come too, and some of these may not.
   */
  default void expect(List<ReadRequest> requests) {}

  /**
   * Hands one stream to the sink. Returning means that the read is whole: one that was cut short
   * throws, or its unread rows would be marked orphaned.
   */
  ReadResult read(ReadRequest request, Sink sink);

  /**
   * Cuts a read into parts, for Spark's executors; empty if it cannot be cut. This source stays
   * open while they are read.
   */
  default Optional<Split> split(ReadRequest request, Consumer<Warning> warnings) {
    return Optional.empty();
  }

  /**
   * The log of a source whose streams offer {@link Mode#LOG}. Asking for it contacts nothing.
   *
   * @param name lower-case letters, digits and underscores, which only this connection has
   */
  default Optional<ChangeLog> changeLog(String name) {
    return Optional.empty();
  }

  /** Hands over one part of a {@link #split}, which another process may have made. */
  default void readPart(ReadRequest request, String part, Sink sink) {
    throw new UnsupportedOperationException("This source makes no parts.");
  }

  /**
   * Whether the origin confirms that it still is at a {@link ReadResult#version()}. Scheduled syncs
   * ask this before anything else.
   */
  default boolean isStillAt(String version) {
    return false;
  }

  /** Whether {@link #isStillAt} is so sure that a sync which a person asks for goes by it too. */
  default boolean hasExactVersions() {
    return false;
  }

  @Override
  default void close() {}
}
