package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Warning;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What differs between the change logs of databases; {@link LogReads} has the rest.
 *
 * <p>A log is asked only which keys changed. Their rows are then selected in the run's snapshot, so
 * they are spelled as in any read, and going over a stretch of the log twice does no harm.
 *
 * <p>Tables are named by {@link SourceTable#sql()}. Each connection is the source's own, and is in
 * no transaction unless it is called {@code snapshot}.
 */
interface DatabaseLog {
  /**
   * What a database says at discovery.
   *
   * @param tables those that the log can follow without harm; one with no key need not be left out
   * @param isSetUp whether the server's settings allow it
   */
  record Offer(Set<String> tables, boolean isSetUp) {
    static final Offer NONE = new Offer(Set.of(), false);
  }

  /**
   * Checks settings and grants, and throws with the exact statements that are missing. If it may,
   * it then sets up what it needs for just these tables, which may be none.
   */
  List<Warning> prepare(Connection connection, Collection<SourceTable> tables, boolean mayChange)
      throws SQLException;

  /** After {@link #prepare}: whether the log still has all that came after this position. */
  boolean reaches(LogPosition position);

  /** How often a table is read whole anyway, if a session can keep its writes out of the log. */
  default Optional<Duration> checkEvery() {
    return Optional.empty();
  }

  /**
   * Called just before each snapshot begins.
   *
   * @param shapes what {@link #shapes} gave for each table when it was last read, as its digest,
   *     for those whose positions the log reaches
   */
  default void beforeSnapshot(
      Connection connection, Collection<SourceTable> tables, Map<String, String> shapes)
      throws SQLException {}

  /**
   * For each table, a text that changes with whatever alters its rows unlogged, apart from its
   * columns' definitions. A table that is left out is read whole, now and at the next sync.
   */
  Map<String, String> shapes(Connection snapshot, Collection<SourceTable> tables)
      throws SQLException;

  /**
   * Goes once over the log, at least as far as the last transaction that the snapshot sees.
   *
   * @param from empty if no table has a position yet
   * @return a position that is not past any transaction that the snapshot does not see; empty if
   *     the log could not be read, so that all tables are read whole, now and at the next sync
   */
  Optional<LogPosition> scan(
      Connection snapshot,
      Collection<SourceTable> tables,
      Optional<LogPosition> from,
      ChangedKeys changed)
      throws SQLException;

  /** Conditions that together choose the rows with these keys. Choosing more is harmless. */
  List<String> conditions(SourceTable table, Collection<List<String>> keys);

  /** Tells the source that nothing before the position is needed any more. */
  default void confirm(Connection connection, LogPosition position) throws SQLException {}

  /** Empty if the source is holding no place for this connection. */
  default OptionalLong retainedBytes(Connection connection) throws SQLException {
    return OptionalLong.empty();
  }

  default void release(Connection connection) throws SQLException {}

  default String releaseStatement() {
    return "";
  }

  /**
   * Waits for a change to one of the tables after the position, or anything else that calls for a
   * sync. {@link #prepare} has not been called. What it opens may stay open for the next call.
   */
  boolean awaitNews(Collection<SourceTable> tables, LogPosition from, Duration timeout)
      throws SQLException, InterruptedException;

  /** Closes what {@link #awaitNews} left open. */
  default void stopWaiting() {}

  /** See {@link dev.rowkeep.spi.ChangeLog#place}. */
  default OptionalLong place(Connection connection) throws SQLException {
    return OptionalLong.empty();
  }

  /** Where the place stands once this position is confirmed. */
  default OptionalLong placeAfter(LogPosition position) {
    return OptionalLong.empty();
  }
}
