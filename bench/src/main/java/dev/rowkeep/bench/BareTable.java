package dev.rowkeep.bench;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.bench.Dataset.Version;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's first version as the table "t" of a plain DuckDB or PostgreSQL database, loaded by
 * that database's own command line. It gives the baselines, and the answers to expect.
 */
final class BareTable implements AutoCloseable {
  private final StoreKind kind;
  private final Path file;
  private final Path folder;
  private final String address;
  private final Map<String, String> types;
  private @Nullable Connection connection;

  BareTable(Lab lab, StoreKind kind, Dataset data) throws IOException, SQLException {
    this.kind = kind;
    file = data.file(Version.FIRST);
    folder = lab.newFolder();
    types = types(file);
    address = kind == StoreKind.EMBEDDED ? folder.resolve("bare.duckdb").toString() : kind.open();
    if (kind == StoreKind.POSTGRES) {
      new TestDatabase(address).run(definition());
    }
  }

  /** Times a bare load, B or C, into a database that is then dropped. */
  static void timeLoad(Lab lab, String name, StoreKind kind, Dataset data) throws Exception {
    try (BareTable bare = new BareTable(lab, kind, data)) {
      lab.time(name, bare::load);
    }
  }

  /** A path for DuckDB. */
  String address() {
    return address;
  }

  List<String> textColumns() {
    return types.keySet().stream().filter(name -> "VARCHAR".equals(types.get(name))).toList();
  }

  int width() {
    return types.size();
  }

  void load() throws IOException, InterruptedException {
    exec(
        kind == StoreKind.EMBEDDED
            ? "CREATE TABLE t AS FROM read_csv('%s')".formatted(file)
            : "\\copy t FROM '%s' (FORMAT csv, HEADER)".formatted(file));
  }

  void export(Path target) throws IOException, InterruptedException {
    exec(
        (kind == StoreKind.EMBEDDED ? "COPY" : "\\copy")
            + " t TO '%s' (FORMAT csv, HEADER)".formatted(target));
  }

  /** Connects, so that no baseline pays for that. */
  void warmUp() throws SQLException {
    list("SELECT * FROM t LIMIT 1");
  }

  /** Reads all of a query's cells, and gives its first column. */
  List<String> list(String query) throws SQLException {
    List<String> firsts = new ArrayList<>();
    try (Statement statement = connection().createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      int width = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        firsts.add(rows.getString(1));
        for (int column = 2; column <= width; column++) {
          rows.getString(column);
        }
      }
    }
    return firsts;
  }

  long number(String query) throws SQLException {
    return Long.parseLong(list(query).get(0));
  }

  @Override
  public void close() throws SQLException {
    if (connection != null) {
      connection.close();
    }
    Folders.delete(folder);
    StoreKind.drop(kind == StoreKind.EMBEDDED ? "" : address);
  }

  private void exec(String sql) throws IOException, InterruptedException {
    Lab.exec(kind == StoreKind.EMBEDDED ? "duckdb" : "psql", address, "-c", sql);
  }

  private Connection connection() throws SQLException {
    if (connection == null && kind == StoreKind.POSTGRES) {
      new TestDatabase(address).run("ANALYZE t (name, price)");
      connection = new TestDatabase(address).connect();
    } else if (connection == null) {
      connection = DriverManager.getConnection("jdbc:duckdb:" + address);
    }
    return connection;
  }

  private String definition() {
    return types.entrySet().stream()
        .map(
            column ->
                Sql.name(column.getKey())
                    + " "
                    + column.getValue().replace("DOUBLE", "numeric(10,2)"))
        .collect(joining(", ", "CREATE TABLE t (", ")"));
  }

  private static Map<String, String> types(Path file) throws SQLException {
    Map<String, String> types = new LinkedHashMap<>();
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement();
        ResultSet columns =
            statement.executeQuery(
                "DESCRIBE FROM read_csv('%s', sample_size = 500)".formatted(file))) {
      while (columns.next()) {
        types.put(columns.getString(1), columns.getString(2));
      }
    }
    return types;
  }
}
