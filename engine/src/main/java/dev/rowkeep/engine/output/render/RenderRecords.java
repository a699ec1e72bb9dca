package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.Slugs;
import java.util.List;
import java.util.Set;

/** Lists and deletes the renders of given rows, for whatever keeps their history. */
public final class RenderRecords {
  private RenderRecords() {}

  /** A row's renders under every template of its table, the newest first. */
  public static List<Render> ofRow(Sql sql, long tableId, long rowId) {
    return where(sql, "table_id = %d AND row_id = %d".formatted(tableId, rowId));
  }

  /**
   * Deletes the renders and states of some rows. Their outputs go at the next {@link
   * Outputs#sweep()}, which the caller runs once it has committed.
   *
   * @param rowIds what may stand in {@code IN (…)}: a list of ids, or a query in the store
   * @return how many renders there were
   */
  public static long forgetRows(Sql sql, long tableId, String rowIds) {
    String rows =
        "template_id IN (SELECT id FROM rowkeep.templates WHERE table_id = %d) AND row_id IN (%s)"
            .formatted(tableId, rowIds);
    sql.run("DELETE FROM rowkeep.rows_left_out WHERE " + rows);
    return forget(sql, rows);
  }

  /** A template that does not use the column now may have done so, which its renders then show. */
  static void forgetColumn(Sql sql, Template template, Set<Integer> numbers, String cells) {
    String own = "template_id = " + template.id();
    boolean usesIt =
        template.bindings().stream()
            .anyMatch(binding -> binding.column() != null && numbers.contains(binding.column()));
    forget(
        sql,
        usesIt
            ? own
            : "%s AND row_id IN (SELECT row_id FROM rowkeep.renders JOIN %s cells ON _rk_id = row_id WHERE %1$s AND strpos(variables, ':' || cell) > 0)"
                .formatted(own, cells));
  }

  private static long forget(Sql sql, String rows) {
    Outputs.discardWhere(sql, rows);
    sql.run("DELETE FROM rowkeep.row_states WHERE " + rows);
    return sql.run("DELETE FROM rowkeep.renders WHERE " + rows);
  }

  static List<Render> where(Sql sql, String condition) {
    return sql.list(
        """
        SELECT name, renders.id, row_id, state, reason, extension, variables, started_at, ended_at
        FROM rowkeep.renders JOIN rowkeep.templates ON templates.id = template_id
        WHERE %s ORDER BY batch_id DESC, renders.id DESC"""
            .formatted(condition),
        row ->
            new Render(
                row.getString(1),
                row.getLong(2),
                row.getLong(3),
                Slugs.parse(Render.State.class, row.getString(4), "state"),
                row.getString(5),
                row.getString(6),
                RowJob.parse(row.getString(7)),
                BatchRecords.time(row, 8),
                BatchRecords.time(row, 9)));
  }
}
