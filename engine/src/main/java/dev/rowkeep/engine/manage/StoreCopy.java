package dev.rowkeep.engine.manage;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.config.Settings;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.spool.Spool;
import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.Migrations;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.embedded.EmbeddedStore;
import dev.rowkeep.engine.store.postgres.PostgresStore;
import dev.rowkeep.engine.sync.StoredRows;
import dev.rowkeep.engine.sync.TypedRows;
import dev.rowkeep.engine.table.Slot;
import dev.rowkeep.engine.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Copies the embedded store into an empty PostgreSQL database, in one transaction. */
public final class StoreCopy {
  private final Store source;
  private final Settings settings;
  private final Spool spool;

  /** What was copied. */
  public record Copied(long connections, long tables, long rows) {}

  public StoreCopy(Store source, Settings settings, Spool spool) {
    this.source = source;
    this.settings = settings;
    this.spool = spool;
  }

  /** The embedded store is left as it is. */
  public Copied to(String address) {
    if (!(source instanceof EmbeddedStore)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Only the embedded store can be copied.",
          "Unset ROWKEEP_STORE for this command.");
    }
    try (WorkArea from = source.openWorkArea();
        PostgresStore target = new PostgresStore(address, settings, spool, from.ownViews())) {
      Migrations.apply(target);
      if (!target.read(ConnectionRecords::all).isEmpty()) {
        throw new RowkeepException(
            ErrorCode.ALREADY_EXISTS,
            "That database holds Rowkeep connections already.",
            "Copy into an empty database.");
      }
      try (WorkArea work = target.workAreaOn(from.sql())) {
        return from.snapshot(embedded -> copy(embedded, work));
      }
    }
  }

  private static Copied copy(Sql embedded, WorkArea work) {
    List<Connection> connections = ConnectionRecords.all(embedded);
    List<Table> tables =
        connections.stream()
            .flatMap(c -> TableRecords.ofConnection(embedded, c.id()).values().stream())
            .toList();
    work.commit(
        sql -> {
          Set<String> known = new HashSet<>(Set.of("rowkeep.\"format\""));
          for (Table table : tables) {
            new TableWriter(work, sql)
                .create(table, new RowWrites(rowsOf(work, table), null, null, List.of(), null));
            known.add(table.raw());
          }
          otherTables(embedded, known)
              .forEach(
                  (name, slots) -> {
                    // Tables kept from removed connections exist only in the embedded store so far.
                    sql.run(
                        "CREATE TABLE IF NOT EXISTS %s (%s)"
                            .formatted(name, work.dialect().define(slots)));
                    sql.run("DELETE FROM " + name);
                    String cells =
                        slots.stream()
                            .map(
                                slot ->
                                    TypedRows.storable(work.dialect(), slot, Sql.name(slot.name())))
                            .collect(joining(", "));
                    work.insert(name, "SELECT %s FROM %s".formatted(cells, name), slots);
                  });
          for (Table table : tables) {
            work.ownViews()
                .follow(work, sql, table)
                .forEach((view, query) -> work.dialect().defineView(sql, view, query, Map.of()));
          }
          embedded.each(
              "SELECT sequence_name, coalesce(last_value, start_value) FROM duckdb_sequences() WHERE schema_name = 'rowkeep'",
              row ->
                  sql.run(
                      "SELECT setval(CAST(? AS regclass), ?)",
                      "rowkeep." + row.getString(1),
                      row.getLong(2)));
        });
    long rows =
        tables.stream().mapToLong(table -> table.tally().live() + table.tally().orphaned()).sum();
    return new Copied(connections.size(), tables.size(), rows);
  }

  /** Through their text, so that cells meet the same rules as in a sync to PostgreSQL. */
  private static String rowsOf(WorkArea work, Table table) {
    String texts =
        "(SELECT %s FROM %s)"
            .formatted(new StoredRows(work, table).asText(table.columns()), table.raw());
    return TypedRows.keepingTypes(work, texts, table.columns()).from(texts);
  }

  private static Map<String, List<Slot>> otherTables(Sql embedded, Set<String> known) {
    Map<String, List<Slot>> tables = new LinkedHashMap<>();
    embedded.each(
        """
        SELECT c.schema_name, c.table_name, column_name, replace(data_type, ' WITH TIME ZONE', 'TZ')
        FROM duckdb_columns() c JOIN duckdb_tables() USING (table_oid, database_oid)
        WHERE c.schema_name IN ('raw', 'rowkeep') ORDER BY table_oid, column_index""",
        row ->
            tables
                .computeIfAbsent(
                    row.getString(1) + "." + Sql.name(row.getString(2)), name -> new ArrayList<>())
                .add(new Slot(row.getString(3), row.getString(4))));
    tables.keySet().removeAll(known);
    return tables;
  }
}
