package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.Remembered;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.HistoryRules;
import dev.rowkeep.engine.sync.SavedPlan;
import dev.rowkeep.engine.sync.plan.Counts;
import dev.rowkeep.engine.sync.run.OwnRuns;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a person can do with a held sync, and whether a table holds them all. */
public final class Approvals {
  private final Store store;
  private final Remembered<Long, Optional<Long>> waitingByTable;
  private final OwnRuns runs;

  /** Whether an approval also turns off the table's guard and its asking. */
  public enum Reach {
    ONCE,
    ALWAYS
  }

  /** The stream whose next sync may go ahead, and the held run that says how far. */
  public record Approved(String connection, String stream, long run) {}

  public Approvals(Store store, OwnRuns runs) {
    this.store = store;
    waitingByTable =
        new Remembered<>(store, (sql, id) -> SavedPlan.waiting(sql, id).map(SavedPlan::run));
    this.runs = runs;
  }

  /** The held run that waits for a decision. */
  public Optional<Long> waiting(Table table) {
    return waitingByTable.get(table.id());
  }

  /**
   * Lets the table's next sync through, unless it would do more than the held one. The caller
   * starts that sync.
   *
   * @param run the held run that the person saw; null for whichever waits
   */
  public Approved approve(String table, @Nullable Long run, Reach reach) {
    return LockedTable.on(
        store,
        table,
        target ->
            store.write(
                sql -> {
                  SavedPlan plan = held(sql, target, run);
                  plan.approve(sql);
                  if (reach == Reach.ALWAYS) {
                    stopHolding(sql, TableRef.find(sql, table));
                  }
                  return new Approved(
                      target.connection().name(), target.stream().name(), plan.run());
                }));
  }

  /** Leaves the table as it is and ends the hold. A sync that reads the same is held again. */
  public Run discard(String table, @Nullable Long run) {
    return LockedTable.on(
        store,
        table,
        target -> {
          long held = store.read(sql -> held(sql, target, run)).run();
          Warning discarded =
              new Warning(
                  "discarded",
                  "The sync held in run %d was discarded. If the source stays as it is, the next sync is held too."
                      .formatted(held));
          return runs.run(
              target,
              Run.Cause.DISCARD,
              (work, stamp) ->
                  new OwnRuns.Effect(target.table(), Counts.NONE, List.of(discarded), sql -> {}));
        });
  }

  private static SavedPlan held(Sql sql, TableRef target, @Nullable Long run) {
    SavedPlan plan =
        SavedPlan.waiting(sql, target.table().id())
            .orElseThrow(
                () ->
                    new RowkeepException(
                            ErrorCode.NOT_HELD,
                            "No sync of this table is held.",
                            "A later run may have cleared the hold.")
                        .with(Remedy.to(Action.SHOW_RUNS))
                        .about(Subject.connection(target.connection().name())));
    if (run != null && run != plan.run()) {
      throw new RowkeepException(
          ErrorCode.NOT_HELD,
          "The sync that waits is run %d, not run %d.".formatted(plan.run(), run),
          "Look at what that one would change, and decide on it.");
    }
    return plan;
  }

  private static void stopHolding(Sql sql, TableRef target) {
    long id = target.table().id();
    new HistoryRules(HistoryRules.of(sql, id).keepDays(), false).save(sql, id);
    ConnectionRecords.updateStream(sql, target.stream().withGuard(false));
  }
}
