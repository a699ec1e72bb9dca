package dev.rowkeep.engine.manage.derived;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.schedule.RunProgress;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.schedule.Timing;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunListener;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Syncs the made tables whose inputs have changed. Nothing tells it of a change: it compares marks,
 * so that no crash can lose a trigger, and any process can do what another left undone.
 */
public final class InputFollower implements RunListener {
  private final Store store;
  private final Lineage lineage;
  private final Scheduler scheduler;
  private @Nullable Object lookedAt;

  private enum Need {
    NOTHING,
    SYNC,
    WAIT
  }

  public InputFollower(Lineage lineage, Scheduler scheduler) {
    this.store = lineage.store();
    this.lineage = lineage;
    this.scheduler = scheduler;
  }

  /** So that a sync which fails or is held is not tried again with the same inputs. */
  @Override
  public void starting(Sql sql, Connection connection, Run.Cause cause) {
    if (cause.syncs()) {
      lineage
          .find(sql, connection)
          .ifPresent(
              made ->
                  sql.run(
                      "UPDATE rowkeep.schedules SET inputs_tried = ? WHERE connection_id = ?",
                      made.query().mark(),
                      connection.id()));
    }
  }

  /** A server's chore. */
  public void watch() {
    if (scheduler.isStarted()) {
      Object now = store.changeMark();
      if (!now.equals(lookedAt)) {
        catchUp(run -> {});
        lookedAt = now;
      }
    }
  }

  /** Syncs each that needs it, after those that it is made from. */
  public void catchUp(Consumer<Run> synced) {
    List<Connection> waiting = new ArrayList<>();
    for (MadeTable made : store.read(lineage::all)) {
      Connection connection = made.connection();
      Need need = waiting.stream().anyMatch(made::reads) ? Need.WAIT : need(connection);
      if (need == Need.WAIT) {
        waiting.add(connection);
      } else if (need == Need.SYNC) {
        sync(connection).ifPresent(synced);
      }
    }
  }

  /** Asks again once the connection's turn has come, since another process may have had it. */
  private Optional<Run> sync(Connection connection) {
    SyncRequest request =
        new SyncRequest(
            connection.name(), null, Set.of(SyncRequest.Flag.SCHEDULED), Map.of(), Progress.NONE);
    try {
      return Optional.of(
          scheduler.sync(
              request,
              source -> {
                if (!store
                    .read(sql -> now(sql, connection).filter(made -> isDue(sql, made)))
                    .isPresent()) {
                  throw new NoLongerDue();
                }
              }));
    } catch (NoLongerDue e) {
      return Optional.empty();
    }
  }

  private Need need(Connection connection) {
    return store.read(
        sql -> {
          MadeTable made = now(sql, connection).filter(each -> isDue(sql, each)).orElse(null);
          if (made == null) {
            return Need.NOTHING;
          }
          Function<Connection, Timing> timings = scheduler.timings(sql);
          if (timings.apply(connection).paused() != null) {
            return Need.NOTHING;
          }
          return made.inputs().stream().anyMatch(input -> isMidRun(sql, input.ref(), timings))
              ? Need.WAIT
              : Need.SYNC;
        });
  }

  private Optional<MadeTable> now(Sql sql, Connection connection) {
    return ConnectionRecords.find(sql, connection.id()).flatMap(now -> lineage.find(sql, now));
  }

  /** One that has never been synced waits for a person, who may still be setting it up. */
  private static boolean isDue(Sql sql, MadeTable made) {
    if (made.own() != null && !made.isBehind()) {
      return false;
    }
    long id = made.connection().id();
    return sql.first(
                "SELECT inputs_tried FROM rowkeep.schedules WHERE connection_id = ? AND inputs_tried IS NOT NULL",
                row -> row.getString(1),
                id)
            .filter(tried -> !tried.equals(made.query().mark()))
            .isPresent()
        || (made.isBehind() && lastSyncWentThrough(sql, id));
  }

  private static boolean lastSyncWentThrough(Sql sql, long connection) {
    return sql.first(
            """
            SELECT outcome IN ('applied', 'unchanged') FROM rowkeep.stream_results JOIN rowkeep.runs ON id = run_id
            WHERE connection_id = ? AND %s ORDER BY id DESC LIMIT 1"""
                .formatted(Run.Cause.syncsSql()),
            row -> row.getBoolean(1),
            connection)
        .orElse(true);
  }

  /** The run that has just changed an input may be about to change another. */
  private static boolean isMidRun(Sql sql, TableRef input, Function<Connection, Timing> timings) {
    Timing timing = timings.apply(input.connection());
    RunProgress run = timing.progress();
    return run != null
        && timing.running()
        && sql.number(
                "SELECT count(*) FROM rowkeep.table_history WHERE table_id = ? AND run_id = ?",
                input.table().id(),
                run.run())
            > 0;
  }

  private static final class NoLongerDue extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
