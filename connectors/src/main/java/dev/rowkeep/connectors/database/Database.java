package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SourceContext;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What differs between kinds of database. One instance serves one run. */
interface Database {
  /** How messages name it; no secret. */
  String label();

  /** What to blank out of the driver's messages. */
  List<String> secrets();

  Connection connect() throws SQLException;

  List<SourceTable> tables(Connection connection) throws SQLException;

  Relations relations(Connection connection, Collection<SourceTable> tables) throws SQLException;

  /**
   * Starts the transaction that the run reads in.
   *
   * @return the moment before which, as far as is known, every change has been committed
   */
  Instant beginSnapshot(Connection connection) throws SQLException;

  /** What lets other connections see the same rows as this run; empty if nothing does. */
  default String snapshotName() {
    return "";
  }

  /** Starts a transaction that sees the snapshot of that name, as far as the database allows. */
  default void shareSnapshot(Connection connection, String name) throws SQLException {
    beginSnapshot(connection);
  }

  /** Gets ready to read a table; false if it has been rebuilt since the snapshot began. */
  default boolean enter(Connection connection, SourceTable table) throws SQLException {
    return true;
  }

  /** Leaves the snapshot usable after a table has been read, or has failed to be. */
  default void leave(Connection connection) throws SQLException {}

  /** Whether the snapshot can serve the next stream after a query has failed. */
  default boolean survivesFailure() {
    return true;
  }

  /** A condition, marked as one that few rows meet. */
  default String rarely(String condition) {
    return condition;
  }

  /** What keeps some of a listed table's rows from this user, if anything does. */
  default Optional<Notice> restriction(SourceTable table) {
    return Optional.empty();
  }

  default Optional<StorageMark> storage(SourceTable table) {
    return Optional.empty();
  }

  /** Whether {@link #changes} can find the rows written to a table with a primary key. */
  default boolean tracksChanges() {
    return false;
  }

  /** Which rows answer a read of changes. */
  default CursorPlanner.Step changes(
      Connection connection, SourceTable table, @Nullable String state) throws SQLException {
    return new CursorPlanner.Step(null, ReadResult.DONE);
  }

  /** Told of the reads that the run starts with, before its snapshot. */
  default void expect(List<ReadRequest> requests) {}

  /** Which of the {@link #tables} its change log can follow. */
  default DatabaseLog.Offer logOffer(Connection connection) throws SQLException {
    return DatabaseLog.Offer.NONE;
  }

  /** See {@link dev.rowkeep.spi.Source#changeLog}. */
  default Optional<DatabaseLog> log(String name, SourceContext context) {
    return Optional.empty();
  }

  /** The transactions that were writing to the table when the snapshot began. */
  default Set<String> openWriters(SourceTable table) {
    return Set.of();
  }

  /** Sends the rows that meet the condition, or all without one. */
  default void copy(
      Connection connection,
      SourceTable table,
      List<SourceColumn> columns,
      @Nullable String condition,
      Sink sink,
      Progress progress)
      throws SQLException {
    @Nullable String[] cells = new String[columns.size()];
    int[] unreported = {0};
    try (RowWriter writer = sink.rows()) {
      Statements.each(
          connection,
          table.select(columns, condition),
          row -> {
            for (int i = 0; i < cells.length; i++) {
              cells[i] = columns.get(i).reader().read(row, i + 1);
            }
            writer.write(cells);
            if (++unreported[0] == Statements.ROWS_PER_REPORT) {
              progress.rows(unreported[0]);
              unreported[0] = 0;
            }
          });
    }
    progress.rows(unreported[0]);
  }

  /** The end of an ordered query that keeps only the row after {@code skipped} others. */
  default String oneRowAfter(long skipped) {
    return "LIMIT 1 OFFSET " + skipped;
  }

  default String timestampLiteral(String timestamp) {
    return "'" + timestamp + "'";
  }

  /** Whether a timestamp literal is known to be taken as UTC. */
  default boolean sessionIsInUtc() {
    return true;
  }

  /** A test that a moment kept as text is not before one in UTC, if the database has one. */
  default Optional<String> textNotBefore(SourceColumn column, String timestamp) {
    return Optional.empty();
  }
}
