package dev.rowkeep.connectors.database;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers tables from catalogue queries that each cover the whole database. */
final class Catalogue {
  private final Map<String, SourceTable> tables = new LinkedHashMap<>();
  private final Map<String, List<SourceColumn>> columns = new HashMap<>();
  private final Map<String, TreeMap<Integer, String>> keys = new HashMap<>();

  /** A table is known by {@code sql}, its quoted name. Adding it again changes nothing. */
  void addTable(String sql, String schema, String name, @Nullable Long estimatedRows) {
    tables.putIfAbsent(
        sql, new SourceTable(schema, name, sql, List.of(), List.of(), estimatedRows));
  }

  void addColumn(String table, SourceColumn column) {
    columns.computeIfAbsent(table, unused -> new ArrayList<>()).add(column);
  }

  void addKeyPart(String table, int place, String column) {
    keys.computeIfAbsent(table, unused -> new TreeMap<>()).put(place, column);
  }

  List<SourceTable> tables() {
    return tables.values().stream()
        .map(
            table ->
                new SourceTable(
                    table.schema(),
                    table.name(),
                    table.sql(),
                    columns.getOrDefault(table.sql(), List.of()),
                    List.copyOf(keys.getOrDefault(table.sql(), new TreeMap<>()).values()),
                    table.estimatedRows()))
        .toList();
  }
}
