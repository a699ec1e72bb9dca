package dev.rowkeep.engine.store.postgres;

import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.table.Slot;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds DuckDB types for the columns of a table or view that Rowkeep has no record of. */
final class PostgresSlots {
  private static final int WIDEST_DECIMAL = 38;

  private PostgresSlots() {}

  static List<Slot> of(Sql sql, String schema, String table) {
    String relation = Sql.name(schema) + "." + Sql.name(table);
    return sql
        .list(
            "SELECT column_name, udt_name FROM information_schema.columns"
                + " WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position",
            row -> Map.entry(row.getString(1), row.getString(2)),
            schema,
            table)
        .stream()
        .map(
            column ->
                new Slot(
                    column.getKey(),
                    column.getValue().equals("numeric")
                        ? decimal(sql, relation, column.getKey())
                        : type(column.getValue())))
        .toList();
  }

  private static String type(String postgresType) {
    return switch (postgresType) {
      case "int2", "int4", "int8" -> "BIGINT";
      case "float4", "float8" -> "DOUBLE";
      case "bool" -> "BOOLEAN";
      case "bytea" -> "BLOB";
      case "json", "jsonb" -> "JSON";
      case "date", "time", "timestamp", "timestamptz", "uuid" ->
          postgresType.toUpperCase(Locale.ROOT);
      default -> "VARCHAR";
    };
  }

  /** A numeric column has no fixed scale, so its values say. What no decimal holds stays text. */
  private static String decimal(Sql sql, String relation, String column) {
    return sql.first(
            "SELECT max(scale(%1$s)), coalesce(CAST(trunc(max(abs(%1$s))) AS text), '0') FROM %2$s"
                .formatted(Sql.name(column), relation),
            row ->
                row.getString(2).matches("\\d+")
                        && row.getInt(1) + row.getString(2).length() <= WIDEST_DECIMAL
                    ? "DECIMAL(%d,%d)".formatted(WIDEST_DECIMAL, row.getInt(1))
                    : "VARCHAR")
        .orElseThrow();
  }
}
