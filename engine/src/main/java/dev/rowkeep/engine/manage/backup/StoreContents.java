package dev.rowkeep.engine.manage.backup;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.LogPlace;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.ShownCells;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.engine.sync.plan.TypedRows;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that a store holds of Rowkeep's, in a form that any store can be filled from.
 *
 * @param others Rowkeep's records, and tables kept from removed connections, by name
 * @param sequences for each, a value at least as high as any that it has given
 */
record StoreContents(
    long connections,
    List<Table> tables,
    Map<String, List<Slot>> others,
    Map<String, Long> sequences) {
  private static final Pattern SHARED_TYPES =
      Pattern.compile(
          "BIGINT|INTEGER|BOOLEAN|DOUBLE|DECIMAL.*|DATE|TIME(STAMP(TZ)?)?|UUID|JSON|BLOB");

  static StoreContents of(Sql sql) {
    List<Connection> connections = ConnectionRecords.all(sql);
    List<Table> tables =
        connections.stream().flatMap(c -> TableRef.allInStore(sql, c).values().stream()).toList();
    Map<String, List<Slot>> others = new LinkedHashMap<>();
    sql.each(
        """
        SELECT table_schema, table_name, column_name, upper(data_type)
        FROM information_schema.columns JOIN information_schema.tables USING (table_catalog, table_schema, table_name)
        WHERE table_schema IN ('raw', 'rowkeep') AND table_type = 'BASE TABLE' ORDER BY 1, 2, ordinal_position""",
        row ->
            others
                .computeIfAbsent(
                    row.getString(1) + "." + Sql.name(row.getString(2)), name -> new ArrayList<>())
                .add(new Slot(row.getString(3), duckDbType(row.getString(4)))));
    // Leases belong to the processes on this very store, and uploads travel as files.
    Stream.of("format", "workers", "file_parts")
        .forEach(name -> others.remove("rowkeep." + Sql.name(name)));
    tables.forEach(table -> others.remove(table.raw()));
    Map<String, Long> sequences = new TreeMap<>();
    sql.each(
        "SELECT sequencename, coalesce(last_value, start_value) FROM pg_sequences WHERE schemaname = 'rowkeep'",
        row -> sequences.put(row.getString(1), row.getLong(2)));
    return new StoreContents(connections.size(), tables, others, sequences);
  }

  static void requireEmpty(Store store, String fix) {
    if (!store.read(ConnectionRecords::all).isEmpty()) {
      throw new RowkeepException(
          ErrorCode.ALREADY_EXISTS, "That store holds Rowkeep connections already.", fix);
    }
  }

  long rows() {
    return tables.stream()
        .mapToLong(table -> table.tally().live() + table.tally().orphaned())
        .sum();
  }

  /** Every table's columns, by its name. */
  Map<String, List<Slot>> relations() {
    Map<String, List<Slot>> all = new LinkedHashMap<>(others);
    tables.forEach(table -> all.put(table.raw(), table.slots()));
    return all;
  }

  /** Fills an empty store in one commit; {@code rowsOf} gives each name's rows in the work area. */
  void load(WorkArea work, UnaryOperator<String> rowsOf) {
    work.commit(sql -> fill(work, sql, rowsOf));
  }

  /** The same, within the caller's commit. */
  void fill(WorkArea work, Sql sql, UnaryOperator<String> rowsOf) {
    for (Table table : tables) {
      String rows = typed(work, table, rowsOf.apply(table.raw()));
      new TableWriter(work, sql).create(table, new RowWrites(rows, null, null, List.of(), null));
    }
    others.forEach(
        (name, slots) -> {
          sql.run(
              "CREATE TABLE IF NOT EXISTS %s (%s)".formatted(name, work.dialect().define(slots)));
          sql.run("DELETE FROM " + name);
          String cells =
              slots.stream()
                  .map(slot -> TypedRows.storable(work.dialect(), slot, Sql.name(slot.name())))
                  .collect(joining(", "));
          work.insert(name, "SELECT %s FROM %s".formatted(cells, rowsOf.apply(name)), slots);
        });
    LogPlace.disownAll(sql);
    for (Table table : tables) {
      work.ownViews()
          .follow(work, sql, table)
          .forEach((view, query) -> work.dialect().defineView(sql, view, query, Map.of()));
    }
    sequences.forEach(
        (name, last) -> {
          sql.run("DROP SEQUENCE rowkeep." + Sql.name(name));
          sql.run("CREATE SEQUENCE rowkeep.%s START %d".formatted(Sql.name(name), last + 1));
        });
  }

  /** Through their text, so that cells meet the same rules as in a sync to that store. */
  private static String typed(WorkArea work, Table table, String rows) {
    String texts =
        "(SELECT %s FROM %s)".formatted(new StoredRows(work, table).asText(table.columns()), rows);
    String typed = TypedRows.keepingTypes(work, texts, table.columns()).from(texts);
    return ShownCells.carriedOver(work.sql(), table, typed, rows);
  }

  private static String duckDbType(String storeType) {
    String type =
        storeType
            .replace(" WITH TIME ZONE", "TZ")
            .replaceAll(" WITHOUT TIME ZONE| PRECISION", "")
            .replace("JSONB", "JSON")
            .replace("BYTEA", "BLOB");
    return SHARED_TYPES.matcher(type).matches() ? type : "VARCHAR";
  }
}
