package dev.rowkeep.bench;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The mode that follows PostgreSQL's log. */
final class ChangeLogSuite {
  private static final StreamEdit LOG = StreamEdit.NONE.withMode(Mode.LOG);
  private static final String CHANGE = "UPDATE events SET amount = amount + 1 WHERE id";
  private static final int CHANGES_PER_TRANSACTION = 10;

  private ChangeLogSuite() {}

  static void run(Lab lab) throws Exception {
    backlog(lab);
    fewChanges(lab);
    memory(lab);
  }

  /** Every row has changed once. */
  private static void backlog(Lab lab) throws Exception {
    Map<String, String> writes =
        Map.of(
            "in one transaction",
            CHANGE + " > 0",
            "in small transactions",
            "DO $$ BEGIN FOR n IN 1..%d BY %d LOOP %s BETWEEN n AND n + %2$d - 1; COMMIT; END LOOP; END $$"
                .formatted(lab.rows(), CHANGES_PER_TRANSACTION, CHANGE));
    TestDatabase source = events(lab.rows());
    try (Product product = new Product(lab, "")) {
      product.add(source.address(), Map.of(), LOG);
      source.run("CREATE PUBLICATION bare FOR TABLE events");
      source.run("SELECT pg_create_logical_replication_slot('bare', 'pgoutput')");
      for (String how : writes.keySet().stream().sorted().toList()) {
        String name = "%,d changes %s".formatted(lab.rows(), how);
        lab.rounds(
            () -> {
              source.run(writes.getOrDefault(how, ""));
              source.run("CHECKPOINT");
              String end = endOfLog(source);
              lab.time("pg_recvlogical, " + how, () -> drain(source, end));
              Run run = lab.timed(name, () -> product.sync(Outcome.APPLIED));
              Lab.expect(run.streams().get(0).updated() == lab.rows(), name, run);
            });
        lab.report(name, "pg_recvlogical, " + how, 2);
      }
    } finally {
      PostgresServer.shared().drop(source);
    }
  }

  private static void drain(TestDatabase source, String end) throws Exception {
    Lab.exec(
        "pg_recvlogical",
        "--dbname=" + source.address(),
        "--slot=bare",
        "--start",
        "--endpos=" + end,
        "--no-loop",
        "--fsync-interval=0",
        "--option=proto_version=1",
        "--option=publication_names=bare",
        "--file=-");
  }

  private static void fewChanges(Lab lab) throws Exception {
    List<String> names = new ArrayList<>();
    for (int rows : List.of(lab.rows(), 10 * lab.rows())) {
      TestDatabase source = events(rows);
      String name = "1,000 changes to %,d rows".formatted(rows);
      names.add(name);
      try (Product product = new Product(lab, "")) {
        product.add(source.address(), Map.of(), LOG);
        lab.rounds(
            () -> {
              source.run(
                  CHANGE + " IN (SELECT generate_series(1, %d, %d))".formatted(rows, rows / 1000));
              Run run = lab.timed(name, () -> product.sync(Outcome.APPLIED));
              Lab.expect(run.streams().get(0).updated() == 1000, name, run);
            });
      } finally {
        PostgresServer.shared().drop(source);
      }
    }
    lab.report(names.get(1), names.get(0), 1.5);
  }

  /** Just few enough changes to be looked up by key, and then too many. */
  private static void memory(Lab lab) throws Exception {
    TestDatabase source = events(4 * lab.rows());
    try (Installation fresh = new Installation(lab, StoreKind.EMBEDDED)) {
      fresh.run(List.of("add", "t", source.address(), "--mode", "log"));
      for (int changes : List.of(lab.rows(), 4 * lab.rows())) {
        source.run(CHANGE + " <= " + changes);
        fresh.run(List.of("sync", "t"));
        lab.report(
            "peak memory, one transaction of %,d changes".formatted(changes),
            fresh.peakMegabytes(),
            "MB",
            512);
      }
    } finally {
      PostgresServer.shared().drop(source);
    }
  }

  private static TestDatabase events(int rows) {
    TestDatabase source = PostgresServer.shared().newDatabase();
    source.run(
        """
        CREATE TABLE events AS SELECT n AS id, md5(n::text) AS name, n %% 1000 AS amount,
          now() - n * interval '1 minute' AS created_at FROM generate_series(1, %d) n;
        ALTER TABLE events ADD PRIMARY KEY (id)"""
            .formatted(rows));
    source.run("VACUUM ANALYZE");
    return source;
  }

  private static String endOfLog(TestDatabase source) throws SQLException {
    try (Connection connection = source.connect();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT pg_current_wal_lsn()")) {
      row.next();
      return row.getString(1);
    }
  }
}
