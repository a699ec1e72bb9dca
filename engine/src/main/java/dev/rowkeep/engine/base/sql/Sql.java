package dev.rowkeep.engine.base.sql;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** One JDBC connection, to a store or a work area, used by one thread at a time. */
public final class Sql implements Queries, AutoCloseable {
  /** Makes a value from the current row. */
  public interface Mapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  /** Looks at the current row. */
  public interface Visitor {
    void visit(ResultSet row) throws SQLException;
  }

  private static final int ROWS_PER_INSERT = 200;

  private static final Map<Thread, Statement> EXECUTING = new ConcurrentHashMap<>();

  private final Connection connection;
  private int secondsPerStatement;
  private boolean keepsRowOrder = true;
  private volatile boolean metFatalError;

  public Sql(Connection connection) {
    this.connection = connection;
  }

  public static String name(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  public static String text(Object value) {
    return "'" + value.toString().replace("'", "''") + "'";
  }

  /** A path for DuckDB's file readers, which would take it as a pattern. */
  public static String path(Path file) {
    return text(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
  }

  public static RowkeepException failure(SQLException cause) {
    if (String.valueOf(cause.getMessage()).contains("Out of Memory Error")) {
      return new RowkeepException(
          ErrorCode.STORE,
          "This needs more memory than Rowkeep may use.",
          "Raise ROWKEEP_MEMORY, for example to 1GB, and try again.",
          cause);
    }
    return new RowkeepException(
        ErrorCode.STORE,
        "The store reported: " + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""),
        "Check that the store is reachable and its disk is not full, then try again.",
        cause);
  }

  /** Whether the store's session was lost, so that the same may succeed in a new one. */
  public static boolean isDisconnection(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLTransientConnectionException
          || (cause instanceof SQLException refused
              && String.valueOf(refused.getSQLState()).matches("08...|57P0[1-3]"))) {
        return true;
      }
    }
    return false;
  }

  /** Makes the statement that a thread is executing fail, unless it is ending a transaction. */
  public static void cancelStatementOf(Thread thread) {
    Statement statement = EXECUTING.get(thread);
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException endedMeanwhile) {
      EXECUTING.remove(thread, statement);
    }
  }

  public Connection jdbc() {
    return connection;
  }

  /** From now on, a statement that takes longer than this fails. */
  public void limitTime(Duration limit) {
    secondsPerStatement = (int) Math.max(1, limit.toSeconds());
  }

  /** Whether DuckDB hands on rows in the order they came, which nearly doubles a large insert. */
  public void keepRowOrder(boolean keep) {
    if (keep != keepsRowOrder) {
      run("SET SESSION preserve_insertion_order = " + keep);
      keepsRowOrder = keep;
    }
  }

  /** Runs a statement and says how many rows it wrote. */
  public long run(String statement, @Nullable Object... values) {
    try (Statement done = execute(statement, values)) {
      return Math.max(0, done.getLargeUpdateCount());
    } catch (SQLException e) {
      throw noted(e);
    }
  }

  @Override
  public long each(String query, Visitor visitor) {
    return each(query, visitor, new Object[0]);
  }

  /** Like that, with values for the query's question marks. */
  public long each(String query, Visitor visitor, @Nullable Object... values) {
    long count = 0;
    try (Statement done = execute(query, values);
        ResultSet rows = done.getResultSet()) {
      for (; rows.next(); count++) {
        visitor.visit(rows);
      }
    } catch (SQLException e) {
      throw noted(e);
    }
    return count;
  }

  public <T> List<T> list(String query, Mapper<T> mapper, @Nullable Object... values) {
    List<T> results = new ArrayList<>();
    each(query, row -> results.add(mapper.map(row)), values);
    return results;
  }

  public <T> Optional<T> first(String query, Mapper<T> mapper, @Nullable Object... values) {
    return list(query, mapper, values).stream().findFirst();
  }

  /** The single number that a query gives; NULL counts as 0. */
  public long number(String query, @Nullable Object... values) {
    return first(query, row -> row.getLong(1), values).orElseThrow();
  }

  /** The quick way to fill a temporary table of a work area. */
  public DuckDBAppender appender(String table) throws SQLException {
    return connection.unwrap(DuckDBConnection.class).createAppender("temp", "main", table);
  }

  /** Inserts rows, many to a statement. {@code columns} is a list as SQL writes it. */
  public void insert(String table, String columns, List<List<Object>> rows) {
    runOnRows(values -> "INSERT INTO %s (%s) VALUES %s".formatted(table, columns, values), rows);
  }

  /** Runs the statement that is made from a VALUES list, for a batch of these rows at a time. */
  public void runOnRows(UnaryOperator<String> statement, List<List<Object>> rows) {
    for (int from = 0; from < rows.size(); from += ROWS_PER_INSERT) {
      List<List<Object>> batch = rows.subList(from, Math.min(rows.size(), from + ROWS_PER_INSERT));
      String values =
          batch.stream()
              .map(row -> "(?" + ", ?".repeat(row.size() - 1) + ")")
              .collect(joining(", "));
      run(statement.apply(values), batch.stream().flatMap(List::stream).toArray());
    }
  }

  /** Updates the row with this key, or inserts it. The caller sees to it that no other does too. */
  public void save(String table, Map<String, Object> key, Map<String, Object> values) {
    Map<String, Object> all = new LinkedHashMap<>(values);
    all.putAll(key);
    Object[] bound = all.values().toArray();
    String update =
        "UPDATE %s SET %s = ? WHERE %s = ?"
            .formatted(
                table,
                String.join(" = ?, ", values.keySet()),
                String.join(" = ? AND ", key.keySet()));
    if (run(update, bound) == 0) {
      run(
          "INSERT INTO %s (%s) VALUES (?%s)"
              .formatted(table, String.join(", ", all.keySet()), ", ?".repeat(bound.length - 1)),
          bound);
    }
  }

  /** Whether DuckDB has said that it will do nothing more until it is opened again. */
  boolean metFatalError() {
    return metFatalError;
  }

  private RowkeepException noted(SQLException cause) {
    metFatalError |= String.valueOf(cause.getMessage()).startsWith("FATAL Error");
    return failure(cause);
  }

  /** Without values the text goes as it is, so a user's view may hold a question mark. */
  private Statement execute(String text, @Nullable Object[] values) throws SQLException {
    Statement statement =
        values.length == 0 ? connection.createStatement() : connection.prepareStatement(text);
    if (!text.equals("COMMIT") && !text.equals("ROLLBACK")) {
      EXECUTING.put(Thread.currentThread(), statement);
    }
    try {
      statement.setQueryTimeout(secondsPerStatement);
      if (values.length == 0) {
        statement.execute(text);
        return statement;
      }
      PreparedStatement prepared = (PreparedStatement) statement;
      for (int i = 0; i < values.length; i++) {
        // Drivers shift a bare Instant by the JVM's zone.
        prepared.setObject(
            i + 1, values[i] instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : values[i]);
      }
      prepared.execute();
      return prepared;
    } catch (SQLException e) {
      statement.close();
      throw e;
    } finally {
      EXECUTING.remove(Thread.currentThread());
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }
}
