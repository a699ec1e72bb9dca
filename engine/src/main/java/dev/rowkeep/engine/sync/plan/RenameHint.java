package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.List;

/**
 * A guess that the source now sends a column under another header. Nothing acts on it but a user.
 *
 * @param percent how many of the cells that were compared are the same
 */
public record RenameHint(long run, int column, String header, int percent) {
  private static final int MOST_TOLD = 3;

  public static List<RenameHint> of(Sql sql, long tableId) {
    return sql.list(
        "SELECT run_id, column_number, header, percent FROM rowkeep.rename_hints WHERE table_id = ? ORDER BY column_number",
        row -> new RenameHint(row.getLong(1), row.getInt(2), row.getString(3), row.getInt(4)),
        tableId);
  }

  public static void forget(Sql sql, long tableId, int column) {
    sql.run(
        "DELETE FROM rowkeep.rename_hints WHERE table_id = ? AND column_number = ?",
        tableId,
        column);
  }

  public void save(Sql sql, long tableId) {
    forget(sql, tableId, column);
    sql.insert(
        "rowkeep.rename_hints",
        "table_id, run_id, column_number, header, percent",
        List.of(List.of(tableId, run, column, header, percent)));
  }

  public String sentence(Table table) {
    return "It looks as if %s was renamed to %s: %d%% of the values are the same."
        .formatted(Words.quote(table.column(column).name()), Words.quote(header), percent);
  }

  /** More than a few come as one, so that a new set of headers does not fill the screen. */
  public static List<Warning> warnings(List<RenameHint> hints, Table table) {
    if (hints.size() <= MOST_TOLD) {
      return hints.stream().map(hint -> hint.warning(table)).toList();
    }
    return List.of(
        new Warning(
                "column-renamed",
                "%s The same goes for %d more columns. If so, each can be kept as one column."
                    .formatted(hints.get(0).sentence(table), hints.size() - 1))
            .with(Remedy.to(Action.REPAIR)));
  }

  private Warning warning(Table table) {
    return new Warning("column-renamed", sentence(table) + " If so, it can be kept as one column.")
        .with(Remedy.to(Action.REPAIR))
        .about(Subject.column(table.column(column).name()));
  }
}
