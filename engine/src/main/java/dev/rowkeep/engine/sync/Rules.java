package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.StreamInfo.Trait;
import org.jspecify.annotations.Nullable;

/** The settings of the one sync algorithm, for a stream's mode and one read of it. */
record Rules(StreamChoice stream, Coverage coverage, boolean force) {
  Mode mode() {
    return stream.mode();
  }

  /** Whether sent rows are looked for among the stored ones at all. */
  boolean pairsRows() {
    return mode() != Mode.APPEND;
  }

  /** Whether only one of the rows that share a key is kept. */
  boolean skipsDuplicates() {
    return mode() != Mode.OVERWRITE;
  }

  /** What happens to a stored row that was not sent; null if nothing does. */
  @Nullable Change whenNotSent() {
    if (coverage == Coverage.SOME) {
      return null;
    }
    return switch (mode()) {
      case MIRROR, INCREMENTAL_DEDUP -> Change.ORPHANED;
      case OVERWRITE, OVERWRITE_DEDUP -> Change.DELETED;
      case APPEND, INCREMENTAL -> null;
    };
  }

  /** The guard judges only plans that can take rows away. */
  boolean isGuarded() {
    return stream.guard() && whenNotSent() != null;
  }

  boolean isOrdered() {
    return stream.info().is(Trait.ORDERED);
  }

  /** Whether stored rows move to match the read. Otherwise each keeps the place it first got. */
  boolean followsOrder() {
    return isOrdered() && pairsRows() && !mode().needsCursor();
  }

  /**
   * Whether a sent row loses to a stored one with a higher cursor. Not so under a database's own
   * key: the row just read is the only one there is, even if its cursor was set back.
   */
  boolean keepsHigherCursor() {
    StreamInfo info = stream.info();
    return mode() == Mode.INCREMENTAL_DEDUP
        && coverage == Coverage.SOME
        && !(info.is(Trait.LISTS_KEYS) && !info.key().isEmpty());
  }
}
