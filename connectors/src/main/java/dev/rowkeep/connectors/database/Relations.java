package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.StreamFacts;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a database's foreign keys and indexes. Each query's row has a schema (empty for the
 * default one) and a table, and then either an indexed column or a referenced schema and table.
 */
final class Relations {
  static final String POSTGRES =
      """
      WITH t AS (
        SELECT c.oid, c.relname,
          CASE WHEN n.nspname = coalesce(current_schema(), 'public') THEN '' ELSE n.nspname END AS nsp
        FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace)
      SELECT t.nsp, t.relname, a.attname, NULL, NULL FROM pg_index i
      JOIN t ON t.oid = i.indrelid
      JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[0]
      WHERE i.indisvalid AND i.indpred IS NULL
      UNION ALL
      SELECT t.nsp, t.relname, NULL, r.nsp, r.relname FROM pg_constraint k
      JOIN t ON t.oid = k.conrelid JOIN t r ON r.oid = k.confrelid WHERE k.contype = 'f'""";

  static final String MYSQL_INDEXES =
      """
      SELECT '', table_name, column_name, NULL, NULL FROM information_schema.statistics
      WHERE table_schema = DATABASE() AND seq_in_index = 1 LIMIT 100000000""";

  static final String MYSQL_REFERENCES =
      """
      SELECT '', table_name, NULL, '', referenced_table_name FROM information_schema.key_column_usage
      WHERE table_schema = DATABASE() AND referenced_table_schema = DATABASE() LIMIT 100000000""";

  static final String SQLITE =
      """
      WITH t AS (SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0)
      SELECT '', t.name, c.name, NULL, NULL
      FROM t, pragma_index_list(t.name) i, pragma_index_info(i.name) c
      WHERE c.seqno = 0 AND NOT i.partial
      UNION ALL
      SELECT '', t.name, NULL, '', r.name FROM t, pragma_foreign_key_list(t.name) k, t r
      WHERE r.name = k."table" COLLATE NOCASE""";

  private final Map<List<String>, Set<String>> indexed = new HashMap<>();
  private final Map<List<String>, Set<List<String>>> referenced = new HashMap<>();

  private Relations() {}

  static Relations queried(Connection connection, String... queries) throws SQLException {
    Relations relations = new Relations();
    for (String query : queries) {
      Statements.each(
          connection,
          query,
          row -> {
            List<String> table = List.of(row.getString(1), row.getString(2));
            relations.addIndex(table, row.getString(3));
            if (row.getString(5) != null) {
              relations.addReference(table, List.of(row.getString(4), row.getString(5)));
            }
          });
    }
    return relations;
  }

  /** Through JDBC's own metadata, which must be asked table by table. */
  static Relations described(Connection connection, Collection<SourceTable> tables)
      throws SQLException {
    Relations relations = new Relations();
    DatabaseMetaData metadata = connection.getMetaData();
    String catalog = connection.getCatalog();
    String usual = connection.getSchema();
    for (SourceTable table : tables) {
      String schema = table.schema().isEmpty() ? usual : table.schema();
      try (ResultSet row = metadata.getIndexInfo(catalog, schema, table.name(), false, true)) {
        while (row.next()) {
          if (row.getInt("ORDINAL_POSITION") == 1) {
            relations.addIndex(id(table), row.getString("COLUMN_NAME"));
          }
        }
      }
      try (ResultSet row = metadata.getImportedKeys(catalog, schema, table.name())) {
        while (row.next()) {
          String other = Objects.toString(row.getString("PKTABLE_SCHEM"), "");
          relations.addReference(
              id(table), List.of(other.equals(usual) ? "" : other, row.getString("PKTABLE_NAME")));
        }
      }
    }
    return relations;
  }

  /** The facts of these tables, by their streams' names. */
  Map<String, StreamFacts> facts(Connection connection, Map<String, SourceTable> streams)
      throws SQLException {
    Map<List<String>, String> names = new HashMap<>();
    streams.forEach((name, table) -> names.put(id(table), name));
    Map<String, StreamFacts> facts = new HashMap<>();
    for (Map.Entry<String, SourceTable> stream : streams.entrySet()) {
      SourceTable table = stream.getValue();
      Set<String> columns = new TreeSet<>(indexed.getOrDefault(id(table), Set.of()));
      table.key().stream().limit(1).forEach(columns::add);
      List<String> references =
          referenced.getOrDefault(id(table), Set.of()).stream()
              .flatMap(other -> Stream.ofNullable(names.get(other)))
              .sorted()
              .toList();
      boolean isEmpty =
          Objects.equals(table.estimatedRows(), 0L)
              && Statements.first(
                      connection, "SELECT 1 FROM " + table.sql() + " LIMIT 1", Cells.TEXT)
                  == null;
      facts.put(stream.getKey(), new StreamFacts(references, List.copyOf(columns), isEmpty));
    }
    return facts;
  }

  /** An index on an expression has no column. */
  private void addIndex(List<String> table, @Nullable String column) {
    if (column != null) {
      indexed.computeIfAbsent(table, unused -> new HashSet<>()).add(column);
    }
  }

  private void addReference(List<String> table, List<String> other) {
    referenced.computeIfAbsent(table, unused -> new HashSet<>()).add(other);
  }

  private static List<String> id(SourceTable table) {
    return List.of(table.schema(), table.name());
  }
}
