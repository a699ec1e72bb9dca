package dev.rowkeep.engine.query;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which rows and columns of a table are wanted, and in what order: by the grid, a view, a public
 * page or an export. Start from {@link #EVERY_ROW} or {@link #FIRST_PAGE}.
 *
 * @param search words and quoted phrases, each of which some shown cell must hold
 * @param sort null for the origin's order, orphans last
 * @param columns null for the table's visible columns
 */
public record RowsQuery(
    State state,
    String search,
    Filter filter,
    @Nullable Sort sort,
    @Nullable Columns columns,
    Extra extra,
    Page page) {
  public static final int MOST_ROWS = 1000;
  public static final int LONGEST_SEARCH = 500;
  public static final RowsQuery EVERY_ROW =
      new RowsQuery(State.LIVE, "", Filter.NONE, null, null, Extra.NONE, Page.WHOLE);
  public static final RowsQuery FIRST_PAGE = EVERY_ROW.onPage(1, 50);

  public RowsQuery {
    if (search.length() > LONGEST_SEARCH) {
      throw refused(
          "The search is too long.", "Keep it to %d characters.".formatted(LONGEST_SEARCH));
    }
  }

  /** Which rows are meant. */
  public enum State {
    LIVE,
    ORPHANED,
    ALL
  }

  /** By a column's value. Cells that are empty or do not fit come last in both directions. */
  public record Sort(int column, boolean descending) {
    /** Reads a column's name, with a leading minus for descending order. */
    public static Sort parse(Table table, String text) {
      boolean descending =
          text.startsWith("-") && ColumnLookup.byUsersName(table.columns(), text).isEmpty();
      return new Sort(table.column(descending ? text.substring(1) : text).number(), descending);
    }

    /** The text that {@link #parse} reads back as this. Two columns may share a name. */
    public String write(Table table) {
      String sign = descending ? "-" : "";
      String named = sign + table.column(column).name();
      return parse(table, named).equals(this) ? named : sign + table.column(column).sql();
    }
  }

  /** Searches look at the {@code shown} columns; filters and sorts may name the {@code usable}. */
  public record Columns(List<TypedColumn> shown, List<TypedColumn> usable) {}

  /**
   * A caller's own SQL for the store, over a row called {@link Filter#ROW}.
   *
   * @param join a LEFT JOIN that gives at most one row for each, or empty
   * @param condition what rows must also meet, or empty
   * @param values expressions whose text comes back in {@link Grid.Row#extras()}
   * @param isForEyes whether a cell's value may be spelled as DuckDB likes, which is quicker
   */
  public record Extra(String join, String condition, List<String> values, boolean isForEyes) {
    public static final Extra FOR_EYES = new Extra("", "", List.of(), true);
    public static final Extra NONE = new Extra("", "", List.of());

    public Extra(String join, String condition, List<String> values) {
      this(join, condition, values, false);
    }
  }

  /** A stretch of the rows. {@code number} counts from 1. */
  public record Page(long number, long size) {
    static final Page WHOLE = new Page(1, Long.MAX_VALUE);

    long rowsBefore() {
      return (number - 1) * size;
    }
  }

  /** With rules and a sort as people type them. An empty sort is the origin's order. */
  public RowsQuery asTyped(Table table, List<String> rules, String sortedBy) {
    return filtered(FilterText.parse(table, Filter.Match.ALL, rules))
        .sorted(sortedBy.isEmpty() ? null : Sort.parse(table, sortedBy));
  }

  public RowsQuery in(State rows) {
    return new RowsQuery(rows, search, filter, sort, columns, extra, page);
  }

  public RowsQuery searching(String text) {
    return new RowsQuery(state, text.strip(), filter, sort, columns, extra, page);
  }

  public RowsQuery filtered(Filter by) {
    return new RowsQuery(state, search, by, sort, columns, extra, page);
  }

  public RowsQuery sorted(@Nullable Sort by) {
    return new RowsQuery(state, search, filter, by, columns, extra, page);
  }

  public RowsQuery showing(Columns chosen) {
    return new RowsQuery(state, search, filter, sort, chosen, extra, page);
  }

  public RowsQuery with(Extra more) {
    return new RowsQuery(state, search, filter, sort, columns, more, page);
  }

  /** A page that is small enough for a {@link Grid}. */
  public RowsQuery onPage(long number, long size) {
    if (number < 1 || number > Integer.MAX_VALUE || size < 1 || size > MOST_ROWS) {
      throw refused(
          "The page's number or size is out of range.",
          "Pages count from 1, and hold 1 to %s.".formatted(Words.count(MOST_ROWS, "row")));
    }
    return new RowsQuery(state, search, filter, sort, columns, extra, new Page(number, size));
  }

  /** Only the first so many rows; null for all of them. */
  public RowsQuery limitedTo(@Nullable Long rows) {
    if (rows != null && rows < 0) {
      throw refused("The limit is negative.", "Give 0 or more.");
    }
    Page first = rows == null ? Page.WHOLE : new Page(1, rows);
    return new RowsQuery(state, search, filter, sort, columns, extra, first);
  }

  public Columns columnsOf(Table table) {
    return columns != null
        ? columns
        : new Columns(TypedColumn.of(table.visible()), TypedColumn.of(table.columns()));
  }

  /** Whether anything but the state leaves rows out. */
  boolean narrows() {
    return !search.isEmpty() || !filter.rules().isEmpty() || !extra.condition().isEmpty();
  }

  private static RowkeepException refused(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
  }
}
