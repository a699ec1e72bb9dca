package dev.rowkeep.connectors.database;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * The transactions that may yet commit rows which a snapshot taken now will not see.
 *
 * @param oldestStart when the oldest open transaction began, of those this user may see
 * @param writers for each table or view, the transactions writing to it; any user may see these
 */
record PostgresActivity(Instant oldestStart, Map<String, Set<String>> writers) {
  static final PostgresActivity NONE = new PostgresActivity(Instant.EPOCH, Map.of());

  private static final String OLDEST_START =
      """
      SELECT floor(extract(epoch FROM least(now(), min(xact_start))))::bigint FROM pg_stat_activity
      WHERE datname = current_database() AND backend_type <> 'autovacuum worker'""";

  /** A write to a table also reaches the tables it is a part of, and the views over them. */
  private static final String WRITERS =
      """
      WITH RECURSIVE feeds(part, whole) AS (
        SELECT inhrelid, inhparent FROM pg_inherits
        UNION ALL
        SELECT d.refobjid, r.ev_class FROM pg_rewrite r JOIN pg_depend d ON d.objid = r.oid
        WHERE d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass
      ), written(relation, writer) AS (
        SELECT relation, virtualtransaction FROM pg_locks l
        WHERE locktype = 'relation' AND mode = 'RowExclusiveLock'
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
        UNION
        SELECT whole, writer FROM written JOIN feeds ON part = relation
      )
      SELECT n.nspname, c.relname, writer FROM written
      JOIN pg_class c ON c.oid = relation JOIN pg_namespace n ON n.oid = c.relnamespace""";

  static PostgresActivity observe(Connection connection) throws SQLException {
    String seconds = requireNonNull(Statements.first(connection, OLDEST_START, Cells.TEXT));
    Map<String, Set<String>> writers = writers(connection);
    // A busy table always has writers. Brief ones are waited out; the look-back covers newer ones.
    for (int poll = 0; poll < 3 && !writers.isEmpty(); poll++) {
      LockSupport.parkNanos(Duration.ofMillis(60).toNanos());
      Map<String, Set<String>> still = writers(connection);
      writers.forEach((table, ids) -> ids.retainAll(still.getOrDefault(table, Set.of())));
      writers.values().removeIf(Set::isEmpty);
    }
    return new PostgresActivity(Instant.ofEpochSecond(Long.parseLong(seconds)), writers);
  }

  Set<String> writersOf(SourceTable table) {
    return writers.getOrDefault(table.sql(), Set.of());
  }

  private static Map<String, Set<String>> writers(Connection connection) throws SQLException {
    Map<String, Set<String>> writers = new HashMap<>();
    Statements.each(
        connection,
        WRITERS,
        row ->
            writers
                .computeIfAbsent(
                    PostgresCatalogue.qualified(row.getString(1), row.getString(2)),
                    table -> new HashSet<>())
                .add(row.getString(3)));
    return writers;
  }
}
