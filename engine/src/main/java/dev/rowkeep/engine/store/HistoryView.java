package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;

/** The SQL view of a table that has a row for each kept version of each of its rows. */
public final class HistoryView {
  private HistoryView() {}

  public static String name(Table table) {
    return "history." + Sql.name(table.name());
  }

  /** Cells are text, because a column may have had other types than it has now. */
  public static String query(Dialect dialect, Table table) {
    StringBuilder current = new StringBuilder();
    StringBuilder earlier = new StringBuilder();
    for (Column column : table.columns()) {
      String name = Sql.name(column.sql());
      String spelling = dialect.spelling("_rk_spelling", column.sql());
      current.append(
          column.format().holdsText()
              ? ", " + name
              : ", coalesce(%s, %s) AS %s"
                  .formatted(spelling, dialect.print(column.format(), name), name));
      earlier.append(", ").append(dialect.member("cells", Integer.toString(column.number())));
    }
    return """
        SELECT _rk_id, _rk_orphaned, _rk_changed_run AS _rk_run, _rk_changed_at AS _rk_valid_from,
          CAST(NULL AS TIMESTAMPTZ) AS _rk_valid_to%s FROM %s
        UNION ALL
        SELECT _rk_id, _rk_orphaned, _rk_changed_run, _rk_changed_at, committed_at%s
        FROM rowkeep.row_history JOIN rowkeep.table_history USING (table_id, version)
        WHERE table_id = %d AND cells IS NOT NULL"""
        .formatted(current, table.raw(), earlier, table.id());
  }
}
