package dev.rowkeep.engine.manage.status;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.derived.Input;
import dev.rowkeep.engine.manage.derived.MadeTable;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.engine.manage.status.Statuses.State;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a made table is not up to date with its origins, whatever its own last sync said. */
final class InputTroubles {
  private InputTroubles() {}

  /** {@code statuses} are by their connections' ids. */
  static List<Warning> of(MadeTable made, Map<Long, ConnectionStatus> statuses) {
    List<Warning> warnings = new ArrayList<>();
    ConnectionStatus own = requireNonNull(statuses.get(made.connection().id()));
    if (made.isBehind() && own.status() == State.OK) {
      boolean isPaused = own.timing().paused() != null;
      warnings.add(
          new Warning(
                  "out-of-date",
                  "This table does not yet show what its query gives now"
                      + (isPaused ? ", because it is paused." : "."))
              .with(Remedy.to(isPaused ? Action.RESUME : Action.SYNC)));
    }
    for (Input input : made.inputs()) {
      trouble(input, requireNonNull(statuses.get(input.ref().connection().id())))
          .map(
              trouble ->
                  new Warning(
                          "input-behind",
                          "This table is made from %s, %s."
                              .formatted(Words.quote(input.reference()), trouble))
                      .with(Remedy.to(Action.SHOW_CONNECTIONS))
                      .about(input.ref().subject()))
          .ifPresent(warnings::add);
    }
    return warnings.stream().distinct().toList();
  }

  private static Optional<String> trouble(Input input, ConnectionStatus status) {
    if (status.status() == State.OUT_OF_DATE) {
      return Optional.of("which is out of date");
    }
    return status.streams().stream()
        .filter(stream -> stream.on() && stream.stream().equals(input.ref().stream().name()))
        .flatMap(stream -> Stream.ofNullable(stream.last()))
        .filter(last -> last.outcome() == Outcome.HELD || last.outcome() == Outcome.FAILED)
        .map(
            last ->
                last.outcome() == Outcome.HELD
                    ? "whose last sync is held"
                    : "whose last sync " + (last.wasCancelled() ? "was cancelled" : "failed"))
        .findAny();
  }
}
