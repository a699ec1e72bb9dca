package dev.rowkeep.engine.query;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.query.export.RowsQuery;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a table to show. Start from {@link #FIRST_PAGE}.
 *
 * @param sort null for the origin's order, orphans last
 * @param search text that one of the shown cells must contain, or empty
 * @param page counted from 1
 */
public record GridQuery(
    RowsQuery.State state,
    @Nullable Sort sort,
    String search,
    Filter filter,
    long page,
    int pageSize,
    Extra extra) {
  public static final int MOST_ROWS = 1000;
  public static final int LONGEST_SEARCH = 500;
  public static final GridQuery FIRST_PAGE =
      new GridQuery(RowsQuery.State.LIVE, null, "", Filter.NONE, 1, 50, Extra.NONE);

  public GridQuery {
    if (page < 1 || page > Integer.MAX_VALUE || pageSize < 1 || pageSize > MOST_ROWS) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The page's number or size is out of range.",
          "Pages count from 1, and hold 1 to %s.".formatted(Words.count(MOST_ROWS, "row")));
    }
    if (search.length() > LONGEST_SEARCH) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The search is too long.",
          "Keep it to %d characters.".formatted(LONGEST_SEARCH));
    }
  }

  /** By a column's value. Cells that are empty or do not fit come last in both directions. */
  public record Sort(int column, boolean descending) {
    /** Reads a column's name, with a leading minus for descending order. */
    public static Sort parse(Table table, String text) {
      boolean descending =
          text.startsWith("-") && ColumnLookup.byUsersName(table.columns(), text).isEmpty();
      return new Sort(table.column(descending ? text.substring(1) : text).number(), descending);
    }
  }

  /**
   * A caller's own SQL for the store, over a row called {@link Filter#ROW}.
   *
   * @param join a LEFT JOIN that gives at most one row for each, or empty
   * @param condition what rows must also meet, or empty
   * @param values expressions whose text comes back in {@link Grid.Row#extras()}
   */
  public record Extra(String join, String condition, List<String> values) {
    public static final Extra NONE = new Extra("", "", List.of());
  }

  public GridQuery in(RowsQuery.State rows) {
    return new GridQuery(rows, sort, search, filter, page, pageSize, extra);
  }

  public GridQuery sorted(@Nullable Sort by) {
    return new GridQuery(state, by, search, filter, page, pageSize, extra);
  }

  public GridQuery searching(String text) {
    return new GridQuery(state, sort, text.strip(), filter, page, pageSize, extra);
  }

  public GridQuery filtered(Filter by) {
    return new GridQuery(state, sort, search, by, page, pageSize, extra);
  }

  public GridQuery onPage(long number, int size) {
    return new GridQuery(state, sort, search, filter, number, size, extra);
  }

  public GridQuery with(Extra more) {
    return new GridQuery(state, sort, search, filter, page, pageSize, more);
  }
}
