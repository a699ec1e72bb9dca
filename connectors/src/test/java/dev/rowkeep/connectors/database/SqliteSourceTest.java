package dev.rowkeep.connectors.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.StreamInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteSourceTest extends DatabaseContract {
  @Override
  String address() {
    return "sqlite:" + file();
  }

  @Override
  Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:sqlite:" + file().toUri() + "?journal_mode=WAL&synchronous=OFF");
  }

  @Override
  String timestampType() {
    return "DATETIME";
  }

  @Override
  String failsAtThree() {
    return "json(iif(id = 3, '{', '1'))";
  }

  @Test
  void valuesArriveExactly() {
    assertArrives("BIGINT", "-9223372036854775808", ColumnType.INTEGER, "-9223372036854775808");
    assertArrives("INTEGER", "'n/a'", ColumnType.INTEGER, "n/a");
    assertArrives("REAL", "0.1 + 0.2", ColumnType.FLOAT, "0.30000000000000004");
    assertArrives("REAL", "9e999", ColumnType.FLOAT, "Infinity");
    assertArrives("REAL", "-1.5e-7", ColumnType.FLOAT, "-1.5e-07");
    assertArrives("BLOB", "x''", ColumnType.BINARY, "\\x");
    assertArrives("TEXT", "'a' || char(0) || 'b'", ColumnType.TEXT, "a\0b");
    assertArrives("DECIMAL(9,2)", "12.5", null, "12.5");
    assertArrives("DATETIME", "'2024-03-10T02:30:00+02:00'", null, "2024-03-10T02:30:00+02:00");
  }

  @Test
  void offsetsAreComparedAsInstants() {
    createTimes("2024-01-01T12:00:00+05:00", "2024-01-01T13:00:00Z");
    sync();
    run("INSERT INTO t VALUES (3, '2024-01-01T09:00:00-05:00'), (4, 1704117600)");
    assertThat(sync()).containsExactly(2, 3, 4);
  }

  @Test
  void secondsSince1970InADateColumnAreANumberCursor() {
    settings.put("look-back-rows", "0");
    createTimes("1700000000", "1700000100", "1700000200");
    sync();
    run("INSERT INTO t VALUES (4, 1700000150)");
    assertThat(sync()).containsExactly(2, 3, 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-01-01 00:00:00", "5"})
  void anIndexServesTheCursor(String mark) throws SQLException {
    createTimes("2024-01-01 00:00:00");
    run("CREATE INDEX by_cursor ON t (c)", "ALTER TABLE t ADD more TEXT");
    Sqlite sqlite =
        new Sqlite(file(), DatabaseSettings.of(new SourceConfig("", settings)), Clock.systemUTC());
    try (Connection connection = sqlite.connect()) {
      SourceTable table = sqlite.tables(connection).get(0);
      Cursor cursor = new Cursor(sqlite, connection, table, table.column("c").orElseThrow());
      List<String> plan = new ArrayList<>();
      Statements.each(
          connection,
          "EXPLAIN QUERY PLAN " + table.select(table.columns(), cursor.notBefore(mark)),
          row -> plan.add(row.getString("detail")));
      assertThat(plan.toString()).contains("by_cursor").doesNotContain("SCAN");
    }
  }

  @Test
  void aMissingFileIsNotCreatedAndAnotherKindIsNamed() throws IOException {
    assertFails(ErrorCode.FILE_UNREADABLE, "shop", this::discovered);
    assertThat(file()).doesNotExist();
    Files.writeString(file(), "id,name\n1,Ann\n".repeat(20));
    assertFails(ErrorCode.BAD_FORMAT, "not a SQLite database", this::discovered);
  }

  @Test
  void aBrokenViewDoesNotHideTheTables() {
    createNumbers(3);
    run(
        "CREATE VIEW v AS SELECT * FROM gone",
        "CREATE TABLE \"5% `w`\" (a PRIMARY KEY) WITHOUT ROWID");
    try (Source source = open()) {
      List<StreamInfo> streams = source.discover();
      assertThat(streams).extracting(StreamInfo::name).containsExactly("5% `w`", "t");
      assertThat(streams).extracting(StreamInfo::estimatedRows).containsExactly(0L, 3L);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite:a.db", "jdbc:sqlite:./a.db", "a.db"})
  void aRelativePathIsAnchored(String address) {
    SourceConfig config = new SourceConfig(address, Map.of());
    assertThat(new SqliteConnector().accepts(config)).isTrue();
    assertThat(new SqliteConnector().anchor(config, folder).address())
        .isEqualTo("sqlite:" + folder.resolve("a.db"));
  }

  private Path file() {
    return folder.resolve("shop #1?.db");
  }
}
