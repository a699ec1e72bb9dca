package dev.rowkeep.connectors.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.RecordingSink;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PostgresSourceTest extends ServerContract {
  private @Nullable String reader;

  PostgresSourceTest() {
    super(PostgresServer.shared().newDatabase());
  }

  @Override
  String address() {
    return reader == null ? super.address() : super.address().replace("tester", reader);
  }

  @Override
  String timestampType() {
    return "TIMESTAMP";
  }

  @Override
  String failsAtThree() {
    return "1 / (id - 3)";
  }

  @Override
  String lockTable() {
    return "LOCK TABLE t";
  }

  @Override
  String certificate() {
    return PostgresServer.shared().certificate();
  }

  @Test
  void valuesArriveExactlyWhateverTheDatabaseDefaults() {
    String name = DatabaseAddress.parse(address()).database();
    run(
        "ALTER DATABASE " + name + " SET bytea_output = escape",
        "ALTER DATABASE " + name + " SET extra_float_digits = -3",
        "ALTER DATABASE " + name + " SET DateStyle = German",
        "CREATE TYPE mood AS ENUM ('so so'); CREATE TYPE pair AS (a int, b text)",
        "CREATE DOMAIN count AS int; CREATE DOMAIN stock AS count");
    String big = "123456789012345678901234567890123456789012.000000000010";
    assertArrives("numeric", big, ColumnType.DECIMAL, big);
    assertArrives("numeric", "'NaN'", ColumnType.DECIMAL, "NaN");
    assertArrives("money", "1234.5", ColumnType.DECIMAL, "1234.50");
    assertArrives("float8", "0.30000000000000004", ColumnType.FLOAT, "0.30000000000000004");
    assertArrives("real", "'-Infinity'", ColumnType.FLOAT, "-Infinity");
    assertArrives("stock", "5", ColumnType.INTEGER, "5");
    assertArrives("date", "'infinity'", ColumnType.DATE, "infinity");
    assertArrives(
        "timestamp",
        "'2024-03-10 02:30:00.000001'",
        ColumnType.TIMESTAMP,
        "2024-03-10 02:30:00.000001");
    assertArrives(
        "timestamptz", "'2024-03-10 02:30+02'", ColumnType.TIMESTAMPTZ, "2024-03-10 00:30:00+00");
    assertArrives(
        "int[]", "'{{{1,NULL}},{{3,4}}}'::int[]", ColumnType.JSON, "[[[1,null]],[[3,4]]]");
    assertArrives("pair", "ROW(1, 'x')::pair", ColumnType.JSON, "{\"a\":1,\"b\":\"x\"}");
    assertArrives("jsonb", "'null'", ColumnType.JSON, "null");
    assertArrives("bytea", "'\\x00ff'", ColumnType.BINARY, "\\x00ff");
    assertArrives("mood", "'so so'", ColumnType.TEXT, "so so");
  }

  @Test
  void streamsAreNamedBySchemaAndPartitionsAreReadThroughTheirParent() {
    run(
        """
        CREATE SCHEMA a; CREATE TABLE a.b AS SELECT 1 AS v; CREATE TABLE "a.b" AS SELECT 2 AS v;
        CREATE TABLE "it's ""odd"" ?" AS SELECT 3 AS "v""?"; ANALYZE a.b;
        CREATE TABLE p (v int) PARTITION BY LIST (v); CREATE TABLE p1 PARTITION OF p DEFAULT;
        INSERT INTO p VALUES (4); CREATE MATERIALIZED VIEW unfilled AS SELECT 1 WITH NO DATA""");
    try (Source source = open()) {
      Map<String, String> values = new HashMap<>();
      List<StreamInfo> streams = source.discover();
      streams.forEach(
          each -> values.put(each.name(), read(source, each.name()).received().get(0).get(0)));
      assertThat(values)
          .isEqualTo(Map.of("a.b", "1", "\"a.b\"", "2", "it's \"odd\" ?", "3", "p", "4"));
      assertThat(streams.get(3).estimatedRows()).isEqualTo(1);
    }
  }

  @Test
  void onlyWhatTheUserMayReadIsOffered() {
    run(
        "CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 2); CREATE TABLE u (v int)");
    readAsNewUser("SELECT (v) ON t");
    try (Source source = open()) {
      assertThat(source.discover())
          .singleElement()
          .extracting(StreamInfo::key)
          .isEqualTo(List.of());
      assertThat(read(source, "t").received()).containsExactly(List.of("2"));
    }
  }

  @Test
  void aViewCannotWriteToTheSource() {
    run("CREATE SEQUENCE s; CREATE VIEW v AS SELECT nextval('s')");
    try (Source source = discovered()) {
      assertFails(ErrorCode.SOURCE_ERROR, "read-only", () -> read(source, "v"));
    }
  }

  @Test
  void aLargeTableComesInRangesOfOneSnapshot() {
    run(
        "CREATE TABLE t (id int, pad char(500)) WITH (fillfactor = 10); CREATE TABLE u (id int)",
        "INSERT INTO t SELECT generate_series(1, 3000), 'x'");
    try (Source source = discovered()) {
      read(source, "u");
      run("DELETE FROM t WHERE id % 2 = 0; INSERT INTO t VALUES (0, 'new')");
      RecordingSink sink = read(source, "t");
      assertThat(sink.partCount()).isEqualTo(2);
      assertThat(sink.cells("id"))
          .isEqualTo(IntStream.rangeClosed(1, 3000).mapToObj(Integer::toString).toList());
    }
  }

  @Test
  void aLostConnectionFailsItsStreamAlone() {
    createNumbers(5);
    run(
        "CREATE VIEW v AS SELECT CASE id WHEN 3 THEN pg_terminate_backend(pg_backend_pid()) END FROM t");
    try (Source source = discovered()) {
      assertFails(ErrorCode.CUT_SHORT, "'v'", () -> read(source, "v"));
      assertThat(read(source, "t").cells("id")).hasSize(5);
    }
  }

  @Test
  void aTransactionThatHasNotWrittenYetHoldsTheCursorBack() throws SQLException {
    settings.put("look-back-minutes", "0");
    run(
        "CREATE TABLE t (id int, c timestamptz DEFAULT now()); INSERT INTO t VALUES (0, 'infinity')");
    try (Connection slow = connect()) {
      slow.setAutoCommit(false);
      Statements.run(slow, "SELECT pg_sleep(0.01)");
      run("INSERT INTO t VALUES (1)", "SELECT pg_sleep(1)");
      assertThat(sync()).containsExactly(0, 1);
      Statements.run(slow, "INSERT INTO t VALUES (2)");
      slow.commit();
    }
    assertThat(sync()).contains(2);
  }

  @Test
  void aLateCommitFarBehindTheCursorIsCaughtEvenByAPlainUser() throws SQLException {
    createNumbers(3000);
    run("ALTER TABLE t RENAME TO base; CREATE VIEW t AS SELECT * FROM base");
    readAsNewUser("SELECT ON t");
    sync();
    try (Connection slow = connect()) {
      slow.setAutoCommit(false);
      Statements.run(slow, "INSERT INTO base VALUES (3001, 3001)");
      run("INSERT INTO base SELECT i, i FROM generate_series(3002, 6000) i");
      assertThat(sync()).contains(6000).doesNotContain(1, 3001);
      assertThat(sync()).doesNotContain(3001);
      slow.commit();
    }
    assertThat(sync()).contains(3001);
    assertThat(sync()).doesNotContain(3001);
  }

  @Test
  void anIndexedCursorSparesTheRestOfTheTable() throws SQLException {
    // Reading an old row through this view fails, so only an index can get past them.
    run(
        """
        CREATE TABLE base AS SELECT i AS id, timestamptz '2024-01-01' + i * interval '1 min' AS c
        FROM generate_series(1, 20000) i; CREATE INDEX ON base (c); ANALYZE base;
        CREATE VIEW t AS SELECT * FROM base""");
    settings.put("step-rows", "99999");
    sync();
    run(
        """
        CREATE FUNCTION recent(id int) RETURNS bool LANGUAGE plpgsql STABLE COST 0.001 AS
          'BEGIN RETURN 1 / (id / 19000) = 1; END';
        CREATE OR REPLACE VIEW t AS SELECT * FROM base WHERE recent(id)""");
    assertThat(sync()).hasSize(16);
  }

  @Test
  void aColumnWithNoOrderIsRefusedAsACursor() {
    run("CREATE TABLE t (id int, c uuid)");
    assertFails(ErrorCode.INVALID_SETTING, "name=cursor", this::sync);
  }

  private void readAsNewUser(String grant) {
    String name = "reader_" + DatabaseAddress.parse(address()).database();
    run(
        "CREATE USER %1$s PASSWORD '%2$s'; GRANT %3$s TO %1$s"
            .formatted(name, PostgresServer.PASSWORD, grant));
    reader = name;
  }
}
