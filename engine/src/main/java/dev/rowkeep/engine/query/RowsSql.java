package dev.rowkeep.engine.query;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.history.PastRows;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.embedded.DuckDbDialect;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A {@link RowsQuery} as SQL, over a table in the store or its past rows in the work area. */
public final class RowsSql {
  private static final Slot PLACE = new Slot(Loading.PREFIX + "place", "BIGINT");

  private final RowsQuery query;
  private final RowsQuery.Columns columns;
  private final Dialect dialect;
  private final String relation;
  private final BiFunction<String, List<Slot>, String> toWorkArea;
  private final String from;

  /** One part of an ORDER BY. */
  record Key(String value, String direction) {}

  /** A relation in the work area, and the list of its columns that puts it in order. */
  public record Selected(String rows, String order) {}

  private RowsSql(
      Sql work,
      Table table,
      RowsQuery query,
      Dialect dialect,
      String relation,
      BiFunction<String, List<Slot>, String> toWorkArea) {
    this.query = query;
    this.columns = query.columnsOf(table);
    this.dialect = dialect;
    this.relation = relation;
    this.toWorkArea = toWorkArea;
    this.from = from(work);
  }

  public static RowsSql of(WorkArea work, Table table, RowsQuery query) {
    return new RowsSql(work.sql(), table, query, work.dialect(), table.raw(), work::borrow);
  }

  public static RowsSql of(WorkArea work, PastRows.Past past, RowsQuery query) {
    return new RowsSql(
        work.sql(),
        past.table(),
        query,
        new DuckDbDialect(),
        past.rows(),
        (rows, slots) -> "(" + rows + ")");
  }

  public List<TypedColumn> shown() {
    return columns.shown();
  }

  /** The clauses from FROM on that give the rows in order. */
  public String inOrder() {
    RowsQuery.Page page = query.page();
    return "%s ORDER BY %s%s"
        .formatted(
            from,
            order(false),
            page.equals(RowsQuery.Page.WHOLE)
                ? ""
                : " LIMIT %d OFFSET %d".formatted(page.size(), page.rowsBefore()));
  }

  /** The rows with their shown columns, as stored, and their ids, states and spellings. */
  public Selected select() {
    List<Slot> slots =
        new ArrayList<>(List.of(Loading.ID, Loading.ORPHANED, Loading.POSITION, Loading.SPELLING));
    shown().forEach(reading -> slots.add(reading.column().slot()));
    String cells =
        slots.stream().map(slot -> Filter.ROW + "." + Sql.name(slot.name())).collect(joining(", "));
    String chosen = query.page().equals(RowsQuery.Page.WHOLE) ? from : inOrder();
    if (query.sort() == null) {
      return new Selected(
          toWorkArea.apply("SELECT %s %s".formatted(cells, chosen), slots), Loading.ORDER);
    }
    // The store sorts, since its collation orders the grid, and it sorts ids alone to save memory.
    slots.add(PLACE);
    String rows =
        """
        SELECT %s, placed._rk_place FROM %s %s
        JOIN (SELECT %3$s._rk_id, row_number() OVER (ORDER BY %s) AS _rk_place %s) placed USING (_rk_id)"""
            .formatted(cells, relation, Filter.ROW, order(false), chosen);
    return new Selected(toWorkArea.apply(rows, slots), PLACE.name());
  }

  /** The FROM and WHERE clauses. */
  String from() {
    return from;
  }

  private String from(Sql work) {
    StringJoiner conditions = new StringJoiner(") AND (", "(", ")");
    String orphaned = Filter.ROW + "." + Loading.ORPHANED.name();
    conditions.add(
        switch (query.state()) {
          case LIVE -> "NOT " + orphaned;
          case ORPHANED -> orphaned;
          case ALL -> "TRUE";
        });
    conditions.add(query.filter().condition(work, dialect, columns.usable()));
    SearchTerm.of(query.search()).forEach(term -> conditions.add(anyCellHolds(term)));
    RowsQuery.Extra extra = query.extra();
    if (!extra.condition().isEmpty()) {
      conditions.add(extra.condition());
    }
    return "FROM %s %s %s WHERE %s"
        .formatted(
            relation, Filter.ROW, extra.condition().isEmpty() ? "" : extra.join(), conditions);
  }

  private String anyCellHolds(SearchTerm term) {
    List<String> texts =
        shown().stream()
            .flatMap(each -> each.textsThatMayHold(dialect, term.text()).stream())
            .toList();
    return texts.isEmpty() ? "FALSE" : dialect.anyMatches(texts, term.pattern(), term.text());
  }

  String order(boolean backwards) {
    return keys(backwards).stream()
        .map(key -> key.value() + key.direction())
        .collect(joining(", "));
  }

  /** The last is the row's id. */
  List<Key> keys(boolean backwards) {
    List<Key> keys = new ArrayList<>();
    RowsQuery.Sort sort = query.sort();
    if (sort != null) {
      keys.add(
          new Key(
              TypedColumn.find(columns.usable(), sort.column()).sortKey(dialect),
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
