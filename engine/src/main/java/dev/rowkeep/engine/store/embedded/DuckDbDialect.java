package dev.rowkeep.engine.store.embedded;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Slices;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.store.DependentViews;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.HistoryView;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.UserQueries;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** DuckDB binds views when they are read and needs no indexes, which keeps this short. */
public final class DuckDbDialect implements Dialect {
  /** DuckDB holds updates in memory until the commit; rows written anew go to disk. */
  private static final long MOST_CELLS_TO_UPDATE = 800_000;

  @Override
  public String type(String duckDbType) {
    return duckDbType;
  }

  @Override
  public List<Slot> slots(Sql sql, String schema, String table, Predicate<String> wanted) {
    List<Slot> all =
        UserQueries.columnsOf(sql, "FROM %s.%s".formatted(Sql.name(schema), Sql.name(table)));
    return all.stream()
        .filter(slot -> slot.equals(all.get(0)) || wanted.test(slot.name()))
        .toList();
  }

  @Override
  public boolean holdsNul() {
    return true;
  }

  @Override
  public String withoutAccents(String textSql) {
    return "CASE WHEN strlen(%1$s) = length(%1$s) THEN %1$s ELSE %2$s END"
        .formatted(textSql, Dialect.withoutStrokes("strip_accents(%s)".formatted(textSql)));
  }

  @Override
  public String contains(String textSql, String sought) {
    // ILIKE is a little quicker, but not with an escape character.
    return sought.matches("[^%_\\\\]*")
        ? "%s ILIKE %s".formatted(textSql, literal("%" + sought + "%"))
        : "contains(lower(%s), lower(%s))".formatted(textSql, literal(sought));
  }

  @Override
  public String anyMatches(List<String> textsSql, String pattern, String plain) {
    String matches = "regexp_matches(%s, %s)";
    if (!plain.matches("[a-z]+")) {
      return matches.formatted(
          "concat_ws(chr(31), %s)".formatted(String.join(", ", textsSql)), literal(pattern));
    }
    // On ASCII text, a regular expression takes three times as long.
    return textsSql.stream()
        .map(
            text ->
                "CASE WHEN strlen(%1$s) > length(%1$s) THEN %2$s ELSE %3$s END"
                    .formatted(
                        text, matches.formatted(text, literal(pattern)), contains(text, plain)))
        .collect(joining(" OR "));
  }

  @Override
  public String member(String jsonSql, String name) {
    return "json_extract_string(%s, %s)".formatted(jsonSql, Sql.text("/" + name));
  }

  @Override
  public String print(CellFormat format, String valueSql) {
    return format.print(valueSql);
  }

  @Override
  public String readMoment(CellFormat format, String textSql) {
    return format.parse(textSql);
  }

  @Override
  public void retype(
      Sql sql, Table table, List<Slot> columns, Map<String, String> ownViews, Runnable writeRows) {
    for (Slot column : columns) {
      sql.run(
          "ALTER TABLE %1$s ALTER %2$s TYPE %3$s USING CAST(NULL AS %3$s)"
              .formatted(table.raw(), Sql.name(column.name()), column.type()));
    }
    writeRows.run();
    ownViews.forEach((view, query) -> defineView(sql, view, query, Map.of()));
    checkViewsOver(sql, table.raw());
  }

  @Override
  public void mark(WorkArea work, Sql sql, Table table, RowWrites.Mark mark) {
    if (sql.number("SELECT count(*) FROM (%s)".formatted(mark.query())) * mark.columns().size()
        <= MOST_CELLS_TO_UPDATE) {
      TableWriter.update(work, sql, table, mark);
      return;
    }
    String cells =
        table.slots().stream()
            .map(
                slot ->
                    (mark.columns().contains(slot) ? "fresh." : "stored.") + Sql.name(slot.name()))
            .collect(joining(", "));
    String fresh = "(%s) AS fresh(_rk_id, %s)".formatted(mark.query(), Slot.names(mark.columns()));
    for (String slice : Slices.of(sql, fresh, "_rk_id")) {
      sql.run(
          "CREATE OR REPLACE TEMP TABLE marked AS SELECT %s FROM %s stored JOIN %s USING (_rk_id) WHERE %s"
              .formatted(cells, table.raw(), fresh, slice));
      TableWriter.writeAnew(work, sql, table, "FROM marked");
    }
  }

  @Override
  public void delete(WorkArea work, Sql sql, Table table, String rows) {
    long count =
        sql.run("CREATE OR REPLACE TEMP TABLE leaving AS SELECT _rk_id FROM (%s)".formatted(rows));
    for (String slice : Slices.of(sql, count, "leaving", "_rk_id")) {
      sql.run(
          "DELETE FROM %1$s WHERE %2$s AND _rk_id IN (FROM leaving WHERE %2$s)"
              .formatted(table.raw(), slice));
    }
  }

  @Override
  public void drop(Sql sql, Table table, List<String> columns) {
    columns.forEach(
        column -> sql.run("ALTER TABLE %s DROP %s".formatted(table.raw(), Sql.name(column))));
    checkViewsOver(sql, table.raw());
  }

  @Override
  public String lookUp(String query, String columns, String pairs) {
    return "%s AND (%s) IN (%s)".formatted(query, columns, pairs);
  }

  @Override
  public void indexRecords(Sql sql) {
    // History is stored in the order of its versions, which scans make use of.
  }

  @Override
  public void index(Sql sql, Table table) {
    // An index would block retyping, and scans are quick enough.
  }

  @Override
  public void defineView(Sql sql, String view, String query, Map<String, String> renamed) {
    sql.run("CREATE OR REPLACE VIEW %s AS %s".formatted(view, query));
  }

  @Override
  public List<String> viewsOver(Sql sql, Table table) {
    return viewsNaming(sql, table.raw()).stream()
        .filter(view -> !view.equals(table.view()) && !view.equals(HistoryView.name(table)))
        .toList();
  }

  @Override
  public List<String> viewsOver(Sql sql, String view) {
    return viewsMatching(sql, "views\"?\\.\"?" + view);
  }

  private static void checkViewsOver(Sql sql, String relation) {
    for (String view : viewsNaming(sql, relation)) {
      try {
        sql.run("DESCRIBE SELECT * FROM " + view);
      } catch (RowkeepException e) {
        throw DependentViews.noLongerFits(view, e);
      }
    }
  }

  /** DuckDB tracks no dependencies for views, so this goes by the table's name in their text. */
  private static List<String> viewsNaming(Sql sql, String relation) {
    return viewsMatching(sql, relation.substring(relation.indexOf('.') + 1).replace("\"", ""));
  }

  private static List<String> viewsMatching(Sql sql, String name) {
    return sql.list(
        "SELECT schema_name, view_name FROM duckdb_views()"
            + " WHERE NOT internal AND NOT temporary AND regexp_matches(sql, ?, 'i')",
        row -> row.getString(1) + "." + Sql.name(row.getString(2)),
        " AS .*[^\\pL\\pN_]" + name + "[^\\pL\\pN_]");
  }
}
