package dev.rowkeep.engine.query.sandbox;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.UserQueries;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Slot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A DuckDB with none of Rowkeep's records, which can open no file outside its own folder. */
final class SealedDuckDb implements AutoCloseable {
  private final Path folder;
  private final DuckDb database;
  private final Sql sql;
  private int files;

  SealedDuckDb(Path folder, long memoryBytes) {
    try {
      this.folder = Files.createDirectory(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    database = DuckDb.inMemory(folder.resolve("spill"), memoryBytes);
    sql = database.connect();
    sql.run(
        """
        CREATE SCHEMA raw; CREATE SCHEMA views; CREATE SCHEMA history;
        SET secret_directory = %1$s; SET allowed_directories = [%1$s];
        SET max_temp_directory_size = '2GB'; SET enable_external_access = false;
        SET lock_configuration = true"""
            .formatted(Sql.text(folder)));
  }

  Sql sql() {
    return sql;
  }

  Path newFile() {
    return folder.resolve(++files + ".parquet");
  }

  /**
   * The columns of a FROM clause over empty twins of these tables. It fails here if any of its
   * names means something else, such as a file or a record.
   */
  List<Slot> bind(String rows, Map<String, List<Slot>> tables) {
    sql.run("BEGIN");
    try {
      tables.forEach(
          (table, slots) ->
              sql.run(
                  "CREATE VIEW %s AS SELECT %s"
                      .formatted(
                          table,
                          slots.stream()
                              .map(
                                  slot ->
                                      "NULL::%s AS %s"
                                          .formatted(slot.type(), Sql.name(slot.name())))
                              .collect(joining(", ")))));
      return UserQueries.columnsOf(sql, rows);
    } finally {
      sql.run("ROLLBACK");
    }
  }

  /** Only within a snapshot of the work area. */
  void copyIn(WorkArea work, String table, List<Slot> slots) {
    Path file = newFile();
    String rows = work.borrow("SELECT %s FROM %s".formatted(Slot.names(slots), table), slots);
    work.sql()
        .run(
            "COPY (SELECT %s FROM %s) TO %s (FORMAT parquet, COMPRESSION uncompressed)"
                .formatted(forParquet(slots), rows, Sql.text(file)));
    sql.run("CREATE OR REPLACE VIEW %s AS %s".formatted(table, fromParquet(slots, file)));
  }

  /** Parquet would round the widest integers to floats. */
  static String forParquet(List<Slot> slots) {
    return Sandbox.cast(slots, type -> type.endsWith("HUGEINT") ? "VARCHAR" : type);
  }

  static String fromParquet(List<Slot> slots, Path file) {
    return "SELECT %s FROM read_parquet(%s, hive_partitioning = false)"
        .formatted(Sandbox.cast(slots, type -> type), Sql.path(file));
  }

  @Override
  public void close() {
    try (database) {
      sql.close();
    } finally {
      Folders.delete(folder);
    }
  }
}
