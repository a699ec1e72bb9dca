package dev.rowkeep.engine.base.sql;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Splits a job on very many rows into ranges, so that each join stays within the memory limit. */
public final class Slices {
  private static final long ROWS = 600_000;
  private static final long BYTES = 128L << 20;

  private Slices() {}

  /** Conditions that split about this many rows, keeping those with equal values together. */
  public static List<String> byHash(long rows, String column) {
    long count = rows / ROWS + 1;
    return LongStream.range(0, count)
        .mapToObj(i -> "hash(%s) %% %d = %d".formatted(column, count, i))
        .toList();
  }

  /** Makes a work table from a query that takes each of the slices in turn. */
  public static void fill(Sql sql, String table, List<String> slices, UnaryOperator<String> query) {
    String start = "CREATE OR REPLACE TEMP TABLE " + table + " AS ";
    for (String slice : slices) {
      sql.run(start + query.apply(slice));
      start = "INSERT INTO " + table + " ";
    }
  }

  /** Conditions on a column of distinct numbers that together cover a relation; at least one. */
  public static List<String> of(Sql sql, String relation, String column) {
    return of(sql, relation, column, ROWS);
  }

  /** With ranges of this size, for a job whose rows are wide. */
  public static List<String> of(Sql sql, String relation, String column, long size) {
    return of(sql, sql.number("SELECT count(*) FROM " + relation), relation, column, size);
  }

  /** How many rows of this size make a slice. */
  public static long size(long bytesPerRow) {
    return Math.max(1, Math.min(ROWS, BYTES / Math.max(1, bytesPerRow)));
  }

  /** For a relation whose rows have been counted. */
  public static List<String> of(Sql sql, long rows, String relation, String column) {
    return of(sql, rows, relation, column, ROWS);
  }

  /** The same, with ranges of this size. */
  public static List<String> of(Sql sql, long rows, String relation, String column, long size) {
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
