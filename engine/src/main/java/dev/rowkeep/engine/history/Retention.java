package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.schedule.Schedule;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.HistoryRules;
import dev.rowkeep.engine.sync.SavedPlan;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunListener;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps each table's history for as long as its rules say, and removes it with the table. */
public final class Retention implements RunListener, Attachment {
  private static final int MOST_DAYS = 36_500;

  /** A busy table that is synced continuously makes this many in less than a day. */
  static final int MOST_CONTINUOUS_COMMITS = 100_000;

  private final Store store;
  private final Clock clock;

  /** A table whose history is too old up to this version. */
  private record Expired(long connection, long table, long version, boolean isDetached) {}

  public Retention(Store store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  public HistoryRules rules(String table) {
    return store.read(sql -> HistoryRules.of(sql, TableRef.find(sql, table).table().id()));
  }

  /** The ids of the tables whose rules have ever been set. */
  public List<Long> tablesWithRules() {
    return store.read(
        sql -> sql.list("SELECT table_id FROM rowkeep.history_rules", row -> row.getLong(1)));
  }

  public static void check(int keepDays) {
    if (keepDays < 1 || keepDays > MOST_DAYS) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "History cannot be kept for %d days.".formatted(keepDays),
          "Give 1 to %s days.".formatted(Words.number(MOST_DAYS)));
    }
  }

  /** Null keeps what is set. A shorter time deletes the older history at once. */
  public HistoryRules set(String table, @Nullable Integer keepDays, @Nullable Boolean approveAll) {
    return set(table, keepDays, approveAll, null);
  }

  /** The same, together with whether the table's guard is on. */
  public HistoryRules set(
      String table,
      @Nullable Integer keepDays,
      @Nullable Boolean approveAll,
      @Nullable Boolean guard) {
    if (keepDays != null) {
      check(keepDays);
    }
    return LockedTable.on(
        store,
        table,
        target ->
            store.write(
                sql -> {
                  HistoryRules was = HistoryRules.of(sql, target.table().id());
                  HistoryRules rules =
                      new HistoryRules(
                          Objects.requireNonNullElse(keepDays, was.keepDays()),
                          Objects.requireNonNullElse(approveAll, was.approveAll()));
                  rules.save(sql, target.table().id());
                  if (guard != null) {
                    ConnectionRecords.updateStream(
                        sql, TableRef.find(sql, table).stream().withGuard(guard));
                  }
                  expire(sql, target.connection());
                  return rules;
                }));
  }

  @Override
  public void ending(Sql sql, Connection connection, Run run) {
    // A continuous connection has a scheduled run every hour, which is often enough.
    if (run.cause() != Run.Cause.PREVIEW
        && run.cause() != Run.Cause.CONTINUOUS
        && run.outcome() != Outcome.FAILED) {
      expire(sql, connection);
    }
  }

  @Override
  public void finished(Connection connection, Run run) {}

  @Override
  public void remove(Sql sql, Connection connection, Collection<Table> tables) {
    String ids = "SELECT id FROM rowkeep.streams WHERE connection_id = " + connection.id();
    for (String records :
        List.of("history_rules", "plans", "plan_rows", "plan_scopes", "rename_hints")) {
      sql.run("DELETE FROM rowkeep.%s WHERE table_id IN (%s)".formatted(records, ids));
    }
  }

  /** No run ends on a detached table, so its history expires by this. */
  public void expireDetached() {
    for (Expired found : store.read(sql -> expired(sql, "TRUE"))) {
      if (found.isDetached()) {
        store.exclusively(
            found.connection(), () -> store.write(sql -> expire(sql, "id = " + found.table())));
      }
    }
  }

  private void expire(Sql sql, Connection connection) {
    expire(sql, "connection_id = " + connection.id());
    if (connection.schedule().equals(Schedule.CONTINUOUS.text())) {
      for (Table table : TableRecords.ofConnection(sql, connection.id()).values()) {
        if (table.version() > MOST_CONTINUOUS_COMMITS) {
          expire(sql, table.id(), table.version() - MOST_CONTINUOUS_COMMITS);
        }
      }
    }
  }

  private boolean expire(Sql sql, String streams) {
    List<Expired> found = expired(sql, streams);
    found.forEach(each -> expire(sql, each.table(), each.version()));
    return !found.isEmpty();
  }

  /** {@code streams} is a condition on rowkeep.streams. */
  private List<Expired> expired(Sql sql, String streams) {
    return sql.list(
        """
        SELECT connection_id, table_id, max(version), record FROM rowkeep.table_history
        JOIN rowkeep.streams ON id = table_id LEFT JOIN rowkeep.history_rules USING (table_id)
        WHERE %s AND record_before IS NOT NULL
          AND committed_at < %s - coalesce(keep_days, %d) * INTERVAL '24 hours'
        GROUP BY connection_id, table_id, record"""
            .formatted(
                streams,
                new Stamp(clock.instant(), null).timeSql(),
                HistoryRules.DEFAULT.keepDays()),
        row ->
            new Expired(
                row.getLong(1),
                row.getLong(2),
                row.getLong(3),
                Json.read(row.getString(4), StreamChoice.class).isDetached()));
  }

  private static void expire(Sql sql, long table, long version) {
    sql.run("DELETE FROM rowkeep.row_history WHERE table_id = ? AND version <= ?", table, version);
    sql.run("DELETE FROM rowkeep.row_moves WHERE table_id = ? AND version <= ?", table, version);
    sql.run("DELETE FROM rowkeep.table_history WHERE table_id = ? AND version < ?", table, version);
    sql.run(
        "UPDATE rowkeep.table_history SET record_before = NULL WHERE table_id = ? AND version = ?",
        table,
        version);
    for (long run :
        sql.list("SELECT run_id FROM rowkeep.plans WHERE table_id = ?", r -> r.getLong(1), table)) {
      if (SavedPlan.find(sql, table, run).orElseThrow().after().version() < version) {
        SavedPlan.forget(sql, table, "run_id = " + run);
      }
    }
  }
}
