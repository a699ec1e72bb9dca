package dev.rowkeep.connectors.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Source;
import dev.rowkeep.testkit.MySqlServer;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MySqlSourceTest extends ServerContract {
  MySqlSourceTest() {
    super(MySqlServer.shared(MySqlServer.Maker.MARIADB).newDatabase());
  }

  @Override
  String timestampType() {
    return "DATETIME(6)";
  }

  @Override
  String failsAtThree() {
    return "(SELECT o.c FROM t o WHERE o.id = t.id OR t.id = 3)";
  }

  @Override
  String lockTable() {
    return "LOCK TABLES t WRITE";
  }

  @Override
  String certificate() {
    return MySqlServer.shared(MySqlServer.Maker.MARIADB).certificate();
  }

  @Test
  void valuesArriveExactly() {
    assertArrives("TINYINT(1)", "5", ColumnType.INTEGER, "5");
    assertArrives(
        "BIGINT UNSIGNED", "18446744073709551615", ColumnType.DECIMAL, "18446744073709551615");
    assertArrives("INT(6) ZEROFILL", "42", ColumnType.INTEGER, "42");
    assertArrives("BIT(10)", "b'1000000001'", ColumnType.INTEGER, "513");
    assertArrives("BIT(64)", "x'ffffffffffffffff'", ColumnType.DECIMAL, "18446744073709551615");
    assertArrives("YEAR", "2024", ColumnType.INTEGER, "2024");
    String big = "-12345678901234567890123456789012345.123456789012345678901234567890";
    assertArrives("DECIMAL(65,30)", big, ColumnType.DECIMAL, big);
    assertArrives("FLOAT", "1234567.9", ColumnType.FLOAT, "1.2345679e+06");
    assertArrives("FLOAT", "0.1", ColumnType.FLOAT, "0.1");
    assertArrives("DOUBLE", "1e30", ColumnType.FLOAT, "1e+30");
    assertArrives("DATE", "'2021-00-04'", ColumnType.DATE, "2021-00-04");
    assertArrives("DATETIME", "'0000-00-00 00:00:00'", ColumnType.TIMESTAMP, "0000-00-00 00:00:00");
    assertArrives(
        "DATETIME(6)",
        "'2024-03-10 02:30:00.00001'",
        ColumnType.TIMESTAMP,
        "2024-03-10 02:30:00.00001");
    assertArrives(
        "TIMESTAMP(3) NULL",
        "FROM_UNIXTIME(1710037800)",
        ColumnType.TIMESTAMPTZ,
        "2024-03-10 02:30:00+00");
    assertArrives("TIME", "'-838:59:59'", ColumnType.TIME, "-838:59:59");
    assertArrives("JSON", "'{\"a\": [1.10]}'", ColumnType.JSON, "{\"a\": [1.10]}");
    assertArrives("VARBINARY(4)", "x'00ff'", ColumnType.BINARY, "\\x00ff");
    assertArrives("ENUM('so so')", "'so so'", ColumnType.TEXT, "so so");
    assertArrives("TEXT CHARACTER SET latin1", "'é\\0€'", ColumnType.TEXT, "é\0€");
    String uuid = "123e4567-e89b-12d3-a456-426655440000";
    assertArrives("UUID", "'" + uuid + "'", ColumnType.TEXT, uuid);
  }

  @Test
  void zeroDatesAreAlwaysReadAndATimestampCursorIgnoresTheServersZone() {
    run("CREATE TABLE t (id INT, c TIMESTAMP NULL, KEY (c))");
    run("INSERT INTO t VALUES (1, NOW() - INTERVAL 2 HOUR), (2, NOW() - INTERVAL 1 HOUR)");
    sync();
    run("INSERT INTO t VALUES (3, '0000-00-00'), (4, NOW() - INTERVAL 65 MINUTE)");
    assertThat(sync()).containsExactly(2, 3, 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TIMESTAMP NULL", "DATETIME(6) NOT NULL"})
  void anIndexedCursorSparesTheRestOfTheTable(String type) throws SQLException {
    run(
        "CREATE TABLE t (id INT, c " + type + ", KEY (c))",
        "INSERT INTO t SELECT seq, '2024-01-01' + INTERVAL seq MINUTE FROM seq_1_to_20000",
        "ANALYZE TABLE t");
    sync();
    long before = rowsReadByServer();
    assertThat(sync()).hasSize(16);
    assertThat(rowsReadByServer() - before).isBetween(16L, 1000L);
  }

  @Test
  void aServerWithoutTlsIsReadUnlessTlsIsRequired() throws IOException {
    createNumbers(1);
    try (MySqlWithoutTls relay = new MySqlWithoutTls(address());
        Source source = discovered(relay.address())) {
      assertThat(read(source, "t").cells("id")).containsExactly("1");
      assertFails(
          ErrorCode.CERTIFICATE,
          "TLS on",
          () -> discovered(relay.address() + "?ssl-mode=REQUIRED"));
    }
  }

  private long rowsReadByServer() throws SQLException {
    try (java.sql.Connection connection = connect()) {
      return Long.parseLong(
          Statements.first(
              connection,
              "SHOW GLOBAL STATUS LIKE 'Rows_read'",
              (row, unused) -> row.getString(2)));
    }
  }

  @Test
  void aServerWideTimeLimitDoesNotEndASlowRead() {
    run("CREATE VIEW t AS SELECT seq AS id, SLEEP(0.4) AS c FROM seq_1_to_3");
    run("SET GLOBAL max_statement_time = 0.8");
    try (Source source = discovered()) {
      assertThat(read(source, "t").cells("c")).containsExactly("0", "0", "0");
    } finally {
      run("SET GLOBAL max_statement_time = DEFAULT");
    }
  }

  @Test
  void aServerWideRowLimitDoesNotCutTablesShort() {
    createNumbers(5);
    run("SET GLOBAL sql_select_limit = 1");
    try (Source source = discovered()) {
      assertThat(read(source, "t").cells("c")).hasSize(5);
    } finally {
      run("SET GLOBAL sql_select_limit = DEFAULT");
    }
  }
}
