package dev.rowkeep.engine.store.table;

import java.util.List;

/** The columns that Rowkeep adds to every table. docs/tables.md explains them to SQL users. */
public final class Loading {
  public static final String PREFIX = "_rk_";

  public static final Slot ID = new Slot("_rk_id", "BIGINT");
  public static final Slot POSITION = new Slot("_rk_position", "BIGINT");
  public static final Slot ORPHANED = new Slot("_rk_orphaned", "BOOLEAN");
  public static final Slot ADDED_AT = new Slot("_rk_added_at", "TIMESTAMPTZ");
  public static final Slot ADDED_RUN = new Slot("_rk_added_run", "BIGINT");
  public static final Slot CHANGED_AT = new Slot("_rk_changed_at", "TIMESTAMPTZ");
  public static final Slot CHANGED_RUN = new Slot("_rk_changed_run", "BIGINT");
  public static final Slot KEY = new Slot("_rk_key", "UUID");
  public static final Slot HASH = new Slot("_rk_hash", "UUID");
  public static final Slot OCCURRENCE = new Slot("_rk_occurrence", "BIGINT");
  public static final Slot SPELLING = new Slot("_rk_spelling", "JSON");

  /** How far apart the positions of new rows are. */
  public static final long GAP = 1L << 20;

  public static final long TOP_ROWS = 2000;

  /** What a plain comparison needs of each stored row. */
  public static final List<Slot> INDEX = List.of(ID, POSITION, ORPHANED, KEY, HASH, OCCURRENCE);

  public static final List<Slot> ALL =
      List.of(
          ID,
          POSITION,
          ORPHANED,
          ADDED_AT,
          ADDED_RUN,
          CHANGED_AT,
          CHANGED_RUN,
          KEY,
          HASH,
          OCCURRENCE,
          SPELLING);

  /** With the occurrence number, what a row is known by. */
  public static final String IDENTITY = "coalesce(_rk_key, _rk_hash)";

  /** The origin's order, orphans last. */
  public static final String ORDER = "_rk_orphaned, _rk_position, _rk_id";

  /** The places of the first rows that a table gets, and of any that are put among them. */
  public static final String AT_THE_TOP = "_rk_position <= " + TOP_ROWS * GAP;

  private Loading() {}
}
