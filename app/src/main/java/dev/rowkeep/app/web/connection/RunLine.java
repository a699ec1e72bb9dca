package dev.rowkeep.app.web.connection;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.app.web.Labels;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.sync.plan.Counts;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;

/** A finished run, with its streams added up. */
public record RunLine(Run run) {
  private static final int MOST_LINKED = 8;

  public long added() {
    return written(result -> result.added() + result.returned());
  }

  public long updated() {
    return written(StreamResult::updated);
  }

  public long gone() {
    return written(result -> result.orphaned() + result.deleted());
  }

  public long changes() {
    return added() + updated() + gone();
  }

  /** The first few streams that have rows to show for this run. */
  public List<StreamResult> withChanges() {
    return run.streams().stream()
        .filter(r -> r.outcome() == Outcome.APPLIED || r.outcome() == Outcome.HELD)
        .limit(MOST_LINKED)
        .toList();
  }

  public double seconds() {
    return Duration.between(run.startedAt(), requireNonNull(run.endedAt())).toMillis() / 1000.0;
  }

  public String sentence() {
    if (run.streams().size() == 1) {
      return run.streams().get(0).sentence();
    }
    Counts written =
        run.streams().stream()
            .filter(r -> r.outcome() == Outcome.APPLIED)
            .map(StreamResult::counts)
            .reduce(Counts.NONE, Counts::plus);
    String counts =
        "%s: %s.".formatted(Words.count(run.streams().size(), "stream"), written.inWords());
    return counts + naming("Failed") + naming("Held") + naming("Cancelled");
  }

  private String naming(String outcome) {
    List<String> names =
        run.streams().stream()
            .filter(r -> Labels.outcome(r).equals(outcome))
            .map(StreamResult::stream)
            .toList();
    return names.isEmpty() ? "" : " " + outcome + ": " + Words.quoteAll(names) + ".";
  }

  private long written(ToLongFunction<StreamResult> count) {
    return run.streams().stream()
        .filter(r -> r.outcome() == Outcome.APPLIED)
        .mapToLong(count)
        .sum();
  }
}
