package dev.rowkeep.engine.sql;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Properties;
import org.duckdb.DuckDBConnection;

/** A running DuckDB database: the embedded store, or an in-memory one for work areas. */
public final class DuckDb implements AutoCloseable {
  private final DuckDBConnection root;

  private DuckDb(String url, Path spillFolder, long memoryBytes) {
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
  public Sql connect() {
    try {
      return new Sql(root.duplicate());
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  @Override
  public void close() {
    new Sql(root).close();
  }
}
