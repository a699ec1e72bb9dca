package dev.rowkeep.connectors.database;

import static java.util.stream.Collectors.toSet;

import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Waits a moment for the transactions that are writing to some of PostgreSQL's tables. */
final class PostgresWriters {
  private static final Duration WAIT = Duration.ofSeconds(2);

  private static final String WRITERS =
      """
      SELECT relation::int, virtualtransaction FROM pg_locks
      WHERE database = (SELECT oid FROM pg_database WHERE datname = current_database())
        AND locktype = 'relation' AND mode = 'RowExclusiveLock'""";

  private record Writer(String table, String transaction) {
    /** Such a one has had another name. */
    boolean isPrepared() {
      return transaction.startsWith("-1/");
    }
  }

  private PostgresWriters() {}

  /** Of these tables, given by oid, those whose present writers do not all end in time. */
  static Set<String> outlasting(
      Connection connection, Map<Integer, SourceTable> tables, Progress progress)
      throws SQLException {
    Set<Writer> writers = tables.isEmpty() ? Set.of() : find(connection, tables);
    long deadline = System.nanoTime() + WAIT.toNanos();
    while (!writers.isEmpty() && System.nanoTime() - deadline < 0) {
      Waits.pause(Duration.ofMillis(20), progress);
      Set<Writer> earlier = writers;
      writers = find(connection, tables);
      writers.removeIf(writer -> !earlier.contains(writer) && !writer.isPrepared());
    }
    return writers.stream().map(Writer::table).collect(toSet());
  }

  private static Set<Writer> find(Connection connection, Map<Integer, SourceTable> tables)
      throws SQLException {
    Set<Writer> writers = new HashSet<>();
    Statements.each(
        connection,
        WRITERS,
        row -> {
          SourceTable table = tables.get(row.getInt(1));
          if (table != null) {
            writers.add(new Writer(table.sql(), row.getString(2)));
          }
        });
    return writers;
  }
}
