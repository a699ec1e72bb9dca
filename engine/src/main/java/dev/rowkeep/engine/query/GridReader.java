package dev.rowkeep.engine.query;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reads pages within a snapshot that the caller holds. The store sorts ids alone, and only the
 * page's own rows are fetched and printed.
 */
public final class GridReader {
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
    return page(query, Long.MAX_VALUE);
  }

  /** Refuses a page whose cells hold more text than this. */
  public Grid page(RowsQuery query, long mostCharacters) {
    RowsSql sql = RowsSql.of(work, table, query);
    Found found = query.narrows() ? findAndCount(sql, query.page()) : findInCounted(sql, query);
    return new Grid(
        table,
        sql.shown().stream().map(TypedColumn::column).toList(),
        found.ids().isEmpty()
            ? List.of()
            : new PageCells(work, table, sql.shown(), query.extra())
                .rows(found.ids(), mostCharacters),
        found.total(),
        query.page().number(),
        Math.toIntExact(query.page().size()));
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
    List<Long> ids =
        store.list(
            "SELECT %s._rk_id %s ORDER BY %s LIMIT %d OFFSET %d"
                .formatted(
                    Filter.ROW, sql.from(), sql.order(backwards), size, Math.min(before, after)),
            row -> row.getLong(1));
    if (backwards) {
      Collections.reverse(ids);
    }
    return new Found(ids, total);
  }

  /** Testing the rows is the slow part, so it is done once for the page and the count. */
  private Found findAndCount(RowsSql sql, RowsQuery.Page page) {
    String from = sql.from();
    StringJoiner keys = new StringJoiner(", ");
    StringJoiner order = new StringJoiner(", ");
    List<RowsSql.Key> by = sql.keys(false);
    for (int i = 0; i < by.size(); i++) {
      keys.add(by.get(i).value() + " AS key" + i);
      order.add("key" + i + by.get(i).direction());
    }
    List<Long> ids = new ArrayList<>();
    AtomicLong total = new AtomicLong();
    store.each(
        """
        WITH found AS MATERIALIZED (SELECT %s %s)
        SELECT key%d, (SELECT count(*) FROM found) FROM (SELECT * FROM found ORDER BY %s LIMIT %d OFFSET %d) page ORDER BY %4$s"""
            .formatted(keys, from, by.size() - 1, order, page.size(), page.rowsBefore()),
        row -> {
          ids.add(row.getLong(1));
          total.set(row.getLong(2));
        });
    boolean pastTheEnd = ids.isEmpty() && page.number() > 1;
    return new Found(ids, pastTheEnd ? store.number("SELECT count(*) " + from) : total.get());
  }
}
