package dev.rowkeep.engine.history;

import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.schedule.Schedules;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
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

/** Returns a table to an earlier state, as a run of its own. */
public final class Undos {
  private final Store store;
  private final OwnRuns runs;
  private final Schedules schedules;
  private final Scheduler scheduler;

  public Undos(Store store, OwnRuns runs, Schedules schedules, Scheduler scheduler) {
    this.store = store;
    this.runs = runs;
    this.schedules = schedules;
    this.scheduler = scheduler;
  }

  /** Takes back a run and all that came after it; null means the last that changed the table. */
  public Run undo(String table, @Nullable Long run) {
    return LockedTable.on(
        store,
        table,
        target -> {
          if (target.stream().isDetached()) {
            throw new RowkeepException(
                ErrorCode.INVALID_ARGUMENT,
                "Detaching is for good, so the runs before it cannot be undone.",
                "The table can still be exported as it was after any of them.");
          }
          long undone = run == null ? store.read(sql -> new Commits(sql, target).lastRun()) : run;
          Table then = store.read(sql -> stateBefore(new Commits(sql, target), target, undone));
          Run done =
              runs.run(
                  target,
                  Run.Cause.UNDO,
                  (work, stamp) ->
                      pausing(
                          restore(
                              work,
                              target,
                              HiddenColumns.carriedBack(target.table(), then, stamp.time()),
                              stamp),
                          target,
                          undone));
          // A sync that was queued before the pause would bring the data back.
          scheduler.cancel(target.connection().name());
          return done;
        });
  }

  private static Table stateBefore(Commits commits, TableRef target, long run) {
    Table then = commits.at(commits.around(run).from());
    if (!then.exists()) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "The table did not exist before run %d, so there is no earlier state.".formatted(run),
              "To be rid of the table, remove its connection.")
          .with(Remedy.to(Action.REMOVE))
          .about(Subject.connection(target.connection().name()));
    }
    if (then.version() == target.table().version()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Nothing has changed the table since before run %d.".formatted(run),
          "Name a run that changed it, or none to undo the last one that did.");
    }
    return then;
  }

  private static OwnRuns.Effect restore(WorkArea work, TableRef target, Table then, Stamp stamp) {
    Table now = target.table();
    PastRows past = PastRows.inOrder(work, now, then);
    Rewrite rewrite = new Rewrite(work, target, stamp);
    if (work.snapshot(sql -> new Commits(sql, target).changedByHandSince(then.version()))) {
      // Rows that differed only in a column that has been erased since are doubles now.
      past.gather("gathered", then, null);
      rewrite.wantRequeued(then, "gathered");
      return rewrite.ofAll(then);
    }
    Optional<OwnRuns.Effect> few = Optional.empty();
    if (Rewrite.identifiesAlike(now, then)) {
      work.sql()
          .run(
              "CREATE TEMP TABLE touched AS SELECT _rk_id FROM moved UNION SELECT _rk_id FROM "
                  + past.touched(then, now));
      past.gather(Rewrite.WANTED, then, "FROM touched");
      few = rewrite.ofSome(then, "FROM touched");
    }
    return few.orElseGet(
        () -> {
          past.gather(Rewrite.WANTED, then, null);
          return rewrite.ofAll(then);
        });
  }

  private OwnRuns.Effect pausing(OwnRuns.Effect effect, TableRef target, long undone) {
    Connection connection = target.connection();
    Warning paused =
        new Warning(
                "schedule-paused",
                "The table is as it was before run %d. The schedule is paused, or the next sync would bring that data back. Resume it once the source is right."
                    .formatted(undone))
            .with(Remedy.to(Action.RESUME));

    return new OwnRuns.Effect(
        effect.after(),
        effect.counts(),
        List.of(paused),
        effect.writes().andThen(sql -> schedules.pauseAfterUndoing(sql, connection, undone)));
  }
}
