package dev.rowkeep.spi;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a source offers.
 *
 * @param fields empty when only a read can tell
 * @param key the declared key, which users cannot change; empty when there is none
 * @param modes the modes on offer, the default first
 * @param cursor the cursor that the source defines or suggests
 * @param cursors the columns that a read can start from; null if only their types can tell
 */
public record StreamInfo(
    String name,
    List<Field> fields,
    List<String> key,
    List<Mode> modes,
    @Nullable String cursor,
    @Nullable Long estimatedRows,
    Set<Trait> traits,
    @Nullable List<String> cursors) {
  public StreamInfo(
      String name,
      List<Field> fields,
      List<String> key,
      List<Mode> modes,
      @Nullable String cursor,
      @Nullable Long estimatedRows,
      Set<Trait> traits) {
    this(name, fields, key, modes, cursor, estimatedRows, traits, null);
  }

  /** The stream of a source that has only one. */
  public static final String LONE = "data";

  /** The modes that need no cursor, for sources that start on {@code mirror}. */
  public static final List<Mode> WHOLE_READ_MODES =
      List.of(Mode.MIRROR, Mode.OVERWRITE, Mode.OVERWRITE_DEDUP, Mode.APPEND);

  /** The fields which, when filled, make a record of {@link Trait#CHANGES} a deletion. */
  public static final Set<String> DELETION_MARKS = Set.of("_ab_cdc_deleted_at", "_sdc_deleted_at");

  /** Facts about a stream that change how it is synced. */
  public enum Trait {
    /** The order of its rows means something. */
    ORDERED,
    /** People type it, so spaces around a key mean nothing. */
    TYPED_BY_HAND,
    /** The source defines the cursor; users cannot choose another. */
    FIXED_CURSOR,
    /** {@link ReadRequest.Extent#KEYS} is supported. */
    LISTS_KEYS,
    /** Listing its keys is one plain query, and counts against no quota. */
    LISTS_KEYS_CHEAPLY,
    /** {@link ReadRequest.Extent#CHANGES} is supported, under its declared key. */
    TRACKS_CHANGES,
    /** It offers {@link Mode#LOG}, but its server must be set up for that first. */
    LOG_NOT_SET_UP,
    /** Its records leave out what is empty, so a field that none of them has is not gone. */
    SPARSE,
    /** It is all that its file holds, so it is the same stream under any name. */
    SOLE,
    /**
     * Its records are changes, sent in the order that they happened. Of those with one key, the
     * highest cursor and then the last counts; one with a {@link #DELETION_MARKS mark} deletes it.
     */
    CHANGES
  }

  /** A file or a tab of a sheet. */
  public static StreamInfo sheet(String name) {
    return new StreamInfo(
        name,
        List.of(),
        List.of(),
        WHOLE_READ_MODES,
        null,
        null,
        Set.of(Trait.ORDERED, Trait.TYPED_BY_HAND));
  }

  public StreamInfo with(Trait trait) {
    Set<Trait> all = EnumSet.of(trait);
    all.addAll(traits);
    return new StreamInfo(name, fields, key, modes, cursor, estimatedRows, all, cursors);
  }

  /** Whether a column's values can say where a read is to start. */
  public boolean canBeCursor(String column) {
    return cursors != null
        ? cursors.contains(column)
        : Stream.of(ColumnType.BOOLEAN, ColumnType.JSON, ColumnType.BINARY)
            .noneMatch(type -> fields.contains(new Field(column, type)));
  }

  public boolean reportsDeletions() {
    return is(Trait.CHANGES) && fields.stream().map(Field::name).anyMatch(DELETION_MARKS::contains);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }
}
