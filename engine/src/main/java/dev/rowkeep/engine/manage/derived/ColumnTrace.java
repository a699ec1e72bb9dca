package dev.rowkeep.engine.manage.derived;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.query.sandbox.QueryOutline;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows each column of a query back to the columns of its inputs, through DuckDB's parse of it.
 * What it cannot follow counts as computed, from every column that it might be.
 */
final class ColumnTrace {
  private final List<Input> inputs;
  private final Set<Use> choosing = new LinkedHashSet<>();
  private final List<Traced> outputs;

  /** A column of an input. */
  record Use(Input input, Column column) {
    boolean is(long table, int number) {
      return input.table().id() == table && column.number() == number;
    }

    @Override
    public int hashCode() {
      return 31 * input.name().hashCode() + column.number();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Use use
          && use.input.name().equals(input.name())
          && use.column.number() == column.number();
    }
  }

  /**
   * A column of the query, or of a part of it.
   *
   * @param table what may stand before its name
   * @param copies the columns whose values it passes on as they are; none if it is computed
   * @param isTwin whether a join has merged it with another, so that a plain star leaves it out
   */
  record Traced(String table, String name, List<Use> copies, Set<Use> sources, boolean isTwin) {
    static Traced computed(String name, Set<Use> sources) {
      return new Traced("", name, List.of(), sources, false);
    }

    Traced as(String newTable, String newName) {
      return new Traced(newTable, newName, copies, sources, false);
    }
  }

  /** The columns in reach, the nearest first, and the queries that a WITH has named. */
  private record Scope(List<Traced> columns, Map<String, List<Traced>> named) {
    Scope within(List<Traced> nearer) {
      return new Scope(joined(nearer, columns), named);
    }
  }

  ColumnTrace(QueryOutline outline, List<Input> inputs) {
    this.inputs = inputs;
    outputs = query(outline.tree().at("/statements/0/node"), new Scope(List.of(), Map.of()));
  }

  /** The query's column of this name. */
  Traced output(String name) {
    return named(outputs, name).orElseGet(() -> Traced.computed(name, used()));
  }

  /** The columns by which it joins, filters, groups or sorts rows. */
  Set<Use> choosing() {
    return choosing;
  }

  /** The columns that it passes on as they are. */
  List<Use> copied() {
    return outputs.stream().flatMap(output -> output.copies().stream()).distinct().toList();
  }

  Set<Use> used() {
    Set<Use> used = sourcesOf(outputs);
    used.addAll(choosing);
    return used;
  }

  private List<Traced> query(JsonNode node, Scope outer) {
    Scope scope = new Scope(outer.columns(), new HashMap<>(outer.named()));
    for (JsonNode with : node.at("/cte_map/map")) {
      List<Traced> columns = query(with.at("/value/query_node"), scope);
      scope.named().put(text(with, "key"), aliased(columns, "", with.at("/value/aliases")));
    }
    return switch (node.path("type").asText()) {
      case "SELECT_NODE" -> select(node, scope);
      case "SET_OPERATION_NODE" -> stack(node, scope);
      default -> unknown();
    };
  }

  private List<Traced> unknown() {
    inputs.forEach(
        input -> input.columns().values().forEach(column -> choosing.add(new Use(input, column))));
    return List.of();
  }

  private List<Traced> select(JsonNode node, Scope outer) {
    List<Traced> from = from(node.path("from_table"), outer);
    List<Traced> selected = new ArrayList<>();
    for (JsonNode item : node.path("select_list")) {
      Scope scope = outer.within(joined(from, selected));
      if (text(item, "class").equals("star") && !item.path("columns").asBoolean()) {
        selected.addAll(star(item, from, scope));
      } else {
        selected.add(item(item, item.path("alias").asText(), scope));
      }
    }
    Scope scope = outer.within(joined(from, selected));
    for (String clause :
        List.of("where_clause", "group_expressions", "having", "qualify", "modifiers")) {
      choosing.addAll(sourcesIn(node.path(clause), scope));
    }
    return numbered(selected);
  }

  private Traced item(JsonNode item, String alias, Scope scope) {
    return column(item, scope)
        .map(found -> found.as("", alias.isEmpty() ? found.name() : alias))
        .orElseGet(() -> Traced.computed(alias, sourcesIn(item, scope)));
  }

  private List<Traced> star(JsonNode star, List<Traced> from, Scope scope) {
    String table = text(star, "relation_name");
    List<Traced> columns = new ArrayList<>();
    for (Traced column : from) {
      boolean isIn = table.isEmpty() ? !column.isTwin() : table.equals(column.table());
      if (!isIn
          || entryFor(column, star.path("exclude_list")).isPresent()
          || entryFor(column, star.path("qualified_exclude_list")).isPresent()) {
        continue;
      }
      String name =
          entryFor(column, star.path("rename_list"))
              .map(entry -> entry.path("value").asText())
              .orElse(column.name());
      columns.add(
          entryFor(column, star.path("replace_list"))
              .map(entry -> item(entry.path("value"), name, scope))
              .orElse(column.as("", name)));
    }
    return columns;
  }

  /** A star's lists name a column by a text, or by its table and name, perhaps under "key". */
  private static Optional<JsonNode> entryFor(Traced column, JsonNode list) {
    for (JsonNode entry : list) {
      JsonNode key = entry.has("key") ? entry.path("key") : entry;
      String name = key.isTextual() ? key.asText() : key.path("column").asText();
      if (name.equalsIgnoreCase(column.name())
          && (text(key, "table").isEmpty() || text(key, "table").equals(column.table()))) {
        return Optional.of(entry);
      }
    }
    return Optional.empty();
  }

  private List<Traced> stack(JsonNode node, Scope scope) {
    String kind = node.path("setop_type").asText();
    List<Traced> stacked = new ArrayList<>();
    for (JsonNode child : node.path("children")) {
      List<Traced> part = query(child, scope);
      if (stacked.isEmpty()) {
        stacked.addAll(part);
      } else if (!kind.startsWith("UNION")) {
        choosing.addAll(sourcesOf(joined(stacked, part)));
      } else if (kind.equals("UNION_BY_NAME")) {
        for (Traced column : part) {
          named(stacked, column.name())
              .ifPresentOrElse(
                  above -> stacked.set(stacked.indexOf(above), either(above, column)),
                  () -> stacked.add(column));
        }
      } else if (part.size() == stacked.size()) {
        for (int i = 0; i < part.size(); i++) {
          stacked.set(i, either(stacked.get(i), part.get(i)));
        }
      } else {
        return unknown();
      }
    }
    return stacked;
  }

  /** It stays a copy only of columns that are alike. */
  private static Traced either(Traced one, Traced other) {
    boolean areAlike =
        !one.copies().isEmpty()
            && !other.copies().isEmpty()
            && isAlike(one.copies().get(0).column(), other.copies().get(0).column());
    return new Traced(
        "",
        one.name(),
        areAlike ? joined(one.copies(), other.copies()).stream().distinct().toList() : List.of(),
        sourcesOf(List.of(one, other)),
        false);
  }

  private static boolean isAlike(Column one, Column other) {
    return one.format().type() == other.format().type()
        && one.format().unit().equals(other.format().unit());
  }

  private List<Traced> from(JsonNode node, Scope scope) {
    String alias = text(node, "alias");
    JsonNode names = node.path("column_name_alias");
    return switch (node.path("type").asText()) {
      case "BASE_TABLE" ->
          aliased(table(node, scope), alias.isEmpty() ? text(node, "table_name") : alias, names);
      case "SUBQUERY" -> aliased(query(node.at("/subquery/node"), scope), alias, names);
      case "JOIN" -> alias.isEmpty() ? join(node, scope) : unknown();
      case "EMPTY", "TABLE_FUNCTION", "EXPRESSION_LIST" -> {
        choosing.addAll(sourcesIn(node, scope));
        yield List.of();
      }
      default -> unknown();
    };
  }

  private List<Traced> table(JsonNode node, Scope scope) {
    QueryOutline.Name name =
        new QueryOutline.Name(text(node, "schema_name"), text(node, "table_name"));
    if (name.schema().isEmpty()) {
      return scope.named().getOrDefault(name.table(), List.of());
    }
    List<Traced> columns = new ArrayList<>();
    for (Input input : inputs) {
      if (input.name().equals(name)) {
        input.ruleColumns().forEach(column -> choosing.add(new Use(input, column)));
        input
            .columns()
            .forEach(
                (called, column) -> {
                  Use use = new Use(input, column);
                  List<Use> copies = input.isHistory() ? List.of() : List.of(use);
                  columns.add(new Traced("", called, copies, Set.of(use), false));
                });
      }
    }
    return columns;
  }

  private List<Traced> join(JsonNode node, Scope scope) {
    List<Traced> left = from(node.path("left"), scope);
    List<Traced> right = from(node.path("right"), scope.within(left));
    choosing.addAll(sourcesIn(node.path("condition"), scope.within(joined(left, right))));
    List<String> shared = new ArrayList<>();
    node.path("using_columns").forEach(name -> shared.add(name.asText()));
    if (text(node, "ref_type").equals("natural")) {
      right.forEach(column -> shared.add(column.name()));
    }
    List<Traced> columns = new ArrayList<>(joined(left, right));
    for (String name : shared) {
      Traced one = named(left, name).orElse(null);
      Traced other = named(right, name).orElse(null);
      if (one != null && other != null) {
        Traced merged = either(one, other);
        choosing.addAll(merged.sources());
        columns.add(columns.indexOf(one), merged.copies().isEmpty() ? one.as("", name) : merged);
        for (Traced twin : List.of(one, other)) {
          columns.set(
              columns.lastIndexOf(twin),
              new Traced(twin.table(), twin.name(), twin.copies(), twin.sources(), true));
        }
      }
    }
    return Set.of("semi", "anti").contains(text(node, "join_type")) ? left : columns;
  }

  /** Empty unless the expression is nothing but a column's name. */
  private static Optional<Traced> column(JsonNode expression, Scope scope) {
    JsonNode parts = expression.path("column_names");
    if (parts.isEmpty()) {
      return Optional.empty();
    }
    String name = parts.path(parts.size() - 1).asText();
    String table = parts.path(parts.size() - 2).asText();
    return scope.columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .filter(column -> table.isEmpty() || table.equalsIgnoreCase(column.table()))
        .findFirst();
  }

  private Set<Use> sourcesIn(JsonNode node, Scope scope) {
    Set<Use> sources = new LinkedHashSet<>();
    switch (text(node, "class")) {
      case "column_ref" ->
          sources.addAll(
              column(node, scope)
                  .map(Traced::sources)
                  .orElseGet(() -> wholeOrPart(node.path("column_names"), scope)));
      case "star", "positional_reference" -> sources.addAll(sourcesOf(scope.columns()));
      case "subquery" -> {
        List<Traced> columns = query(node.at("/subquery/node"), scope);
        sources.addAll(sourcesIn(node.path("child"), scope));
        if (!text(node, "subquery_type").endsWith("exists")) {
          sources.addAll(sourcesOf(columns));
        }
      }
      default -> {
        // price.round() is parsed as a function in the schema price.
        sources.addAll(wholeOrPart(List.of(node.path("schema")), scope));
        node.forEach(child -> sources.addAll(sourcesIn(child, scope)));
      }
    }
    return sources;
  }

  /** For names that stand for a whole row, or for a field of a column. */
  private static Set<Use> wholeOrPart(Iterable<JsonNode> parts, Scope scope) {
    List<String> words = new ArrayList<>();
    parts.forEach(part -> words.add(part.asText().toLowerCase(Locale.ROOT)));
    String last = words.get(words.size() - 1);
    return last.isEmpty()
        ? Set.of()
        : sourcesOf(
            scope.columns().stream()
                .filter(c -> last.equals(c.table()) || words.contains(Names.fold(c.name())))
                .toList());
  }

  private static List<Traced> aliased(List<Traced> columns, String table, JsonNode names) {
    List<Traced> renamed = new ArrayList<>();
    for (Traced column : columns) {
      renamed.add(column.as(table, names.path(renamed.size()).asText(column.name())));
    }
    return renamed;
  }

  /** As DuckDB tells apart columns of one name. */
  private static List<Traced> numbered(List<Traced> columns) {
    Set<String> taken = new HashSet<>();
    List<Traced> unique = new ArrayList<>();
    for (Traced column : columns) {
      String name = column.name();
      for (int i = 1; !name.isEmpty() && !taken.add(Names.fold(name)); i++) {
        name = column.name() + "_" + i;
      }
      unique.add(column.as("", name));
    }
    return unique;
  }

  private static Optional<Traced> named(List<Traced> columns, String name) {
    return columns.stream()
        .filter(column -> !column.isTwin() && column.name().equalsIgnoreCase(name))
        .findFirst();
  }

  private static Set<Use> sourcesOf(Collection<Traced> columns) {
    Set<Use> sources = new LinkedHashSet<>();
    columns.forEach(column -> sources.addAll(column.sources()));
    return sources;
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static String text(JsonNode node, String field) {
    return node.path(field).asText().toLowerCase(Locale.ROOT);
  }
}
