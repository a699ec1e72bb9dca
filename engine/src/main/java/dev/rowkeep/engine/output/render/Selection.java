package dev.rowkeep.engine.output.render;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a batch takes.
 *
 * @param row the id of the only row to take, if it is only one
 */
public record Selection(Rows rows, @Nullable Long row) {
  public static final Selection DUE = new Selection(Rows.DUE, null);

  /** Which of the chosen rows. */
  public enum Rows {
    /** Those not checked or ready: the N of Render N. */
    DUE,
    FAILED,
    EXPIRED,
    /** All, reusing nothing. */
    ALL
  }

  /** The store's SQL for these rows. */
  String condition(BoundTemplate bound) {
    Set<RowState> states =
        switch (rows) {
          // Invalid rows are looked at again only to be counted.
          case DUE -> EnumSet.range(RowState.NOT_CHECKED, RowState.INVALID);
          case FAILED -> Set.of(RowState.FAILED);
          case EXPIRED -> Set.of(RowState.EXPIRED);
          case ALL -> EnumSet.complementOf(EnumSet.of(RowState.QUEUED, RowState.RENDERING));
        };
    return bound.chosenIn(states) + (row == null ? "" : " AND stored._rk_id = " + row);
  }

  /** The states in which an earlier render of the same inputs stands. */
  Set<RowState> standing() {
    return switch (rows) {
      case DUE -> Set.of(RowState.DONE, RowState.EXPIRED);
      case FAILED, EXPIRED, ALL -> Set.of();
    };
  }
}
