package dev.rowkeep.engine.read.staging;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * The numbers in some columns of a run of staged rows. Each column is added up twice, with a point
 * and with a comma as its decimal mark, since types are not known yet.
 */
record ColumnSums(List<Sum> sums) {
  private static final List<String> MARKS = List.of(".", ",");
  private static final int PARTS = 4;

  /** {@code terms} counts the numbers other than 0. */
  record Sum(double total, long terms, double least, double most) {
    static final Sum NONE = new Sum(0, 0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    Sum plus(Sum other) {
      return new Sum(
          total + other.total,
          terms + other.terms,
          Math.min(least, other.least),
          Math.max(most, other.most));
    }
  }

  static ColumnSums none(int columns) {
    return new ColumnSums(Collections.nCopies(columns * MARKS.size(), Sum.NONE));
  }

  /** The aggregates that {@link #from} reads. */
  static String sql(List<Integer> columns) {
    StringJoiner all = new StringJoiner(", ");
    for (int column : columns) {
      for (String mark : MARKS) {
        all.add(
            "fsum(%1$s), count(nullif(%1$s, 0)), min(%1$s), max(%1$s)"
                .formatted(number("c" + column, mark)));
      }
    }
    return all.toString();
  }

  private static String number(String cell, String mark) {
    return """
        CASE WHEN NOT regexp_matches(%1$s, '[^0-9%2$s]') THEN TRY_CAST(replace(%1$s, ',', '.') AS DOUBLE)
          ELSE TRY_CAST(replace(regexp_replace(%1$s, '[^0-9%2$s]', '', 'g'), ',', '.') AS DOUBLE)
            * CASE WHEN regexp_matches(%1$s, '[-−(]') THEN -1 ELSE 1 END END"""
        .formatted(cell, mark);
  }

  static ColumnSums from(ResultSet row, int firstField, int columns) throws SQLException {
    List<Sum> sums = new ArrayList<>();
    for (int at = firstField; sums.size() < columns * MARKS.size(); at += PARTS) {
      sums.add(
          row.getObject(at + 2) == null
              ? Sum.NONE
              : new Sum(
                  row.getDouble(at),
                  row.getLong(at + 1),
                  row.getDouble(at + 2),
                  row.getDouble(at + 3)));
    }
    return new ColumnSums(sums);
  }

  ColumnSums plus(ColumnSums other) {
    return new ColumnSums(
        IntStream.range(0, sums.size())
            .mapToObj(i -> sums.get(i).plus(other.sums.get(i)))
            .toList());
  }

  /**
   * How many numbers add up to a line's number in a column, or 0 if they do not.
   *
   * @param line the sums of that line alone
   * @param cell the line's text there, which shows how far its numbers were rounded
   */
  long termsThatGive(ColumnSums line, int column, String cell) {
    long terms = 0;
    for (int i = 0; i < MARKS.size(); i++) {
      Sum sum = sums.get(column * MARKS.size() + i);
      double stated = line.sums.get(column * MARKS.size() + i).total();
      int mark = cell.lastIndexOf(MARKS.get(i));
      long places = mark < 0 ? 0 : cell.substring(mark).chars().filter(Character::isDigit).count();
      // Each shown amount may be off by half its last place.
      double rounding = places == 0 ? 0 : Math.pow(0.1, (double) places) * (sum.terms() + 1) / 2;
      double slack = Math.abs(stated) * 1e-13 + Math.min(rounding, Math.abs(stated) / 1000);
      if (stated != 0 && Math.abs(sum.total() - stated) <= slack) {
        terms = sum.terms();
      }
    }
    return terms;
  }

  /** Whether a line's number in a column could be the average or rate of these. */
  boolean surround(ColumnSums line, int column) {
    return IntStream.range(column * MARKS.size(), (column + 1) * MARKS.size())
        .anyMatch(
            i ->
                sums.get(i).least() <= line.sums.get(i).total()
                    && line.sums.get(i).total() <= sums.get(i).most());
  }

  boolean isZero(int column) {
    return sums.get(column * MARKS.size()).terms() + sums.get(column * MARKS.size() + 1).terms()
        == 0;
  }
}
