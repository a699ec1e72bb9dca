package dev.rowkeep.engine.query.export;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a table to export, and how.
 *
 * @param limit the most rows, or null for all
 * @param asOf the run after which the table is wanted, or null for now
 */
public record RowsQuery(
    String table, State state, Set<Flag> flags, @Nullable Long limit, @Nullable Long asOf) {
  public RowsQuery(String table, State state, Set<Flag> flags, @Nullable Long limit) {
    this(table, state, flags, limit, null);
  }

  public RowsQuery {
    if (limit != null && limit < 0) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT, "The limit is negative.", "Give 0 or more.");
    }
  }

  /** Which rows are meant. */
  public enum State {
    LIVE,
    ORPHANED,
    ALL;

    public String condition() {
      return switch (this) {
        case LIVE -> "NOT _rk_orphaned";
        case ORPHANED -> "_rk_orphaned";
        case ALL -> "TRUE";
      };
    }
  }

  /** Extras. */
  public enum Flag {
    /** Every cell as the origin spelled it, and "" for NULL. */
    AS_TEXT,
    /** Add each row's id and whether it is orphaned. */
    META
  }
}
