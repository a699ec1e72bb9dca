package dev.rowkeep.engine.store.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Slot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Finds DuckDB types for the columns of a table or view that Rowkeep has no record of. */
final class PostgresSlots {
  private static final int WIDEST_DECIMAL = 38;

  private PostgresSlots() {}

  static List<Slot> of(Sql sql, String schema, String table, Predicate<String> wanted) {
    Map<String, String> types = new LinkedHashMap<>();
    sql.each(
        "SELECT column_name, udt_name FROM information_schema.columns"
            + " WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position",
        row -> {
          if (types.isEmpty() || wanted.test(row.getString(1))) {
            types.put(row.getString(1), row.getString(2));
          }
        },
        schema,
        table);
    List<String> numerics =
        types.keySet().stream().filter(name -> "numeric".equals(types.get(name))).toList();
    types.replaceAll((name, type) -> type(type));
    if (!numerics.isEmpty()) {
      sql.each(
          "SELECT %s FROM %s.%s"
              .formatted(
                  numerics.stream().map(PostgresSlots::extent).collect(joining(", ")),
                  Sql.name(schema),
                  Sql.name(table)),
          row -> {
            for (int i = 0; i < numerics.size(); i++) {
              types.put(numerics.get(i), decimal(row.getString(i + 1)));
            }
          });
    }
    return types.entrySet().stream().map(each -> new Slot(each.getKey(), each.getValue())).toList();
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

  /** A numeric column has no fixed scale, so its values say: "2 999" for up to 999.99. */
  private static String extent(String column) {
    return "concat(coalesce(max(scale(%1$s)), 0), ' ', coalesce(trunc(max(abs(%1$s))), 0))"
        .formatted(Sql.name(column));
  }

  /** What no decimal holds stays text. */
  private static String decimal(String extent) {
    String[] parts = extent.split(" ", 2);
    int scale = Integer.parseInt(parts[0]);
    return parts[1].matches("\\d+") && scale + parts[1].length() <= WIDEST_DECIMAL
        ? "DECIMAL(%d,%d)".formatted(WIDEST_DECIMAL, scale)
        : "VARCHAR";
  }
}
