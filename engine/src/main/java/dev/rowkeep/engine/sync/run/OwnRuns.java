package dev.rowkeep.engine.sync.run;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Counts;
import dev.rowkeep.engine.sync.plan.RenderOutlook;
import dev.rowkeep.spi.Warning;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Records and announces the runs that read no source: an undo, a repair or a discard. */
public final class OwnRuns {
  private final Store store;
  private final Clock clock;
  private final List<RunListener> listeners;
  private final Function<Sql, RenderOutlook> outlooks;

  /**
   * What such a run does.
   *
   * @param writes its part of the commit
   */
  public record Effect(Table after, Counts counts, List<Warning> warnings, Consumer<Sql> writes) {}

  /** Works out the effect, in a work area that stays open for the commit. */
  public interface Action {
    Effect plan(WorkArea work, Stamp stamp);
  }

  public OwnRuns(
      Store store,
      Clock clock,
      List<RunListener> listeners,
      Function<Sql, RenderOutlook> outlooks) {
    this.outlooks = outlooks;
    this.store = store;
    this.clock = clock;
    this.listeners = listeners;
  }

  /** The caller has the connection to itself. If anything fails, no run is recorded. */
  public Run run(TableRef target, Run.Cause cause, Action action) {
    ResultDraft draft = new ResultDraft(target.stream().name());
    Connection connection = target.connection();
    long id = store.write(RunRecords::nextId);
    Instant started = clock.instant();
    Table after;
    try (WorkArea work = store.openWorkArea()) {
      Effect effect = action.plan(work, new Stamp(started, id));
      after = effect.after();
      Outcome outcome = after.equals(target.table()) ? Outcome.UNCHANGED : Outcome.APPLIED;
      draft.add(outcome, effect.counts(), pageNotices(work, cause, target.table(), after));
      draft.add(outcome, Counts.NONE, effect.warnings());
      work.commit(
          sql -> {
            effect.writes().accept(sql);
            RunRecords.start(sql, id, connection.id(), cause, started);
            RunRecords.saveResult(sql, id, target.stream().id(), draft.result(effect.after()));
            RunRecords.end(sql, id, clock.instant());
          });
    }
    RenderOutlook outlook = store.read(outlooks);
    draft.foresee(
        () -> cause == Run.Cause.DISCARD ? outlook.standing(after) : outlook.synced(after));
    Run run =
        store.write(
            sql -> {
              RunRecords.saveResult(sql, id, target.stream().id(), draft.result(after));
              Run ended = RunRecords.find(sql, id).orElseThrow();
              listeners.forEach(listener -> listener.ending(sql, connection, ended));
              return ended;
            });
    listeners.forEach(listener -> listener.finished(connection, run));
    return run;
  }

  private List<Warning> pageNotices(WorkArea work, Run.Cause cause, Table before, Table after) {
    if (after.equals(before)) {
      return List.of();
    }
    // A repair takes no column off a page: it joins two, which are the ones that it changes.
    boolean joins = cause == Run.Cause.REPAIR;
    List<Column> rewritten =
        before.columns().stream()
            .filter(
                column ->
                    !joins
                        || after
                            .findColumn(column.number())
                            .filter(now -> now.isMissing() == column.isMissing())
                            .isEmpty())
            .toList();
    Table counted =
        joins
            ? before.withColumns(
                before.columns().stream()
                    .map(column -> after.findColumn(column.number()).orElse(column))
                    .toList())
            : after;
    return store.read(sql -> work.ownViews().notices(sql, before, counted, rewritten));
  }
}
