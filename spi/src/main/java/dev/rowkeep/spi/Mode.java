package dev.rowkeep.spi;

/** How a stream's rows are read and kept. */
public enum Mode {
  MIRROR,
  OVERWRITE,
  OVERWRITE_DEDUP,
  APPEND,
  INCREMENTAL,
  INCREMENTAL_DEDUP,
  /** Follows the source's {@link ChangeLog}. */
  LOG;

  public boolean needsCursor() {
    return this == INCREMENTAL || this == INCREMENTAL_DEDUP;
  }

  public boolean usesCursor() {
    return needsCursor() || this == OVERWRITE_DEDUP;
  }

  public boolean needsKey() {
    return this == OVERWRITE_DEDUP || this == INCREMENTAL_DEDUP;
  }

  public boolean usesKey() {
    return this != APPEND && this != INCREMENTAL;
  }
}
