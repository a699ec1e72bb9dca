package dev.rowkeep.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Lists what a PostgreSQL user may read, in one query. */
final class PostgresCatalogue {
  /**
   * Partitions are read through their parent. A primary key does not hold across tables that
   * inherit, so their parent declares none.
   */
  private static final String COLUMNS =
      """
      WITH RECURSIVE base(oid, base) AS (
        SELECT oid, typbasetype FROM pg_type WHERE typtype = 'd'
        UNION ALL
        SELECT b.oid, t.typbasetype FROM base b JOIN pg_type t ON t.oid = b.base AND t.typtype = 'd'
      ), domains AS (
        SELECT b.* FROM base b JOIN pg_type t ON t.oid = b.base AND t.typtype <> 'd'
      ), parts(whole, oid) AS (
        SELECT oid, oid FROM pg_class WHERE relkind IN ('r', 'p') AND NOT relispartition AND relhassubclass
        UNION ALL
        SELECT whole, inhrelid FROM parts JOIN pg_inherits ON inhparent = oid
      ), files AS (
        SELECT whole, sum(relfilenode::bigint) FROM parts JOIN pg_class c ON c.oid = parts.oid GROUP BY whole
      )
      SELECT n.nspname, c.relname, n.nspname = coalesce(current_schema(), 'public') AS is_default,
        CASE WHEN c.relkind <> 'v' AND c.reltuples >= 0 THEN c.reltuples::bigint
             WHEN c.relkind = 'r' THEN pg_stat_get_live_tuples(c.oid) END AS estimate,
        a.attname, has_column_privilege(c.oid, a.attnum, 'SELECT') AS readable,
        CASE WHEN t.typcategory IN ('A', 'C') THEN 'nested'
             WHEN t.typnamespace = 'pg_catalog'::regnamespace THEN t.typname ELSE 'other' END AS type,
        -- A column that is dropped and added again gets another number.
        concat(format_type(a.atttypid, a.atttypmod), ' ', a.attnum) AS definition,
        array_position(k.conkey, a.attnum) AS key_place,
        c.oid, coalesce(files.sum, c.relfilenode::bigint) AS files, a.attnum, a.xmin::text AS version
      FROM pg_class c
      JOIN pg_namespace n ON n.oid = c.relnamespace
      JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
      LEFT JOIN files ON whole = c.oid
      LEFT JOIN domains d ON d.oid = a.atttypid
      JOIN pg_type t ON t.oid = coalesce(d.base, a.atttypid)
      LEFT JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p'
        AND NOT (c.relkind = 'r' AND c.relhassubclass)
      WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition AND c.relispopulated
        AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
        AND has_schema_privilege(n.oid, 'USAGE')
        -- A Rowkeep store's own records hold sessions and password hashes.
        AND NOT (n.nspname = 'rowkeep' AND EXISTS (
          SELECT FROM pg_class f WHERE f.relnamespace = n.oid AND f.relname = 'format'))
        AND c.oid NOT IN (
          SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'e')
      ORDER BY c.oid, a.attnum""";

  private PostgresCatalogue() {}

  /** Also fills {@code marks}, by {@link SourceTable#sql()}. */
  static List<SourceTable> tables(Connection connection, Map<String, StorageMark> marks)
      throws SQLException {
    Catalogue catalogue = new Catalogue();
    Statements.each(
        connection,
        COLUMNS,
        row -> {
          String schema = row.getString("nspname");
          String name = row.getString("relname");
          String sql = qualified(schema, name);
          catalogue.addTable(
              sql,
              row.getBoolean("is_default") ? "" : schema,
              name,
              row.getObject("estimate", Long.class));
          marks.putIfAbsent(
              sql, new StorageMark(row.getLong("oid"), row.getLong("files"), new TreeMap<>()));
          requireNonNull(marks.get(sql))
              .columns()
              .put(row.getInt("attnum"), row.getLong("version"));
          if (row.getBoolean("readable")) {
            catalogue.addColumn(
                sql,
                column(
                    row.getString("attname"), row.getString("type"), row.getString("definition")));
          }
          if (row.getInt("key_place") > 0) {
            catalogue.addKeyPart(sql, row.getInt("key_place"), row.getString("attname"));
          }
        });
    return catalogue.tables();
  }

  static String qualified(String schema, String name) {
    return Statements.quote(schema, "\"") + "." + Statements.quote(name, "\"");
  }

  private static SourceColumn column(String name, String typeName, String definition) {
    ColumnType type =
        switch (typeName) {
          case "int2", "int4", "int8", "oid" -> ColumnType.INTEGER;
          case "numeric", "money" -> ColumnType.DECIMAL;
          case "float4", "float8" -> ColumnType.FLOAT;
          case "bool" -> ColumnType.BOOLEAN;
          case "date" -> ColumnType.DATE;
          case "time" -> ColumnType.TIME;
          case "timestamp" -> ColumnType.TIMESTAMP;
          case "timestamptz" -> ColumnType.TIMESTAMPTZ;
          case "json", "jsonb", "nested" -> ColumnType.JSON;
          case "bytea" -> ColumnType.BINARY;
          default -> ColumnType.TEXT;
        };
    String sql = Statements.quote(name, "\"");
    String selected =
        switch (typeName) {
          case "nested" -> "to_json(" + sql + ")";
          case "money" -> sql + "::numeric";
          default -> sql;
        };
    boolean ordered =
        (SourceColumn.isOrdered(type) && !typeName.equals("money"))
            || Set.of("text", "varchar", "bpchar").contains(typeName);
    return new SourceColumn(new Field(name, type), definition, sql, selected, Cells.TEXT, ordered);
  }
}
