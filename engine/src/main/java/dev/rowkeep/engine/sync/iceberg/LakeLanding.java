package dev.rowkeep.engine.sync.iceberg;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.SourceRead;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.read.FileSet;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.Landing;
import dev.rowkeep.engine.sync.ListedRead;
import dev.rowkeep.engine.sync.StillLoading;
import dev.rowkeep.engine.sync.plan.CellChange;
import dev.rowkeep.engine.sync.plan.Objection;
import dev.rowkeep.engine.sync.plan.Plan;
import dev.rowkeep.engine.sync.plan.RenderOutlook;
import dev.rowkeep.engine.sync.plan.Rules;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.engine.sync.run.RunRecords;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Split;
import dev.rowkeep.spi.Warning;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stream whose rows are in Iceberg. What that table says of itself counts; the store has a copy
 * for status and column lists, which is written second and may be behind.
 */
final class LakeLanding implements Landing {
  private static final Duration UPKEEP_INTERVAL = Duration.ofDays(1);

  private final RunContext context;
  private final StreamChoice stream;
  private final Lake lake;
  private final Runnable settingsCheck;
  private Lake.@Nullable Landed landed;

  LakeLanding(RunContext context, StreamChoice stream, Lake lake, Runnable settingsCheck) {
    this.context = context;
    this.stream = stream;
    this.lake = lake;
    this.settingsCheck = settingsCheck;
  }

  @Override
  public Standing resume(Table recorded) {
    settingsCheck.run();
    Lake.Opened opened = lake.open(stream.table());
    Lake.Landed found = opened.landed();
    landed = found;
    if (!opened.exists()) {
      if (recorded.exists() && !context.request().has(SyncRequest.Flag.FORCE)) {
        throw new RowkeepException(
                ErrorCode.NOT_FOUND,
                "The Iceberg catalog no longer has raw.%s.".formatted(stream.table()),
                "Check ROWKEEP_ICEBERG_CATALOG. A forced sync loads the table anew.")
            .with(Remedy.to(Action.FORCE));
      }
      return new Standing(Table.unborn(stream.id(), stream.table()), null);
    }
    if (found == null || !isOurs(found, recorded)) {
      throw new RowkeepException(
          ErrorCode.ALREADY_EXISTS,
          "The Iceberg catalog has a table raw.%s that this connection did not make."
              .formatted(stream.table()),
          "Drop or rename it there, or add the connection under another name.");
    }
    Table table = found.table();
    if (table.version() != recorded.version()) {
      copyToStore(found);
    } else if (!table.columns().equals(recorded.columns())) {
      table = table.withColumns(recorded.columns()).withoutLastRead();
    }
    return new Standing(table, resultOfThisRun(found));
  }

  /** Without a copy in the store, the same id could be another Rowkeep's. */
  private boolean isOurs(Lake.Landed found, Table recorded) {
    return found.table().id() == stream.id() && (recorded.exists() || isFromAKnownRun(found));
  }

  private @Nullable StreamResult resultOfThisRun(Lake.Landed found) {
    return found.run() == context.run() && isFromAKnownRun(found) ? found.result() : null;
  }

  /** A store that is restored from a backup gives out the numbers of later runs again. */
  private boolean isFromAKnownRun(Lake.Landed found) {
    return started(found.run()).equals(Optional.of(found.runStarted()));
  }

  private Optional<Instant> started(long run) {
    return context.store().read(sql -> RunRecords.find(sql, run)).map(Run::startedAt);
  }

  @Override
  public Read read(Table table, Extent extent, @Nullable String state, boolean mayRepeat) {
    OpenSource source = context.source();
    List<Warning> warnings = new ArrayList<>();
    Optional<Split> split = source.split(stream, extent, state, warnings::add);
    if (split.equals(Optional.of(Split.BY_FILE))) {
      return list(table);
    }
    Lake.Intaken read = stage(extent, state, split.map(Split::parts).orElse(List.of()));
    return new StagedRead(
        table,
        split.map(Split::result).orElse(read.report().result()),
        read.fingerprint(),
        warnings);
  }

  /** Spark starts only if the listing shows something new. */
  private Read list(Table table) {
    try (SourceRead read = context.source().read(stream, Extent.ALL, null)) {
      FileSet files = read.intake().files().orElseThrow();
      // That others have written to the table does not take any file out of it.
      Table given =
          table.exists() && table.checkpoint().lastRead() == null ? inStore(table) : table;
      ListedRead listing = ListedRead.of(context, stream, given, files);
      List<String> parts = files.listed().stream().map(ListedFile::part).toList();
      return new StagedRead(table, read.result(), listing.fingerprint(), listing.warnings()) {
        @Override
        public Optional<ListedRead> listing() {
          return Optional.of(listing);
        }

        @Override
        public void plan(Rules rules, Checkpoint.@Nullable LastRead last, Settler settler) {
          Map<String, String> before = context.source().settled();
          stage(Extent.ALL, null, parts);
          if (parts.size() > 1 && !context.source().settled().equals(before)) {
            // One file has settled how all are to be read, such as that an element is a list.
            stage(Extent.ALL, null, parts);
          }
          super.plan(rules, last, settler);
        }
      };
    }
  }

  private Table inStore(Table table) {
    return context.store().read(sql -> TableRecords.find(sql, table.id())).orElse(table);
  }

  private Lake.Intaken stage(Extent extent, @Nullable String state, List<String> parts) {
    OpenSource source = context.source();
    Lake.Intaken read =
        lake.read(new Lake.Reading(source.handover(), stream, extent, state, parts));
    Lake.Report report = read.report();
    source.takeBack(report.replaced(), report.settled(), report.log());
    Problem problem = report.problem();
    if (problem != null) {
      throw new RowkeepException(problem);
    }
    return read;
  }

  @Override
  public void saveCheckpoint(Table after) {
    publish(landing(after, resultOfThisRun(requireNonNull(landed))));
  }

  @Override
  public List<Warning> tidy(Table table) {
    Lake.Landed last = landed;
    Instant now = context.clock().instant();
    if (last == null || now.isBefore(last.tidiedAt().plus(UPKEEP_INTERVAL))) {
      return List.of();
    }
    try {
      lake.tidy(new Lake.Landed(last.table(), last.run(), last.runStarted(), last.result(), now));
      return List.of();
    } catch (RowkeepException e) {
      return List.of(
          new Warning(
              "upkeep-failed",
              "The table is in step, but its compaction failed and is tried again after the next sync. "
                  + context.source().explain(e).message()));
    }
  }

  private Lake.Landed landing(Table after, @Nullable StreamResult result) {
    return new Lake.Landed(
        after,
        context.run(),
        started(context.run()).orElseThrow(),
        result,
        landed == null ? context.clock().instant() : landed.tidiedAt());
  }

  private void publish(Lake.Landed next) {
    // A write to the store fails for a worker that has lost this connection to another.
    context.store().change(sql -> RunRecords.count(sql, context.connection().id()));
    context.request().progress().checkCancelled();
    try {
      lake.publish(next);
    } catch (RowkeepException e) {
      // The commit may have gone through, with only its reply lost.
      if (!next.equals(lake.open(stream.table()).landed())) {
        throw e;
      }
    }
    landed = next;
    copyToStore(next);
  }

  private void copyToStore(Lake.Landed copy) {
    StreamResult result = isFromAKnownRun(copy) ? copy.result() : null;
    context
        .store()
        .change(
            sql -> {
              TableRecords.save(sql, copy.table());
              if (result != null) {
                RunRecords.saveResult(sql, copy.run(), stream.id(), result);
              }
            });
  }

  private class StagedRead implements Read {
    private final Table table;
    private final ReadResult result;
    private final String fingerprint;
    private final List<Warning> warnings;

    StagedRead(Table table, ReadResult result, String fingerprint, List<Warning> warnings) {
      this.table = table;
      this.result = result;
      this.fingerprint = fingerprint;
      this.warnings = warnings;
    }

    @Override
    public ReadResult result() {
      return result;
    }

    @Override
    public String fingerprint() {
      return fingerprint;
    }

    @Override
    public void plan(Rules rules, Checkpoint.@Nullable LastRead last, Settler settler) {
      Lake.Verdict verdict =
          lake.compare(
              new Lake.Comparing(
                  table,
                  stream,
                  rules.extent(),
                  rules.drift(),
                  context.request().flags(),
                  context.stamp(),
                  StillLoading.isPossible(context, table, rules)));
      settler.settle(new Compared(verdict, verdict.summary().withStanding(warnings)));
    }

    @Override
    public void close() {}
  }

  private final class Compared implements Proposal {
    private final Lake.Verdict verdict;
    private final Plan.Summary summary;

    Compared(Lake.Verdict verdict, Plan.Summary summary) {
      this.verdict = verdict;
      this.summary = summary;
    }

    @Override
    public Plan.Summary summary() {
      return summary;
    }

    @Override
    public Optional<Warning> hold() {
      return Optional.of(verdict.objections())
          .filter(found -> !found.isEmpty())
          .map(
              found ->
                  new Warning("held", Objection.sentence(found) + " Accept it if it is right.")
                      .with(Remedy.to(Remedy.Action.ACCEPT)));
    }

    @Override
    public List<CellChange> setAside() {
      return verdict.changes();
    }

    @Override
    public RenderOutlook.Due outlook() {
      return RenderOutlook.Due.NONE;
    }

    @Override
    public void commit(Table after, StreamResult result) {
      Lake.Landed next = landing(after, result);
      lake.write(next);
      publish(next);
    }
  }
}
