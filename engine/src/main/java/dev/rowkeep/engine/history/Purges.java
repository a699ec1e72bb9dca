package dev.rowkeep.engine.history;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.BeforeImages;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Removes rows or a column for good: from the table, from its history and from what was made of
 * them.
 */
public final class Purges {
  private final Store store;
  private final Clock clock;
  private final List<Attachment> attachments;
  private final Erasures erasures;

  /**
   * @param versions the earlier versions of those rows that were in the history
   * @param warnings name the tables that were made from them
   */
  public record Purge(long rows, long versions, List<Warning> warnings) {
    public String phrase() {
      return Words.count(rows, "row") + " and " + Words.count(versions, "earlier version");
    }
  }

  /** {@code warnings} name the published pages that it changes, and the tables made from it. */
  public record Dropped(List<String> columns, List<Warning> warnings) {
    public String phrase() {
      return (columns.size() == 1
              ? "the column %s with its cells and their history"
              : "the columns %s with their cells and history")
          .formatted(Words.quoteAll(columns));
    }
  }

  public Purges(Store store, Clock clock, List<Attachment> attachments, Erasures erasures) {
    this.erasures = erasures;
    this.store = store;
    this.clock = clock;
    this.attachments = attachments;
  }

  /** What {@link #purge} would remove. */
  public Purge preview(String table, List<Long> ids) {
    return store.read(sql -> count(sql, TableRef.find(sql, table).table(), ids));
  }

  /**
   * Even if it finds no row it clears the records and files, where a dry run may have left one.
   *
   * @param ids orphans, or deleted rows that are left in the history; none means all of both
   */
  public Purge purge(String table, List<Long> ids) {
    return LockedTable.on(
        store,
        table,
        target -> {
          Purge purge = store.read(sql -> count(sql, target.table(), ids));
          erasures.erase(
              target,
              work ->
                  purge.rows() == 0
                      ? sql -> {}
                      : removal(work, target.table(), chosen(target.table(), ids)));
          return purge;
        });
  }

  /** What {@link #drop} would delete. */
  public Dropped previewDrop(String table, @Nullable String column) {
    TableRef target = store.read(sql -> TableRef.find(sql, table));
    return foresee(target.table(), droppable(target, column));
  }

  /** Deletes a column that the source no longer sends, with its past; null means all such. */
  public Dropped drop(String table, @Nullable String column) {
    return LockedTable.on(
        store,
        table,
        target -> {
          List<Column> gone = droppable(target, column);
          Dropped dropped = foresee(target.table(), gone);
          erasures.dropColumns(target, gone, sql -> {});
          return dropped;
        });
  }

  private Dropped foresee(Table before, List<Column> gone) {
    Table after =
        before.withColumns(before.columns().stream().filter(each -> !gone.contains(each)).toList());
    try (WorkArea work = store.openWorkArea()) {
      List<Warning> warnings =
          new ArrayList<>(
              work.snapshot(sql -> work.ownViews().notices(sql, before, after, List.of())));
      warnings.addAll(erasures.copiesOf(before, gone, "exclude"));
      return new Dropped(gone.stream().map(Column::name).toList(), warnings);
    }
  }

  private static List<Column> droppable(TableRef target, @Nullable String name) {
    Table table = target.table();
    List<Column> columns = name == null ? table.missing() : List.of(table.column(name));
    if (columns.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND,
          "The source sends every column of the table.",
          "Nothing more is needed.");
    }
    if (!columns.get(0).isMissing() && !target.stream().isDetached()) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "The source still sends %s, so the next sync would bring it back."
                  .formatted(Words.quote(columns.get(0).name())),
              "Exclude the column, or delete it at the source and sync first.")
          .with(Remedy.column("exclude", "true"))
          .about(target.subject())
          .about(Subject.column(columns.get(0).name()));
    }
    Erasures.requireDroppable(table, columns.toArray(Column[]::new));
    return columns;
  }

  private Consumer<Sql> removal(WorkArea work, Table before, String chosen) {
    List<Slot> id = List.of(Loading.ID);
    work.sql().run("CREATE TEMP TABLE purged AS FROM " + work.borrow(chosen, id));
    Table.Tally was = before.tally();
    // Only its id stays, so that followers of the change feed learn that it is gone.
    String tombstones =
        BeforeImages.withoutCells(before, "SELECT 'purged', _rk_id, 0, TRUE, NULL FROM purged");
    return sql -> {
      String ids = "SELECT _rk_id FROM %s ids".formatted(work.lend("FROM purged", id));
      long orphans =
          sql.number("SELECT count(*) FROM %s WHERE _rk_id IN (%s)".formatted(before.raw(), ids));
      Table after =
          before
              .withRows(
                  before.identity(),
                  new Table.Tally(
                      was.live(), was.orphaned() - orphans, was.nextRowId(), was.lastPosition()))
              .withoutLastRead()
              .nextVersion();
      sql.run(
          "DELETE FROM rowkeep.row_history WHERE table_id = %d AND _rk_id IN (%s)"
              .formatted(before.id(), ids));
      attachments.forEach(attachment -> attachment.purge(sql, before, ids));
      new TableWriter(work, sql)
          .write(
              before,
              after,
              new RowWrites(null, null, "FROM purged", List.of(), tombstones),
              new Stamp(clock.instant(), null));
    };
  }

  private Purge count(Sql sql, Table table, List<Long> ids) {
    if (!ids.isEmpty()
        && sql.number(
                "SELECT count(*) FROM %s WHERE NOT _rk_orphaned AND %s"
                    .formatted(table.raw(), among(ids)))
            > 0) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A live row cannot be purged: the next sync would bring it back.",
          "Delete it at the source and sync, then purge it.");
    }
    String chosen = chosen(table, ids);
    return new Purge(
        sql.number("SELECT count(*) FROM (%s) chosen".formatted(chosen)),
        sql.number(
            "SELECT count(*) FROM rowkeep.row_history WHERE table_id = %d AND cells IS NOT NULL AND _rk_id IN (%s)"
                .formatted(table.id(), chosen)),
        erasures.copiesOfRows(sql, table));
  }

  private static String chosen(Table table, List<Long> ids) {
    return """
        SELECT _rk_id FROM %1$s WHERE _rk_orphaned AND %2$s
        UNION (SELECT _rk_id FROM rowkeep.row_history WHERE table_id = %3$d AND change = 'deleted' AND %2$s
          EXCEPT SELECT _rk_id FROM %1$s)"""
        .formatted(table.raw(), ids.isEmpty() ? "TRUE" : among(ids), table.id());
  }

  private static String among(List<Long> ids) {
    return "_rk_id IN (%s)".formatted(ids.stream().map(String::valueOf).collect(joining(", ")));
  }
}
