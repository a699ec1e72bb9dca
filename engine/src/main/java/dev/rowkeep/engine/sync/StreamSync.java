package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.connection.KeyCheck;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.ColumnDrift;
import dev.rowkeep.engine.sync.plan.Counts;
import dev.rowkeep.engine.sync.plan.Plan;
import dev.rowkeep.engine.sync.plan.RenderOutlook;
import dev.rowkeep.engine.sync.plan.Rules;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.ResultDraft;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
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
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one stream through read, plan, guard and commit, in as many steps as its source needs. */
final class StreamSync {

  private static final List<Duration> LOADING_WAITS =
      List.of(Duration.ofSeconds(1), Duration.ofSeconds(2));

  /** Raised when the same input may be read differently, so that it is read once more. */
  private static final int READERS_VERSION = 2;

  private final RunContext context;
  private final SyncRequest request;
  private final StreamChoice stream;
  private final ResultDraft draft;
  private final Landing landing;
  private Table table;
  private Counts committed = Counts.NONE;
  private @Nullable Table lastSentToCommit;
  private @Nullable Problem failureAhead;

  /** Once a step is held, no later one may be written: the cursor would pass the held rows. */
  private @Nullable Warning hold;

  StreamSync(RunContext context, StreamChoice stream, Table table, Landing landing) {
    this.context = context;
    this.request = context.request();
    this.stream = stream;
    this.table = table;
    this.landing = landing;
    this.draft = new ResultDraft(stream.name());
  }

  /** The origin's version that the table is at, if nothing else calls for a comparison. */
  Optional<String> currentVersion() {
    return repeatableRead()
        .filter(last -> last.settings().equals(settings()))
        .map(Checkpoint.LastRead::version);
  }

  StreamResult unchanged() {
    repeatableRead().ifPresent(this::noteUnchanged);
    return finished();
  }

  StreamResult failed(Problem problem) {
    draft.fail(problem, committed);
    return draft.result(table);
  }

  /**
   * Says whether {@link #sync} now has little left to do.
   *
   * @param earlier ends when the run's earlier streams have
   */
  boolean readAhead(CompletableFuture<?> earlier) {
    if (table.exists() ? stream.mode() != Mode.LOG : stream.mode().needsCursor()) {
      return false;
    }
    draft.startTiming();
    try {
      stream.requireAtSource();
      if (!table.exists()) {
        return landing.readAhead(wholeExtent());
      }
      String state = changesState();
      return state != null && landing.readChangesAhead(state, earlier);
    } catch (RuntimeException | OutOfMemoryError e) {
      failureAhead = context.source().explain(e);
      return false;
    }
  }

  StreamResult sync() {
    if (failureAhead != null) {
      return failed(failureAhead);
    }
    draft.startTiming();
    try {
      stream.requireAtSource();
      Landing.Standing standing = landing.resume(table);
      table = standing.table();
      // An incremental read is safe to repeat, and may have had more steps to go.
      if (standing.committed() != null && !stream.mode().needsCursor()) {
        return standing.committed();
      }
      if (readsChanges()) {
        readChanges();
      } else if (startsFromState()) {
        readIncrementally();
      } else {
        readWhole();
      }
      if (mayWrite()) {
        draft.add(Outcome.UNCHANGED, Counts.NONE, landing.tidy(table));
      }
      return finished();
    } catch (RuntimeException | OutOfMemoryError e) {
      Problem problem = context.source().explain(e);
      boolean isDone =
          problem.code() == ErrorCode.STORE && lastCommitStands() && !stream.mode().needsCursor();
      return isDone ? draft.result(table) : failed(problem);
    }
  }

  /**
   * A commit can be made and yet report a failure, as when the store goes down before it replies.
   */
  private boolean lastCommitStands() {
    Table sent = lastSentToCommit;
    if (sent == null) {
      return false;
    }
    if (sent.version() > table.version()
        && context
            .store()
            .read(sql -> TableRecords.find(sql, sent.id()))
            .filter(stored -> stored.version() == sent.version())
            .isPresent()) {
      table = sent;
      committed = draft.counts();
    }
    return sent.version() == table.version();
  }

  /** The read that {@link #sync} will start with. */
  ReadRequest firstRead() {
    if (readsChanges()) {
      return stream.request(Extent.CHANGES, changesState());
    }
    if (!startsFromState()) {
      return stream.request(Extent.ALL, null);
    }
    Checkpoint.Cursor cursor = cursor();
    return stream.request(
        Extent.FROM_STATE, cursor == null || drift() != ColumnDrift.NONE ? null : cursor.state());
  }

  private boolean readsChanges() {
    return stream.readsChanges() && landing.takesChanges();
  }

  private Extent wholeExtent() {
    return readsChanges() ? Extent.CHANGES : Extent.ALL;
  }

  /** Changes apply only to a table that is just as its last read left it. */
  private @Nullable String changesState() {
    Checkpoint.Cursor cursor = cursor();
    return cursor != null && repeatableRead().isPresent() && drift() == ColumnDrift.NONE
        ? cursor.state()
        : null;
  }

  private boolean startsFromState() {
    return stream.mode().needsCursor()
        && !request.has(Flag.FORCE)
        && (cursor() != null || !table.exists())
        && (drift() == ColumnDrift.NONE || restartsInSteps());
  }

  /**
   * A source that cannot list its keys may have forgotten old rows, which must not be orphaned. One
   * that reports deletions starts with all its rows, and would not report those since the state.
   */
  private boolean restartsInSteps() {
    return stream.mode() == Mode.INCREMENTAL_DEDUP
        && !stream.info().is(StreamInfo.Trait.LISTS_KEYS)
        && !stream.info().reportsDeletions();
  }

  private ColumnDrift drift() {
    Checkpoint.Cursor cursor = cursor();
    if (cursor == null) {
      return ColumnDrift.NONE;
    }
    return cursor.state() != null && context.source().wasRewrittenSince(stream, cursor.state())
        ? ColumnDrift.ALTERED
        : sourceColumns().since(cursor, table);
  }

  private SourceColumns sourceColumns() {
    return new SourceColumns(stream, context.source().columnDefinitions(stream));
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

  private void readChanges() {
    ReadResult read;
    do {
      read = step(Extent.CHANGES, changesState());
    } while (read.more() && mayWrite());
  }

  private void readIncrementally() {
    Checkpoint.Cursor cursor = cursor();
    ReadResult read = step(Extent.FROM_STATE, firstRead().state());
    while (read.more()) {
      read = step(Extent.FROM_STATE, read.state());
    }
    if (cursor != null && stream.checksKeys() && mayWrite() && keyCheckIsDue(cursor)) {
      checkKeys(cursor);
    }
  }

  private boolean keyCheckIsDue(Checkpoint.Cursor cursor) {
    Duration interval =
        KeyCheck.interval(stream, context.connection().engine(), table.tally().live());
    return interval.isZero()
        || !context.clock().instant().isBefore(cursor.keysCheckedAt().plus(interval));
  }

  private ReadResult step(Extent extent, @Nullable String state) {
    Optional<Checkpoint.LastRead> earlier = repeatableRead();
    try (Landing.Read read = landing.read(table, extent, state, earlier.isPresent())) {
      Optional<ListedRead> spent = read.listing().filter(ListedRead::isSpent);
      if (spent.isPresent()) {
        draft.add(
            request.has(Flag.DRY_RUN) ? Outcome.PREVIEWED : Outcome.UNCHANGED,
            Counts.NONE,
            spent.get().warnings());
        return read.result();
      }
      Checkpoint.Cursor cursor = cursorAfter(extent, read.result());
      ReadResult.Changes changes = read.result().changes();
      // After changes, no read is known to equal the table.
      String fingerprint = changes == null ? read.fingerprint() : "";
      if (earlier.isPresent()
          && (changes == null
              ? earlier.get().fingerprint().equals(fingerprint)
              : areNone(changes))) {
        noteUnchanged(earlier.get());
        saveCheckpoint(
            new Checkpoint(
                earlier.get().withVersion(read.result().version()),
                cursor,
                table.checkpoint().accepted()));
        return read.result();
      }
      Extent covered = covered(extent, read.result());
      AtomicBoolean planned = new AtomicBoolean();
      Rules rules = new Rules(stream, covered, request.has(Flag.FORCE), drift());
      read.plan(
          rules,
          earlier.orElse(null),
          proposal -> {
            planned.set(true);
            Plan.Summary plan = proposal.summary();
            Checkpoint.LastRead last =
                new Checkpoint.LastRead(
                    ThreadLocalRandom.current().nextLong(),
                    settings(),
                    fingerprint,
                    read.result().version(),
                    plan.dialect(),
                    plan.counts().duplicates(),
                    plan.standing());
            settle(proposal, new Checkpoint(last, cursor, plan.accepted()));
            return Optional.of(last).filter(same -> same.equals(table.checkpoint().lastRead()));
          });
      if (planned.get()) {
        return read.result();
      }
    }
    if (state == null) {
      throw new IllegalStateException("The source sent changes though it was given no state.");
    }
    return step(extent, null);
  }

  private boolean areNone(ReadResult.Changes changes) {
    return changes.lines() == 0
        && (changes.total() == null || changes.total() == table.tally().live());
  }

  private static Extent covered(Extent asked, ReadResult read) {
    if (read.capped()) {
      return Extent.FROM_STATE;
    }
    return asked == Extent.CHANGES && read.changes() == null ? Extent.ALL : asked;
  }

  /** Orphans the rows deleted at the source. If any were missed, everything is read again. */
  private void checkKeys(Checkpoint.Cursor earlier) {
    AtomicBoolean missedRows = new AtomicBoolean();
    try (Landing.Read read = landing.read(table, Extent.KEYS, null, false)) {
      if (read.result().capped()) {
        saveCheckpoint(keysChecked(earlier, table.checkpoint().accepted()));
        return;
      }
      read.plan(
          new Rules(stream, Extent.KEYS, false),
          null,
          proposal -> {
            missedRows.set(proposal.summary().counts().incoming() > 0);
            if (!missedRows.get()) {
              settle(proposal, keysChecked(earlier, proposal.summary().accepted()));
            }
            return Optional.empty();
          });
    }
    if (missedRows.get()) {
      table = table.withoutLastRead();
      readWhole();
    }
  }

  private Checkpoint keysChecked(Checkpoint.Cursor earlier, Checkpoint.Accepted accepted) {
    Checkpoint.Cursor cursor = Objects.requireNonNullElse(cursor(), earlier);
    Checkpoint.Cursor checked =
        new Checkpoint.Cursor(
            cursor.basis(), cursor.state(), context.clock().instant(), cursor.columns());
    return new Checkpoint(table.checkpoint().lastRead(), checked, accepted);
  }

  /** Previews, holds or commits a plan. */
  private void settle(Landing.Proposal proposal, Checkpoint checkpoint) {
    Plan.Summary plan = proposal.summary();
    int columns = plan.after().columns().size();
    if (columns > table.columns().size()) {
      context.source().limits().checkTableColumns(columns, !table.missing().isEmpty());
    }
    if (hold == null && !request.has(Flag.ACCEPT) && table.exists()) {
      hold = proposal.hold().orElse(null);
    }
    List<Warning> warnings = new ArrayList<>(Stream.ofNullable(hold).toList());
    warnings.addAll(plan.warnings());
    warnings.addAll(plan.standing());
    if (!mayWrite()) {
      warnings.addAll(plan.after().missingColumnWarnings());
      draft.add(
          request.has(Flag.DRY_RUN) ? Outcome.PREVIEWED : Outcome.HELD, plan.counts(), warnings);
      draft.show(proposal.setAside());
      draft.foresee(proposal::outlook);
      return;
    }
    draft.add(plan.changesTable() ? Outcome.APPLIED : Outcome.UNCHANGED, plan.counts(), warnings);
    new PrivateColumns(context, stream, table).accept(plan.withheld());
    if (!plan.needsWriting()) {
      saveCheckpoint(checkpoint);
      return;
    }
    // The last chance to notice a cancelled run.
    request.progress().checkCancelled();
    Table after = plan.after().withCheckpoint(checkpoint).nextVersion();
    lastSentToCommit = after;
    proposal.commit(after, draft.result(after));
    table = after;
    committed = draft.counts();
  }

  private boolean mayWrite() {
    return !request.has(Flag.DRY_RUN) && hold == null;
  }

  private void saveCheckpoint(Checkpoint checkpoint) {
    if (mayWrite() && !checkpoint.equals(table.checkpoint())) {
      Table after = table.withCheckpoint(checkpoint);
      landing.saveCheckpoint(after);
      table = after;
    }
  }

  private void noteUnchanged(Checkpoint.LastRead last) {
    draft.add(
        request.has(Flag.DRY_RUN) ? Outcome.PREVIEWED : Outcome.UNCHANGED,
        new Counts(0, 0, 0, 0, 0, 0, last.duplicates()),
        last.warnings());
  }

  /** The last read, if reading the same again would change nothing. A file is appended once. */
  private Optional<Checkpoint.LastRead> repeatableRead() {
    boolean isFile =
        stream.info().is(StreamInfo.Trait.TYPED_BY_HAND) || stream.info().is(StreamInfo.Trait.SOLE);
    return Optional.ofNullable(table.checkpoint().lastRead())
        .filter(last -> !request.has(Flag.FORCE))
        .filter(last -> stream.mode() == Mode.APPEND ? isFile : last.settings().equals(settings()));
  }

  private Checkpoint.@Nullable Cursor cursor() {
    Checkpoint.Cursor cursor = table.checkpoint().cursor();
    return cursor != null && cursor.basis().equals(cursorBasis()) ? cursor : null;
  }

  private Checkpoint.@Nullable Cursor cursorAfter(Extent extent, ReadResult read) {
    if (extent == Extent.CHANGES) {
      return new Checkpoint.Cursor(
          cursorBasis(), read.state(), Instant.EPOCH, sourceColumns().now());
    }
    if (!stream.mode().needsCursor()) {
      return null;
    }
    Checkpoint.Cursor earlier = cursor();
    List<String> columns = sourceColumns().now();
    if (earlier == null || extent == Extent.ALL || drift() != ColumnDrift.NONE) {
      return new Checkpoint.Cursor(cursorBasis(), read.state(), context.clock().instant(), columns);
    }
    String state = read.state() == null ? earlier.state() : read.state();
    return new Checkpoint.Cursor(earlier.basis(), state, earlier.keysCheckedAt(), columns);
  }

  private String settings() {
    return context.connection().revision() + " " + choices() + " " + READERS_VERSION;
  }

  private String cursorBasis() {
    String basis = context.connection().source().place() + " " + choices();
    return readsChanges() ? basis + " " + context.source().latest(stream).privacy() : basis;
  }

  private String choices() {
    return stream.mode() + " " + stream.keyInUse() + " " + stream.cursorInUse();
  }
}
