package dev.rowkeep.engine.sql;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One JDBC connection, to a store or a work area, used by one thread at a time. */
public final class Sql implements AutoCloseable {
  /** Makes a value from the current row. */
  public interface Mapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  /** Looks at the current row. */
  public interface Visitor {
    void visit(ResultSet row) throws SQLException;
  }

  private final Connection connection;

  public Sql(Connection connection) {
    this.connection = connection;
  }

  public static String name(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  public static String text(Object value) {
    return "'" + value.toString().replace("'", "''") + "'";
  }

  public static RowkeepException failure(SQLException cause) {
    return new RowkeepException(
        ErrorCode.STORE,
        "The store reported: " + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""),
        "Check that the store is reachable and its disk is not full, then try again.",
        cause);
  }

  public Connection jdbc() {
    return connection;
  }

  /** Runs a statement and says how many rows it wrote. */
  public long run(String statement, @Nullable Object... values) {
    try (PreparedStatement prepared = prepare(statement, values)) {
      return prepared.execute() ? 0 : Math.max(0, prepared.getLargeUpdateCount());
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  public void each(String query, Visitor visitor, @Nullable Object... values) {
    try (PreparedStatement prepared = prepare(query, values);
        ResultSet rows = prepared.executeQuery()) {
      while (rows.next()) {
        visitor.visit(rows);
      }
    } catch (SQLException e) {
      throw failure(e);
    }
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

  private PreparedStatement prepare(String statement, @Nullable Object[] values)
      throws SQLException {
    PreparedStatement prepared = connection.prepareStatement(statement);
    for (int i = 0; i < values.length; i++) {
      // Drivers shift a bare Instant by the JVM's zone.
      prepared.setObject(
          i + 1, values[i] instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : values[i]);
    }
    return prepared;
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
