package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.StreamInfo.Trait;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings of the one sync algorithm, for a stream's mode and one read of it. */
public record Rules(StreamChoice stream, Extent extent, boolean force, ColumnDrift drift) {
  public Rules(StreamChoice stream, Extent extent, boolean force) {
    this(stream, extent, force, ColumnDrift.NONE);
  }

  Mode mode() {
    return stream.mode();
  }

  /** Whether sent rows are looked for among the stored ones at all. */
  public boolean pairsRows() {
    return mode() != Mode.APPEND;
  }

  /** Whether only one of the rows that share a key is kept. */
  boolean skipsDuplicates() {
    return mode() != Mode.OVERWRITE;
  }

  /** Whether, of the rows that share a key and a cursor, the one sent last is kept. */
  boolean keepsLast() {
    return takesDeletions() && skipsDuplicates();
  }

  /** Whether a record can delete its key. The modes that use no key keep it as one more row. */
  boolean takesDeletions() {
    return stream.info().is(Trait.CHANGES) && mode().usesKey();
  }

  /** The column that says which of two records is newer. */
  @Nullable String cursor() {
    if (extent == Extent.KEYS) {
      return null;
    }
    return stream.cursorInUse() == null && takesDeletions()
        ? stream.info().cursor()
        : stream.cursorInUse();
  }

  /** A program may leave its cursor out of a whole read, where the order of records will do. */
  boolean needsCursorSent() {
    return mode().needsCursor() || !stream.info().is(Trait.CHANGES);
  }

  /** What happens to a stored row that the origin no longer has; null if nothing does. */
  private @Nullable Change whenGone() {
    return switch (mode()) {
      case MIRROR, INCREMENTAL_DEDUP -> Change.ORPHANED;
      case OVERWRITE, OVERWRITE_DEDUP, LOG -> Change.DELETED;
      case APPEND -> null;
      // Rows that are known by their content would be doubled.
      case INCREMENTAL -> drift == ColumnDrift.ALTERED ? Change.DELETED : null;
    };
  }

  /** What happens to a stored row that was not sent; null if nothing does. */
  @Nullable Change whenNotSent() {
    return leavesRowsOut() ? null : whenGone();
  }

  /** Whether the read says nothing of the rows that it lacks. */
  boolean leavesRowsOut() {
    return extent == Extent.FROM_STATE || extent == Extent.CHANGES;
  }

  /** SQL for what happens to the cells and state of a row of "pairs"; NULL if nothing does. */
  public String fate() {
    return fate(Optional.empty());
  }

  /** The same, for a read that says that the keys of a query were deleted. */
  String fate(Optional<String> deletedKeys) {
    Change gone = whenGone();
    String isGone =
        whenNotSent() != null
            ? "TRUE"
            : deletedKeys.map("_rk_key IN (%s)"::formatted).orElse("FALSE");
    String unsent =
        gone == null
            ? "NULL"
            : "CASE WHEN %s%s THEN %s END"
                .formatted(
                    isGone, gone == Change.ORPHANED ? " AND NOT was_orphaned" : "", gone.sql());
    return """
        CASE WHEN _rk_id IS NULL THEN 'new' WHEN line IS NULL THEN %s
          WHEN was_orphaned THEN 'returned' WHEN differs THEN 'updated' END"""
        .formatted(unsent);
  }

  /** Whether the user should be told that a key would help. */
  public boolean wantsKey() {
    return mode() == Mode.MIRROR && stream.keyInUse().isEmpty();
  }

  /** The guard judges only plans that can take rows away. */
  public boolean isGuarded() {
    return stream.guard() && (extent == Extent.CHANGES || whenNotSent() != null);
  }

  boolean isOrdered() {
    return stream.info().is(Trait.ORDERED);
  }

  /** Whether stored rows move to match the read. Otherwise each keeps the place it first got. */
  public boolean followsOrder() {
    return isOrdered() && pairsRows() && !mode().needsCursor();
  }

  /**
   * Whether a sent row loses to a stored one with a higher cursor. Not so under a database's own
   * key: the row just read is the only one there is, even if its cursor was set back.
   */
  boolean keepsHigherCursor() {
    StreamInfo info = stream.info();
    return mode() == Mode.INCREMENTAL_DEDUP
        && extent == Extent.FROM_STATE
        && !(info.is(Trait.LISTS_KEYS) && !info.key().isEmpty());
  }
}
