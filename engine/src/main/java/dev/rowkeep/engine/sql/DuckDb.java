package dev.rowkeep.engine.sql;

import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBConnection;

/** A running DuckDB database: the embedded store, or an in-memory one for work areas. */
public final class DuckDb implements AutoCloseable {
  private static final String MEMORY_AT_REST = "8MB";

  private final DuckDBConnection root;
  private final long memoryBytes;
  private final List<Sql> lent = new ArrayList<>();

  private DuckDb(String url, Path spillFolder, long memoryBytes) {
    this.memoryBytes = memoryBytes;
    Properties options = new Properties();
    options.setProperty("memory_limit", memoryBytes + "B");
    options.setProperty("temp_directory", spillFolder.toString());
    options.setProperty("allocator_background_threads", "true");
    options.setProperty("autoinstall_known_extensions", "false");
    options.setProperty("autoload_known_extensions", "false");
    options.setProperty("jdbc_stream_results", "true");
    try {
      root = (DuckDBConnection) new org.duckdb.DuckDBDriver().connect(url, options);
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
    new Sql(root).run("SET GLOBAL TimeZone = 'UTC'");
  }

  public static DuckDb open(Path file, Path spillFolder, long memoryBytes) {
    return new DuckDb("jdbc:duckdb:" + file, spillFolder, memoryBytes);
  }

  public static DuckDb inMemory(Path spillFolder, long memoryBytes) {
    return new DuckDb("jdbc:duckdb:", spillFolder, memoryBytes);
  }

  /** A new connection, with temporary tables of its own. */
  public synchronized Sql connect() {
    try {
      lent.removeIf(DuckDb::isClosed);
      Sql sql = new Sql(root.duplicate());
      lent.add(sql);
      return sql;
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  /**
   * DuckDB keeps blocks in memory up to its limit, and lets go of them only when the limit falls.
   * That would starve a running query, so this does nothing, and says so, while a connection is
   * open.
   */
  public synchronized boolean dropCaches() {
    if (!lent.stream().allMatch(DuckDb::isClosed)) {
      return false;
    }
    Sql sql = new Sql(root);
    try {
      sql.run("SET memory_limit = " + Sql.text(MEMORY_AT_REST));
    } catch (RowkeepException cannotGoThatLow) {
      // It has let go of all that it could by then.
    }
    sql.run("SET memory_limit = " + Sql.text(memoryBytes + "B"));
    return true;
  }

  private static boolean isClosed(Sql sql) {
    try {
      return sql.jdbc().isClosed();
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  @Override
  public void close() {
    new Sql(root).close();
  }
}
