package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Reads and writes what is known of tables. */
public final class TableRecords {
  private TableRecords() {}

  public static Optional<Table> find(Sql sql, long id) {
    return sql.first("SELECT record FROM rowkeep.tables WHERE id = ?", TableRecords::map, id);
  }

  /** The tables of a connection's streams, by id. */
  public static Map<Long, Table> ofConnection(Sql sql, long connectionId) {
    return where(sql, "connection_id = " + connectionId);
  }

  /** The same, of the connections that meet a condition on connection_id. */
  public static Map<Long, Table> where(Sql sql, String whose) {
    return sql
        .list(
            "SELECT record FROM rowkeep.tables WHERE id IN (SELECT id FROM rowkeep.streams WHERE %s)"
                .formatted(whose),
            TableRecords::map)
        .stream()
        .collect(Collectors.toMap(Table::id, table -> table));
  }

  public static void save(Sql sql, Table table) {
    sql.save("rowkeep.tables", Map.of("id", table.id()), Map.of("record", Json.write(table)));
  }

  static void saveEarlier(Sql sql, Table before, Stamp stamp) {
    sql.run(
        "INSERT INTO rowkeep.table_history (table_id, version, run_id, committed_at, record_before) VALUES (?, ?, CAST(? AS BIGINT), ?, ?)",
        before.id(),
        before.version() + 1,
        stamp.run(),
        stamp.time(),
        Json.write(before));
  }

  /** Visits the kept earlier records, each with the version of the commit that replaced it. */
  public static void eachEarlier(Sql sql, long id, BiConsumer<Long, Table> visitor) {
    sql.each(
        "SELECT record_before, version FROM rowkeep.table_history WHERE table_id = ? AND record_before IS NOT NULL",
        row -> visitor.accept(row.getLong(2), map(row)),
        id);
  }

  public static void changeEarlier(Sql sql, long id, UnaryOperator<Table> change) {
    List<List<Object>> changed = new ArrayList<>();
    eachEarlier(
        sql,
        id,
        (version, table) -> {
          Table after = change.apply(table);
          if (!after.equals(table)) {
            changed.add(List.of(version, Json.write(after)));
          }
        });
    sql.runOnRows(
        values ->
            "UPDATE rowkeep.table_history SET record_before = given.record FROM (VALUES %s) AS given(made, record) WHERE table_id = %d AND version = made"
                .formatted(values, id),
        changed);
  }

  /** Forgets a table and its history, but leaves its rows. */
  public static void forget(Sql sql, long id) {
    sql.run("DELETE FROM rowkeep.tables WHERE id = ?", id);
    sql.run("DELETE FROM rowkeep.table_history WHERE table_id = ?", id);
    sql.run("DELETE FROM rowkeep.row_history WHERE table_id = ?", id);
    sql.run("DELETE FROM rowkeep.row_moves WHERE table_id = ?", id);
    sql.run("DELETE FROM rowkeep.appended_files WHERE table_id = ?", id);
  }

  private static Table map(ResultSet row) throws SQLException {
    return Json.read(row.getString(1), Table.class);
  }
}
