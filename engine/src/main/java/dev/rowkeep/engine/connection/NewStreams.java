package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Optional;

/** The streams that appeared at a source later, and on which nobody has decided. */
public final class NewStreams {
  private NewStreams() {}

  public static List<String> among(List<StreamChoice> streams) {
    return streams.stream()
        .filter(stream -> stream.presence() == StreamChoice.Presence.NEW)
        .map(StreamChoice::name)
        .toList();
  }

  public static Optional<Warning> warning(String connection, List<String> names) {
    if (names.isEmpty()) {
      return Optional.empty();
    }
    String message =
        names.size() == 1
            ? "The stream %s is new at the source, and is not synced. Turn it on or off."
            : "The streams %s are new at the source, and are not synced. Turn each on or off.";
    return Optional.of(
        new Warning("new-streams", message.formatted(Words.quoteAll(names)))
            .with(Remedy.to(Action.TURN_ON), Remedy.to(Action.TURN_OFF))
            .about(Subject.table(connection, names.get(0))));
  }
}
