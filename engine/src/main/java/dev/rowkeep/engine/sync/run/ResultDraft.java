package dev.rowkeep.engine.sync.run;

import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.CellChange;
import dev.rowkeep.engine.sync.plan.Counts;
import dev.rowkeep.engine.sync.plan.RenderOutlook;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Warning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers a stream's result over the steps of its sync. */
public final class ResultDraft {
  private long started = System.nanoTime();
  private boolean isTiming;
  private final String stream;
  private final Set<Warning> warnings = new LinkedHashSet<>();
  private final List<CellChange> changes = new ArrayList<>();
  private Counts counts = Counts.NONE;
  private RenderOutlook.@Nullable Due due;
  private Outcome outcome = Outcome.UNCHANGED;
  private @Nullable Problem error;

  public ResultDraft(String stream) {
    this.stream = stream;
  }

  /** Only the first call counts. */
  public void startTiming() {
    started = isTiming ? started : System.nanoTime();
    isTiming = true;
  }

  /** The gravest outcome of any step stands. */
  public void add(Outcome stepOutcome, Counts stepCounts, List<Warning> stepWarnings) {
    outcome = stepOutcome.compareTo(outcome) > 0 ? stepOutcome : outcome;
    counts = counts.plus(stepCounts);
    warnings.addAll(stepWarnings);
  }

  /** The first that is given stands: only a plan knows what it would make due. */
  public void foresee(Supplier<RenderOutlook.Due> outlook) {
    if (due == null) {
      due = outlook.get();
    }
  }

  public void show(List<CellChange> cells) {
    changes.addAll(cells);
  }

  /** Only {@code committed} happened, whatever a step that failed had planned. */
  public void fail(Problem problem, Counts committed) {
    outcome = Outcome.FAILED;
    error = problem;
    counts = committed;
    warnings.clear();
  }

  public Counts counts() {
    return counts;
  }

  public StreamResult result(@Nullable Table table) {
    Set<Warning> all = new LinkedHashSet<>(warnings);
    if (table != null) {
      all.addAll(table.missingColumnWarnings());
    }
    RenderOutlook.Due renders = Objects.requireNonNullElse(due, RenderOutlook.Due.NONE);
    all.addAll(renders.warnings());
    return new StreamResult(
        stream,
        table == null ? null : "raw." + table.name(),
        outcome,
        table == null ? 0 : table.tally().live(),
        counts.added(),
        counts.updated(),
        counts.orphaned(),
        counts.returned(),
        counts.deleted(),
        counts.moved(),
        counts.duplicates(),
        renders.renders(),
        List.copyOf(all),
        changes,
        error,
        Duration.ofNanos(System.nanoTime() - started).toMillis() / 1000.0);
  }
}
