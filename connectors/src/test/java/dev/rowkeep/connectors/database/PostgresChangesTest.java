package dev.rowkeep.connectors.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.connectors.database.PostgresChanges.Standing;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.FakeSourceContext;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.RecordingSink;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which rows a read of changes takes from PostgreSQL, and when it takes all. */
class PostgresChangesTest {
  private static final String ALL = "all";

  /** An open transaction of another test would have rows read again. */
  private static PostgresServer server;

  @TempDir Path folder;
  private TestDatabase database;
  private String address;
  private String state;
  private int streams = 1;

  @BeforeAll
  static void startServer() {
    server = PostgresServer.own();
  }

  @BeforeEach
  void createTable() {
    database = server.newDatabase();
    address = database.address();
    database.run(
        """
        CREATE TYPE mood AS ENUM ('low'); CREATE TYPE pair AS (a int); CREATE TYPE span AS RANGE (subtype = mood);
        CREATE TABLE t (id int PRIMARY KEY, v int, p pair, s span[]);
        INSERT INTO t SELECT generate_series(1, 20)""");
    assertThat(read()).isEqualTo(ALL);
  }

  @Test
  void itTakesTheWrittenRowsAndCountsAll() {
    String first = state;
    assertThat(after("VACUUM FREEZE ANALYZE t")).isEqualTo("[] of 20");
    assertThat(state).isEqualTo(first);
    assertThat(after("UPDATE t SET v = 1 WHERE id = 3; DELETE FROM t WHERE id < 3"))
        .isEqualTo("[3] of 18");
    assertThat(after("BEGIN; UPDATE t SET v = 2; ROLLBACK")).isEqualTo("[] of 18");
    database.run("INSERT INTO t VALUES (21)");
    assertThat(after("VACUUM FREEZE t")).isEqualTo("[21] of 19");
    assertThat(after("UPDATE t SET v = 3")).isEqualTo(ALL);
  }

  @Test
  void aLongTransactionArrivesWithAllItsSubtransactions() throws SQLException {
    try (Connection slow = database.connect()) {
      slow.setAutoCommit(false);
      Statements.run(slow, "UPDATE t SET v = 1 WHERE id = 1");
      // More of them than a snapshot can list.
      Statements.run(slow, "SAVEPOINT s; UPDATE t SET v = 1 WHERE id = 2; ".repeat(70));
      assertThat(after("UPDATE t SET v = 1 WHERE id = 3")).isEqualTo("[3] of 20");
      assertThat(read()).isEqualTo("[3] of 20");
      slow.commit();
    }
    assertThat(read()).isEqualTo("[1, 2, 3] of 20");
    assertThat(read()).isEqualTo("[] of 20");
  }

  @Test
  void whatChangesCellsWithoutWritingRowsHasAllReadOnce() {
    assertEachHasAllReadOnce(
        "ALTER TABLE t ADD w int DEFAULT 1",
        "ALTER TABLE t DROP w, ADD w int DEFAULT 2",
        "ALTER TABLE t ALTER w TYPE int USING w + 1",
        "ALTER TYPE mood RENAME VALUE 'low' TO 'high'",
        "ALTER TYPE pair RENAME ATTRIBUTE a TO b",
        "VACUUM FULL t",
        "CREATE TABLE u (LIKE t INCLUDING ALL); INSERT INTO u TABLE t; DROP TABLE t; ALTER TABLE u RENAME TO t",
        "TRUNCATE t");
  }

  @Test
  void partitionsAreReadByTheirChangesUntilOneComesOrGoes() {
    assertEachHasAllReadOnce(
        """
        ALTER TABLE t RENAME TO low; CREATE TABLE t (LIKE low INCLUDING ALL) PARTITION BY RANGE (id);
        ALTER TABLE t ATTACH PARTITION low DEFAULT; CREATE TABLE high (LIKE low); INSERT INTO high VALUES (100)""",
        "ALTER TABLE t ATTACH PARTITION high FOR VALUES FROM (100) TO (200)");
    assertThat(after("UPDATE t SET id = 101 WHERE id = 1")).isEqualTo("[101] of 21");
    assertEachHasAllReadOnce("TRUNCATE high", "ALTER TABLE t DETACH PARTITION high");
  }

  @Test
  void aTableThatCouldChangeUnseenIsAlwaysReadWhole() {
    Map.of(
            "ALTER TABLE t ENABLE ROW LEVEL SECURITY", "ALTER TABLE t DISABLE ROW LEVEL SECURITY",
            "CREATE POLICY p ON t USING (TRUE)", "DROP POLICY p ON t",
            "ALTER TABLE t SET UNLOGGED", "ALTER TABLE t SET LOGGED",
            "ALTER TABLE t ADD r regclass[]", "ALTER TABLE t DROP r")
        .forEach(
            (change, back) -> {
              assertThat(List.of(after(change), read())).as(change).containsOnly(ALL);
              assertEachHasAllReadOnce(back);
            });
  }

  @Test
  void aSmallTableAmongManyIsReadWholeUntilItGrows() {
    streams = 30;
    assertThat(List.of(after("ANALYZE t"), read())).containsOnly(ALL);
    assertEachHasAllReadOnce("INSERT INTO t SELECT generate_series(21, 600); ANALYZE t");
  }

  @Test
  void itNeedsOnlySelectOnTheTable() {
    String user = "reader_" + DatabaseAddress.parse(address).database();
    database.run(
        "CREATE USER %1$s PASSWORD '%2$s'; GRANT SELECT (id, v) ON t TO %1$s"
            .formatted(user, PostgresServer.PASSWORD));
    address = address.replace(PostgresServer.USER, user);

    assertThat(List.of(read(), read())).containsOnly(ALL);
    assertEachHasAllReadOnce("GRANT SELECT ON t TO " + user);
  }

  @Test
  void aRestartOrARecoveryHasAllReadOnce() throws IOException, SQLException {
    server.shutDown();
    server.start();
    assertThat(List.of(read(), read())).containsExactly(ALL, "[] of 20");

    database.run("CHECKPOINT");
    try (Connection victim = database.connect()) {
      String pid = Statements.first(victim, "SELECT pg_backend_pid()", Cells.TEXT);
      ProcessHandle backend = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
      try (Connection bystander = database.connect()) {
        backend.destroyForcibly();
        Eventually.until("the server ends all sessions", () -> !answers(bystander));
      }
    }
    Eventually.until("the server has recovered", this::acceptsConnections);
    assertThat(List.of(read(), read())).containsExactly(ALL, "[] of 20");
  }

  @Test
  void transactionNumbersMustNeitherGoBackNorComeRound() {
    long last = (1L << 32) - 5;
    Standing earlier = new Standing(last, last + 2, "same");

    assertThat(new Standing(last + 10, last + 10, "same").follows(earlier)).isTrue();
    assertThat(new Standing(last, last + 1, "same").follows(earlier)).isFalse();
    assertThat(new Standing(last, last + (1L << 31), "same").follows(earlier)).isFalse();
  }

  private static boolean answers(Connection connection) {
    try {
      return connection.isValid(5);
    } catch (SQLException e) {
      return false;
    }
  }

  private boolean acceptsConnections() {
    try (Connection connection = database.connect()) {
      return answers(connection);
    } catch (SQLException e) {
      return false;
    }
  }

  private void assertEachHasAllReadOnce(String... changes) {
    for (String change : changes) {
      assertThat(after(change)).as(change).isEqualTo(ALL);
      assertThat(read()).as(change).startsWith("[] of");
    }
  }

  private String after(String change) {
    database.run(change);
    return read();
  }

  /** The ids that were sent and the count of rows, or {@link #ALL}. */
  private String read() {
    SourceConfig config = new SourceConfig(address, Map.of());
    try (Source source =
        BuiltInConnectors.all().stream()
            .filter(connector -> connector.accepts(config))
            .findFirst()
            .orElseThrow()
            .open(config, new FakeSourceContext(folder))) {
      source.discover();
      ReadRequest request =
          new ReadRequest("t", ReadRequest.Extent.CHANGES, List.of("id"), null, state);
      source.expect(Collections.nCopies(streams, request));
      RecordingSink sink = new RecordingSink();
      ReadResult result = source.read(request, sink);
      state = result.state();
      if (result.changes() == null) {
        return ALL;
      }
      assertThat(result.changes().lines()).isEqualTo(sink.received().size());
      return sink.cells("id") + " of " + result.changes().total();
    }
  }
}
