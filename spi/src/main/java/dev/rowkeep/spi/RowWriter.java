package dev.rowkeep.spi;

import org.jspecify.annotations.Nullable;

/** One part of a read. */
public interface RowWriter extends AutoCloseable {
  /** Takes one cell for each declared column; null is NULL. The array may be reused. */
  void write(@Nullable String[] cells);

  @Override
  void close();
}
