package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source table.
 *
 * @param definition its type in the database's own words, with size and scale
 * @param sql its quoted name
 * @param selected the expression that gives its cells
 * @param ordered whether it holds numbers, moments or plain text, and so can be a cursor
 */
record SourceColumn(
    Field field,
    String definition,
    String sql,
    String selected,
    Cells.Reader reader,
    boolean ordered) {
  String name() {
    return field.name();
  }

  @Nullable ColumnType type() {
    return field.type();
  }

  /** Whether every column of this type can be a cursor. Of text columns, only plain ones can. */
  static boolean isOrdered(ColumnType type) {
    return switch (type) {
      case INTEGER, DECIMAL, FLOAT, DATE, TIMESTAMP, TIMESTAMPTZ -> true;
      case TEXT, BOOLEAN, TIME, JSON, BINARY, LINK, IMAGE -> false;
    };
  }
}
