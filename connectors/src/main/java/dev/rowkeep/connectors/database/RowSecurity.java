package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Notice;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** Finds the tables and views of which PostgreSQL shows this user only some rows. */
final class RowSecurity {
  /**
   * A view reads a table as the view's owner, unless it is a security invoker. Only for a plain
   * table on a primary server do the statistics say whether rows were deleted.
   */
  private static final String RESTRICTED =
      """
      WITH RECURSIVE reads(reader, base, role) AS (
        SELECT c.oid, c.oid, r.oid FROM pg_class c, pg_roles r WHERE c.relrowsecurity AND r.rolname = current_user
        UNION
        SELECT v.oid, base, CASE WHEN reader <> base OR EXISTS (
            SELECT FROM pg_options_to_table(v.reloptions)
            WHERE option_name = 'security_invoker' AND option_value ~* '^(t|y|on|1)')
          THEN role ELSE v.relowner END
        FROM reads
        JOIN pg_depend d ON d.refobjid = reader AND d.refclassid = 'pg_class'::regclass AND d.classid = 'pg_rewrite'::regclass
        JOIN pg_rewrite w ON w.oid = d.objid
        JOIN pg_class v ON v.oid = w.ev_class AND v.relkind = 'v' AND v.oid <> reader
      )
      SELECT n.nspname, c.relname,
        md5(string_agg(concat(base, p.polpermissive, p.polqual), ' ' ORDER BY base, p.polname)),
        CASE WHEN c.relkind = 'r' AND NOT c.relhassubclass AND NOT pg_is_in_recovery() AND current_setting('track_counts')::boolean
          THEN concat(c.relfilenode, ' ', pg_stat_get_tuples_deleted(c.oid)) ELSE clock_timestamp()::text END
      FROM reads
      JOIN pg_class c ON c.oid = reader
      JOIN pg_namespace n ON n.oid = c.relnamespace
      JOIN pg_class b ON b.oid = base
      JOIN pg_roles r ON r.oid = role AND NOT r.rolsuper AND NOT r.rolbypassrls
      LEFT JOIN pg_policy p ON p.polrelid = base AND p.polcmd IN ('r', '*') AND EXISTS (
        SELECT FROM unnest(p.polroles) named WHERE CASE WHEN named = 0 THEN TRUE ELSE pg_has_role(role, named, 'USAGE') END)
      WHERE b.relforcerowsecurity OR NOT pg_has_role(role, b.relowner, 'USAGE')
      GROUP BY n.nspname, c.oid, c.relname, c.relkind, c.relhassubclass, c.relfilenode""";

  private RowSecurity() {}

  /** By {@link SourceTable#sql()}. */
  static Map<String, Notice> restrictions(Connection connection) throws SQLException {
    Map<String, Notice> found = new HashMap<>();
    Statements.each(
        connection,
        RESTRICTED,
        row ->
            found.put(
                PostgresCatalogue.qualified(row.getString(1), row.getString(2)),
                Notice.restriction(row.getString(3), "row-level security", row.getString(4))));
    return found;
  }
}
