package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.spi.Slugs;

/** What a sync does to one row. */
public enum Change {
  NEW,
  UPDATED,
  RETURNED,
  ORPHANED,
  DELETED,
  MOVED;

  /** The text that stands for this change in work tables and in the history. */
  public String sql() {
    return Sql.text(Slugs.of(this));
  }
}
