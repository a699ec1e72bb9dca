package dev.rowkeep.engine.store;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Takes a table from one version to the next, in place, within the caller's commit. */
public final class TableWriter {
  private final WorkArea work;
  private final Sql sql;
  private final Dialect dialect;

  public TableWriter(WorkArea work, Sql sql) {
    this.work = work;
    this.sql = sql;
    this.dialect = work.dialect();
  }

  /** Commits a person's change of a table's columns, outside any run, and gives the table after. */
  public static Table commitColumns(
      WorkArea work, Table before, List<Column> columns, RowWrites rows, Instant now) {
    Table after = before.withColumns(columns).nextVersion();
    work.commit(sql -> new TableWriter(work, sql).write(before, after, rows, new Stamp(now, null)));
    return after;
  }

  /** Writes columns, rows, view, history and record. {@code after} has the next version number. */
  public void write(Table before, Table after, RowWrites rows, Stamp stamp) {
    // First, since they may be read from the table itself.
    if (rows.beforeImages() != null) {
      work.insert("rowkeep.row_history", rows.beforeImages(), RowWrites.BEFORE_IMAGE);
    }
    if (rows.moves() != null) {
      RowMoves.save(work, before, rows.moves());
    }
    if (before.exists()) {
      alter(before, after, rows);
    } else {
      create(after, rows);
    }
    TableRecords.saveEarlier(sql, before, stamp);
    TableRecords.save(sql, after);
  }

  /** Makes a table and its views, with these rows. */
  public void create(Table table, RowWrites rows) {
    work.createTable(table.raw(), table.slots());
    writeRows(table, rows);
    dialect.index(sql, table);
    dialect.defineView(sql, table.view(), viewQuery(table), Map.of());
    dialect.defineView(sql, HistoryView.name(table), HistoryView.query(dialect, table), Map.of());
  }

  private void alter(Table before, Table after, RowWrites rows) {
    Map<String, String> types = new HashMap<>();
    before.slots().forEach(slot -> types.put(slot.name(), dialect.type(slot.type())));
    List<Slot> retyped = new ArrayList<>();
    for (Slot slot : after.slots()) {
      String type = types.get(slot.name());
      if (type == null) {
        sql.run(
            "ALTER TABLE %s ADD COLUMN %s".formatted(after.raw(), dialect.define(List.of(slot))));
      } else if (!type.equals(dialect.type(slot.type()))) {
        retyped.add(slot);
      }
    }
    Map<String, String> ownViews = new LinkedHashMap<>();
    if (!before.columns().equals(after.columns())) {
      ownViews.putAll(work.ownViews().follow(work, sql, after));
      ownViews.put(HistoryView.name(after), HistoryView.query(dialect, after));
    }
    if (retyped.isEmpty()) {
      writeRows(after, rows);
    } else {
      dialect.retype(sql, after, retyped, ownViews, () -> writeRows(after, rows));
    }
    ownViews.forEach((view, query) -> dialect.defineView(sql, view, query, Map.of()));
    if (!before.identity().equals(after.identity())) {
      dialect.index(sql, after);
    }
    if (!viewQuery(before).equals(viewQuery(after))) {
      Map<String, String> earlier = viewNames(before);
      Map<String, String> renamed = new HashMap<>();
      viewNames(after)
          .forEach((column, name) -> renamed.put(earlier.getOrDefault(column, name), name));
      renamed.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue()));
      dialect.defineView(sql, after.view(), viewQuery(after), renamed);
    }
    after.slots().forEach(slot -> types.remove(slot.name()));
    if (!types.isEmpty()) {
      dialect.drop(sql, after, List.copyOf(types.keySet()));
    }
  }

  private void writeRows(Table table, RowWrites rows) {

    if (rows.deleted() != null) {
      dialect.delete(work, sql, table, rows.deleted());
    }
    if (rows.replaced() != null) {
      if (dialect.mayWriteAnew(sql, table, rows.replacedRows())) {
        writeAnew(work, sql, table, rows.replaced());
      } else {
        List<Slot> cells = table.slots().stream().filter(slot -> !slot.equals(Loading.ID)).toList();
        String query = "SELECT _rk_id, %s FROM (%s)".formatted(Slot.names(cells), rows.replaced());
        update(work, sql, table, new RowWrites.Mark(query, cells));
      }
    }
    rows.marks().forEach(mark -> dialect.mark(work, sql, table, mark));
    if (rows.inserted() != null) {
      work.insert(table.raw(), rows.inserted(), table.slots());
    }
  }

  /** Deletes stored rows, and inserts them as a query in the work area gives them. */
  public static void writeAnew(WorkArea work, Sql sql, Table table, String rows) {
    work.dialect().delete(work, sql, table, "SELECT _rk_id FROM (%s)".formatted(rows));
    work.insert(table.raw(), rows, table.slots());
  }

  /** Sets some columns of stored rows. */
  public static void update(WorkArea work, Sql sql, Table table, RowWrites.Mark mark) {
    List<Slot> slots = Stream.concat(Stream.of(Loading.ID), mark.columns().stream()).toList();
    String assignments =
        mark.columns().stream()
            .map(slot -> "%1$s = fresh.%1$s".formatted(Sql.name(slot.name())))
            .collect(joining(", "));
    sql.run(
        "UPDATE %s AS stored SET %s FROM %s fresh WHERE stored._rk_id = fresh._rk_id"
            .formatted(table.raw(), assignments, work.lend(mark.query(), slots)));
  }

  /** The view's column names, in order, by their SQL names in the table. */
  private static Map<String, String> viewNames(Table table) {
    List<Column> visible = table.visible();
    Iterator<String> names =
        Names.allUnique(visible.stream().map(Column::name).toList()).iterator();
    Map<String, String> byColumn = new LinkedHashMap<>();
    visible.forEach(column -> byColumn.put(column.sql(), names.next()));
    return byColumn;
  }

  private static String viewQuery(Table table) {
    StringJoiner columns = new StringJoiner(", ").setEmptyValue(Loading.ID.name());
    viewNames(table)
        .forEach((column, name) -> columns.add(Sql.name(column) + " AS " + Sql.name(name)));
    return "SELECT %s FROM %s stored WHERE NOT stored._rk_orphaned ORDER BY stored._rk_position"
        .formatted(columns, table.raw());
  }
}
