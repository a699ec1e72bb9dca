package dev.rowkeep.engine.store.table;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that is known of a table besides its rows. It is saved in the same transaction as they are.
 *
 * @param id its stream's id
 * @param name its name in the raw and views schemas
 * @param version counts the commits that changed it; 0 until the first one creates it
 * @param columns in stored order
 * @param lastColumn the highest number that a column has had; none is used twice
 * @param marksCursors false for a table of the first release, whose feed gave bare cursors
 * @param rewrites how often a column's cells were replaced, in its past too, with no row changing
 */
public record Table(
    long id,
    String name,
    long version,
    List<Column> columns,
    int lastColumn,
    Identity identity,
    Tally tally,
    Checkpoint checkpoint,
    boolean marksCursors,
    int rewrites) {

  /** The mode and the key's column numbers under which the stored rows were identified. */
  public record Identity(Mode mode, List<Integer> key) {}

  /** Counters, kept here so that no sync has to scan for them. */
  public record Tally(long live, long orphaned, long nextRowId, long lastPosition) {}

  public static Table unborn(long id, String name) {
    return new Table(
        id,
        name,
        0,
        List.of(),
        0,
        new Identity(Mode.MIRROR, List.of()),
        new Tally(0, 0, 1, 0),
        Checkpoint.NONE,
        true,
        0);
  }

  public boolean exists() {
    return version > 0;
  }

  public String raw() {
    return "raw." + Sql.name(name);
  }

  public String view() {
    return "views." + Sql.name(name);
  }

  public List<Slot> slots() {
    return Stream.concat(columns.stream().map(Column::slot), Loading.ALL.stream()).toList();
  }

  /** The columns in the user's order. */
  public List<Column> arranged() {
    return columns.stream().sorted(Comparator.comparingInt(c -> c.look().place())).toList();
  }

  public List<Column> visible() {
    return arranged().stream().filter(column -> column.look().visible()).toList();
  }

  public Column column(int number) {
    return findColumn(number).orElseThrow();
  }

  /** Empty once an undo, a repair or the user has taken the column away. */
  public Optional<Column> findColumn(int number) {
    return columns.stream().filter(column -> column.number() == number).findAny();
  }

  /** The column that a user means by its name, its header or its SQL name. */
  public Column column(String wanted) {
    return ColumnLookup.byUsersName(columns, wanted)
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.NOT_FOUND,
                    "There is no column %s.".formatted(Words.quote(wanted)),
                    "The columns are %s."
                        .formatted(
                            Words.quoteAll(arranged().stream().map(Column::name).toList()))));
  }

  /** What a key or cursor calls a column: its header, unless that is blank or repeated. */
  public String keyName(Column column) {
    boolean isClear =
        !column.origin().isBlank()
            && ColumnLookup.byOrigin(columns, column.origin())
                .filter(found -> found.number() != column.number())
                .isEmpty();
    return isClear ? column.origin() : column.sql();
  }

  /** The columns that the origin no longer sends, in the user's order. */
  public List<Column> missing() {
    return arranged().stream().filter(Column::isMissing).toList();
  }

  /** Those of them whose warning the user has not dismissed. */
  public List<Column> missed() {
    return arranged().stream()
        .filter(column -> column.absence() != null && !column.absence().dismissed())
        .toList();
  }

  /** At most one, which stands until the columns return or the user dismisses or drops them. */
  public List<Warning> missingColumnWarnings() {
    List<String> names = missed().stream().map(Column::name).toList();
    if (names.isEmpty()) {
      return List.of();
    }
    return List.of(
        names.size() == 1
            ? new Warning(
                    "column-missing",
                    "The source no longer sends the column %s, so it keeps its old values. Restore it there, dismiss this, or drop the column."
                        .formatted(Words.quoteAll(names)))
                .with(Remedy.column("dismiss", "true"))
                .about(Subject.column(names.get(0)))
            : new Warning(
                    "column-missing",
                    "The source no longer sends the columns %s, so they keep their old values. Restore them there, dismiss each, or drop them."
                        .formatted(Words.quoteAll(names)))
                .with(Remedy.to(Remedy.Action.DROP_MISSING)));
  }

  public Table withColumns(List<Column> newColumns) {
    int last = newColumns.stream().mapToInt(Column::number).reduce(lastColumn, Math::max);
    return new Table(
        id, name, version, newColumns, last, identity, tally, checkpoint, marksCursors, rewrites);
  }

  public Table withRows(Identity newIdentity, Tally newTally) {
    return new Table(
        id,
        name,
        version,
        columns,
        lastColumn,
        newIdentity,
        newTally,
        checkpoint,
        marksCursors,
        rewrites);
  }

  public Table withCheckpoint(Checkpoint newCheckpoint) {
    return new Table(
        id,
        name,
        version,
        columns,
        lastColumn,
        identity,
        tally,
        newCheckpoint,
        marksCursors,
        rewrites);
  }

  /**
   * As it is when its next sync must compare in full, even if the origin sends the same. An append
   * compares nothing, and must still know which file it has added.
   */
  public Table withoutLastRead() {
    return identity.mode() == Mode.APPEND
        ? this
        : withCheckpoint(new Checkpoint(null, checkpoint.cursor(), checkpoint.accepted()));
  }

  public Table rewritten() {
    return new Table(
        id,
        name,
        version,
        columns,
        lastColumn,
        identity,
        tally,
        checkpoint,
        marksCursors,
        rewrites + 1);
  }

  public Table nextVersion() {
    return new Table(
        id,
        name,
        version + 1,
        columns,
        lastColumn,
        identity,
        tally,
        checkpoint,
        marksCursors,
        rewrites);
  }
}
