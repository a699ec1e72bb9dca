package dev.rowkeep.engine.sql;

import java.util.List;

/** Splits a job on very many rows into ranges, so that each join stays within the memory limit. */
public final class Slices {
  private static final long ROWS = 600_000;

  private Slices() {}

  /** Conditions on a column of distinct numbers that together cover a relation; at least one. */
  public static List<String> of(Sql sql, String relation, String column) {
    return of(sql, relation, column, ROWS);
  }

  /** With ranges of this size, for a job whose rows are wide. */
  public static List<String> of(Sql sql, String relation, String column, long size) {
    long rows = sql.number("SELECT count(*) FROM " + relation);
    if (rows <= size) {
      return List.of(rows > 0 ? "TRUE" : "FALSE");
    }
    return sql.list(
        "SELECT DISTINCT %s // %d FROM %s ORDER BY 1".formatted(column, size, relation),
        row ->
            "%s BETWEEN %d AND %d"
                .formatted(column, row.getLong(1) * size, (row.getLong(1) + 1) * size - 1));
  }
}
