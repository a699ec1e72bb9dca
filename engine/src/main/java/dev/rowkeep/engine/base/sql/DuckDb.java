package dev.rowkeep.engine.base.sql;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.duckdb.DuckDBConnection;

/** A running DuckDB database: the embedded store, or an in-memory one for work areas. */
public final class DuckDb implements AutoCloseable {
  private static final String MEMORY_AT_REST = "8MB";
  private static final Duration DRAINING = Duration.ofMillis(500);
  private static final long LOOK_AGAIN_MILLIS = 5;

  private final String url;
  private final Properties options = new Properties();
  private final long memoryBytes;
  private final List<Sql> lent = new ArrayList<>();
  private DuckDBConnection root;
  private boolean hasGivenUp;
  private boolean isDraining;

  private DuckDb(String url, Path spillFolder, long memoryBytes) {
    this.url = url;
    this.memoryBytes = memoryBytes;
    options.setProperty("memory_limit", memoryBytes + "B");
    options.setProperty("temp_directory", spillFolder.toString());
    options.setProperty("allocator_background_threads", "true");
    options.setProperty("autoinstall_known_extensions", "false");
    options.setProperty("autoload_known_extensions", "false");
    options.setProperty("jdbc_stream_results", "true");
    // Around a join it copies the whole row for each expression, which no wide table survives.
    options.setProperty("disabled_optimizers", "projection_placement");
    root = start(url, options);
  }

  private static DuckDBConnection start(String url, Properties options) {
    try {
      DuckDBConnection root =
          (DuckDBConnection) new org.duckdb.DuckDBDriver().connect(url, options);
      new Sql(root).run("SET GLOBAL TimeZone = 'UTC'");
      return root;
    } catch (SQLException e) {

      throw Sql.failure(e);
    }
  }

  /** Loads the native library and the driver, which the first database would have to wait for. */
  public static void preload() {
    try {
      Class.forName("org.duckdb.DuckDBNative");
      Class.forName("org.duckdb.DuckDBDriver");
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  public static DuckDb open(Path file, Path spillFolder, long memoryBytes) {
    return new DuckDb("jdbc:duckdb:" + file, spillFolder, memoryBytes);
  }

  public static DuckDb inMemory(Path spillFolder, long memoryBytes) {
    return new DuckDb("jdbc:duckdb:", spillFolder, memoryBytes);
  }

  /** A new connection, with temporary tables of its own. */
  public synchronized Sql connect() {
    while (isDraining && !Thread.currentThread().isInterrupted()) {
      pause();
    }
    try {
      hasGivenUp |= lent.stream().anyMatch(Sql::metFatalError);
      lent.removeIf(DuckDb::isClosed);
      if (hasGivenUp) {
        restart();
      }
      Sql sql = new Sql(root.duplicate());
      lent.add(sql);
      return sql;
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  /** DuckDB gives up for good when a checkpoint fails, as on a full disk. Its log is intact. */
  private void restart() throws SQLException {
    if (!lent.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.STORE,
          "The store is being opened again after a write failed.",
          "Try again in a moment. The error of that write says what is wrong.");
    }
    root.close();
    root = start(url, options);
    hasGivenUp = false;
  }

  /**
   * Waits until no connection is open, and keeps all out while it runs one step, closes the file,
   * runs the other and opens the file again. False if no such moment came in time.
   */
  public synchronized boolean reopenAround(
      Duration patience, Consumer<Sql> whileOpen, Runnable whileClosed) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!drain()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      // Whoever has a connection may need a second one to finish, so all are let in for a while.
      pauseUntil(() -> false);
    }
    lent.clear();
    try {
      // Whatever fails from here on, the next connection opens the file again.
      hasGivenUp = true;
      whileOpen.accept(new Sql(root));
      root.close();
      whileClosed.run();
      restart();
      return true;
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  private boolean drain() {
    isDraining = true;
    try {
      return pauseUntil(() -> lent.stream().allMatch(DuckDb::isClosed));
    } finally {
      isDraining = false;
      notifyAll();
    }
  }

  private boolean pauseUntil(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > DRAINING.toNanos()) {
        return false;
      }
      if (Thread.currentThread().isInterrupted()) {
        throw Breaker.cancelled();
      }
      pause();
    }
    return true;
  }

  @SuppressWarnings("WaitNotInLoop") // Its callers loop.
  private synchronized void pause() {
    try {
      wait(LOOK_AGAIN_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * DuckDB keeps blocks in memory up to its limit, and lets go of them only when the limit falls.
   * That would starve a running query, so this does nothing, and says so, while a connection is
   * open.
   */
  public synchronized boolean dropCaches() {
    if (hasGivenUp || !lent.stream().allMatch(DuckDb::isClosed)) {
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
  public synchronized void close() {
    new Sql(root).close();
  }
}
