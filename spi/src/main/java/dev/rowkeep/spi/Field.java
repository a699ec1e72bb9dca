package dev.rowkeep.spi;

import org.jspecify.annotations.Nullable;

/**
 * A column as its origin describes it.
 *
 * <p>Cells always travel as text. With a declared type they are spelled as PostgreSQL prints them
 * in UTC: {@code -1.50}, {@code 1e+30}, {@code NaN}, {@code t} or {@code true}, {@code 2024-02-29
 * 10:00:00.25+00}, {@code infinity}, {@code \x00ff}.
 *
 * @param name the header, empty when there is none
 * @param type null when the type is to be inferred from the cells
 */
public record Field(String name, @Nullable ColumnType type) {
  /** The last column of a read of changes, if it has it: filled in a line that deletes its key. */
  public static final Field DELETED = untyped("_rk_deleted");

  public static Field untyped(String name) {
    return new Field(name, null);
  }
}
