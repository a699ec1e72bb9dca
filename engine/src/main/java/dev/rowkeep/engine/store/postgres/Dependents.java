package dev.rowkeep.engine.store.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.DependentViews;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
        coalesce('WITH (' || array_to_string(reloptions, ', ') || ')', ''), pg_get_viewdef(c.oid),
        pg_has_role(relowner, 'USAGE'), format('%%I.%%I', nspname, relname), relowner::regrole::text,
        quote_ident(current_user), (SELECT rolsuper FROM pg_roles WHERE oid = relowner), quote_ident(nspname)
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
  private final List<Extra> tableExtras;

  /** Statements that make and drop something of a table's; {@code drop} is null if it can stay. */
  private record Extra(String make, @Nullable String drop) {}

  private record View(
      String name, String kind, String options, String query, List<String> extras) {}

  private Dependents(Sql sql, String start, List<Extra> tableExtras) {
    this.sql = sql;
    this.tableExtras = tableExtras;
    this.views =
        sql.list(
            VIEWS.formatted(start),
            row -> {
              if (!row.getBoolean(5)) {
                throw ofAnotherRole(row);
              }
              String name = row.getString(1);
              String kind = row.getBoolean(2) ? "MATERIALIZED VIEW" : "VIEW";
              return new View(
                  name, kind, row.getString(3), row.getString(4), viewExtras(sql, name, kind));
            });
  }

  /** Only its owner's role can drop a view and make it again as it was. */
  private static RowkeepException ofAnotherRole(ResultSet row) throws SQLException {
    String view = row.getString(6);
    String owner = row.getString(7);
    String user = row.getString(8);
    String cure =
        row.getBoolean(9)
            ? "GRANT USAGE, CREATE ON SCHEMA %s TO %s; ALTER TABLE %s OWNER TO %2$s;"
                .formatted(row.getString(10), user, view)
            : "GRANT %s TO %s;".formatted(owner, user);
    return new RowkeepException(
        ErrorCode.DEPENDENT_VIEW,
        "The view %s must be made again for this change of columns, but it belongs to the role %s. Nothing was changed."
            .formatted(view, owner),
        "Drop that view, or have an administrator run this, and try again: " + cure);
  }

  /** All that goes when these columns of a table are dropped. */
  static Dependents ofColumns(Sql sql, String table, List<String> columns) {
    String needing =
        "SELECT objid FROM pg_depend WHERE refobjid = %s AND refobjsubid IN (%s)"
            .formatted(oid(table), numbers(table, columns));
    List<Extra> extras =
        sql.list(
            """
            SELECT format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname, pg_get_constraintdef(oid)),
              format('ALTER TABLE %%s DROP CONSTRAINT IF EXISTS %%I', conrelid::regclass, conname)
            FROM pg_constraint WHERE conrelid = %1$s AND oid IN (%2$s)
            UNION ALL SELECT pg_get_indexdef(indexrelid), format('DROP INDEX %%s', indexrelid::regclass)
            FROM pg_index WHERE indexrelid IN (%2$s)
            UNION ALL SELECT *, NULL FROM (%3$s) of_columns"""
                .formatted(oid(table), needing, columnExtras(table, named(columns))),
            row -> new Extra(row.getString(1), row.getString(2)));
    return new Dependents(sql, readersOf(table, columns), extras);
  }

  private static String readersOf(String table, List<String> columns) {
    return READERS.formatted(oid(table))
        + " AND used_column IN (%s)".formatted(numbers(table, columns));
  }

  private static String numbers(String table, List<String> columns) {
    return "SELECT attnum FROM pg_attribute WHERE attrelid = %s AND %s"
        .formatted(oid(table), named(columns));
  }

  private static String named(List<String> columns) {
    return "attname IN (%s)".formatted(columns.stream().map(Sql::text).collect(joining(", ")));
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
    tableExtras.stream().map(Extra::drop).filter(Objects::nonNull).forEach(sql::run);
  }

  /** Makes everything again; the views named in {@code newQueries} get those queries. */
  void restore(Map<String, String> newQueries) {
    tableExtras.forEach(extra -> sql.run(extra.make()));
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
