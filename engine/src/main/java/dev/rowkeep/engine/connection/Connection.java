package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.secret.SealedSource;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;

/**
 * A named source with a schedule.
 *
 * @param revision counts the edits of its source, each of which calls for a full comparison
 * @param firstChoices what was asked for when it was added; they apply once its streams are found
 */
public record Connection(
    long id,
    String name,
    String kind,
    SealedSource source,
    long revision,
    String schedule,
    StreamEdit firstChoices) {

  /** The kind of a connection all of whose tables are detached. It has no source any more. */
  public static final String DETACHED = "detached";

  public boolean isDetached() {
    return kind.equals(DETACHED);
  }

  public boolean landsInIceberg() {
    return new SourceConfig(source.address(), source.settings()).landsInIceberg();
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
    return new Connection(id, name, newKind, newSource, revision + 1, schedule, firstChoices);
  }

  public Connection withFirstChoices(StreamEdit choices) {
    return new Connection(id, name, kind, source, revision, schedule, choices);
  }

  public Connection withSchedule(String newSchedule) {
    return new Connection(id, name, kind, source, revision, newSchedule, firstChoices);
  }
}
