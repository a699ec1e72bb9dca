package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The rules of excluding and hashing columns that need no look at the store. */
public final class PrivacyRules {

  private PrivacyRules() {}

  /**
   * An edit's settings as one stream takes them. A bare name is for every stream that has it, or
   * may have, and STREAM/COLUMN for that one.
   */
  static StreamSettings forStream(
      StreamSettings edit, StreamChoice stream, List<StreamChoice> all) {
    UnaryOperator<List<String>> own =
        names -> names.stream().flatMap(name -> columnOf(name, stream, all).stream()).toList();
    return new StreamSettings(
        edit.guard(),
        edit.keyCheck(),
        own.apply(edit.exclude()),
        own.apply(edit.hash()),
        own.apply(edit.include()));
  }

  private static Optional<String> columnOf(
      String name, StreamChoice stream, List<StreamChoice> all) {
    Predicate<StreamChoice> isNamed =
        each -> name.regionMatches(true, 0, each.name() + "/", 0, each.name().length() + 1);
    if (isNamed.test(stream)) {
      return Optional.of(name.substring(stream.name().length() + 1))
          .filter(c -> mayHave(stream, c));
    }
    return Optional.of(name)
        .filter(column -> mayHave(stream, column))
        .filter(
            column ->
                lists(stream, column) || !name.contains("/") || all.stream().noneMatch(isNamed));
  }

  /** Whether the source names the column before any read. */
  public static boolean lists(StreamChoice stream, String name) {
    return stream.info().fields().stream().anyMatch(field -> Privacy.covers(name, field.name()));
  }

  private static boolean mayHave(StreamChoice stream, String column) {
    return stream.info().fields().isEmpty()
        || lists(stream, column)
        || stream.info().fields().stream().anyMatch(field -> Privacy.isInside(column, field.name()))
        || stream.privacy().of(column) != Treatment.INCLUDE;
  }

  /** Fails for a name that none of the chosen streams can have, or that is given two treatments. */
  static void requireClear(StreamSettings edit, List<StreamChoice> chosen, List<StreamChoice> all) {
    for (String name : edit.columns()) {
      if (name.isBlank() || chosen.stream().allMatch(s -> columnOf(name, s, all).isEmpty())) {
        throw noSuchColumn(
            name,
            chosen.stream().flatMap(s -> s.info().fields().stream()).map(Field::name).toList());
      }
      if (Stream.of(edit.exclude(), edit.hash(), edit.include())
              .filter(names -> names.stream().map(Names::fold).anyMatch(Names.fold(name)::equals))
              .count()
          > 1) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "The column %s can be excluded, hashed or included, but only one of those."
                .formatted(Words.quote(name)),
            "Name it once.");
      }
    }
  }

  public static RowkeepException noSuchColumn(String name, Collection<String> columns) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "No stream has a column %s to exclude or hash, so nothing was stored."
            .formatted(Words.quote(name)),
        columns.isEmpty()
            ? "Check the spelling."
            : "Check the spelling. The columns are %s."
                .formatted(Words.quoteAll(columns.stream().distinct().toList())));
  }

  /** Fails if syncs need a column that the stream withholds. */
  public static void requireUsable(StreamChoice stream) {
    Privacy privacy = stream.privacy();
    if (privacy.isEmpty()) {
      return;
    }
    for (String key : stream.keyInUse()) {
      if (privacy.of(key) == Treatment.EXCLUDE) {
        throw needed(stream, key, "is the key", "Hash it instead, or choose another key.");
      }
    }
    String cursor = stream.cursorInUse();
    if (cursor != null && privacy.of(cursor) != Treatment.INCLUDE) {
      throw needed(
          stream, cursor, "is the cursor", "Choose another cursor, or a mode without one.");
    }
    for (String mark : StreamInfo.DELETION_MARKS) {
      if (stream.info().reportsDeletions() && privacy.of(mark) == Treatment.EXCLUDE) {
        throw needed(stream, mark, "marks the deleted rows", "Leave it in.");
      }
    }
    requireAnyLeft(stream, Privacy.namesOf(stream.info().fields()));
  }

  public static void requireAnyLeft(StreamChoice stream, List<String> columns) {
    if (!columns.isEmpty()
        && columns.stream().allMatch(name -> stream.privacy().of(name) == Treatment.EXCLUDE)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Every column of %s would be excluded.".formatted(Words.quote(stream.name())),
          "Leave one in, or turn the stream off.");
    }
  }

  private static RowkeepException needed(
      StreamChoice stream, String column, String role, String fix) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "%s %s of %s, so it cannot be %s."
            .formatted(
                Words.quote(column),
                role,
                Words.quote(stream.name()),
                stream.privacy().of(column).done()),
        fix);
  }

  /** The origin of an upload is a file that Rowkeep keeps. */
  public static Optional<Warning> uploadWarning(Connection connection, List<String> columns) {
    return Optional.of(
            new Warning(
                "upload-holds-column",
                "The uploaded file still holds %s, and backups hold that file. Upload one without it to be rid of it."
                    .formatted(Words.quoteAll(columns))))
        .filter(warning -> connection.kind().equals("upload"));
  }

  /** Fails if a connection with private columns has an engine that would store them. */
  public static void requireEngine(Connection connection, StreamSettings settings) {
    if (connection.engine() == SyncEngine.SPARK && !settings.columns().isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Iceberg tables cannot exclude or hash columns.",
          "Keep this connection's tables in the store, or leave the column out at the source.");
    }
  }
}
