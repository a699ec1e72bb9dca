package dev.rowkeep.engine.query;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reads pages within a snapshot that the caller holds. The store sorts ids alone, and only the
 * page's own rows are fetched and printed.
 */
public final class GridReader {
  private static final int TOTAL = -2;
  private static final int ROW = -1;

  private final WorkArea work;
  private final Sql store;
  private final Table table;

  /** A page's row ids in order, and how many rows all pages have. */
  private record Found(List<Long> ids, long total) {}

  public GridReader(WorkArea work, Sql store, Table table) {
    this.work = work;
    this.store = store;
    this.table = table;
  }

  public Grid page(RowsQuery query) {
    return page(query, List.of(), Long.MAX_VALUE);
  }

  /** Also counts the values of some columns. Refuses a page whose cells hold too much text. */
  public Grid page(RowsQuery query, List<TypedColumn> faceted, long mostCharacters) {
    RowsSql sql = RowsSql.of(work, table, query);
    Facets facets = new Facets(work.dialect(), faceted);
    Optional<Found> atTheTop = faceted.isEmpty() ? findAtTheTop(sql, query) : Optional.empty();
    Found found =
        atTheTop.orElseGet(
            () ->
                query.narrows() || !faceted.isEmpty()
                    ? findAndCount(sql, query.page(), facets)
                    : findInCounted(sql, query));
    return new Grid(
        table,
        sql.shown().stream().map(TypedColumn::column).toList(),
        found.ids().isEmpty()
            ? List.of()
            : new PageCells(work, table, sql.shown(), query.extra())
                .rows(found.ids(), mostCharacters),
        found.total(),
        query.page().number(),
        Math.toIntExact(query.page().size()),
        facets.values());
  }

  /** Counts one column's cells among all the rows that a query finds. */
  public ColumnSummary summary(RowsQuery query, Column column) {
    TypedColumn reading = new TypedColumn(column, column.format());
    Grid first = page(query.sorted(null).onPage(1, 1), List.of(reading), Long.MAX_VALUE);
    String text = "lower(nullif(trim(%s), ''))".formatted(reading.text(work.dialect()));
    String cell =
        reading.hasOrderedValues()
            ? "coalesce(CAST(%s AS VARCHAR), %s)".formatted(reading.value(work.dialect()), text)
            : text;
    return store
        .first(
            "SELECT count(*) - count(cell), count(DISTINCT cell) FROM (SELECT %s AS cell %s) found"
                .formatted(cell, RowsSql.of(work, table, query).from()),
            row ->
                new ColumnSummary(
                    first.total(), row.getLong(1), row.getLong(2), first.facets().get(0)))
        .orElseThrow();
  }

  /** An early page in the origin's order is mostly among rows that both stores find at once. */
  private Optional<Found> findAtTheTop(RowsSql sql, RowsQuery query) {
    RowsQuery.Page page = query.page();
    long live = table.tally().live();
    if (query.sort() != null
        || query.state() != RowsQuery.State.LIVE
        || live <= Loading.TOP_ROWS
        || page.rowsBefore() > Loading.TOP_ROWS - page.size()) {
      return Optional.empty();
    }
    List<Long> ids =
        ids(
            sql.from() + " AND " + Loading.AT_THE_TOP,
            sql.order(false),
            page.size(),
            page.rowsBefore());
    return ids.size() < page.size()
        ? Optional.empty()
        : Optional.of(
            new Found(ids, query.narrows() ? store.number("SELECT count(*) " + sql.from()) : live));
  }

  private List<Long> ids(String from, String order, long size, long skipped) {
    return store.list(
        "SELECT %s._rk_id %s ORDER BY %s LIMIT %d OFFSET %d"
            .formatted(Filter.ROW, from, order, size, skipped),
        row -> row.getLong(1));
  }

  /** The table's record has the total, so a page in the second half is found from the end. */
  private Found findInCounted(RowsSql sql, RowsQuery query) {
    Table.Tally tally = table.tally();
    long total =
        switch (query.state()) {
          case LIVE -> tally.live();
          case ORPHANED -> tally.orphaned();
          case ALL -> tally.live() + tally.orphaned();
        };
    long before = query.page().rowsBefore();
    long size = Math.min(query.page().size(), total - before);
    if (size <= 0) {
      return new Found(List.of(), total);
    }
    long after = total - before - size;
    boolean backwards = after < before;
    List<Long> ids = ids(sql.from(), sql.order(backwards), size, Math.min(before, after));
    if (backwards) {
      Collections.reverse(ids);
    }
    return new Found(ids, total);
  }

  /** Testing the rows is the slow part, so it is done once for the page and all counts. */
  private Found findAndCount(RowsSql sql, RowsQuery.Page page, Facets facets) {
    List<String> cells = new ArrayList<>(facets.cells());
    StringJoiner keys = new StringJoiner(", ");
    StringJoiner order = new StringJoiner(", ");
    List<RowsSql.Key> by = sql.keys(false);
    for (int i = 0; i < by.size(); i++) {
      cells.add(by.get(i).value() + " AS key" + i);
      keys.add("key" + i);
      order.add("key" + i + by.get(i).direction());
    }
    List<String> parts = new ArrayList<>(facets.queries("found"));
    parts.add("SELECT %d, count(*), '', '', '' FROM found".formatted(TOTAL));
    parts.add(
        """
        SELECT %d, row_number() OVER (ORDER BY %s), CAST(key%d AS VARCHAR), '', ''
        FROM (SELECT %s FROM found ORDER BY %2$s LIMIT %d OFFSET %d) page"""
            .formatted(ROW, order, by.size() - 1, keys, page.size(), page.rowsBefore()));
    Map<Long, Long> idsByPlace = new TreeMap<>();
    AtomicLong total = new AtomicLong();
    store.each(
        "WITH found AS MATERIALIZED (SELECT %s %s) %s"
            .formatted(String.join(", ", cells), sql.from(), String.join(" UNION ALL ", parts)),
        row -> {
          long number = row.getLong(2);
          String text = row.getString(3);
          switch (row.getInt(1)) {
            case TOTAL -> total.set(number);
            case ROW -> idsByPlace.put(number, Long.valueOf(text));
            default ->
                facets.add(
                    row.getInt(1),
                    Facets.Value.of(text, row.getString(4), number),
                    Objects.requireNonNullElse(row.getString(5), ""));
          }
        });
    return new Found(List.copyOf(idsByPlace.values()), total.get());
  }
}
