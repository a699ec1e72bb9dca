package dev.rowkeep.engine.sync.plan;

import java.util.List;

/** How a source's columns have changed since its cursor was saved, which no cursor shows. */
public enum ColumnDrift {
  NONE,
  /** The earlier ones are as they were, so rows can still be paired by those. */
  ADDED,
  ALTERED;

  public static ColumnDrift between(List<String> then, List<String> now) {
    return !now.containsAll(then) ? ALTERED : then.containsAll(now) ? NONE : ADDED;
  }
}
