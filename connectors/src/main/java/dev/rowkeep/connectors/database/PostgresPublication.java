package dev.rowkeep.connectors.database;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The publication that names a connection's tables to PostgreSQL, as it was found.
 *
 * @param isOwned whether this user may alter and drop it
 * @param tables by {@link SourceTable#sql()}
 */
record PostgresPublication(String name, boolean exists, boolean isOwned, Set<String> tables) {
  private static final String MEMBERS =
      """
      SELECT pg_has_role(pubowner, 'USAGE'), nspname, relname FROM pg_publication p
      LEFT JOIN (pg_publication_rel r JOIN pg_class c ON c.oid = prrelid JOIN pg_namespace n ON n.oid = relnamespace)
        ON prpubid = p.oid
      WHERE pubname = '%s'""";

  static PostgresPublication find(Connection connection, String name) throws SQLException {
    List<Boolean> owned = new ArrayList<>();
    Set<String> tables = new TreeSet<>();
    Statements.each(
        connection,
        MEMBERS.formatted(name),
        row -> {
          owned.add(row.getBoolean(1));
          if (row.getString(3) != null) {
            tables.add(PostgresCatalogue.qualified(row.getString(2), row.getString(3)));
          }
        });
    return new PostgresPublication(name, !owned.isEmpty(), owned.contains(true), tables);
  }

  List<String> lacking(Collection<String> wanted) {
    return wanted.stream().filter(table -> !tables.contains(table)).toList();
  }

  List<String> beyond(Collection<String> wanted) {
    return tables.stream().filter(table -> !wanted.contains(table)).toList();
  }

  String addStatement(List<String> added) {
    return (exists ? "ALTER PUBLICATION %s ADD TABLE %s" : "CREATE PUBLICATION %s FOR TABLE %s")
        .formatted(name, listed(added));
  }

  String removeStatement(List<String> removed) {
    return "ALTER PUBLICATION %s DROP TABLE %s".formatted(name, listed(removed));
  }

  static String dropStatement(String name) {
    return "DROP PUBLICATION IF EXISTS " + name;
  }

  /** Tables that inherit from one may have no replica identity. Partitions go with it anyway. */
  private static String listed(List<String> tables) {
    return tables.stream().map("ONLY "::concat).collect(joining(", "));
  }
}
