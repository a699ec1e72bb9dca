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
 */
public record ReadResult(
    @Nullable String state, boolean more, @Nullable String version, boolean capped) {
  public static final ReadResult DONE = new ReadResult(null, false, null);

  public ReadResult(@Nullable String state, boolean more, @Nullable String version) {
    this(state, more, version, false);
  }
}
