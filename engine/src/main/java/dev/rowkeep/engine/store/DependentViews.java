package dev.rowkeep.engine.store;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;

/** The error for a user's view that stands in the way of a change. */
public final class DependentViews {
  private DependentViews() {}

  public static RowkeepException noLongerFits(String view, RowkeepException cause) {
    return new RowkeepException(
        ErrorCode.DEPENDENT_VIEW,
        "The view %s would no longer fit the table's columns. %s"
            .formatted(view, cause.getMessage()),
        "Change or drop that view, or fix the column's type, then try again.",
        cause);
  }
}
