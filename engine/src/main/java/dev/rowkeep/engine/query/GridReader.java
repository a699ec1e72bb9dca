package dev.rowkeep.engine.query;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.query.export.CopiedRows;
import dev.rowkeep.engine.query.export.RowsQuery;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Reads pages within a snapshot that the caller holds. The store sorts ids alone, and only the
 * page's own rows are fetched and printed.
 */
public final class GridReader {
  private final WorkArea work;
  private final Sql store;
  private final Table table;
  private final List<TypedColumn> shown;
  private final List<TypedColumn> usable;

  /** A page's row ids in order, and how many rows all pages have. */
  private record Found(List<Long> ids, long total) {}

  /** One part of an ORDER BY. */
  private record Key(String value, String direction) {}

  public GridReader(WorkArea work, Sql store, Table table, List<TypedColumn> shown) {
    this(work, store, table, shown, TypedColumn.of(table.columns()));
  }

  /** Searches look at the {@code shown} columns; filters and sorts may name the {@code usable}. */
  public GridReader(
      WorkArea work, Sql store, Table table, List<TypedColumn> shown, List<TypedColumn> usable) {
    this.usable = usable;
    this.work = work;
    this.store = store;
    this.table = table;
    this.shown = shown;
  }

  public Grid page(GridQuery query) {
    return page(query, Long.MAX_VALUE);
  }

  /** Refuses a page whose cells hold more text than this. */
  public Grid page(GridQuery query, long mostCharacters) {
    boolean whole =
        query.search().isEmpty()
            && query.filter().rules().isEmpty()
            && query.extra().condition().isEmpty();
    Found found = whole ? findInCounted(query) : findAndCount(query);
    return new Grid(
        table,
        shown.stream().map(TypedColumn::column).toList(),
        rows(found.ids(), query.extra(), mostCharacters),
        found.total(),
        query.page(),
        query.pageSize());
  }

  /** The rows with these ids that exist, in the order given. */
  public List<Grid.Row> rows(List<Long> ids, GridQuery.Extra extra) {
    return rows(ids, extra, Long.MAX_VALUE);
  }

  private List<Grid.Row> rows(List<Long> ids, GridQuery.Extra extra, long mostCharacters) {
    return ids.isEmpty()
        ? List.of()
        : new PageCells(work, table, shown, extra).rows(ids, mostCharacters);
  }

  /** The clauses from FROM on that give all of a query's rows in order, whatever its page. */
  public String inOrder(GridQuery query) {
    return "%s ORDER BY %s".formatted(from(query), order(query, false));
  }

  /** All of a query's rows, with their cells as the origin spelled them. */
  public CopiedRows copyAll(GridQuery query) {
    List<Slot> slots = new ArrayList<>(List.of(Loading.SPELLING));
    shown.forEach(reading -> slots.add(reading.column().slot()));
    String stored =
        slots.stream().map(slot -> Filter.ROW + "." + Sql.name(slot.name())).collect(joining(", "));
    slots.add(Loading.POSITION);
    String rows =
        work.borrow(
            """
            SELECT %s, placed._rk_place FROM %s %s
            JOIN (SELECT %3$s._rk_id, row_number() OVER (ORDER BY %s) AS _rk_place %s) placed USING (_rk_id)"""
                .formatted(stored, table.raw(), Filter.ROW, order(query, false), from(query)),
            slots);
    return CopiedRows.of(
        work.sql(),
        shown.stream().map(reading -> reading.column().spelledSql()).toList(),
        rows,
        Loading.POSITION.name());
  }

  /** The table's record has the total, so a page in the second half is found from the end. */
  private Found findInCounted(GridQuery query) {
    Table.Tally tally = table.tally();
    long total =
        switch (query.state()) {
          case LIVE -> tally.live();
          case ORPHANED -> tally.orphaned();
          case ALL -> tally.live() + tally.orphaned();
        };
    long before = (query.page() - 1) * query.pageSize();
    long size = Math.min(query.pageSize(), total - before);
    if (size <= 0) {
      return new Found(List.of(), total);
    }
    long after = total - before - size;
    boolean backwards = after < before;
    List<Long> ids =
        store.list(
            "SELECT %s._rk_id %s ORDER BY %s LIMIT %d OFFSET %d"
                .formatted(
                    Filter.ROW,
                    from(query),
                    order(query, backwards),
                    size,
                    Math.min(before, after)),
            row -> row.getLong(1));
    if (backwards) {
      Collections.reverse(ids);
    }
    return new Found(ids, total);
  }

  /** Testing the rows is the slow part, so it is done once for the page and the count. */
  private Found findAndCount(GridQuery query) {
    String from = from(query);
    StringJoiner keys = new StringJoiner(", ");
    StringJoiner order = new StringJoiner(", ");
    List<Key> by = keys(query, false);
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
            .formatted(
                keys,
                from,
                by.size() - 1,
                order,
                query.pageSize(),
                (query.page() - 1) * query.pageSize()),
        row -> {
          ids.add(row.getLong(1));
          total.set(row.getLong(2));
        });
    boolean pastTheEnd = ids.isEmpty() && query.page() > 1;
    return new Found(ids, pastTheEnd ? store.number("SELECT count(*) " + from) : total.get());
  }

  private String from(GridQuery query) {
    StringJoiner conditions = new StringJoiner(") AND (", "(", ")");
    conditions
        .add(query.state().condition().replace("_rk_", Filter.ROW + "._rk_"))
        .add(query.filter().condition(work, usable));
    if (!query.search().isEmpty()) {
      StringJoiner anyCell = new StringJoiner(" OR ").setEmptyValue("FALSE");
      shown.forEach(reading -> anyCell.add(reading.contains(work.dialect(), query.search())));
      conditions.add(anyCell.toString());
    }
    GridQuery.Extra extra = query.extra();
    if (!extra.condition().isEmpty()) {
      conditions.add(extra.condition());
    }
    return "FROM %s %s %s WHERE %s"
        .formatted(
            table.raw(), Filter.ROW, extra.condition().isEmpty() ? "" : extra.join(), conditions);
  }

  private String order(GridQuery query, boolean backwards) {
    return keys(query, backwards).stream()
        .map(key -> key.value() + key.direction())
        .collect(joining(", "));
  }

  /** The last is the row's id. */
  private List<Key> keys(GridQuery query, boolean backwards) {
    List<Key> keys = new ArrayList<>();
    GridQuery.Sort sort = query.sort();
    if (sort != null) {
      keys.add(
          new Key(
              TypedColumn.find(usable, sort.column()).sortKey(work.dialect()),
              (sort.descending() == backwards ? " ASC" : " DESC")
                  + (backwards ? " NULLS FIRST" : " NULLS LAST")));
    }
    Stream.of(Loading.ORPHANED, Loading.POSITION, Loading.ID)
        .skip(query.state() == RowsQuery.State.ALL ? 0 : 1)
        .forEach(
            slot -> keys.add(new Key(Filter.ROW + "." + slot.name(), backwards ? " DESC" : "")));
    return keys;
  }
}
