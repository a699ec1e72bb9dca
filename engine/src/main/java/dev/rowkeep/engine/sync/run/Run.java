package dev.rowkeep.engine.sync.run;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Slugs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One sync of one connection, or one undo, repair or discard of one of its tables.
 *
 * @param endedAt null while it runs
 */
public record Run(
    String connection,
    long run,
    Cause cause,
    Instant startedAt,
    @Nullable Instant endedAt,
    List<StreamResult> streams) {

  public Run {
    streams = streams.stream().map(result -> result.in(connection)).toList();
  }

  public Run withStreams(List<StreamResult> results) {
    return new Run(connection, run, cause, startedAt, endedAt, results);
  }

  /** With what it has done so far, and a failure of the whole. */
  public Run endedBy(Problem problem, Instant now) {
    List<StreamResult> all = new ArrayList<>(streams);
    all.add(StreamResult.failedAsAWhole(problem));
    return new Run(connection, run, cause, startedAt, now, all);
  }

  /** What started a run. */
  public enum Cause {
    MANUAL,
    SCHEDULE,
    CONTINUOUS,
    TRIGGER,
    PREVIEW,
    UNDO,
    REPAIR,
    DISCARD;

    /** Whether such a run sets out to bring tables in line with their source. */
    public boolean syncs() {
      return this == MANUAL || this == SCHEDULE || this == CONTINUOUS || this == TRIGGER;
    }

    /** The same as a condition on rowkeep.runs. */
    public static String syncsSql() {
      return Stream.of(values())
          .filter(Cause::syncs)
          .map(cause -> Sql.text(Slugs.of(cause)))
          .collect(joining(", ", "cause IN (", ")"));
    }
  }

  /** The gravest outcome among its streams. */
  public Outcome outcome() {
    return streams.stream()
        .map(StreamResult::outcome)
        .max(Comparator.naturalOrder())
        .orElse(Outcome.UNCHANGED);
  }

  /** Whether it was stopped, and no stream failed for another reason. */
  public boolean wasCancelled() {
    return streams.stream()
        .max(StreamResult.BY_GRAVITY)
        .filter(StreamResult::wasCancelled)
        .isPresent();
  }
}
