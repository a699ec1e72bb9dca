package dev.rowkeep.engine.base.sql;

/**
 * Runs DuckDB queries on rows that may lie in several pieces. A query runs on each piece, so a
 * caller adds up what its aggregates give, and cannot count on a LIMIT or an order across pieces.
 */
public interface Queries {
  /** Visits the query's rows and says how many there were. */
  long each(String query, Sql.Visitor visitor);

  /** The sum of the numbers in a query's first column. */
  default long total(String query) {
    long[] sum = {0};
    each(query, row -> sum[0] += row.getLong(1));
    return sum[0];
  }
}
