package dev.rowkeep.engine.query;

import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a table, all from one moment.
 *
 * @param columns those that each row has a cell for, in order
 * @param total the rows on all pages
 * @param facets the values on all pages, for each column that they were asked for
 */
public record Grid(
    Table table,
    List<Column> columns,
    List<Row> rows,
    long total,
    long page,
    int pageSize,
    List<List<Facets.Value>> facets) {

  /** A row, with the values that a {@link RowsQuery.Extra} asked for; NULL there is empty text. */
  public record Row(long id, boolean orphaned, List<Cell> cells, List<String> extras) {}

  /**
   * One cell.
   *
   * @param text as the origin spelled it; empty for NULL
   * @param value as exports write it; null if the cell is NULL or does not fit
   * @param shown as people see it at the origin: 15% for a sheet's 0.15
   */
  public record Cell(String text, @Nullable String value, String shown) {
    public Cell(String text, @Nullable String value) {
      this(text, value, text);
    }

    /** Whether the cell holds something that its column's type cannot. */
    public boolean misfit() {
      return value == null && !Names.trim(text).isEmpty();
    }
  }
}
