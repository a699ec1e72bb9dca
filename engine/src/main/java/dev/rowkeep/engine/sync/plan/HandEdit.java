package dev.rowkeep.engine.sync.plan;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamSettings;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a user's own edit of a detached table, with the same typing and history as a sync. */
public final class HandEdit {
  /** What the edit did. A new row's id is {@code firstNewId}, and the next ones follow it. */
  public record Result(
      long added, long updated, long deleted, long rows, long firstNewId, List<Warning> warnings) {
    public Result about(Subject table) {
      return new Result(
          added,
          updated,
          deleted,
          rows,
          firstNewId,
          warnings.stream().map(warning -> warning.about(table)).toList());
    }
  }

  private static final Set<ColumnType> TEXTS =
      Set.of(ColumnType.TEXT, ColumnType.LINK, ColumnType.IMAGE);

  private static final Rules RULES =
      new Rules(
          new StreamChoice(
              0,
              "",
              new StreamInfo(
                  "", List.of(), List.of(), List.of(Mode.OVERWRITE), null, null, Set.of()),
              StreamChoice.Presence.DETACHED,
              StreamChoice.Choices.of(Mode.OVERWRITE).with(StreamSettings.NONE.withGuard(false))),
          Extent.ALL,
          false);

  private final WorkArea work;
  private final Table before;
  private final Table owned;
  private final StoredRows stored;
  private final Stamp stamp;

  public HandEdit(WorkArea work, Table before, Instant now) {
    this.work = work;
    this.before = before;
    this.owned = withoutOrigin(before);
    this.stored = new StoredRows(work, before);
    this.stamp = new Stamp(now, null);
  }

  /** The stored rows that meet a condition in the store's SQL, with their cells as text. */
  public String rowsAsText(String condition) {
    return "(SELECT %s FROM %s)"
        .formatted(stored.asText(before.columns()), stored.where(condition));
  }

  /**
   * @param rows a query in the work area: a row's id (NULL for a new row), then its text in each of
   *     the table's columns in stored order, then in each new column
   * @param inPlay a condition for the store; the rows that meet it and are not given are deleted
   * @param alongside part of the same commit
   */
  public Result apply(
      String rows, List<String> newColumns, String inPlay, Consumer<Sql> alongside) {
    return write(rows, newColumns, inPlay, after -> {}, alongside);
  }

  /** The same for cells typed by hand, where a slip must not turn a whole column into text. */
  public Result applyTyped(String rows, String inPlay) {
    return write(rows, List.of(), inPlay, this::requireTypesKept, sql -> {});
  }

  private void requireTypesKept(Table after) {
    for (Column column : before.columns()) {
      if (!TEXTS.contains(column.format().type())
          && after.column(column.number()).format().type() == ColumnType.TEXT) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "That value would turn all of %s into text, so nothing was saved."
                .formatted(Words.quote(column.name())),
            "Write it as the column's other cells are written, or change the column's type to text first.");
      }
    }
  }

  private Result write(
      String rows,
      List<String> newColumns,
      String inPlay,
      Consumer<Table> check,
      Consumer<Sql> alongside) {
    Sql sql = work.sql();
    List<Field> fields =
        Stream.concat(owned.columns().stream().map(Column::origin), newColumns.stream())
            .map(Field::untyped)
            .toList();
    String names = IntStream.range(0, fields.size()).mapToObj(i -> ", c" + i).collect(joining());
    sql.run("CREATE TEMP TABLE stage AS FROM (%s) AS given(row_id%s)".formatted(rows, names));
    Staged staged = Staged.own(fields, sql.number("SELECT count(*) FROM stage"));
    Shape shape = new Shape(owned, staged, RULES, stamp.time());
    sql.run(
        """
        CREATE TEMP TABLE pairs AS
        SELECT line, _rk_id, _rk_position AS old_position, _rk_orphaned AS was_orphaned, _rk_key,
          hash AS _rk_hash, coalesce(_rk_occurrence, 1) AS _rk_occurrence, hash <> old._rk_hash AS differs, FALSE AS stale
        FROM (SELECT rowid AS line, row_id, %s AS hash FROM stage) FULL JOIN %s old ON row_id = _rk_id"""
            .formatted(RowHashes.ofCells(shape.cells(shape.sent())), stored.index(inPlay)));
    // A former orphan goes to the end, where it stood.
    sql.run("UPDATE pairs SET old_position = NULL WHERE was_orphaned");
    Changes changes = new Changes(sql, owned, RULES);
    Totals totals = changes.decide(0, false);
    ChangedRows changed = new ChangedRows(work, owned, shape, stored, stamp);
    changed.gatherChanged(totals.counts());
    TypedRows typed = changed.settleTypes();
    Table after =
        withoutOrigin(owned.withColumns(typed.columns()))
            .withRows(before.identity(), totals.tally())
            .nextVersion();
    check.accept(after);
    work.commit(
        store -> {
          new TableWriter(work, store).write(before, after, changed.writes(typed, totals), stamp);
          alongside.accept(store);
        });
    Counts counts = totals.counts();
    return new Result(
        counts.added(),
        counts.updated(),
        counts.deleted(),
        totals.tally().live(),
        before.tally().nextRowId(),
        typed.warnings());
  }

  /** With no headers, columns line up by their order, and none can go missing. */
  private static Table withoutOrigin(Table table) {
    return table
        .withColumns(
            table.columns().stream()
                .map(column -> column.withOrigin("").withAbsence(null))
                .toList())
        .withCheckpoint(Checkpoint.NONE);
  }
}
