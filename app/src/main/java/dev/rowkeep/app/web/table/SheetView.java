package dev.rowkeep.app.web.table;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.export.CsvExport;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import org.jspecify.annotations.Nullable;

/** A page of a table's own grid, as table/sheet.jte and the scripts behind it need it. */
public record SheetView(TablePlace table, Link link, Grid grid, boolean isAdmin) {
  public static final int SHOWN_LENGTH = 200;

  /** Past this, a cell is copied and edited in its row's dialog. */
  private static final int CARRIED_LENGTH = 5000;

  public boolean isEditable() {
    return isAdmin && table.stream().detached();
  }

  /** An address under the table's, with the grid's search, filters and sort. */
  public Link under(String path) {
    return new Link(table.url() + path, link.parameters()).with("page", null);
  }

  /** Where to ask what the last sync changed; null if it changed no cell. */
  public @Nullable String marksUrl() {
    StreamResult last = table.stream().last();
    boolean hasMarks =
        last != null
            && last.outcome() == Outcome.APPLIED
            && !table.stream().detached()
            && grid.table().version() > 1
            && last.updated() + last.added() + last.returned() > 0;
    return hasMarks ? table.url() + "/changed" : null;
  }

  /** Pages that were made for other columns must not be mixed in. */
  public String columns() {
    return grid.columns().stream().map(column -> "" + column.number()).collect(joining(","));
  }

  public long firstRow() {
    return (grid.page() - 1) * grid.pageSize() + 1;
  }

  public boolean isKey(Column column) {
    return grid.table().identity().key().contains(column.number());
  }

  public static boolean isTooLong(Grid.Cell cell) {
    return cell.shown().length() > CARRIED_LENGTH;
  }

  /** What a copy of the cell holds, if that is not just the text in sight. */
  public static @Nullable String copied(Grid.Cell cell) {
    String shown = cell.shown();
    String safe = CsvExport.keptAsText(shown);
    boolean isInSight = shown.length() <= SHOWN_LENGTH && safe.equals(shown.strip());
    return isInSight || isTooLong(cell) ? null : safe;
  }

  /** What an edit of the cell starts from. */
  public static String toEdit(Column column, Grid.Cell cell) {
    Display display = column.display();
    return display == null ? cell.text() : display.toEdit(cell.text());
  }

  /** Whether one line in the grid can hold it. */
  public static boolean fitsALine(Grid.Cell cell) {
    return !isTooLong(cell) && cell.text().chars().noneMatch(c -> c == '\n' || c == '\r');
  }
}
