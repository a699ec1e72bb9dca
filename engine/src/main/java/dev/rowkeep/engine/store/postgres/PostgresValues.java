package dev.rowkeep.engine.store.postgres;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Slot;
import java.util.List;

/** DuckDB SQL for the value of PostgreSQL's text, where the two spell it differently. */
final class PostgresValues {
  private PostgresValues() {}

  /** What was altered by hand beyond what the type holds reads as NULL, so --force repairs it. */
  static String fromText(Slot slot, List<Slot> all) {
    String text = Sql.name(slot.name());
    return switch (slot.type()) {
      case "VARCHAR" -> text;
      case "JSON" -> JsonbCells.fromStore(slot, all);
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
}
