package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.Slugs;
import java.util.List;

/** What a commit does to one row. */
public enum Change {
  NEW,
  UPDATED,
  RETURNED,
  ORPHANED,
  DELETED,
  MOVED,
  /** Only its number among rows that are alike changed. */
  RENUMBERED,
  PURGED;

  /** The changes that a run's rows are listed by. */
  public static final List<Change> SHOWN = List.of(NEW, UPDATED, ORPHANED, RETURNED, DELETED);

  /** A condition on a row's "change": that its cells are written. */
  public static final String INCOMING = "change IN ('new', 'updated', 'returned')";

  /** A condition on a row's "change": that its stored cells or state are replaced. */
  public static final String OUTGOING = "change IN ('updated', 'returned', 'orphaned', 'deleted')";

  /** The text that stands for this change in work tables and in the history. */
  public String sql() {
    return Sql.text(Slugs.of(this));
  }
}
