package dev.rowkeep.engine.sync.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rowkeep.engine.base.text.Erased;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.sync.plan.CellChange;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.plan.Counts;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run did to one stream or, if it was held or previewed, what it would do.
 *
 * @param table null when the run failed before it found any stream
 * @param rows the table's live rows afterwards
 * @param changes the first changed cells of a held or previewed sync
 */
public record StreamResult(
    String stream,
    @Nullable String table,
    Outcome outcome,
    long rows,
    @JsonProperty("new") long added,
    long updated,
    long orphaned,
    long returned,
    long deleted,
    long moved,
    long duplicates,
    long toRender,
    List<Warning> warnings,
    List<CellChange> changes,
    @Nullable Problem error,
    double seconds) {

  /** A cancelled stream comes just below a failed one. */
  public static final Comparator<StreamResult> BY_GRAVITY =
      Comparator.comparing(StreamResult::outcome).thenComparing(result -> !result.wasCancelled());

  /** For a run that failed apart from any of its streams. */
  public static StreamResult failedAsAWhole(Problem problem) {
    ResultDraft draft = new ResultDraft(StreamInfo.LONE);
    draft.fail(problem, Counts.NONE);
    return draft.result(null);
  }

  /** With its warnings and its error saying which table they are about. */
  public StreamResult in(String connection) {
    Subject subject =
        table == null ? Subject.connection(connection) : Subject.table(connection, stream);
    return with(Stamps.on(warnings, subject), error == null ? null : Stamps.on(error, subject));
  }

  /** Whether the table is now in line with its source. */
  @JsonIgnore
  public boolean isSynced() {
    return outcome == Outcome.APPLIED || outcome == Outcome.UNCHANGED;
  }

  /** Together with an earlier round of the same run. Of warnings with one code, the newer stay. */
  StreamResult after(StreamResult earlier) {
    List<String> codes = warnings.stream().map(Warning::code).toList();
    return new StreamResult(
        stream,
        table,
        earlier.outcome == Outcome.APPLIED ? Outcome.APPLIED : outcome,
        rows,
        added + earlier.added,
        updated + earlier.updated,
        orphaned + earlier.orphaned,
        returned + earlier.returned,
        deleted + earlier.deleted,
        moved + earlier.moved,
        duplicates,
        toRender,
        Stream.concat(
                earlier.warnings.stream().filter(old -> !codes.contains(old.code())),
                warnings.stream())
            .toList(),
        changes,
        error,
        Math.round(1000 * (seconds + earlier.seconds)) / 1000.0);
  }

  public StreamResult and(Warning warning) {
    return with(Stream.concat(warnings.stream(), Stream.of(warning)).toList(), error);
  }

  public StreamResult without(Predicate<Warning> dropped) {
    return with(warnings.stream().filter(dropped.negate()).toList(), error);
  }

  private StreamResult with(List<Warning> newWarnings, @Nullable Problem newError) {
    return new StreamResult(
        stream,
        table,
        outcome,
        rows,
        added,
        updated,
        orphaned,
        returned,
        deleted,
        moved,
        duplicates,
        toRender,
        newWarnings,
        changes,
        newError,
        seconds);
  }

  StreamResult withoutQuotes() {
    return new StreamResult(
        stream,
        table,
        outcome,
        rows,
        added,
        updated,
        orphaned,
        returned,
        deleted,
        moved,
        duplicates,
        toRender,
        Erased.warnings(warnings),
        List.of(),
        error == null || wasCancelled() ? error : Erased.problem(error),
        seconds);
  }

  public Counts counts() {
    return new Counts(added, updated, orphaned, returned, deleted, moved, duplicates);
  }

  public long count(Change change) {
    return counts().of(change);
  }

  /** Such a result has the outcome "failed", but is no fault of the source's. */
  public boolean wasCancelled() {
    return error != null && error.code() == ErrorCode.CANCELLED;
  }

  /** The result in one plain sentence. */
  public String sentence() {
    if (toRender == 0) {
      return outcomeSentence();
    }

    return "%s; %s %s ready to render again."
        .formatted(
            outcomeSentence().replaceFirst("\\.$", ""),
            Words.number(toRender),
            !isSynced() ? "would be" : toRender == 1 ? "is" : "are");
  }

  private String outcomeSentence() {
    String total = Words.count(rows, "row");
    return switch (outcome) {
      case UNCHANGED -> "Nothing has changed (%s).".formatted(total);
      case APPLIED ->
          "%s; the table has %s.".formatted(Words.capitalised(counts().inWords()), total);
      case PREVIEWED -> "Dry run, so nothing was written: %s.".formatted(counts().inWords());
      case HELD ->
          "Held, so nothing was written. It would have meant %s.".formatted(counts().inWords());
      case FAILED -> (wasCancelled() ? "" : "Failed. ") + requireNonNull(error).message();
    };
  }
}
