package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.format.Staged;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.sync.SyncRequest.Flag;
import dev.rowkeep.engine.table.Checkpoint;
import dev.rowkeep.engine.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Takes one stream through read, plan, guard and commit, in as many steps as its source needs. */
final class StreamSync {
  private static final Duration KEY_CHECK_INTERVAL = Duration.ofDays(1);
  private static final List<Duration> LOADING_WAITS =
      List.of(Duration.ofSeconds(1), Duration.ofSeconds(2));

  private final RunContext context;
  private final SyncRequest request;
  private final StreamChoice stream;
  private final ResultDraft draft;
  private final Review review;
  private Table table;
  private Counts committed = Counts.NONE;

  StreamSync(RunContext context, StreamChoice stream, Table table) {
    this.context = context;
    this.request = context.request();
    this.stream = stream;
    this.table = table;
    this.review = new Review(context, table.id());
    this.draft = new ResultDraft(stream.name());
  }

  /** The origin's version that the table is at, if nothing else calls for a comparison. */
  Optional<String> currentVersion() {
    return repeatableRead().map(Checkpoint.LastRead::version);
  }

  StreamResult unchanged() {
    repeatableRead().ifPresent(this::noteUnchanged);
    return finished();
  }

  StreamResult failed(Problem problem) {
    draft.fail(problem, committed);
    return draft.result(table);
  }

  StreamResult sync() {
    draft.startTiming();
    try {
      stream.requireAtSource();
      if (startsFromState()) {
        readIncrementally();
      } else {
        readWhole();
      }
      return finished();
    } catch (RuntimeException | OutOfMemoryError e) {
      return failed(context.source().explain(e));
    }
  }

  /** The read that {@link #sync} will start with. */
  ReadRequest firstRead() {
    if (!startsFromState()) {
      return stream.request(Extent.ALL, null);
    }
    Checkpoint.Cursor cursor = cursor();
    return stream.request(Extent.FROM_STATE, cursor == null ? null : cursor.state());
  }

  private boolean startsFromState() {
    return stream.mode().needsCursor()
        && !request.has(Flag.FORCE)
        && (cursor() != null || !table.exists());
  }

  private StreamResult finished() {
    RenderOutlook outlook = context.outlook();
    draft.foresee(
        () -> request.has(Flag.DRY_RUN) ? outlook.standing(table) : outlook.synced(table));
    return draft.result(table);
  }

  private void readWhole() {
    for (Duration wait : LOADING_WAITS) {
      try {
        step(Extent.ALL, null);
        return;
      } catch (RowkeepException e) {
        if (e.problem().code() != ErrorCode.STILL_LOADING) {
          throw e;
        }
        context.source().reopenAfter(wait);
      }
    }
    step(Extent.ALL, null);
  }

  private void readIncrementally() {
    Checkpoint.Cursor cursor = cursor();
    ReadResult read = step(Extent.FROM_STATE, firstRead().state());
    while (read.more()) {
      read = step(Extent.FROM_STATE, read.state());
    }
    if (cursor != null
        && stream.mode() == Mode.INCREMENTAL_DEDUP
        && stream.info().is(StreamInfo.Trait.LISTS_KEYS)
        && mayWrite()
        && !context.clock().instant().isBefore(cursor.keysCheckedAt().plus(KEY_CHECK_INTERVAL))) {
      checkKeys(cursor);
    }
  }

  private ReadResult step(Extent extent, @Nullable String state) {
    Optional<Checkpoint.LastRead> earlier = repeatableRead();
    try (OpenSource.Read read = context.source().read(stream, extent, state, earlier.isPresent())) {
      Checkpoint.Cursor cursor = cursorAfter(extent, read.result());
      if (earlier.isPresent() && earlier.get().fingerprint().equals(read.fingerprint())) {
        noteUnchanged(earlier.get());
        saveCheckpoint(new Checkpoint(earlier.get().withVersion(read.result().version()), cursor));
        return read.result();
      }
      Rules rules =
          new Rules(
              stream, extent == Extent.ALL ? Coverage.ALL : Coverage.SOME, request.has(Flag.FORCE));
      new ReadPlanner(context, table, rules, read)
          .plan(
              earlier.orElse(null),
              (work, staged, plan) -> {
                Checkpoint.LastRead last =
                    new Checkpoint.LastRead(
                        ThreadLocalRandom.current().nextLong(),
                        settings(),
                        read.fingerprint(),
                        read.result().version(),
                        staged.dialect(),
                        plan.counts().duplicates(),
                        plan.standing());
                settle(work, plan, rules, new Checkpoint(last, cursor));
                return Optional.of(last).filter(same -> same.equals(table.checkpoint().lastRead()));
              });
      return read.result();
    }
  }

  /** Orphans the rows deleted at the source. If any were missed, everything is read again. */
  private void checkKeys(Checkpoint.Cursor earlier) {
    try (OpenSource.Read read = context.source().read(stream, Extent.KEYS, null);
        WorkArea work = context.store().openWorkArea()) {
      Rules rules = new Rules(stream, Coverage.KEYS, false);
      Staged keys = read.intake().stage(work.sql(), SentRows.STAGE);
      Plan plan =
          new Planner(work, table, keys, rules, context.stamp(), Layout.whole(keys.rows()))
              .plan()
              .orElseThrow();
      if (plan.counts().incoming() == 0) {
        Checkpoint.Cursor cursor = Objects.requireNonNullElse(cursor(), earlier);
        Checkpoint.Cursor checked =
            new Checkpoint.Cursor(cursor.basis(), cursor.state(), context.clock().instant());
        settle(work, plan, rules, new Checkpoint(table.checkpoint().lastRead(), checked));
        return;
      }
    }
    table = table.withCheckpoint(new Checkpoint(null, table.checkpoint().cursor()));
    readWhole();
  }

  /** Previews, holds or commits a plan. */
  private void settle(WorkArea work, Plan plan, Rules rules, Checkpoint checkpoint) {
    List<Warning> warnings = new ArrayList<>(plan.warnings());
    warnings.addAll(plan.standing());
    Optional<Warning> objection = review.objection(work, plan, rules);
    objection.ifPresent(held -> warnings.add(0, held));
    if (objection.isPresent() || request.has(Flag.DRY_RUN)) {
      warnings.addAll(plan.after().missingColumnWarnings());
      draft.add(
          request.has(Flag.DRY_RUN) ? Outcome.PREVIEWED : Outcome.HELD, plan.counts(), warnings);
      draft.show(CellChange.firstIn(work.sql(), plan));
      review.keep(work, plan);
      draft.foresee(() -> context.outlook().after(work, plan.unapplied()));
      return;
    }
    draft.add(plan.changesTable() ? Outcome.APPLIED : Outcome.UNCHANGED, plan.counts(), warnings);
    if (!plan.needsWriting()) {
      saveCheckpoint(checkpoint);
      return;
    }
    // The last chance to notice a cancelled run.
    request.progress().rows(0);
    Table after = plan.after().withCheckpoint(checkpoint).nextVersion();
    work.commit(
        sql -> {
          new TableWriter(work, sql).write(table, after, plan.writes(), context.stamp());
          RunRecords.saveResult(sql, context.run(), stream.id(), draft.result(after));
        });
    table = after;
    committed = draft.counts();
  }

  private boolean mayWrite() {
    return !request.has(Flag.DRY_RUN) && !review.isHolding();
  }

  private void saveCheckpoint(Checkpoint checkpoint) {
    if (mayWrite() && !checkpoint.equals(table.checkpoint())) {
      Table after = table.withCheckpoint(checkpoint);
      context.store().change(sql -> TableRecords.save(sql, after));
      table = after;
    }
  }

  private void noteUnchanged(Checkpoint.LastRead last) {
    draft.add(
        request.has(Flag.DRY_RUN) ? Outcome.PREVIEWED : Outcome.UNCHANGED,
        new Counts(0, 0, 0, 0, 0, 0, last.duplicates()),
        last.warnings());
  }

  /** The last read, if reading the same again would change nothing. */
  private Optional<Checkpoint.LastRead> repeatableRead() {
    return Optional.ofNullable(table.checkpoint().lastRead())
        .filter(last -> last.settings().equals(settings()))
        .filter(last -> stream.mode() != Mode.APPEND && !request.has(Flag.FORCE));
  }

  private Checkpoint.@Nullable Cursor cursor() {
    Checkpoint.Cursor cursor = table.checkpoint().cursor();
    return cursor != null && cursor.basis().equals(cursorBasis()) ? cursor : null;
  }

  private Checkpoint.@Nullable Cursor cursorAfter(Extent extent, ReadResult read) {
    if (!stream.mode().needsCursor()) {
      return null;
    }
    Checkpoint.Cursor earlier = cursor();
    if (earlier == null || extent == Extent.ALL) {
      return new Checkpoint.Cursor(cursorBasis(), read.state(), context.clock().instant());
    }
    String state = read.state() == null ? earlier.state() : read.state();
    return new Checkpoint.Cursor(earlier.basis(), state, earlier.keysCheckedAt());
  }

  private String settings() {
    return context.connection().revision() + " " + choices();
  }

  private String cursorBasis() {
    return context.connection().source().address() + " " + choices();
  }

  private String choices() {
    return stream.mode() + " " + stream.keyInUse() + " " + stream.cursorInUse();
  }
}
