package dev.rowkeep.engine.base.sql;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  /** A call to the driver. */
  public interface Call {
    void run() throws SQLException;
  }

  private static final int ROWS_PER_INSERT = 200;

  /** These leave a connection fit for its next user, so they are never broken off. */
  private static final Set<String> CLEAN_UPS = Set.of("COMMIT", "ROLLBACK", "DISCARD TEMP");

  /** How to cancel what each thread is waiting for. */
  private static final Map<Thread, Call> EXECUTING = new ConcurrentHashMap<>();

  private final Connection connection;
  private int secondsPerStatement;
  private long rowsWritten;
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
    return StoreFault.explain(cause);
  }

  /** Whether the store's session was lost, so that the same may succeed in a new one. */
  public static boolean isDisconnection(Throwable failure) {
    return StoreFault.behind(failure) == StoreFault.DISCONNECTED;
  }

  /** Makes the statement that a thread is executing fail, unless it is ending a transaction. */
  public static void cancelStatementOf(Thread thread) {
    // Within the map's lock, so that a late cancel cannot reach the thread's next statement.
    EXECUTING.computeIfPresent(
        thread,
        (same, cancel) -> {
          try {
            cancel.run();
            return cancel;
          } catch (SQLException endedMeanwhile) {
            return null;
          }
        });
  }

  /** Makes a call that {@link #cancelStatementOf} and a {@link Breaker} can break off. */
  public static void cancellably(Call cancel, Call call) throws SQLException {
    Breaker.check();
    EXECUTING.put(Thread.currentThread(), cancel);
    try {
      call.run();
    } catch (SQLException e) {
      Breaker.check();
      throw e;
    } finally {
      EXECUTING.remove(Thread.currentThread());
    }
  }

  /** How many rows all of its statements so far have inserted, updated or deleted. */
  public long rowsWritten() {
    return rowsWritten;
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
      long rows = Math.max(0, done.getLargeUpdateCount());
      rowsWritten += rows;
      return rows;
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
        Breaker.check();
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
    metFatalError |= StoreFault.isFatal(cause);
    return failure(cause);
  }

  /** Without values the text goes as it is, so a user's view may hold a question mark. */
  private Statement execute(String text, @Nullable Object[] values) throws SQLException {
    if (values.length > 0 && takesNumbersInline(text, values)) {
      String whole = text.replace("%", "%%").replace("?", "CAST(%s AS BIGINT)").formatted(values);
      return execute(whole, new Object[0]);
    }
    Statement statement =
        values.length == 0 ? connection.createStatement() : connection.prepareStatement(text);
    try {
      statement.setQueryTimeout(secondsPerStatement);
      if (CLEAN_UPS.contains(text)) {
        statement.execute(text);
      } else if (values.length == 0) {
        cancellably(statement::cancel, () -> statement.execute(text));
      } else {
        PreparedStatement prepared = (PreparedStatement) statement;
        for (int i = 0; i < values.length; i++) {
          // Drivers shift a bare Instant by the JVM's zone.
          prepared.setObject(
              i + 1, values[i] instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : values[i]);
        }
        cancellably(statement::cancel, prepared::execute);
      }
      return statement;
    } catch (SQLException | RuntimeException e) {
      statement.close();
      throw e;
    }
  }

  /** DuckDB plans a statement with values twice, which is half of what a small one costs. */
  private boolean takesNumbersInline(String text, @Nullable Object[] values) {
    return connection instanceof DuckDBConnection
        && Arrays.stream(values).allMatch(Long.class::isInstance)
        && text.chars().filter(each -> each == '?').count() == values.length;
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
