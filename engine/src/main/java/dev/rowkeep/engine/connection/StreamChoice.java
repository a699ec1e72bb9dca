package dev.rowkeep.engine.connection;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.Withheld;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.StreamInfo.Trait;
import dev.rowkeep.spi.Subject;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stream of a connection, with what the user chose for it.
 *
 * @param table its table's name, fixed when the stream is first seen
 * @param info what the source last said of it
 * @param keptName what users call it, if its file has come to call it something else
 * @param absent the private columns that its source never had, or that have been given an heir
 */
public record StreamChoice(
    long id,
    String table,
    StreamInfo info,
    Presence presence,
    Choices choices,
    @Nullable String keptName,
    List<String> absent) {

  public StreamChoice {
    absent = List.copyOf(Objects.requireNonNullElse(absent, List.of()));
  }

  public StreamChoice(long id, String table, StreamInfo info, Presence presence, Choices choices) {
    this(id, table, info, presence, choices, null, List.of());
  }

  /** How a stream stands at its source. */
  public enum Presence {
    KNOWN,
    /** It appeared after the connection was added, and nobody has decided on it yet. */
    NEW,
    GONE,
    /** Its table is the user's own now, and it is never read again. */
    DETACHED
  }

  /** The user's part. A key or cursor that the mode does not use is kept for a later mode. */
  public record Choices(
      boolean on,
      Mode mode,
      List<String> key,
      @Nullable String cursor,
      @JsonUnwrapped StreamSettings settings) {
    public Choices {
      settings = StreamSettings.DEFAULTS.then(settings);
    }

    /** How a stream starts. */
    public static Choices of(Mode mode) {
      return new Choices(true, mode, List.of(), null, StreamSettings.NONE);
    }

    public Choices withOn(boolean on) {
      return new Choices(on, mode, key, cursor, settings);
    }

    public Choices withMode(Mode mode) {
      return new Choices(on, mode, key, cursor, settings);
    }

    public Choices withKey(List<String> key) {
      return new Choices(on, mode, key, cursor, settings);
    }

    public Choices withCursor(@Nullable String cursor) {
      return new Choices(on, mode, key, cursor, settings);
    }

    /** Keeps the settings that {@code changes} leaves unset. */
    public Choices with(StreamSettings changes) {
      return new Choices(on, mode, key, cursor, settings.then(changes));
    }
  }

  /** The stream that a user means, in any letter case if that is clear. */
  public static StreamChoice named(List<StreamChoice> streams, String name) {
    return streams.stream()
        .filter(stream -> stream.name().equals(name))
        .findAny()
        .or(
            () ->
                streams.stream().filter(stream -> stream.name().equalsIgnoreCase(name)).findFirst())
        .or(() -> streams.stream().filter(stream -> stream.info().name().equals(name)).findAny())
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no stream %s.".formatted(Words.quote(name)),
                    streams.isEmpty()
                        ? "Sync the connection once, so that its streams are found."
                        : "The streams are %s."
                            .formatted(
                                Words.quoteAll(
                                    streams.stream().map(StreamChoice::name).toList()))));
  }

  public String name() {
    return keptName == null ? info.name() : keptName;
  }

  public boolean on() {
    return choices.on();
  }

  public Mode mode() {
    return choices.mode();
  }

  public boolean guard() {
    return Boolean.TRUE.equals(choices.settings().guard());
  }

  public String keyCheck() {
    return Objects.requireNonNullElse(choices.settings().keyCheck(), KeyCheck.AUTO);
  }

  public boolean checksKeys() {
    return KeyCheck.appliesTo(info, mode());
  }

  public Privacy privacy() {
    return new Privacy(choices.settings().exclude(), choices.settings().hash());
  }

  public StreamChoice with(Treatment treatment, String column) {
    return with(choices.with(StreamSettings.NONE.with(treatment, List.of(column))));
  }

  /** As it is once its table takes a read from which this was withheld. */
  public StreamChoice after(Withheld withheld) {
    StreamChoice revised = this;
    for (Withheld.Heir heir : withheld.heirs()) {
      revised = revised.with(privacy().of(heir.former()), heir.name());
    }
    return new StreamChoice(
        id,
        table,
        info,
        presence,
        revised.choices,
        keptName,
        Objects.requireNonNullElse(withheld.absent(), absent));
  }

  public List<String> keyInUse() {
    if (!mode().usesKey()) {
      return List.of();
    }
    return info.key().isEmpty() ? choices.key() : info.key();
  }

  public @Nullable String cursorInUse() {
    if (!mode().usesCursor()) {
      return null;
    }
    return info.is(Trait.FIXED_CURSOR) ? info.cursor() : choices.cursor();
  }

  /** Whether its source can keep the table equal to all its rows by sending only what changed. */
  public boolean readsChanges() {
    return mode() == Mode.LOG
        || (info.is(Trait.TRACKS_CHANGES) && (mode() == Mode.OVERWRITE || mode() == Mode.MIRROR));
  }

  public ReadRequest request(ReadRequest.Extent extent, @Nullable String state) {
    String cursor = mode().needsCursor() ? cursorInUse() : null;
    return new ReadRequest(info.name(), extent, keyInUse(), cursor, state, privacy().excluded());
  }

  public List<String> columnsInUse() {
    return Stream.concat(keyInUse().stream(), Stream.ofNullable(cursorInUse())).toList();
  }

  public boolean lacksKey() {
    return mode().needsKey() && keyInUse().isEmpty();
  }

  public boolean lacksCursor() {
    return mode().needsCursor() && cursorInUse() == null && !info.is(Trait.FIXED_CURSOR);
  }

  public boolean isDetached() {
    return presence == Presence.DETACHED;
  }

  public StreamChoice detached() {
    return new StreamChoice(
        id, table, info, Presence.DETACHED, withOn(false).choices(), keptName, absent);
  }

  public StreamChoice withGuard(boolean on) {
    return with(choices.with(StreamSettings.NONE.withGuard(on)));
  }

  public StreamChoice withoutKey() {
    return with(choices.withKey(List.of()));
  }

  public void requireConnected() {
    if (isDetached()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The stream %s is detached, and is never read again.".formatted(Words.quote(name())),
          "Add a new connection to read it into another table.");
    }
  }

  public void requireOn(String connection) {
    requireConnected();
    if (!on()) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "The stream %s is off.".formatted(Words.quote(name())),
              "Turn it on first.")
          .with(Remedy.to(Action.TURN_ON))
          .about(Subject.table(connection, name()));
    }
  }

  /** Fails if the source no longer offers the stream as it was chosen. */
  public void requireAtSource() {
    if (presence == Presence.GONE) {
      throw new RowkeepException(
              ErrorCode.STREAM_GONE,
              "The source no longer has %s. Its table is kept.".formatted(Words.quote(name())),
              "Restore it at the source, or turn it off.")
          .with(Remedy.to(Action.TURN_OFF));
    }
    PrivacyRules.requireUsable(this);
    // A table that the log can no longer follow is read whole.
    if (lacksKey() || lacksCursor() || !(info.modes().contains(mode()) || mode() == Mode.LOG)) {
      throw new RowkeepException(
              ErrorCode.STREAMS_INCOMPLETE,
              "The source no longer offers %s with what the mode %s needs."
                  .formatted(Words.quote(name()), Slugs.of(mode())),
              "Choose its mode, key and cursor again.")
          .with(
              Remedy.to(Action.SHOW_STREAMS),
              Remedy.stream(lacksKey() ? "key" : lacksCursor() ? "cursor" : "mode", null));
    }
  }

  public StreamChoice with(Choices newChoices) {
    return new StreamChoice(
        id,
        table,
        info,
        presence == Presence.NEW ? Presence.KNOWN : presence,
        newChoices,
        keptName,
        absent);
  }

  public StreamChoice withOn(boolean on) {
    if (on) {
      requireConnected();
    }
    return with(choices.withOn(on));
  }
}
