package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Brings a table's rows into a work area. Each method gives a relation there. */
public final class StoredRows implements Guard.Stored {
  private final WorkArea work;
  private final Table table;
  private @Nullable String everything;

  public StoredRows(WorkArea work, Table table) {
    this.work = work;
    this.table = table;
  }

  /** {@link Loading#INDEX} of the rows that meet a condition in the store's SQL. */
  String index(String condition) {
    return borrow(Loading.INDEX, condition);
  }

  /** A condition for the store: that an expression is among the values of a work area query. */
  public String among(String expression, String values, String type) {
    return "%s IN (SELECT wanted FROM %s wanted_rows)"
        .formatted(expression, work.lend(values, List.of(new Slot("wanted", type))));
  }

  /** A condition for the store: that a row is live and at one of the positions a query gives. */
  String liveAt(String positions) {
    return "NOT _rk_orphaned AND "
        + among(Loading.POSITION.name(), positions, Loading.POSITION.type());
  }

  /** The rows that meet a condition in the store's SQL, as stored. */
  public String where(String condition) {
    return borrow(table.slots(), condition);
  }

  /** The loading columns that place each live row, and its key's text as c0, c1, … */
  String liveKeys(List<Column> key) {
    List<Slot> slots =
        new ArrayList<>(List.of(Loading.ID, Loading.POSITION, Loading.KEY, Loading.SPELLING));
    StringJoiner list = new StringJoiner(", ").add("_rk_id, _rk_position, _rk_key");
    for (int i = 0; i < key.size(); i++) {
      Column part = table.column(key.get(i).number());
      slots.add(part.slot());
      list.add("CAST(%s AS VARCHAR) AS c%d".formatted(part.spelledSql(), i));
    }
    return "(SELECT %s FROM %s)".formatted(list, borrow(slots, "NOT _rk_orphaned"));
  }

  /** Every row, as stored. */
  public String whole() {
    if (everything == null) {
      everything = borrow(table.slots(), "TRUE");
    }
    return everything;
  }

  /** The rows whose ids a work area query gives, as stored. */
  public String whole(String ids) {
    return everything == null
        ? borrow(table.slots(), among(Loading.ID.name(), ids, Loading.ID.type()))
        : "(SELECT * FROM %s WHERE _rk_id IN (%s))".formatted(everything, ids);
  }

  @Override
  public long lastPosition() {
    String last = borrow(List.of(Loading.POSITION), "NOT _rk_orphaned ORDER BY 1 DESC LIMIT 1");
    return work.sql().number("FROM " + last);
  }

  @Override
  public long countFilled(Column column, long mostRows) {
    String limit = mostRows == Long.MAX_VALUE ? "" : " LIMIT " + mostRows;
    String cells = borrow(List.of(column.slot(), Loading.SPELLING), "NOT _rk_orphaned" + limit);
    return work.sql().number(Guard.filledCellsQuery(column, cells));
  }

  /**
   * A select list that turns stored rows into their loading columns and the origin's text of each
   * column, under {@link Column#textName()}. Columns that the table lacks so far are NULL.
   */
  public String asText(List<Column> columns) {
    return asText(table, columns);
  }

  public static String asText(Table table, List<Column> columns) {
    Map<Integer, Column> stored = new HashMap<>();
    table.columns().forEach(column -> stored.put(column.number(), column));
    StringJoiner list = new StringJoiner(", ");
    Loading.ALL.stream()
        .filter(slot -> !slot.equals(Loading.SPELLING))
        .forEach(slot -> list.add(slot.name()));
    for (Column column : columns) {
      Column earlier = stored.get(column.number());
      list.add(
          "CAST(%s AS VARCHAR) AS %s"
              .formatted(earlier == null ? "NULL" : earlier.spelledSql(), column.textName()));
    }
    return list.toString();
  }

  private String borrow(List<Slot> slots, String condition) {
    return work.borrow(
        "SELECT %s FROM %s WHERE %s".formatted(Slot.names(slots), table.raw(), condition), slots);
  }
}
