package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.StreamChoice.Presence;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.StreamInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Brings a connection's streams in line with what its source offers now. */
public final class Discovery {
  private Discovery() {}

  /** The streams of a new connection: all on in their default mode, then as first chosen. */
  public static StreamRules.Edited firstStreams(List<StreamInfo> offered, StreamEdit choices) {
    boolean all = choices.scope().names().isEmpty();
    StreamRules.Edited edited =
        StreamRules.applyToSave(
            offered.stream().map(info -> unsaved(info, Presence.KNOWN, all)).toList(), choices);
    return new StreamRules.Edited(
        edited.streams().stream()
            .map(stream -> choices.mode() == null ? oneRowForAKey(stream) : stream)
            .map(
                stream ->
                    stream.on() ? stream : asPrivateAsAsked(stream, choices, edited.streams()))
            .toList(),
        edited.took(),
        edited.refusals());
  }

  /** What was kept out when the connection was added stays out of streams turned on later. */
  private static StreamChoice asPrivateAsAsked(
      StreamChoice stream, StreamEdit first, List<StreamChoice> others) {
    StreamSettings own = PrivacyRules.forStream(first.settings().onlyPrivacy(), stream, others);
    return new StreamChoice(0, "", stream.info(), stream.presence(), stream.choices().with(own));
  }

  /** With a key from the user, a stream of changes starts as one with a key of its own does. */
  private static StreamChoice oneRowForAKey(StreamChoice stream) {
    StreamChoice.Choices was = stream.choices();
    return stream.info().is(StreamInfo.Trait.CHANGES)
            && was.mode() == Mode.OVERWRITE
            && !was.key().isEmpty()
        ? stream.with(was.withMode(Mode.OVERWRITE_DEDUP))
        : stream;
  }

  /** The streams of a new connection whose user has yet to choose: all off. */
  public static List<StreamChoice> undecided(List<StreamInfo> offered) {
    return offered.stream().map(info -> unsaved(info, Presence.KNOWN, false)).toList();
  }

  /**
   * Saves what has changed, and gives all the streams. One that appears later is as {@link
   * NewStreams} says.
   */
  public static List<StreamChoice> record(
      Sql sql, Connection connection, List<StreamInfo> offered) {
    List<StreamChoice> known = ConnectionRecords.streams(sql, connection.id());
    Map<String, StreamInfo> unseen = new LinkedHashMap<>();
    offered.forEach(info -> unseen.put(info.name(), info));
    Set<String> names = Set.copyOf(unseen.keySet());
    Optional<StreamChoice> renamed = renamed(known, offered);
    List<StreamChoice> streams = new ArrayList<>();
    for (StreamChoice stream : known) {
      StreamInfo info =
          unseen.remove(
              renamed.equals(Optional.of(stream)) ? offered.get(0).name() : stream.info().name());
      Presence back = stream.presence() == Presence.GONE ? Presence.KNOWN : stream.presence();
      // Scripts and files go on naming it as they did, until a tab has that name again.
      boolean keepsName =
          !names.contains(stream.name())
              && !stream.name().equals((info == null ? stream.info() : info).name());
      StreamChoice now =
          new StreamChoice(
              stream.id(),
              stream.table(),
              info == null ? stream.info() : info,
              info == null ? Presence.GONE : back,
              stream.choices(),
              keepsName ? stream.name() : null,
              stream.absent());
      if (stream.isDetached()) {
        now = stream;
      }
      now = NewStreams.decide(connection, now, known);
      if (!now.equals(stream)) {
        ConnectionRecords.updateStream(sql, now);
      }
      streams.add(now);
    }
    List<StreamChoice> fresh =
        known.isEmpty()
            ? firstStreams(offered, connection.firstChoices()).streams()
            : unseen.values().stream()
                .map(
                    info ->
                        asPrivateAsAsked(
                            unsaved(info, Presence.NEW, false), connection.firstChoices(), known))
                .map(stream -> NewStreams.decide(connection, stream, known))
                .toList();
    streams.addAll(ConnectionRecords.addStreams(sql, connection, fresh));
    return streams;
  }

  /** The only stream of a file, if the file again holds only one, under a name that is new. */
  private static Optional<StreamChoice> renamed(
      List<StreamChoice> known, List<StreamInfo> offered) {
    List<StreamChoice> present =
        known.stream().filter(stream -> stream.presence() != Presence.GONE).toList();
    boolean isNewName =
        offered.size() == 1
            && offered.get(0).is(StreamInfo.Trait.SOLE)
            && known.stream()
                .noneMatch(stream -> stream.info().name().equals(offered.get(0).name()));
    return isNewName && present.size() == 1
        ? Optional.of(present.get(0)).filter(stream -> !stream.isDetached())
        : Optional.empty();
  }

  private static StreamChoice unsaved(StreamInfo info, Presence presence, boolean on) {
    Mode mode = info.modes().get(0);
    String cursor = mode.needsCursor() ? info.cursor() : null;
    return new StreamChoice(
        0, "", info, presence, StreamChoice.Choices.of(mode).withOn(on).withCursor(cursor));
  }
}
