package dev.rowkeep.engine.read;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;

/** Turns DuckDB's values into declared cells, spelled as {@link Field} says. */
public final class DuckDbCells {
  private DuckDbCells() {}

  public static String text(String value, ColumnType type) {
    return switch (type) {
      case BINARY -> "'\\x' || lower(hex(%s))".formatted(value);
      case JSON -> "CAST(to_json(%s) AS VARCHAR)".formatted(value);
      default -> "CAST(%s AS VARCHAR)".formatted(value);
    };
  }

  public static ColumnType typeOf(String duckDbType) {
    if (duckDbType.matches("(?s).*]|(STRUCT|MAP|UNION).*|JSON|VARIANT")) {
      return ColumnType.JSON;
    }
    return switch (duckDbType.replaceFirst("\\(.*|_(S|MS|NS)$", "")) {
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER" ->
          ColumnType.INTEGER;
      // A sum of integers. The column widens if one needs it.
      case "HUGEINT", "UHUGEINT" -> ColumnType.INTEGER;
      case "UBIGINT", "DECIMAL" -> ColumnType.DECIMAL;
      case "FLOAT", "DOUBLE" -> ColumnType.FLOAT;
      case "BOOLEAN" -> ColumnType.BOOLEAN;
      case "DATE" -> ColumnType.DATE;
      case "TIME" -> ColumnType.TIME;
      case "TIMESTAMP" -> ColumnType.TIMESTAMP;
      case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ" -> ColumnType.TIMESTAMPTZ;
      case "BLOB" -> ColumnType.BINARY;
      default -> ColumnType.TEXT;
    };
  }
}
