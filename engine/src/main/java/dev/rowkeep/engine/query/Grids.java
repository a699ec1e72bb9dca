package dev.rowkeep.engine.query;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.Remembered;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.function.Function;

/** Pages of a table's rows, for people to look at. */
public final class Grids {
  private final Store store;
  private final Remembered<String, Long> tableIds;

  public Grids(Store store) {
    this.store = store;
    tableIds = new Remembered<>(store, (sql, name) -> TableRef.find(sql, name).table().id());
  }

  /**
   * A page of the visible columns, which are also the ones searched. Past the end it is empty.
   * {@code query} sees the table as the page does.
   */
  public Grid page(String table, Function<Table, RowsQuery> query) {
    long id = tableIds.get(table);
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(
          sql -> {
            Table found =
                TableRecords.find(sql, id).orElseGet(() -> TableRef.find(sql, table).table());
            return new GridReader(work, sql, found).page(query.apply(found));
          });
    }
  }

  /** What a column holds in the rows that {@code query} finds, on all their pages. */
  public ColumnSummary summary(String table, String column, Function<Table, RowsQuery> query) {
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(
          sql -> {
            Table found = TableRef.find(sql, table).table();
            return new GridReader(work, sql, found)
                .summary(query.apply(found), found.column(column));
          });
    }
  }

  /** A grid of one row, live or orphaned, with its hidden columns too. */
  public Grid row(String table, long id) {
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(
          sql -> {
            Table found = TableRef.find(sql, table).table();
            List<Grid.Row> rows =
                new PageCells(work, found, TypedColumn.of(found.arranged()), RowsQuery.Extra.NONE)
                    .rows(List.of(id), Long.MAX_VALUE);
            if (rows.isEmpty()) {
              throw new RowkeepException(
                  ErrorCode.NOT_FOUND,
                  "%s has no row %d.".formatted(Words.quote(table), id),
                  "A sync may have deleted it. Open the table again.");
            }
            return new Grid(found, found.arranged(), rows, 1, 1, 1, List.of());
          });
    }
  }
}
