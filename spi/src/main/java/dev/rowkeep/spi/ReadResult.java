package dev.rowkeep.spi;

import org.jspecify.annotations.Nullable;

/**
 * How a read ended. The engine saves this in the same transaction as the rows.
 *
 * @param state where the next incremental read starts; only its connector understands it
 * @param more whether this was one step of a longer read, to be carried on from the state
 * @param version the origin's own word for what was read, such as an ETag
 * @param capped whether the origin lists only so many rows and has more, so that a row which was
 *     not sent may still be there
 * @param changes null unless the read has only what changed
 */
public record ReadResult(
    @Nullable String state,
    boolean more,
    @Nullable String version,
    boolean capped,
    @Nullable Changes changes) {
  /**
   * @param lines how many lines were sent
   * @param total how many rows the origin has, if it may have deleted some without a line. Where
   *     the table would have another number, {@link ReadRequest.Extent#KEYS} is read next.
   */
  public record Changes(long lines, @Nullable Long total) {}

  public static final ReadResult DONE = new ReadResult(null, false, null);

  public ReadResult(@Nullable String state, boolean more, @Nullable String version) {
    this(state, more, version, false);
  }

  public ReadResult(
      @Nullable String state, boolean more, @Nullable String version, boolean capped) {
    this(state, more, version, capped, null);
  }

  /**
   * Ends a read that has, once each, the rows written since its state, and perhaps others. Before
   * them it may have lines that {@link Field#DELETED delete} their keys.
   */
  public static ReadResult changes(String state, boolean more, Changes changes) {
    return new ReadResult(state, more, null, false, changes);
  }
}
