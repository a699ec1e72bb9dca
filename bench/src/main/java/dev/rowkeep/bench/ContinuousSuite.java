package dev.rowkeep.bench;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How far a continuous connection is behind pgbench. */
final class ContinuousSuite {
  private static final int PER_SECOND = 500;
  private static final int WARM_UP_SECONDS = 10;
  private static final int ROWS_PER_SCALE = 100_000;

  /**
   * Each transaction's last write is a row of the history. That gets a key, so that the log follows
   * it, and a name that makes it the last table of each round. pgbench writes through the view.
   */
  private static final String KEYED_HISTORY =
      """
      ALTER TABLE pgbench_history ADD id bigserial PRIMARY KEY,
        ADD millis bigint DEFAULT 1000 * extract(epoch FROM clock_timestamp());
      ALTER TABLE pgbench_history RENAME TO trail;
      CREATE VIEW pgbench_history AS TABLE trail""";

  private ContinuousSuite() {}

  static void run(Lab lab, StoreKind store) throws Exception {
    TestDatabase source = PostgresServer.shared().newDatabase();
    int scale = Math.max(1, lab.rows() / ROWS_PER_SCALE);
    Lab.exec("pgbench", "--initialize", "--quiet", "--scale=" + scale, source.address());
    source.run(KEYED_HISTORY);
    try (Product product = new Product(lab, store)) {
      Engine engine = product.engine();
      product.add(source.address(), Map.of(), StreamEdit.NONE.withMode(Mode.LOG));
      engine
          .connections()
          .edit(
              "t",
              Connections.Edit.NONE.withSchedule("continuous"),
              new Caller(lab.newFolder(), Map.of()));
      engine.scheduler().start(Map.of());
      lags(engine, source, WARM_UP_SECONDS);
      int seconds = Math.max(5, lab.scaled(30));
      List<Long> lags = lags(engine, source, seconds);
      lab.report("pgbench's transactions", (double) lags.size() / seconds, "a second", 0);
      lab.report("visible after, the median", lags.get(lags.size() / 2), "ms", 0);
      lab.report("visible after, 99% of them", lags.get(lags.size() * 99 / 100), "ms", 1000);
      lab.report("runs in the list", (double) engine.syncs().countRuns("t"), "runs", 0);
    } finally {
      PostgresServer.shared().drop(source);
    }
  }

  /** From each transaction's last write until a query of the store finds it, the shortest first. */
  private static List<Long> lags(Engine engine, TestDatabase source, int seconds) throws Exception {
    long before = number(source, "SELECT max(id) FROM trail");
    Process pgbench =
        new ProcessBuilder(
                "pgbench",
                "--no-vacuum",
                "--client=4",
                "--rate=" + PER_SECOND,
                "--time=" + seconds,
                source.address())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    Map<Long, Long> lags = new HashMap<>();
    long[] complete = {before};
    Eventually.until(
        "every transaction has arrived",
        () -> {
          Map<Long, Long> written = new HashMap<>();
          engine
              .store()
              .read(
                  sql ->
                      sql.each(
                          "SELECT id, millis FROM raw.t__trail WHERE id > " + complete[0],
                          row -> written.put(row.getLong(1), row.getLong(2))));
          long now = System.currentTimeMillis();
          written.forEach((id, millis) -> lags.putIfAbsent(id, now - millis));
          while (lags.containsKey(complete[0] + 1)) {
            complete[0]++;
          }
          return !pgbench.isAlive() && complete[0] == number(source, "SELECT max(id) FROM trail");
        });
    Lab.check(pgbench, "pgbench");
    long balance = number(source, "SELECT sum(abalance) FROM pgbench_accounts");
    long copied =
        engine.store().read(sql -> sql.number("SELECT sum(abalance) FROM raw.t__pgbench_accounts"));
    Lab.expect(copied == balance, "following pgbench", copied + " in place of " + balance);
    return lags.values().stream().sorted().toList();
  }

  private static long number(TestDatabase source, String query) {
    try (Connection connection = source.connect();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getLong(1);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
