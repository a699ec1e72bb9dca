package dev.rowkeep.spark;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.UUID;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;

/** One task's DuckDB and scratch files, on an executor. They go when the task ends. */
final class TaskArea implements AutoCloseable {
  static {
    // DriverManager looks only on Spark's own class path, and these jars are sent later.
    ServiceLoader.load(java.sql.Driver.class, TaskArea.class.getClassLoader())
        .forEach(driver -> {});
  }

  private final TaskSetup site;
  private final Spool spool;
  private final DuckDb database;
  private final Sql sql;

  TaskArea(TaskSetup site) throws IOException {
    this.site = site;
    spool = Spool.open(Path.of(Utils.getLocalDir(SparkEnv.get().conf()), "rowkeep"));
    database = DuckDb.inMemory(spool.newPath(), site.loadSettings().bytes(Option.MEMORY));
    sql = database.connect();
    // Spark gives a task one core.
    sql.run("SET threads = 1");
  }

  static TaskArea ofThisTask(TaskSetup site) throws IOException {
    TaskArea area = new TaskArea(site);
    TaskContext.get()
        .addTaskCompletionListener(
            (TaskCompletionListener)
                ended -> {
                  area.close();
                  site.io().close();
                });
    return area;
  }

  Sql sql() {
    return sql;
  }

  Spool spool() {
    return spool;
  }

  /** Makes a piece's views. */
  void fetch(Piece piece) throws IOException {
    Path copy = spool.newPath();
    try (InputStream in = site.io().newInputFile(piece.file()).newStream()) {
      Files.copy(in, copy);
    }
    sql.run("CREATE TEMP VIEW piece AS " + rowsIn(copy) + "; " + piece.views());
  }

  static String rowsIn(Path parquet) {
    return "FROM read_parquet(%s, hive_partitioning = false)".formatted(Sql.path(parquet));
  }

  Path toFile(String query) {
    Path file = spool.newPath();
    sql.run(
        "COPY (%s) TO %s (FORMAT parquet, ROW_GROUP_SIZE 20480)".formatted(query, Sql.text(file)));
    return file;
  }

  /** Saves a query's rows under a name of their own, so that a second try overwrites nothing. */
  String store(String query) throws IOException {
    Path file = toFile(query);
    String location = site.scratch() + UUID.randomUUID() + ".parquet";
    try (OutputStream out = site.io().newOutputFile(location).createOrOverwrite()) {
      Files.copy(file, out);
    }
    return location;
  }

  @Override
  public void close() {
    try (spool;
        database) {
      sql.close();
    }
  }
}
