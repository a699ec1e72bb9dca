package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Slugs;
import java.util.List;
import java.util.stream.Stream;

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

  /** "3 new and 12 updated": only the fates that some row met, so that it suits every mode. */
  public String inWords() {
    List<String> parts =
        Stream.of(
                Change.NEW,
                Change.UPDATED,
                Change.ORPHANED,
                Change.DELETED,
                Change.RETURNED,
                Change.MOVED)
            .filter(change -> of(change) > 0)
            .map(change -> Words.number(of(change)) + " " + Slugs.of(change))
            .toList();
    return parts.isEmpty() ? "no change to any row" : Words.and(parts);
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
