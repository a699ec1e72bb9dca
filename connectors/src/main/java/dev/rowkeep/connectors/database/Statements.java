package dev.rowkeep.connectors.database;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Short ways to run a statement. */
final class Statements {
  /** What to do with each row. */
  interface RowAction {
    void accept(ResultSet row) throws SQLException;
  }

  static final int ROWS_PER_REPORT = 4096;
  private static final int FETCH_SIZE = 256;

  private Statements() {}

  static void run(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  static void each(Connection connection, String sql, RowAction action) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(FETCH_SIZE);
      ResultSet rows = statement.executeQuery(sql);
      try {
        while (rows.next()) {
          action.accept(rows);
        }
      } catch (RuntimeException stopped) {
        // Closing a half-read result makes some drivers fetch all the rest.
        abandon(connection);
        throw stopped;
      }
    }
  }

  /** The first cell of the first row; null when there is no row. */
  static @Nullable String first(Connection connection, String sql, Cells.Reader reader)
      throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      return rows.next() ? reader.read(rows, 1) : null;
    }
  }

  /** Cuts the line without waiting for the server, on drivers that can. */
  static void abandon(Connection connection) {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException | AbstractMethodError unsupported) {
      close(connection);
    }
  }

  /** Nothing was written, so a failure to close costs nothing. */
  static void close(Connection connection) {
    try (connection) {
      if (!connection.isClosed() && !connection.getAutoCommit()) {
        connection.rollback();
      }
    } catch (SQLException e) {
      System.getLogger(Statements.class.getName())
          .log(System.Logger.Level.DEBUG, "Closing a source failed: " + e.getSQLState());
    }
  }

  static String quote(String text, String mark) {
    return mark + text.replace(mark, mark + mark) + mark;
  }
}
