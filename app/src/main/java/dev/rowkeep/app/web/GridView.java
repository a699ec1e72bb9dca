package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Responses;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Slugs;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How parts/grid.jte keeps its state in an address, and shows its cells. */
public final class GridView {
  private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)https?://\\S+");

  private GridView() {}

  /** Reads q, sort, page, state and the filters. A sort by a column that has gone is dropped. */
  public static RowsQuery query(Link link, Table table) {
    RowsQuery query =
        RowsQuery.FIRST_PAGE
            .searching(link.get("q"))
            .filtered(
                new Filter(
                    Filter.Match.ALL,
                    GridFilter.in(link, table).stream().map(GridFilter::rule).toList()));
    for (Column column : table.columns()) {
      String order = order(link, column);
      if (order != null) {
        query = query.sorted(new RowsQuery.Sort(column.number(), order.equals("descending")));
      }
    }
    if (!link.get("state").isEmpty()) {
      query = query.in(Slugs.parse(RowsQuery.State.class, link.get("state"), "state"));
    }
    return query.onPage(link.page(), query.page().size());
  }

  /** The export route's address, for all the rows that the grid at {@code link} pages through. */
  public static String toDownload(Link export, String format, Link link, Table table) {
    RowsQuery query = query(link, table);
    return export
            .with("format", format)
            .with("asShown", "true")
            .with("state", link.get("state"))
            .with("q", query.search())
            .with("sort", query.sort() == null ? null : query.sort().write(table))
        + GridFilter.in(link, table).stream()
            .map(filter -> "&where=" + Responses.escape(filter.written(table)))
            .collect(Collectors.joining());
  }

  /** As aria-sort spells it; null if the rows are not sorted by this column. */
  public static @Nullable String order(Link link, Column column) {
    String sort = link.get("sort");
    if (sort.equals(column.sql())) {
      return "ascending";
    }
    return sort.equals("-" + column.sql()) ? "descending" : null;
  }

  /** Ascending, then descending, then the origin's order again. */
  public static Link nextOrder(Link link, Column column) {
    String order = order(link, column);
    String next =
        order == null ? column.sql() : order.equals("ascending") ? "-" + column.sql() : "";
    return link.with("page", null).with("sort", next);
  }

  public static String look(Column column) {
    ColumnType type = column.format().type();
    boolean isNumber =
        type == ColumnType.INTEGER || type == ColumnType.DECIMAL || type == ColumnType.FLOAT;
    return ((isNumber ? "number " : "") + (column.isMissing() ? "stale" : "")).strip();
  }

  public static boolean isLink(Column column, Grid.Cell cell) {
    ColumnType type = column.format().type();
    return (type == ColumnType.LINK || type == ColumnType.IMAGE) && isWebAddress(cell.text());
  }

  public static boolean isWebAddress(String text) {
    return WEB_ADDRESS.matcher(text).matches();
  }
}
