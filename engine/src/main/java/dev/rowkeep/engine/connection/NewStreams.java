package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The streams that appeared at a source later, and on which nobody has decided. */
public final class NewStreams {
  private NewStreams() {}

  /**
   * Turns a new stream on, if its connection asks for that. It takes the commonest mode of the
   * others if it can, and keeps private what any of them does.
   */
  static StreamChoice decide(
      Connection connection, StreamChoice stream, List<StreamChoice> others) {
    if (stream.presence() != StreamChoice.Presence.NEW
        || !"on".equals(connection.source().settings().get(Setting.NEW_STREAMS.name()))) {
      return stream;
    }
    StreamChoice on = stream.withOn(true);
    // Excluding comes last, being the stricter choice.
    for (Treatment treatment : List.of(Treatment.HASH, Treatment.EXCLUDE)) {
      for (StreamChoice other : others) {
        for (String name : other.privacy().names()) {
          if (other.privacy().of(name) == treatment && PrivacyRules.lists(stream, name)) {
            on = on.with(treatment, name);
          }
        }
      }
    }
    StreamChoice alike =
        StreamRules.pick(on, true, StreamEdit.NONE.withMode(commonestMode(others)));
    return alike.lacksKey() || alike.lacksCursor() ? on : alike;
  }

  private static @Nullable Mode commonestMode(List<StreamChoice> streams) {
    List<Mode> modes = streams.stream().filter(StreamChoice::on).map(StreamChoice::mode).toList();
    return modes.stream()
        .distinct()
        .max(Comparator.comparingInt(mode -> Collections.frequency(modes, mode)))
        .orElse(null);
  }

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
