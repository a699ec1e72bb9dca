package dev.rowkeep.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to read.
 *
 * @param cursor the cursor column; set only in the incremental modes
 * @param state the last committed {@link ReadResult#state()}, for {@link Extent#FROM_STATE} and
 *     {@link Extent#CHANGES}
 * @param excluded the columns that the user keeps out of the copy
 */
public record ReadRequest(
    String stream,
    Extent extent,
    List<String> key,
    @Nullable String cursor,
    @Nullable String state,
    List<String> excluded) {

  /** For all columns. */
  public ReadRequest(
      String stream,
      Extent extent,
      List<String> key,
      @Nullable String cursor,
      @Nullable String state) {
    this(stream, extent, key, cursor, state, List.of());
  }

  /** Whether a column is worth asking the origin for. If it is sent anyway, it is dropped. */
  public boolean wants(String column) {
    return excluded.stream().noneMatch(name -> name.strip().equalsIgnoreCase(column.strip()));
  }

  /** How much of its stream a read stands for. */
  public enum Extent {
    /** Every row, in one read, so a stored row that it lacks is gone. */
    ALL,
    /**
     * The rows from the state on, or from the start without one, possibly in several steps. Rows
     * read before may come again, but rows that tie on the cursor always come together.
     */
    FROM_STATE,
    /**
     * What has become of the rows since the state, as {@link ReadResult#changes} describes it. With
     * no state, or on any doubt, it is answered like {@link #ALL}, but with a state.
     */
    CHANGES,
    /** The key columns of every row, spelled as in any other read. */
    KEYS
  }

  /** Fails unless the stream is among these. */
  public void requireAmong(List<StreamInfo> offered) {
    if (offered.stream().noneMatch(info -> info.name().equals(stream))) {
      throw new RowkeepException(
          ErrorCode.STREAM_GONE,
          "The source has no stream '%s'.".formatted(stream),
          "Restore it at the source, or turn the stream off.");
    }
  }

  public static ReadRequest all(String stream) {
    return new ReadRequest(stream, Extent.ALL, List.of(), null, null);
  }
}
