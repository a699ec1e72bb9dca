package dev.rowkeep.engine.query.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the tables, columns and functions that a query names, from DuckDB's own parse of it. */
public final class QueryOutline {
  static final String FIX =
      "Give one SELECT over the raw, views and history schemas, such as SELECT * FROM views.shop__data.";

  private static final Set<String> SCHEMAS = Set.of("raw", "views", "history");
  private static final Set<String> TABLE_FUNCTIONS =
      Set.of("range", "generate_series", "unnest", "json_each", "json_tree");

  /** Functions that give a setting, or run a query of their own that could. */
  private static final Pattern REVEALING = Pattern.compile("current_setting|json_serialize_plan");

  /** DuckDB's own views, which a query could name outside the reach of a WITH of the same name. */
  private static final Pattern SYSTEM_VIEW = Pattern.compile("(?s)(pg|duckdb|pragma|sqlite)_.*");

  /** The others write, as a DELETE inside a WITH does. */
  private static final Set<String> READING_NODES =
      Set.of("SELECT_NODE", "SET_OPERATION_NODE", "CTE_NODE", "RECURSIVE_CTE_NODE");

  /** Kinds of node that can use a column without naming it. */
  private static final Set<String> TAKES_ANY_COLUMN =
      Set.of("STAR", "POSITIONAL_REFERENCE", "PIVOT", "SHOW_REF");

  /** DuckDB's parser cannot be stopped, and its time grows with the square of a chain of these. */
  private static final Pattern OPENER = Pattern.compile("\\(|\\+(?!\\d)|-(?![\\d-])");

  private static final int MOST_OPENERS = 1000;
  private static final int LONGEST = 100_000;

  private final Set<String> words = new HashSet<>();
  private final Set<String> rowNames = new HashSet<>();
  private final Set<String> valueNames = new HashSet<>();
  private boolean takesAnyColumn;
  private final Set<Name> tables = new LinkedHashSet<>();
  private final Set<String> ownNames = new HashSet<>();
  private final JsonNode tree;
  private Manners manners = Manners.MODEST;

  /** A table or view in the store, in lower case. */
  public record Name(String schema, String table) {}

  private QueryOutline(JsonNode tree) {
    this.tree = tree;
  }

  /** Refuses all but one SELECT over the three schemas. Any DuckDB can parse it. */
  public static QueryOutline of(Sql duckDb, String query) {
    if (query.length() > LONGEST || OPENER.matcher(query).results().count() > MOST_OPENERS) {
      throw invalid("The query has over 100,000 characters, or over 1,000 brackets and signs.");
    }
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
    QueryOutline outline = new QueryOutline(tree);
    tree.findValues("cte_map").forEach(outline::noteOwnNames);
    outline.visit(tree);
    return outline;
  }

  public Set<Name> tables() {
    return tables;
  }

  /** As DuckDB's json_serialize_sql gives it. */
  public JsonNode tree() {
    return tree;
  }

  Manners manners() {
    return manners;
  }

  /**
   * False only if the query cannot depend on a column of this name. A row can be used as a value.
   */
  public boolean mayRead(String column) {
    return takesAnyColumn
        || !Collections.disjoint(rowNames, valueNames)
        || words.contains(column.toLowerCase(Locale.ROOT));
  }

  private void noteOwnNames(JsonNode withClause) {
    for (JsonNode entry : withClause.path("map")) {
      ownNames.add(lower(entry.path("key")));
      entry.findValues("cte_map").forEach(this::noteOwnNames);
    }
  }

  private void visit(JsonNode node) {
    String type = node.path("type").asText();
    if (type.endsWith("_NODE") && !READING_NODES.contains(type)) {
      throw invalid("That is not one SELECT.");
    } else if (type.equals("BASE_TABLE")) {
      String catalog = lower(node.path("catalog_name"));
      noteTable(
          (catalog.isEmpty() ? "" : catalog + ".") + lower(node.path("schema_name")),
          node.path("table_name").asText());
    } else if (type.equals("TABLE_FUNCTION")
        && !TABLE_FUNCTIONS.contains(lower(node.at("/function/function_name")))) {
      throw outOfReach(node.at("/function/function_name").asText() + "()");
    } else if (REVEALING.matcher(lower(node.path("function_name"))).matches()) {
      throw outOfReach(node.path("function_name").asText() + "()");
    }
    noteColumns(node, type);
    manners = manners.orWorse(Manners.of(type, lower(node.path("function_name"))));
    node.forEach(this::visit);
  }

  private void noteColumns(JsonNode node, String type) {
    if (node.isTextual()) {
      words.add(lower(node));
    } else if (type.equals("BASE_TABLE")) {
      rowNames.addAll(List.of(lower(node.path("table_name")), lower(node.path("alias"))));
      rowNames.remove("");
    } else if (type.equals("COLUMN_REF")) {
      JsonNode parts = node.path("column_names");
      valueNames.add(lower(parts.path(parts.size() - 1)));
    } else if (type.equals("FUNCTION")) {
      // t.to_json() is parsed as a function in the schema t.
      valueNames.add(lower(node.path("schema")));
    }
    takesAnyColumn |=
        TAKES_ANY_COLUMN.contains(type)
            || node.path("ref_type").asText().equals("NATURAL")
            || !node.path("column_name_alias").isEmpty();
  }

  private void noteTable(String schema, String table) {
    String name = table.toLowerCase(Locale.ROOT);
    if (SCHEMAS.contains(schema)) {
      tables.add(new Name(schema, name));
    } else if (!schema.isEmpty()
        || !ownNames.contains(name)
        || SYSTEM_VIEW.matcher(name).matches()) {
      throw outOfReach(schema.isEmpty() ? table : schema + "." + table);
    }
  }

  private static String lower(JsonNode text) {
    return text.asText().toLowerCase(Locale.ROOT);
  }

  private static RowkeepException outOfReach(String what) {
    return invalid("A query cannot read %s.".formatted(Words.quote(what)));
  }

  static RowkeepException invalid(String message) {
    return new RowkeepException(ErrorCode.INVALID_QUERY, message, FIX);
  }
}
