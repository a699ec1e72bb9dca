package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.connection.SourceRead;
import dev.rowkeep.engine.read.FileSet;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.csv.RawRecords;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.AbsentFields;
import dev.rowkeep.engine.sync.plan.Census;
import dev.rowkeep.engine.sync.plan.Layout;
import dev.rowkeep.engine.sync.plan.Plan;
import dev.rowkeep.engine.sync.plan.Planner;
import dev.rowkeep.engine.sync.plan.RenameFinder;
import dev.rowkeep.engine.sync.plan.RenameHint;
import dev.rowkeep.engine.sync.plan.Rules;
import dev.rowkeep.engine.sync.plan.SentRows;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.engine.sync.shortcut.FileShortcut;
import dev.rowkeep.engine.sync.shortcut.RecordShortcut;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stages one read and plans it: from its unseen records if that is enough, else from all. */
final class ReadPlanner {
  private final RunContext context;
  private final Table table;
  private final Rules rules;
  private final SourceRead read;

  /** Acts on a plan while its work area is open, and gives the read that the table then holds. */
  interface Settler {
    Optional<Checkpoint.LastRead> settle(WorkArea work, Staged staged, Plan plan);
  }

  /** Told of a read that the table now holds. */
  private interface Memory {
    void remember(Staged staged, Layout layout, Checkpoint.LastRead held);
  }

  ReadPlanner(RunContext context, Table table, Rules rules, SourceRead read) {
    this.context = context;
    this.table = table;
    this.rules = rules;
    this.read = read;
    read.intake()
        .expect(
            Stream.of(
                    rules.stream().keyInUse(),
                    rules.stream().privacy().excluded(),
                    table.columns().stream().map(Column::origin).toList())
                .flatMap(List::stream)
                .toList());
  }

  /** {@code last} is the table's last read, if it was made with the same settings. */
  void plan(Checkpoint.@Nullable LastRead last, Settler settler) {
    Optional<FileSet> files = read.intake().files().filter(FileSet::namesRows);
    if (files.isPresent() && rules.followsOrder()) {
      planFiles(files.get(), last, settler);
      return;
    }
    read.intake().files().ifPresent(any -> Folders.delete(context.spool().cacheFolder(table.id())));
    Optional<RawRecords> records =
        rules.followsOrder() ? read.intake().rawRecords() : Optional.empty();
    if (records.isEmpty()) {
      planWhole(settler, (staged, layout, held) -> {});
      return;
    }
    try (RecordShortcut shortcut = new RecordShortcut(records.get(), context.spool(), table.id())) {
      Optional<Layout> unseen = shortcut.sift(last);
      if (unseen.isEmpty() || !planUnseen(unseen.get(), settler, shortcut::remember)) {
        planWhole(settler, shortcut::remember);
      }
    }
  }

  private void planFiles(FileSet files, Checkpoint.@Nullable LastRead last, Settler settler) {
    FileShortcut shortcut = new FileShortcut(files, context.spool(), table.id(), last);
    // A purge could not reach the copies of another server, and those have private cells too.
    if (!context.store().workers().areSeveral()
        && context.source().latest(rules.stream()).privacy().isEmpty()) {
      shortcut.keepCopies(!rules.force());
    }
    if (last != null && shortcut.isWorthTrying()) {
      files.skipKnown(last.warnings());
      if (planStaged(shortcut::layout, settler, shortcut::remember)) {
        return;
      }
      files.skipNone();
    }
    planWhole(settler, shortcut::remember);
  }

  private void planWhole(Settler settler, Memory memory) {
    planStaged(staged -> Optional.of(Layout.whole(staged.rows())), settler, memory);
  }

  private boolean planStaged(
      Function<Staged, Optional<Layout>> layOut, Settler settler, Memory memory) {
    try (WorkArea work = context.store().openWorkArea()) {
      Staged sent =
          new PrivateColumns(context, rules.stream(), table)
              .stage(work.sql(), read.intakeIn(work), rules.extent());
      Staged staged =
          rules.extent() == Extent.ALL
              ? AbsentFields.withStoredEvidence(sent, table, new StoredRows(work, table))
              : sent;
      return layOut
          .apply(staged)
          .filter(layout -> settle(work, staged, layout, settler, memory))
          .isPresent();
    }
  }

  private boolean planUnseen(Layout unseen, Settler settler, Memory memory) {
    try (WorkArea work = context.store().openWorkArea()) {
      Staged staged;
      try {
        staged = read.intake().stageRecords(work.sql(), SentRows.STAGE, unseen.ranges());
      } catch (RowkeepException onlyTheWholeFileCanNameTheLine) {
        return false;
      }
      return staged.rows() == unseen.stagedLines() && settle(work, staged, unseen, settler, memory);
    }
  }

  /** False if these lines have no plan. */
  private boolean settle(
      WorkArea work, Staged staged, Layout layout, Settler settler, Memory memory) {
    Optional<Plan> plan = plan(work, staged, layout);
    plan.flatMap(found -> settler.settle(work, staged, found))
        .ifPresent(held -> memory.remember(staged, layout, held));
    return plan.isPresent();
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
            () ->
                new Planner(work, table, staged, rules, context.stamp(), layout)
                    .plan(census(work)));
    if (mayBeLoading && rules.pairsRows()) {
      plan.ifPresent(found -> StillLoading.checkCells(work.sql(), found));
    }
    return plan;
  }

  private @Nullable Census census(WorkArea work) {
    ReadResult.Changes changes = read.result().changes();
    return changes == null || changes.total() == null
        ? null
        : new Census(changes.total(), name -> read.stageKeys(work.sql(), name));
  }

  /** Adds any likely renames to the plan's warnings, or to the error for a vanished key. */
  private Optional<Plan> withRenames(
      WorkArea work, Staged staged, Supplier<Optional<Plan>> planner) {
    List<RenameHint> hints = new RenameFinder(table, staged.fields()).find(work, context.run());
    if (hints.isEmpty()) {
      return planner.get();
    }
    context.store().change(sql -> hints.forEach(hint -> hint.save(sql, table.id())));
    List<Warning> warnings = RenameHint.warnings(hints, table);
    try {
      return planner.get().map(plan -> plan.withWarnings(warnings));
    } catch (RowkeepException e) {
      Problem problem = e.problem();
      if (problem.code() != ErrorCode.KEY_COLUMN_MISSING
          && problem.code() != ErrorCode.CURSOR_COLUMN_MISSING) {
        throw e;
      }
      throw new RowkeepException(
          problem
              .withFix(warnings.get(0).message() + " " + problem.fix())
              .with(warnings.get(0).remedies().toArray(Remedy[]::new)),
          e);
    }
  }
}
