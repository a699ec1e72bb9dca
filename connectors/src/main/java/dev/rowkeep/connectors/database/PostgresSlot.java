package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.postgresql.replication.LogSequenceNumber;

/** A connection's replication slot: its place in PostgreSQL's log. */
final class PostgresSlot {
  /** The application name of a session that only waits for news, and gives way to any other. */
  static final String WAITER = "Rowkeep, waiting for changes";

  static final String IN_USE = "55006";

  private static final Duration WAIT_FOR_OTHER_SESSION = Duration.ofSeconds(20);
  private static final long BYTES_WORTH_A_SECOND_PASS = 256L << 20;

  private static final String STANDING =
      """
      SELECT coalesce(confirmed_flush_lsn - '0/0', 0), coalesce(pg_current_wal_lsn() - restart_lsn, 0),
        coalesce(restart_lsn IS NOT NULL AND wal_status <> 'lost' AND database = current_database(), FALSE)
      FROM pg_replication_slots WHERE slot_name = '%s'""";

  /**
   * @param confirmed the position that it would send from
   * @param retained the bytes of log that the server keeps for it
   */
  record Standing(long confirmed, long retained, boolean isUsable) {}

  interface Use<T> {
    T get() throws SQLException;
  }

  private final String name;
  private final Progress progress;

  PostgresSlot(String name, Progress progress) {
    this.name = name;
    this.progress = progress;
  }

  Optional<Standing> standing(Connection connection) throws SQLException {
    List<Standing> found = new ArrayList<>();
    Statements.each(
        connection,
        STANDING.formatted(name),
        row -> found.add(new Standing(row.getLong(1), row.getLong(2), row.getBoolean(3))));
    return found.stream().findAny();
  }

  /** The server first waits for every transaction that is writing to end. */
  String createStatement() {
    return "SELECT pg_create_logical_replication_slot('%s', 'pgoutput')".formatted(name);
  }

  String dropStatement() {
    return "SELECT pg_drop_replication_slot('%s')".formatted(name);
  }

  void drop(Connection connection) throws SQLException {
    onceFree(
        connection,
        () ->
            Statements.first(
                    connection,
                    dropStatement()
                        + " FROM pg_replication_slots WHERE slot_name = '%s'".formatted(name),
                    Cells.TEXT)
                != null);
  }

  void advance(Connection connection, long position) throws SQLException {
    String advance =
        "SELECT pg_replication_slot_advance('%s', '%s')"
            .formatted(name, LogSequenceNumber.valueOf(position).asString());
    Use<Boolean> step = () -> Statements.first(connection, advance, Cells.TEXT) != null;
    onceFree(connection, step);
    // The server lets go of a stretch only when it next reads it as confirmed.
    if (standing(connection)
        .filter(now -> now.retained() > BYTES_WORTH_A_SECOND_PASS)
        .isPresent()) {
      onceFree(connection, step);
    }
  }

  /** A slot serves one session at a time, and the server takes a moment to see that one is gone. */
  <T> T onceFree(Connection connection, Use<T> use) throws SQLException {
    long deadline = System.nanoTime() + WAIT_FOR_OTHER_SESSION.toNanos();
    for (long millis = 2; ; millis = Math.min(millis * 2, 200)) {
      try {
        return use.get();
      } catch (SQLException e) {
        if (!IN_USE.equals(e.getSQLState()) || System.nanoTime() - deadline > 0) {
          throw e;
        }
      }
      Statements.run(
          connection,
          """
          SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN pg_replication_slots ON active_pid = pid
          WHERE slot_name = '%s' AND application_name = '%s' AND usename = current_user"""
              .formatted(name, WAITER));
      Waits.pause(Duration.ofMillis(millis), progress);
    }
  }
}
