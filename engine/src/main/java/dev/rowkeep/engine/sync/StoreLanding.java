package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.connection.SourceRead;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.CellChange;
import dev.rowkeep.engine.sync.plan.Layout;
import dev.rowkeep.engine.sync.plan.Plan;
import dev.rowkeep.engine.sync.plan.Planner;
import dev.rowkeep.engine.sync.plan.RenderOutlook;
import dev.rowkeep.engine.sync.plan.Rules;
import dev.rowkeep.engine.sync.plan.SentRows;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.engine.sync.run.RunRecords;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stream whose rows are compared in a work area and kept in the store. */
final class StoreLanding implements Landing {
  private final RunContext context;
  private final StreamChoice stream;
  private final Review review;
  private @Nullable SourceRead ahead;
  private CompletableFuture<?> earlierTables = CompletableFuture.completedFuture(null);

  StoreLanding(RunContext context, StreamChoice stream) {
    this.context = context;
    this.stream = stream;
    this.review = new Review(context, stream.id());
  }

  @Override
  public Read read(Table table, Extent extent, @Nullable String state, boolean mayRepeat) {
    SourceRead done = ahead;
    ahead = null;
    return new SpooledRead(
        table, done == null ? context.source().read(stream, extent, state, mayRepeat) : done);
  }

  @Override
  public boolean takesChanges() {
    return true;
  }

  @Override
  public boolean readAhead(Extent extent) {
    ahead = context.source().read(stream, extent, null);
    return ahead.isSmall();
  }

  @Override
  public boolean readChangesAhead(String state, CompletableFuture<?> earlier) {
    if (context.store().mayTieTables()) {
      return false;
    }
    earlierTables = earlier;
    ahead = context.source().read(stream, Extent.CHANGES, state, true);
    return ahead.result().changes() != null && ahead.isSmall();
  }

  @Override
  public void saveCheckpoint(Table after) {
    context.store().change(sql -> TableRecords.save(sql, after));
  }

  private final class SpooledRead implements Read {
    private final Table table;
    private final SourceRead read;
    private @Nullable ListedRead listing;

    SpooledRead(Table table, SourceRead read) {
      this.table = table;
      this.read = read;
    }

    @Override
    public ReadResult result() {
      return read.result();
    }

    @Override
    public String fingerprint() {
      return listing().map(ListedRead::fingerprint).orElseGet(read::fingerprint);
    }

    @Override
    public Optional<ListedRead> listing() {
      if (listing == null && stream.mode() == Mode.APPEND) {
        listing =
            read.intake()
                .files()
                .map(files -> ListedRead.of(context, stream, table, files))
                .orElse(null);
      }
      return Optional.ofNullable(listing);
    }

    @Override
    public void plan(Rules rules, Checkpoint.@Nullable LastRead last, Settler settler) {
      List<Warning> notUpgraded =
          rules.extent() == Extent.KEYS ? List.of() : finishUpgrade(rules, last);
      ReadPlanner.Settler inWorkArea =
          (work, staged, plan) ->
              settler.settle(new WorkPlan(read, work, staged, plan, rules, notUpgraded));
      if (rules.extent() != Extent.KEYS) {
        new ReadPlanner(context, table, rules, read).plan(last, inWorkArea);
        return;
      }
      try (WorkArea work = context.store().openWorkArea()) {
        Staged keys = read.intake().stage(work.sql(), SentRows.STAGE);
        Planner planner =
            new Planner(work, table, keys, rules, context.stamp(), Layout.whole(keys.rows()));
        inWorkArea.settle(work, keys, planner.plan().orElseThrow());
      }
    }

    /**
     * Does what the store's upgrade left undone. Trying may rewrite the table, so an ordinary sync
     * only repeats the warnings. An append seldom has a {@code last}.
     */
    private List<Warning> finishUpgrade(Rules rules, Checkpoint.@Nullable LastRead last) {
      boolean isDue = rules.force() || (last == null && stream.mode() != Mode.APPEND);
      if (!isDue
          || !table.checkpoint().accepted().upgraded()
          || context.request().has(SyncRequest.Flag.DRY_RUN)) {
        return Stream.ofNullable(table.checkpoint().lastRead())
            .flatMap(earlier -> earlier.warnings().stream())
            .filter(warning -> warning.code().equals(Dialect.NOT_UPGRADED))
            .toList();
      }
      List<Warning> left = new ArrayList<>();
      try (WorkArea work = context.store().openWorkArea()) {
        work.commit(sql -> left.addAll(work.dialect().upgrade(sql, table)));
      }
      return left;
    }

    @Override
    public void close() {
      read.close();
    }
  }

  private final class WorkPlan implements Proposal {
    private final SourceRead read;
    private final WorkArea work;
    private final Staged staged;
    private final Plan plan;
    private final Rules rules;
    private final List<Warning> notUpgraded;

    WorkPlan(
        SourceRead read,
        WorkArea work,
        Staged staged,
        Plan plan,
        Rules rules,
        List<Warning> notUpgraded) {
      this.read = read;
      this.work = work;
      this.staged = staged;
      this.plan = plan;
      this.rules = rules;
      this.notUpgraded = notUpgraded;
    }

    @Override
    public Plan.Summary summary() {
      boolean bearsOnViews =
          plan.before().exists()
              && (plan.after().lastColumn() > plan.before().lastColumn()
                  || plan.after().columns().stream().anyMatch(Column::isMissing));
      List<Warning> notices =
          bearsOnViews
              ? context
                  .store()
                  .read(sql -> work.ownViews().notices(sql, plan.before(), plan.after(), List.of()))
              : List.of();
      return plan.withWarnings(notices).summary(staged.dialect()).withStanding(notUpgraded);
    }

    @Override
    public Optional<Warning> hold() {
      return review.hold(work, plan, rules);
    }

    @Override
    public List<CellChange> setAside() {
      review.keep(work, plan);
      return CellChange.firstIn(work.sql(), plan);
    }

    @Override
    public RenderOutlook.Due outlook() {
      return context.outlook().after(work, plan.unapplied());
    }

    @Override
    public void commit(Table after, StreamResult result) {
      if (!earlierTables.isDone()) {
        read.standAside(earlierTables::join);
      }
      work.commit(
          sql -> {
            new TableWriter(work, sql).write(plan.before(), after, plan.writes(), context.stamp());
            RunRecords.saveResult(
                sql, context.run(), stream.id(), context.soFar().total(stream.id(), result));
          });
    }
  }
}
