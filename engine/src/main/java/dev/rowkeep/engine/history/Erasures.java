package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.SavedPlan;
import dev.rowkeep.engine.sync.run.RunRecords;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes cells out of a table and its past, then out of every record and file that may repeat them.
 * Callers hold the table through {@code LockedTable}.
 */
public final class Erasures {
  /** Rowkeep's own tables that hold cells, quote them, or have their hashes. */
  private static final List<String> RECORDS =
      List.of(
          "tables",
          "table_history",
          "row_history",
          "plans",
          "plan_rows",
          "plan_scopes",
          "stream_results",
          "run_logs",
          "alert_deliveries",
          "renders",
          "row_states",
          "batches");

  private final Store store;
  private final Clock clock;
  private final List<Attachment> attachments;
  private final Copies copies;

  public Erasures(Store store, Clock clock, List<Attachment> attachments, Copies copies) {
    this.copies = copies;
    this.store = store;
    this.clock = clock;
    this.attachments = attachments;
  }

  /** See {@link Copies#ofColumns}. */
  public List<Warning> copiesOf(Table table, List<Column> columns, String treatment) {
    return store.read(sql -> copies.ofColumns(sql, table, columns, treatment));
  }

  List<Warning> copiesOfRows(Sql sql, Table table) {
    return copies.ofRows(sql, table);
  }

  /** Rows keep their ids. {@code alongWith} is part of the same commit. */
  public Table dropColumns(TableRef target, List<Column> columns, Consumer<Sql> alongWith) {
    requireDroppable(target.table(), columns.toArray(Column[]::new));
    return eraseColumns(target, columns, null, alongWith);
  }

  /**
   * The same, but the column stays, as text.
   *
   * @param cell turns the work area's SQL for a cell's text into SQL for what takes its place
   */
  public Table rewriteColumn(
      TableRef target, Column column, UnaryOperator<String> cell, Consumer<Sql> alongWith) {
    return eraseColumns(target, List.of(column), cell, alongWith);
  }

  /** For cells that only previewed or held syncs have seen. */
  public void clearTraces(TableRef target, Consumer<Sql> alongWith) {
    erase(target, work -> alongWith);
  }

  public static void requireDroppable(Table table, Column... columns) {
    for (Column column : columns) {
      if (table.identity().key().contains(column.number())) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "Rows are known by %s, so it must stay.".formatted(Words.quote(column.name())),
            "Choose another key and sync first.");
      }
    }
    if (List.of(columns).containsAll(table.visible())) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A table needs at least one visible column.",
          "Show another column first.");
    }
  }

  private Table eraseColumns(
      TableRef target,
      List<Column> columns,
      @Nullable UnaryOperator<String> cell,
      Consumer<Sql> alongWith) {
    return erase(
        target,
        work ->
            new ColumnErasure(work, target, columns, cell)
                .prepare(attachments, new Stamp(clock.instant(), null))
                .andThen(alongWith));
  }

  /** {@code plan} prepares in a work area, and gives the writes that take the cells away. */
  Table erase(TableRef target, Function<WorkArea, Consumer<Sql>> plan) {
    Table table = target.table();
    store.erase(
        Stream.concat(Stream.of(table.raw()), RECORDS.stream().map("rowkeep."::concat)).toList(),
        () -> {
          try (WorkArea work = store.openWorkArea()) {
            work.commit(plan.apply(work).andThen(sql -> forgetQuotes(sql, target)));
          }
          attachments.forEach(each -> each.erased(target.connection(), table));
        });
    return store.read(sql -> TableRecords.find(sql, table.id())).orElseThrow();
  }

  /** Messages quote cells, often cut short, and do not say whose; so all of them go. */
  private void forgetQuotes(Sql sql, TableRef target) {
    long id = target.table().id();
    SavedPlan.forget(sql, id, "TRUE");
    RunRecords.forgetQuotes(sql, target.connection().id(), id);
    Table table = TableRecords.find(sql, id).orElseThrow();
    TableRecords.save(sql, withoutQuotes(table));
    TableRecords.changeEarlier(sql, id, Erasures::withoutQuotes);
    attachments.forEach(each -> each.forgetQuotes(sql, target.connection(), table));
  }

  private static Table withoutQuotes(Table table) {
    Table unread = table.withoutLastRead();
    return unread.withCheckpoint(unread.checkpoint().withoutWarnings());
  }
}
