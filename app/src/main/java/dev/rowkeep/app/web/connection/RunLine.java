package dev.rowkeep.app.web.connection;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.app.web.Labels;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.sync.plan.Counts;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Slugs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/** A finished run, with its streams added up. */
public record RunLine(Run run) {
  /** Streams that failed alike, with the first one's error. */
  public record Failure(Problem problem, List<String> streams) {}

  public String url() {
    return Link.toConnection(run.connection()) + "/runs/" + run.run();
  }

  public String cause() {
    return run.cause() == Run.Cause.TRIGGER ? "Triggered" : Labels.words(Slugs.of(run.cause()));
  }

  /** Errors that differ only in their stream's name count as one. */
  public List<Failure> failures() {
    Map<String, Failure> alike = new LinkedHashMap<>();
    for (StreamResult result : run.streams()) {
      Problem error = result.error();
      if (error != null) {
        String ownName =
            "(?<![\\p{L}\\p{N}_])" + Pattern.quote(result.stream()) + "(?![\\p{L}\\p{N}_])";
        alike
            .computeIfAbsent(
                error.code() + error.message().replaceAll(ownName, ""),
                any -> new Failure(error, new ArrayList<>()))
            .streams()
            .add(result.stream());
      }
    }
    return List.copyOf(alike.values());
  }

  /** The streams that did not fail, those with most to say first. */
  public List<StreamResult> others() {
    return run.streams().stream()
        .filter(result -> result.error() == null)
        .sorted(StreamResult.BY_GRAVITY.reversed())
        .toList();
  }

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

  public static boolean hasChanges(StreamResult result) {
    return result.outcome() == Outcome.APPLIED || result.outcome() == Outcome.HELD;
  }

  public String toChanges(StreamResult result) {
    return Link.toTable(run.connection(), requireNonNull(result.table())) + "/history/" + run.run();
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
