package dev.rowkeep.app.capture;

import dev.rowkeep.testkit.Fuzz;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The application at a source: it changes a few tables at random, and says what they hold. */
final class Writer implements AutoCloseable {
  /** One has a plain key, one a key of two parts that cascades, and one no key. */
  static final List<String> TABLES = List.of("items", "parts", "notes");

  private static final int IDS = 60;

  /** The long transaction has the ids from here to itself, so that no write waits for another. */
  private static final int SLOW_IDS = 1000;

  private final Server server;
  private final Random random;
  private final List<String> diary = new ArrayList<>();
  private Connection quick;
  private Connection slow;
  private int alterations;
  private String label = "low";

  Writer(Server server, Random random) throws SQLException {
    this.server = server;
    this.random = random;
    if (server.isPostgres()) {
      run("CREATE TYPE mood AS ENUM ('low', 'high')");
    }
    String mood = server.isPostgres() ? "mood" : "ENUM('low', 'high')";
    run(
        "CREATE TABLE items (id int PRIMARY KEY, v varchar(40), n numeric(12,2), big text, m %s DEFAULT 'low')"
            .formatted(mood));
    run(
        "CREATE TABLE parts (item int, name varchar(9), v varchar(40), PRIMARY KEY (item, name),"
            + " FOREIGN KEY (item) REFERENCES items (id) ON DELETE CASCADE ON UPDATE CASCADE)");
    run("CREATE TABLE notes (v varchar(40))");
    if (server.isPostgres()) {
      run("ALTER TABLE items ALTER big SET STORAGE EXTERNAL");
    }
    run(
        "INSERT INTO items (id, v, n, big) VALUES "
            + IntStream.range(0, IDS)
                .filter(id -> id % 4 != 3)
                .mapToObj(
                    id -> "(%d, 'first', %1$d.5, repeat('big', %d))".formatted(id, id % 2 * 1500))
                .collect(Collectors.joining(", ")));
    run("INSERT INTO items (id) VALUES (%d), (%d)".formatted(SLOW_IDS, SLOW_IDS + 1));
    fillParts();
    run("INSERT INTO notes VALUES ('same'), ('same'), (NULL)");
    diary.clear();
  }

  /** One transaction of a few writes, of which some or all may be rolled back. */
  void write() throws SQLException {
    quick().setAutoCommit(false);
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      writeOnce(quick, 0, IDS);
    }
    if (random.nextInt(3) == 0) {
      run(
          Fuzz.pick(
              random,
              "INSERT INTO notes VALUES (" + text() + ")",
              "DELETE FROM notes WHERE v < 'b'"));
    }
    end(quick);
    quick.setAutoCommit(true);
  }

  /** Begins, carries on or ends a transaction that stays open over several syncs. */
  void writeSlowly() throws SQLException {
    if (slow == null) {
      slow = connect();
      slow.setAutoCommit(false);
      run(slow, "UPDATE items SET v = %s WHERE id = %d".formatted(text(), SLOW_IDS));
    } else if (random.nextBoolean()) {
      endSlow();
      return;
    }
    writeOnce(slow, SLOW_IDS + 1, 4);
  }

  void endSlow() throws SQLException {
    if (slow != null) {
      end(slow);
      slow.close();
      slow = null;
    }
  }

  /** Changes many cells without writing their rows. The kinds take turns. */
  void alter() throws SQLException {
    endSlow();
    int turn = alterations++;
    switch (turn % 6) {
      case 0 -> run("ALTER TABLE items ADD c%d int DEFAULT %1$d".formatted(turn));
      case 1 ->
          run(
              server.isPostgres()
                  ? "ALTER TABLE items ALTER n TYPE numeric(12,2) USING n + 1"
                  : "ALTER TABLE items MODIFY n numeric(12,%d)".formatted(turn / 6 % 2));
      case 2 -> {
        run("TRUNCATE TABLE parts");
        fillParts();
      }
      case 3 -> {
        String old = label;
        label = "low" + turn;
        run(
            server.isPostgres()
                ? "ALTER TYPE mood RENAME VALUE '%s' TO '%s'".formatted(old, label)
                : "ALTER TABLE items MODIFY m ENUM('%s', 'high', 'low') DEFAULT 'low'"
                    .formatted(label));
      }
      case 4 -> run("ALTER TABLE items DROP COLUMN c" + (turn - 4));
      default ->
          run(server.isPostgres() ? "VACUUM (FULL, FREEZE) items" : "ALTER TABLE items FORCE");
    }
  }

  void restart() throws Exception {
    boolean crashes = random.nextBoolean();
    diary.add(crashes ? "-- crash" : "-- restart");
    (crashes ? server.crash() : server.shutDown()).run();
    close();
    server.start().run();
  }

  /** The committed rows as text, with empty text for NULL. */
  List<Map<String, String>> rows(String table) throws SQLException {
    List<Map<String, String>> rows = new ArrayList<>();
    try (Statement statement = quick().createStatement();
        ResultSet result = statement.executeQuery("SELECT * FROM " + table)) {
      while (result.next()) {
        Map<String, String> row = new TreeMap<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.put(result.getMetaData().getColumnName(i), Objects.toString(result.getString(i), ""));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /** How many others are connected to its database. */
  int visitors() {
    String sessions =
        server.isPostgres()
            ? "pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'"
            : "information_schema.processlist WHERE db = database()";
    try (Statement statement = quick().createStatement();
        ResultSet result = statement.executeQuery("SELECT count(*) FROM " + sessions)) {
      result.next();
      return result.getInt(1) - (slow == null ? 1 : 2);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What it has done since the last call. */
  String takeDiary() {
    String text = String.join("\n", diary);
    diary.clear();
    return text;
  }

  private void writeOnce(Connection connection, int firstId, int ids) throws SQLException {
    int id = firstId + random.nextInt(ids);
    int other = firstId + random.nextInt(ids);
    String insert = "INSERT INTO items (id, v) VALUES (%d, %s)".formatted(other, text());
    String delete = "DELETE FROM items WHERE id = " + id;
    String part = "(%d, '%s', %s)".formatted(id, Fuzz.pick(random, "a", "b", "c"), text());
    List<String> statements =
        switch (random.nextInt(9)) {
          case 0 -> List.of(insert);
          case 1 -> List.of(delete);
          case 2 -> List.of(delete, insert);
          case 3 -> List.of("UPDATE items SET id = %d WHERE id = %d".formatted(other, id));
          case 4 -> List.of("INSERT INTO parts VALUES " + part);
          case 5 -> List.of("UPDATE parts SET v = %s WHERE item = %d".formatted(text(), id));
          case 6 -> List.of("DELETE FROM parts WHERE item = %d AND name = 'a'".formatted(id));
          default ->
              List.of("UPDATE items SET v = %s, n = %d WHERE id = %d".formatted(text(), other, id));
        };
    boolean undone = random.nextInt(8) == 0;
    run(connection, "SAVEPOINT s");
    try {
      for (String statement : statements) {
        run(connection, statement);
      }
    } catch (SQLException e) {
      if (!e.getSQLState().startsWith("23")) {
        throw e;
      }
      // A key that is taken, or a part of no item.
      undone = true;
    }
    if (undone) {
      run(connection, "ROLLBACK TO SAVEPOINT s");
    }
  }

  private void fillParts() throws SQLException {
    run("INSERT INTO parts SELECT id, 'a', v FROM items WHERE mod(id, 3) <> " + random.nextInt(3));
  }

  private void end(Connection connection) throws SQLException {
    run(connection, random.nextInt(5) == 0 ? "ROLLBACK" : "COMMIT");
  }

  private String text() {
    return Fuzz.pick(
        random,
        "NULL",
        "''",
        "'a, \"b\"'",
        "'é😀'",
        "'two\nlines'",
        "'v" + random.nextInt(99) + "'");
  }

  private void run(String sql) throws SQLException {
    run(quick(), sql);
  }

  private void run(Connection connection, String sql) throws SQLException {
    diary.add((connection == slow ? "slowly: " : "") + sql);
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private Connection quick() throws SQLException {
    if (quick == null) {
      quick = connect();
    }
    return quick;
  }

  private Connection connect() throws SQLException {
    Connection connection = server.database().connect();
    // MySQL would otherwise lock the gaps between the two ranges of ids.
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    return connection;
  }

  @Override
  public void close() throws SQLException {
    try (Connection first = quick;
        Connection second = slow) {
      quick = null;
      slow = null;
    }
  }
}
