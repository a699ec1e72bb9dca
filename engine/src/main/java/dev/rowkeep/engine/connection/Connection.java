package dev.rowkeep.engine.connection;

import static java.util.Objects.requireNonNullElse;

import dev.rowkeep.engine.base.secret.SealedSource;
import dev.rowkeep.engine.base.text.Titles;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A named source with a schedule.
 *
 * @param revision counts the edits of its source, each of which calls for a full comparison
 * @param firstChoices what was asked for when it was added; they apply once its streams are found
 * @param settled what reads have settled about the source; no part of what the user set
 * @param title what people call it, if not by its name
 * @param log null unless a stream has followed the source's change log
 */
public record Connection(
    long id,
    String name,
    String kind,
    SealedSource source,
    long revision,
    String schedule,
    StreamEdit firstChoices,
    Map<String, String> settled,
    @Nullable LogPlace log,
    @Nullable String title) {

  public Connection {
    settled = Collections.unmodifiableMap(new TreeMap<>(requireNonNullElse(settled, Map.of())));
  }

  /** One that is not saved, and so has no id. It can be opened to ask its source. */
  public static Connection draft(String name, Sources.Described source) {
    return new Connection(
        0,
        name,
        source.kind(),
        source.sealed(),
        1,
        "manual",
        StreamEdit.NONE,
        Map.of(),
        null,
        null);
  }

  /** The kind of a connection all of whose tables are detached. It has no source any more. */
  public static final String DETACHED = "detached";

  public boolean isDetached() {
    return kind.equals(DETACHED);
  }

  public SyncEngine engine() {
    return SyncEngine.chosenIn(source.settings());
  }

  public void requireSource() {
    if (isDetached()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s is detached, so it has no source to read.".formatted(Words.quote(name)),
          "Add a new connection to read that source again.");
    }
  }

  public Connection withSource(String newKind, SealedSource newSource) {
    return atRevision(revision + 1, newKind, newSource);
  }

  /** With a source that calls for no full comparison, such as one with a renewed credential. */
  public Connection withSourceAtSameRevision(String newKind, SealedSource newSource) {
    return atRevision(revision, newKind, newSource);
  }

  private Connection atRevision(long number, String newKind, SealedSource newSource) {
    Map<String, String> kept = new TreeMap<>(settled);
    if (!newSource.place().equals(source.place())) {
      kept.keySet().removeIf(choice -> !choice.startsWith(SourceContext.HOST_KEY_OF));
    }
    return new Connection(
        id, name, newKind, newSource, number, schedule, firstChoices, kept, log, title);
  }

  public Connection withSettled(Map<String, String> choices) {
    return new Connection(
        id, name, kind, source, revision, schedule, firstChoices, choices, log, title);
  }

  public Connection withFirstChoices(StreamEdit choices) {
    return new Connection(id, name, kind, source, revision, schedule, choices, settled, log, title);
  }

  public Connection withSchedule(String newSchedule) {
    return new Connection(
        id, name, kind, source, revision, newSchedule, firstChoices, settled, log, title);
  }

  public Connection withLog(@Nullable LogPlace place) {
    return new Connection(
        id, name, kind, source, revision, schedule, firstChoices, settled, place, title);
  }

  public Connection withId(long id) {
    return new Connection(
        id, name, kind, source, revision, schedule, firstChoices, settled, log, title);
  }

  public Connection withTitle(String typed) {
    return new Connection(
        id,
        name,
        kind,
        source,
        revision,
        schedule,
        firstChoices,
        settled,
        log,
        Titles.kept(typed, name));
  }
}
