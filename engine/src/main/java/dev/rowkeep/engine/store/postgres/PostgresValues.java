package dev.rowkeep.engine.store.postgres;

import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.table.Slot;

/** DuckDB SQL between a value and PostgreSQL's text for it, where the two spell it differently. */
final class PostgresValues {
  private PostgresValues() {}

  /** A CSV cell, which is NULL for NULL. Only text can hold what needs quotes. */
  static String toCsv(Slot slot) {
    String value = Sql.name(slot.name());
    return switch (slot.type()) {
      case "VARCHAR", "JSON" ->
          "'\"' || replace(CAST(%s AS VARCHAR), '\"', '\"\"') || '\"'".formatted(value);
      case "BLOB" -> "'\\x' || hex(%s)".formatted(value);
      case "DATE", "TIMESTAMP" -> withEraLast(value);
      // Printing through the time zone library is slow, and both sessions are in UTC.
      case "TIMESTAMPTZ" ->
          "CASE WHEN isfinite(%1$s) THEN %2$s ELSE CAST(%1$s AS VARCHAR) END"
              .formatted(value, withEraLast("make_timestamp(epoch_us(%s))".formatted(value)));
      default -> "CAST(%s AS VARCHAR)".formatted(value);
    };
  }

  /** What was altered by hand beyond what the type holds reads as NULL, so --force repairs it. */
  static String fromText(Slot slot) {
    String text = Sql.name(slot.name());
    return switch (slot.type()) {
      case "VARCHAR" -> text;
      case "BLOB" -> "unhex(%s[3:])".formatted(text);
      case "DATE", "TIMESTAMP" -> withEraFirst(text, slot.type());
      case "TIMESTAMPTZ" ->
          "CASE WHEN suffix(%1$s, 'infinity') THEN CAST(%1$s AS TIMESTAMPTZ) ELSE make_timestamptz(epoch_us(%2$s)) END"
              .formatted(text, withEraFirst(text, "TIMESTAMP"));
      default -> "TRY_CAST(%s AS %s)".formatted(text, slot.type());
    };
  }

  private static String withEraFirst(String text, String type) {
    return "TRY_CAST(CASE WHEN suffix(%1$s, ' BC') THEN %1$s[:10] || ' (BC)' || %1$s[11:-4] ELSE %1$s END AS %2$s)"
        .formatted(text, type);
  }

  private static String withEraLast(String value) {
    return """
        CASE WHEN %1$s < DATE '0001-01-01' AND isfinite(%1$s)
        THEN replace(CAST(%1$s AS VARCHAR), ' (BC)', '') || ' BC' ELSE CAST(%1$s AS VARCHAR) END"""
        .formatted(value);
  }
}
