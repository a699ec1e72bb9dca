package dev.rowkeep.engine.store.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.DependentViews;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.Map;

/** Views, indexes, constraints, grants and comments that a change drops and then makes again. */
final class Dependents {
  /** Views that read the objects in "start", directly or not, each after all that it reads. */
  private static final String VIEWS =
      """
      WITH RECURSIVE uses AS (
        SELECT DISTINCT ev_class AS reader, refobjid AS used, refobjsubid AS used_column
        FROM pg_depend JOIN pg_rewrite ON pg_rewrite.oid = objid
        WHERE classid = 'pg_rewrite'::regclass AND refclassid = 'pg_class'::regclass AND ev_class <> refobjid),
      found(oid, depth) AS (
        %s UNION SELECT reader, depth + 1 FROM found JOIN uses ON used = found.oid WHERE depth < 100)
      SELECT format('%%I."%%s"', nspname, replace(relname, '"', '""')), relkind = 'm',
        coalesce('WITH (' || array_to_string(reloptions, ', ') || ')', ''), pg_get_viewdef(c.oid)
      FROM (SELECT oid, max(depth) AS depth FROM found GROUP BY oid) views
      JOIN pg_class c ON c.oid = views.oid JOIN pg_namespace n ON n.oid = relnamespace
      ORDER BY depth, c.oid""";

  private static final String READERS = "SELECT reader, 1 FROM uses WHERE used = %s";

  private static final String GRANT =
      """
      format('GRANT %%s %%s ON %%s TO %%s %%s', privilege_type, %s, c.oid::regclass,
        CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
        CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)""";

  private static final String COLUMN_EXTRAS =
      """
      SELECT %1$s FROM pg_class c JOIN pg_attribute ON attrelid = c.oid, aclexplode(attacl)
      WHERE c.oid = %2$s AND %3$s
      UNION ALL
      SELECT format('COMMENT ON COLUMN %%s.%%I IS %%L', attrelid::regclass, attname, description)
      FROM pg_attribute JOIN pg_description ON objoid = attrelid AND objsubid = attnum
      WHERE attrelid = %2$s AND %3$s""";

  private final Sql sql;
  private final List<View> views;
  private final List<String> tableExtras;

  private record View(
      String name, String kind, String options, String query, List<String> extras) {}

  private Dependents(Sql sql, String start, List<String> tableExtras) {
    this.sql = sql;
    this.tableExtras = tableExtras;
    this.views =
        sql.list(
            VIEWS.formatted(start),
            row -> {
              String name = row.getString(1);
              String kind = row.getBoolean(2) ? "MATERIALIZED VIEW" : "VIEW";
              return new View(
                  name, kind, row.getString(3), row.getString(4), viewExtras(sql, name, kind));
            });
  }

  /** All that goes when these columns of a table are dropped. */
  static Dependents ofColumns(Sql sql, String table, List<String> columns) {
    String chosen =
        "attname IN (%s)".formatted(columns.stream().map(Sql::text).collect(joining(", ")));
    String numbers =
        "SELECT attnum FROM pg_attribute WHERE attrelid = %s AND %s".formatted(oid(table), chosen);
    String needing =
        "SELECT objid FROM pg_depend WHERE refobjid = %s AND refobjsubid IN (%s)"
            .formatted(oid(table), numbers);
    List<String> extras =
        statements(
            sql,
            """
            SELECT format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname, pg_get_constraintdef(oid))
            FROM pg_constraint WHERE conrelid = %1$s AND oid IN (%2$s)
            UNION ALL SELECT pg_get_indexdef(indexrelid) FROM pg_index WHERE indexrelid IN (%2$s)
            UNION ALL %3$s"""
                .formatted(oid(table), needing, columnExtras(table, chosen)));
    return new Dependents(
        sql, READERS.formatted(oid(table)) + " AND used_column IN (%s)".formatted(numbers), extras);
  }

  /** A view itself, and the views over it. */
  static Dependents ofView(Sql sql, String view) {
    return new Dependents(sql, "SELECT %s::oid, 1".formatted(oid(view)), List.of());
  }

  static List<String> viewsOver(Sql sql, String table) {
    return sql.list(VIEWS.formatted(READERS.formatted(oid(table))), row -> row.getString(1));
  }

  void drop() {
    for (int i = views.size() - 1; i >= 0; i--) {
      sql.run("DROP %s %s".formatted(views.get(i).kind(), views.get(i).name()));
    }
  }

  /** Makes everything again; the views named in {@code newQueries} get those queries. */
  void restore(Map<String, String> newQueries) {
    tableExtras.forEach(sql::run);
    restoreViews(newQueries);
  }

  void restoreViews(Map<String, String> newQueries) {
    for (View view : views) {
      String query = newQueries.getOrDefault(view.name(), view.query());
      try {
        sql.run("CREATE %s %s %s AS %s".formatted(view.kind(), view.name(), view.options(), query));
        // Default privileges must not open a view that had been closed to someone.
        statements(
                sql,
                """
                SELECT DISTINCT format('REVOKE ALL ON %%s FROM %%s', oid::regclass,
                  CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
                FROM pg_class, aclexplode(relacl) WHERE oid = %s AND grantee <> relowner"""
                    .formatted(oid(view.name())))
            .forEach(sql::run);
        view.extras().forEach(sql::run);
      } catch (RowkeepException e) {
        throw DependentViews.noLongerFits(view.name(), e);
      }
    }
  }

  private static List<String> viewExtras(Sql sql, String view, String kind) {
    return statements(
        sql,
        """
        SELECT format('ALTER %2$s %%s OWNER TO %%s', oid::regclass, relowner::regrole) FROM pg_class WHERE oid = %1$s
        UNION ALL SELECT %3$s FROM pg_class c, aclexplode(relacl) WHERE c.oid = %1$s
        UNION ALL SELECT format('COMMENT ON %2$s %%s IS %%L', objoid::regclass, description)
          FROM pg_description WHERE objoid = %1$s AND objsubid = 0
        UNION ALL SELECT pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = %1$s
        UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE tgrelid = %1$s
        UNION ALL %4$s"""
            .formatted(oid(view), kind, GRANT.formatted("''"), columnExtras(view, "TRUE")));
  }

  private static String columnExtras(String relation, String condition) {
    return COLUMN_EXTRAS.formatted(
        GRANT.formatted("format('(%I)', attname)"), oid(relation), condition);
  }

  private static List<String> statements(Sql sql, String query) {
    return sql.list(query, row -> row.getString(1));
  }

  private static String oid(String relation) {
    return "to_regclass(%s)".formatted(Sql.text(relation));
  }
}
