package dev.rowkeep.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.testkit.MySqlServer;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Awkward values, from each kind of database through each store to 'rows'. */
class DatabaseValuesTest {
  @TempDir Path folder;

  /** A column's SQL type, a literal for it, and the cell as JSON and with --as-text. */
  private record Cell(String type, String literal, String json, String text) {}

  private static final String HUGE = "123456789012345678901234567890123456789012.000000000010";

  private static final List<Cell> POSTGRESQL =
      List.of(
          number("bigint", "-9223372036854775808"),
          number("numeric", "12345678901234567890.123456789"),
          string("numeric", HUGE),
          string("numeric", "NaN"),
          number("float8", "0.30000000000000004"),
          string("float8", "-Infinity"),
          new Cell("bool", "true", "true", "t"),
          string("text", ""),
          string("text", "007"),
          string("date", "infinity"),
          string("time", "24:00:00"),
          new Cell(
              "timestamp",
              "'2024-03-10 02:30:00.000001'",
              "\"2024-03-10T02:30:00.000001\"",
              "2024-03-10 02:30:00.000001"),
          new Cell(
              "timestamptz",
              "'2024-03-10 02:30+02'",
              "\"2024-03-10T00:30:00Z\"",
              "2024-03-10 00:30:00+00"),
          new Cell("int[]", "'{{1,NULL},{3,4}}'", "[[1,null],[3,4]]", "[[1,null],[3,4]]"),
          new Cell(
              "jsonb",
              "'{\"a \\\" b\":[1.10]}'",
              "{\"a \\\" b\": [1.10]}",
              "{\"a \\\" b\":[1.10]}"),
          new Cell("bytea", "'\\x00ff'", "\"\\\\x00ff\"", "\\x00ff"),
          string("uuid", "123e4567-e89b-12d3-a456-426655440000"));

  private static final List<Cell> MARIADB =
      List.of(
          number("TINYINT(1)", "5"),
          number("BIGINT UNSIGNED", "18446744073709551615"),
          number("FLOAT", "0.1"),
          new Cell("DATE", "'2021-00-04'", "null", "2021-00-04"),
          new Cell("DATETIME", "'0000-00-00'", "null", "0000-00-00 00:00:00"),
          new Cell(
              "DATETIME(6)",
              "'2024-03-10 02:30:00.25'",
              "\"2024-03-10T02:30:00.25\"",
              "2024-03-10 02:30:00.25"),
          new Cell(
              "TIMESTAMP NULL",
              "FROM_UNIXTIME(1710037800)",
              "\"2024-03-10T02:30:00Z\"",
              "2024-03-10 02:30:00+00"),
          string("TIME", "-838:59:59"),
          string("ENUM('so so')", "so so"),
          string("TEXT", ""));

  private static final List<Cell> SQLITE =
      List.of(
          number("INTEGER", "9007199254740993"),
          string("INTEGER", "n/a"),
          new Cell("REAL", "0.1 + 0.2", "0.30000000000000004", "0.30000000000000004"),
          number("DECIMAL(9,2)", "12.5"),
          string("DATETIME", "2024-03-10T02:30:00"),
          string("", "007"),
          string("", ""),
          string("TEXT", ""));

  @ParameterizedTest
  @ValueSource(strings = {"embedded", "postgresql"})
  void fromPostgresql(String store) {
    TestDatabase database = PostgresServer.shared().newDatabase();
    statements(POSTGRESQL).forEach(database::run);
    assertArrive(POSTGRESQL, database.address(), store);
  }

  @ParameterizedTest
  @ValueSource(strings = {"embedded", "postgresql"})
  void fromMariadb(String store) {
    TestDatabase database = MySqlServer.shared(MySqlServer.Maker.MARIADB).newDatabase();
    statements(MARIADB).forEach(database::run);
    assertArrive(MARIADB, database.address(), store);
  }

  @Test
  void fromSqlite() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("a.db"));
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(String.join(";", statements(SQLITE)));
    }
    assertArrive(SQLITE, "sqlite:a.db", "embedded");
  }

  @Test
  void aNulThatPostgresqlCannotHoldIsWarnedOfAndIsNoChangeNextTime() {
    TestDatabase database = MySqlServer.shared(MySqlServer.Maker.MARIADB).newDatabase();
    database.run("CREATE TABLE t (v TEXT); INSERT INTO t VALUES ('a\\0b'), (NULL)");
    CliRunner cli = cli("postgresql");
    assertThat(cli.ok("add", "db", database.address(), "--json").stream().get("warnings"))
        .hasSize(1);
    assertThat(cli.ok("sync", "--force", "--json", "db").stream().get("outcome").asText())
        .isEqualTo("unchanged");
  }

  private void assertArrive(List<Cell> cells, String address, String store) {
    CliRunner cli = cli(store);
    cli.ok("add", "db", address);
    List<String> lines = cli.ok("rows", "db", "--format", "jsonl").out().lines().sorted().toList();
    JsonNode text = cli.ok("rows", "db", "--json", "--as-text").json();
    JsonNode filled = text.get(text.at("/0/id").asInt() == 1 ? 0 : 1);
    org.assertj.core.api.SoftAssertions softly = new org.assertj.core.api.SoftAssertions();
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      softly
          .assertThat(lines.get(0).replaceFirst("}$", ","))
          .contains("\"c" + i + "\":" + cell.json() + ",");
      softly.assertThat(lines.get(1)).contains("\"c" + i + "\":null");
      softly.assertThat(filled.get("c" + i).asText()).as(cell.type()).isEqualTo(cell.text());
    }
    softly.assertAll();
    assertThat(cli.ok("sync", "db", "--json").stream().get("outcome").asText())
        .isEqualTo("unchanged");
    assertThat(cli.ok("sync", "db", "--force", "--json").stream().get("outcome").asText())
        .isEqualTo("unchanged");
    assertThat(cli.ok("status", "db", "--json").out()).doesNotContain("secret");
  }

  private CliRunner cli(String store) {
    CliRunner cli = new CliRunner(folder);
    if (store.equals("postgresql")) {
      cli.environment().put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
    }
    return cli;
  }

  /** A table with the cells in row 1 and NULLs in row 2. */
  private static List<String> statements(List<Cell> cells) {
    String columns =
        IntStream.range(0, cells.size())
            .mapToObj(i -> "c" + i + " " + cells.get(i).type())
            .collect(joining(", "));
    return List.of(
        "CREATE TABLE t (id INT PRIMARY KEY, " + columns + ")",
        "INSERT INTO t VALUES (1, "
            + cells.stream().map(Cell::literal).collect(joining(", "))
            + ")",
        "INSERT INTO t (id) VALUES (2)");
  }

  private static Cell number(String type, String digits) {
    return new Cell(type, digits, digits, digits);
  }

  private static Cell string(String type, String text) {
    return new Cell(type, "'" + text + "'", "\"" + text + "\"", text);
  }
}
