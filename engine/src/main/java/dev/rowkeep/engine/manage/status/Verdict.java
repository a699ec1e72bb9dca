package dev.rowkeep.engine.manage.status;

import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Warning;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table or a connection stands, as every list and page says it.
 *
 * @param reason empty unless something needs doing
 */
public record Verdict(Level level, String label, String reason) {
  private static final String BEHIND_ITS_SOURCE = "Behind its source";
  private static final String NEEDS_A_LOOK = "Needs a look";

  /** After these the table is not what its source last sent. */
  private static final Set<String> BEHIND = Set.of("discarded", "schedule-paused");

  private static final Set<String> OUT_OF_DATE = Set.of("out-of-date", "input-behind");

  /** These say that rows or cells of the source are not in the table. */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "duplicate-keys",
          "column-missing",
          "formula-not-computed",
          "list-capped",
          "stream-not-sent");

  /** From the least grave to the most. */
  public enum Level {
    NEUTRAL,
    GOOD,
    ATTENTION,
    FAULT
  }

  static final Verdict DETACHED = new Verdict(Level.NEUTRAL, "Detached", "");
  static final Verdict OFF = new Verdict(Level.NEUTRAL, "Off", "");
  static final Verdict PENDING = new Verdict(Level.NEUTRAL, "Pending", "");

  /** Whether a warning keeps a table from counting as synced. */
  public static boolean weighs(Warning warning) {
    return Stream.of(BEHIND, OUT_OF_DATE, LEFT_OUT)
        .anyMatch(codes -> codes.contains(warning.code()));
  }

  /** Whether a discard or an undo has left it so. */
  public boolean isBehind() {
    return label.equals(BEHIND_ITS_SOURCE);
  }

  /** For a stream that is on and has had a run. */
  static Verdict after(StreamResult last, List<Warning> standing) {
    Problem error = last.error();
    if (error != null) {
      return of(error);
    }
    if (last.outcome() == Outcome.HELD) {
      return among(last.warnings(), Set.of("held"), "Held")
          .orElse(new Verdict(Level.ATTENTION, "Held", last.sentence()));
    }
    return among(last.warnings(), BEHIND, BEHIND_ITS_SOURCE)
        .or(() -> among(standing, OUT_OF_DATE, "Out of date"))
        .or(() -> among(standing, LEFT_OUT, NEEDS_A_LOOK))
        .or(() -> among(last.warnings(), LEFT_OUT, NEEDS_A_LOOK))
        .orElse(new Verdict(Level.GOOD, "Synced", ""));
  }

  /** The gravest of its streams', unless the connection has a problem of its own. */
  static Verdict ofConnection(
      Statuses.State state,
      @Nullable Problem problem,
      List<Statuses.StreamStatus> streams,
      Optional<Warning> newStreams) {
    if (problem != null) {
      return of(problem);
    }
    if (state == Statuses.State.NEEDS_STREAMS) {
      return new Verdict(
          Level.ATTENTION, "Needs streams", "It syncs nothing until its streams are chosen.");
    }
    if (state == Statuses.State.DETACHED) {
      return DETACHED;
    }
    Stream<Verdict> ofStreams =
        streams.stream()
            .filter(
                stream ->
                    stream.on() && (stream.last() == null) == (state == Statuses.State.PENDING))
            .sorted(Comparator.comparing(stream -> !stream.verdict().label().equals("Held")))
            .map(
                stream ->
                    streams.size() == 1
                        ? stream.verdict()
                        : stream.verdict().naming(stream.stream()));
    return Stream.concat(
            ofStreams,
            newStreams.stream()
                .map(found -> new Verdict(Level.ATTENTION, NEEDS_A_LOOK, found.message())))
        .reduce((first, later) -> later.level.compareTo(first.level) > 0 ? later : first)
        .orElse(PENDING);
  }

  private static Verdict of(Problem problem) {
    return switch (problem.code()) {
      case CANCELLED -> new Verdict(Level.NEUTRAL, "Cancelled", problem.message());
      case STREAMS_INCOMPLETE -> new Verdict(Level.ATTENTION, "Needs streams", problem.message());
      default -> new Verdict(Level.FAULT, "Failed", problem.message());
    };
  }

  private static Optional<Verdict> among(List<Warning> warnings, Set<String> codes, String label) {
    return warnings.stream()
        .filter(warning -> codes.contains(warning.code()))
        .findFirst()
        .map(warning -> new Verdict(Level.ATTENTION, label, warning.message()));
  }

  private Verdict naming(String stream) {
    return reason.isEmpty() ? this : new Verdict(level, label, stream + ": " + reason);
  }
}
