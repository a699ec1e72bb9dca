package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** A SQLite file as a source. It is opened read-only, and never created. */
record Sqlite(Path file, DatabaseSettings settings, Clock clock) implements Database {
  private static final int COUNTED_ROWS = 10_000;
  private static final String TABLES =
      """
      SELECT name, type = 'table', wr FROM pragma_table_list
      WHERE schema = 'main' AND type <> 'shadow' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'""";

  @Override
  public String label() {
    return file.toString();
  }

  @Override
  public List<String> secrets() {
    return List.of();
  }

  @Override
  public Connection connect() throws SQLException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE,
          "There is no readable file at " + file + ".",
          "Check the path after sqlite: and the file's permissions.");
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    config.setBusyTimeout(settings.stallMillis());
    // As a URI, so that a ? in the file's name is not taken for options.
    return config.createConnection("jdbc:sqlite:" + file.toUri());
  }

  @Override
  public Relations relations(Connection connection, Collection<SourceTable> tables)
      throws SQLException {
    return Relations.queried(connection, Relations.SQLITE);
  }

  @Override
  public List<SourceTable> tables(Connection connection) throws SQLException {
    Catalogue catalogue = new Catalogue();
    try {
      Statements.each(connection, TABLES, row -> describe(connection, row, catalogue));
    } catch (SQLException e) {
      if (e.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code) {
        throw new RowkeepException(
            ErrorCode.BAD_FORMAT,
            file + " is not a SQLite database, or it is encrypted.",
            "Check the path, or save an unencrypted copy.");
      }
      throw e;
    }
    return catalogue.tables();
  }

  private static void describe(Connection connection, ResultSet table, Catalogue catalogue)
      throws SQLException {
    String name = table.getString(1);
    String sql = quote(name);
    try {
      Statements.each(
          connection,
          "SELECT name, type, pk FROM pragma_table_xinfo(%s) WHERE hidden <> 1 ORDER BY cid"
              .formatted(Statements.quote(name, "'")),
          row -> {
            catalogue.addColumn(sql, column(row.getString(1), row.getString(2)));
            if (row.getInt(3) > 0) {
              catalogue.addKeyPart(sql, row.getInt(3), row.getString(1));
            }
          });
    } catch (SQLException e) {
      // A view of a dropped table, or a table that needs an extension, must not hide the rest.
      if (e.getErrorCode() == SQLiteErrorCode.SQLITE_ERROR.code) {
        return;
      }
      throw e;
    }
    String span =
        table.getBoolean(3)
            ? "NULL"
            : "(SELECT max(_rowid_) FROM %1$s) - (SELECT min(_rowid_) FROM %1$s) + 1";
    // Counting a large table would make every sync as slow as the table is long.
    String estimate =
        ("SELECT CAST(iif(count(*) < %2$d, count(*), "
                + span
                + ") AS INTEGER) FROM (SELECT 1 FROM %1$s LIMIT %2$d)")
            .formatted(sql, COUNTED_ROWS);
    String rows = table.getBoolean(2) ? Statements.first(connection, estimate, Cells.TEXT) : null;
    catalogue.addTable(sql, "", name, rows == null ? null : Long.valueOf(rows));
  }

  /**
   * Follows SQLite's rules of affinity. Any other column may hold anything, so its cells decide.
   */
  private static SourceColumn column(String name, String declared) {
    String word = declared.toUpperCase(Locale.ROOT);
    ColumnType type = null;
    if (word.contains("INT")) {
      type = ColumnType.INTEGER;
    } else if (word.matches(".*(CHAR|CLOB|TEXT).*")) {
      type = ColumnType.TEXT;
    } else if (word.contains("BLOB")) {
      type = ColumnType.BINARY;
    } else if (word.matches(".*(REAL|FLOA|DOUB).*")) {
      type = ColumnType.FLOAT;
    } else if (word.equals("JSON")) {
      type = ColumnType.JSON;
    }
    boolean ordered = type != ColumnType.BINARY && type != ColumnType.JSON;
    return new SourceColumn(
        new Field(name, type), word, quote(name), quote(name), Cells.OBJECT, ordered);
  }

  @Override
  public Instant beginSnapshot(Connection connection) throws SQLException {
    Instant now = clock.instant();
    connection.setAutoCommit(false);
    return now;
  }

  /** A bare date, or text that SQLite cannot read as a time, always passes. */
  @Override
  public Optional<String> textNotBefore(SourceColumn column, String timestamp) {
    return Optional.of(
        "(length(%1$s) = 10 OR coalesce(julianday(%1$s) >= julianday('%2$s'), 1))"
            .formatted(column.sql(), timestamp));
  }

  /** Without the hint, SQLite expects an open range to match so much that it ignores the index. */
  @Override
  public String rarely(String condition) {
    return "likelihood(" + condition + ", 0.001)";
  }

  /** Not double quotes: SQLite takes those for text when the column has gone. */
  private static String quote(String name) {
    return Statements.quote(name, "`");
  }
}
