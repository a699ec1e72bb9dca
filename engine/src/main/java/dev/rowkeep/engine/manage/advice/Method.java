package dev.rowkeep.engine.manage.advice;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a stream is best read, and why. */
record Method(Mode mode, @Nullable String cursor, List<String> key, String reason) {
  /** Below this, a whole read costs little and notices deleted rows at once. */
  private static final long SMALL = 50_000;

  private static final Set<String> ONLY_GROWS = Set.of("event", "log", "history", "ledger");
  private static final Pattern TIME_OF_CREATION =
      Pattern.compile("(?i)(created|inserted|occurred|logged)_?(at|on)?|timestamp");

  static Method of(Candidate stream) {
    Long rows = stream.rows();
    String size = rows == null ? "" : "About %s".formatted(Words.count(rows, "row"));
    Mode usual = stream.info().modes().get(0);
    if (rows != null && rows < SMALL && !usual.needsCursor()) {
      return whole(stream, size + ", so reading all of it is cheap.");
    }
    String start = rows == null ? "" : size + ". ";
    String cursor = stream.info().cursor();
    // A cursor with no index would scan the table too, and be less exact.
    if (stream.info().is(StreamInfo.Trait.TRACKS_CHANGES)
        && arrivalColumn(stream).isEmpty()
        && (cursor == null || stream.lacksIndexOn(cursor))) {
      return whole(stream, start + "The source can tell which rows have changed, with no cursor.");
    }
    if ((cursor != null || stream.hasFixedCursor())
        && !stream.key().isEmpty()
        && stream.offers(Mode.INCREMENTAL_DEDUP)) {
      String reason =
          cursor == null
              ? "The source can send just what has changed."
              : stream.lacksIndexOn(cursor)
                  ? "%s finds the changed rows; index it, or each sync scans the table."
                      .formatted(Words.quote(cursor))
                  : "%s finds the changed rows%s."
                      .formatted(
                          Words.quote(cursor), stream.facts() == null ? "" : ", and is indexed");
      return new Method(Mode.INCREMENTAL_DEDUP, cursor, stream.key(), start + reason);
    }
    Optional<String> arrival = arrivalColumn(stream);
    if (arrival.isPresent()) {
      return new Method(
          Mode.INCREMENTAL,
          arrival.get(),
          List.of(),
          start
              + "Its rows look never to be edited, so the indexed %s finds the new ones."
                  .formatted(Words.quote(arrival.get())));
    }
    if (usual.needsCursor()) {
      return new Method(usual, cursor, usual.usesKey() ? stream.key() : List.of(), start.strip());
    }
    String lack = cursor == null ? "No column tells when a row changed" : "It has no key";
    return whole(
        stream,
        stream.offers(Mode.INCREMENTAL_DEDUP)
            ? start + lack + ", so each sync reads all of it."
            : start.strip());
  }

  private static Method whole(Candidate stream, String reason) {
    Mode mode = stream.info().modes().get(0);
    return new Method(mode, null, mode.usesKey() ? stream.key() : List.of(), reason);
  }

  private static Optional<String> arrivalColumn(Candidate stream) {
    List<String> name = Terms.ofStream(stream.name());
    if (stream.facts() == null
        || stream.info().cursor() != null
        || !stream.offers(Mode.INCREMENTAL)
        || name.isEmpty()
        || !ONLY_GROWS.contains(name.get(name.size() - 1))) {
      return Optional.empty();
    }
    return stream.info().fields().stream()
        .filter(
            field ->
                TIME_OF_CREATION.matcher(field.name()).matches()
                    || (field.type() == ColumnType.INTEGER
                        && stream.key().equals(List.of(field.name()))))
        .map(Field::name)
        .filter(column -> !stream.lacksIndexOn(column))
        .findFirst();
  }
}
