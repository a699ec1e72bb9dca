package dev.rowkeep.engine.sync.plan;

/** How many rows met each fate in a sync. */
public record Counts(
    long added,
    long updated,
    long orphaned,
    long returned,
    long deleted,
    long moved,
    long duplicates) {

  public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0);

  public long of(Change change) {
    return switch (change) {
      case NEW -> added;
      case UPDATED -> updated;
      case RETURNED -> returned;
      case ORPHANED -> orphaned;
      case DELETED -> deleted;
      case MOVED -> moved;
      case RENUMBERED, PURGED -> 0;
    };
  }

  public Counts plus(Counts other) {
    return new Counts(
        added + other.added,
        updated + other.updated,
        orphaned + other.orphaned,
        returned + other.returned,
        deleted + other.deleted,
        moved + other.moved,
        duplicates + other.duplicates);
  }

  /** Rows whose cells are written. */
  public long incoming() {
    return added + updated + returned;
  }

  /** Stored rows whose cells or state are replaced. */
  public long outgoing() {
    return updated + returned + orphaned + deleted;
  }

  boolean changesRows() {
    return added + outgoing() + moved > 0;
  }
}
