package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.format.Staged;
import dev.rowkeep.engine.format.csv.RawRecords;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.table.Checkpoint;
import dev.rowkeep.engine.table.Column;
import dev.rowkeep.engine.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stages one read and plans it: from its unseen records if that is enough, else from all. */
final class ReadPlanner {
  private final RunContext context;
  private final Table table;
  private final Rules rules;
  private final OpenSource.Read read;

  /** Acts on a plan while its work area is open, and gives the read that the table then holds. */
  interface Settler {
    Optional<Checkpoint.LastRead> settle(WorkArea work, Staged staged, Plan plan);
  }

  ReadPlanner(RunContext context, Table table, Rules rules, OpenSource.Read read) {
    this.context = context;
    this.table = table;
    this.rules = rules;
    this.read = read;
    read.intake()
        .expect(
            Stream.concat(
                    rules.stream().keyInUse().stream(),
                    table.columns().stream().map(Column::origin))
                .toList());
  }

  /** {@code last} is the table's last read, if it was made with the same settings. */
  void plan(Checkpoint.@Nullable LastRead last, Settler settler) {
    Optional<RawRecords> records =
        rules.followsOrder() ? read.intake().rawRecords() : Optional.empty();
    try (RecordShortcut shortcut =
        records.map(raw -> new RecordShortcut(raw, context.spool(), table.id())).orElse(null)) {
      Optional<Layout> unseen = shortcut == null ? Optional.empty() : shortcut.sift(last);
      if (unseen.isPresent() && planUnseen(unseen.get(), shortcut, settler)) {
        return;
      }
      try (WorkArea work = context.store().openWorkArea()) {
        Staged staged = read.intake().stage(work.sql(), SentRows.STAGE);
        Layout layout = Layout.whole(staged.rows());
        finish(work, staged, layout, plan(work, staged, layout).orElseThrow(), shortcut, settler);
      }
    }
  }

  private boolean planUnseen(Layout unseen, @Nullable RecordShortcut shortcut, Settler settler) {
    try (WorkArea work = context.store().openWorkArea()) {
      Staged staged;
      try {
        staged = read.intake().stageRecords(work.sql(), SentRows.STAGE, unseen.ranges());
      } catch (RowkeepException onlyTheWholeFileCanNameTheLine) {
        return false;
      }
      Optional<Plan> plan =
          staged.rows() == unseen.stagedLines() ? plan(work, staged, unseen) : Optional.empty();
      plan.ifPresent(found -> finish(work, staged, unseen, found, shortcut, settler));
      return plan.isPresent();
    }
  }

  private Optional<Plan> plan(WorkArea work, Staged staged, Layout layout) {
    boolean mayBeLoading = StillLoading.isPossible(context, table, rules);
    if (mayBeLoading) {
      StillLoading.checkHeader(table, staged);
    }
    Optional<Plan> plan =
        withRenames(
            work,
            staged,
            () -> new Planner(work, table, staged, rules, context.stamp(), layout).plan());
    if (mayBeLoading && rules.pairsRows()) {
      plan.ifPresent(found -> StillLoading.checkCells(work.sql(), found));
    }
    return plan;
  }

  /** Adds any likely renames to the plan's warnings, or to the error for a vanished key. */
  private Optional<Plan> withRenames(
      WorkArea work, Staged staged, Supplier<Optional<Plan>> planner) {
    List<RenameHint> hints = new RenameFinder(table, staged.fields()).find(work, context.run());
    if (hints.isEmpty()) {
      return planner.get();
    }
    context.store().change(sql -> hints.forEach(hint -> hint.save(sql, table.id())));
    List<Warning> warnings = hints.stream().map(hint -> hint.warning(table)).toList();
    try {
      return planner.get().map(plan -> plan.withWarnings(warnings));
    } catch (RowkeepException e) {
      Problem problem = e.problem();
      if (problem.code() != ErrorCode.KEY_COLUMN_MISSING
          && problem.code() != ErrorCode.CURSOR_COLUMN_MISSING) {
        throw e;
      }
      throw new RowkeepException(
          problem.code(), problem.message(), warnings.get(0).message() + " " + problem.fix(), e);
    }
  }

  private static void finish(
      WorkArea work,
      Staged staged,
      Layout layout,
      Plan plan,
      @Nullable RecordShortcut shortcut,
      Settler settler) {
    Optional<Checkpoint.LastRead> held = settler.settle(work, staged, plan);
    if (shortcut != null && held.isPresent()) {
      shortcut.remember(staged, layout, held.get());
    }
  }
}
