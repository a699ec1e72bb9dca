package dev.rowkeep.engine.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.json.Json;
import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/** Finds the tables that a remote caller's query names, from DuckDB's own parse of it. */
final class QueryOutline {
  private static final Set<String> SCHEMAS = Set.of("raw", "views");
  private static final Set<String> TABLE_FUNCTIONS =
      Set.of("range", "generate_series", "unnest", "json_each", "json_tree");

  private final Set<Name> tables = new LinkedHashSet<>();
  private final Set<String> ownNames = new HashSet<>();

  /** A table or view in the store. */
  record Name(String schema, String table) {}

  private QueryOutline() {}

  static Set<Name> tablesIn(Sql duckDb, String query) {
    String parsed =
        duckDb
            .first("SELECT json_serialize_sql(CAST(? AS VARCHAR))", row -> row.getString(1), query)
            .orElseThrow();
    JsonNode tree;
    try {
      tree = Json.read(parsed, JsonNode.class);
    } catch (UncheckedIOException e) {
      throw invalid("The query is nested too deeply.");
    }
    if (tree.path("error").asBoolean() || tree.path("statements").size() != 1) {
      boolean isSyntax = tree.path("error_type").asText().equals("parser");
      throw invalid(
          isSyntax
              ? "The query cannot be understood: " + tree.path("error_message").asText()
              : "That is not one SELECT.");
    }
    QueryOutline outline = new QueryOutline();
    tree.findValues("cte_map").forEach(outline::noteOwnNames);
    outline.visit(tree);
    return outline.tables;
  }

  private void noteOwnNames(JsonNode withClause) {
    for (JsonNode entry : withClause.path("map")) {
      ownNames.add(lower(entry.path("key")));
      entry.findValues("cte_map").forEach(this::noteOwnNames);
    }
  }

  private void visit(JsonNode node) {
    String type = node.path("type").asText();
    if (type.equals("BASE_TABLE")) {
      noteTable(lower(node.path("schema_name")), node.path("table_name").asText());
    } else if (type.equals("TABLE_FUNCTION")
        && !TABLE_FUNCTIONS.contains(lower(node.at("/function/function_name")))) {
      throw outOfReach(node.at("/function/function_name").asText() + "()");
    } else if (lower(node.path("function_name")).equals("current_setting")) {
      throw outOfReach("current_setting()");
    }
    node.forEach(this::visit);
  }

  private void noteTable(String schema, String table) {
    if (SCHEMAS.contains(schema)) {
      tables.add(new Name(schema, table.toLowerCase(Locale.ROOT)));
    } else if (!schema.isEmpty() || !ownNames.contains(table.toLowerCase(Locale.ROOT))) {
      throw outOfReach(schema.isEmpty() ? table : schema + "." + table);
    }
  }

  private static String lower(JsonNode text) {
    return text.asText().toLowerCase(Locale.ROOT);
  }

  private static RowkeepException outOfReach(String what) {
    return invalid("%s cannot be read over HTTP.".formatted(Words.quote(what)));
  }

  static RowkeepException invalid(String message) {
    return new RowkeepException(
        ErrorCode.INVALID_QUERY,
        message,
        "Give one SELECT over the raw and views schemas, such as SELECT * FROM views.shop__data.");
  }
}
