package dev.rowkeep.engine.read.cell;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Queries;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queries that show column searches their cells. */
record CellProbe(Queries work, String relation) {
  private static final int SAMPLE_ROWS = 64;

  /** Shows each column its first cells. */
  void sample(List<ColumnSearch> columns) {
    List<List<String>> cells = new ArrayList<>();
    columns.forEach(column -> cells.add(new ArrayList<>()));
    work.each(
        "SELECT %s FROM %s LIMIT %s"
            .formatted(each(columns, column -> cut(column.cell())), relation, SAMPLE_ROWS),
        row -> {
          for (int i = 0; i < columns.size(); i++) {
            String cell = row.getString(i + 1);
            if (cell != null && cells.get(i).size() < SAMPLE_ROWS) {
              cells.get(i).add(cell);
            }
          }
        });
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).learn(cells.get(i));
    }
  }

  /** Tries the quick reading on every cell, and returns the columns that need a closer look. */
  List<ColumnSearch> findUnusual(List<ColumnSearch> columns) {
    List<List<String>> examples = new ArrayList<>();
    columns.forEach(column -> examples.add(new ArrayList<>()));
    work.each(
        "SELECT " + each(columns, CellProbe::unusualExamples) + " FROM " + relation,
        row -> {
          for (int i = 0; i < columns.size(); i++) {
            if (examples.get(i).size() < SAMPLE_ROWS) {
              examples.get(i).addAll(texts(row.getObject(i + 1)));
            }
          }
        });
    List<ColumnSearch> unusual = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).needsExamining(examples.get(i))) {
        unusual.add(columns.get(i));
      }
    }
    return unusual;
  }

  /** Reads with care the unusual cells of columns that have one format. */
  void examine(List<ColumnSearch> columns) {
    List<Findings> findings = columns.stream().map(column -> new Findings()).toList();
    work.each(
        examination(columns),
        row -> {
          Findings found = findings.get(row.getInt("place"));
          found.quickIsRight &= row.getBoolean("quick_is_right");
          String sort = row.getString("sort");
          if (!sort.equals("fine")) {
            Findings.Tally tally = sort.equals("error") ? found.errors : found.misfits;
            tally.count += row.getLong("cells");
            tally.examples.add(row.getString("lowest"));
            tally.examples.add(row.getString("highest"));
          }
        });
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).conclude(findings.get(i));
    }
  }

  /**
   * Misfits are grouped by their shape and by whether a second number is past 12. The lowest and
   * highest of each group then show leading zeros, sizes, marks and date orders.
   */
  private String examination(List<ColumnSearch> columns) {
    CellFormat format = columns.get(0).format();
    Codec codec = format.codec();
    String cells =
        columns.size() == 1
            ? "0 AS place, " + columns.get(0).cell()
            : "unnest(range(%s)) AS place, unnest([%s])"
                .formatted(columns.size(), each(columns, ColumnSearch::cell));
    return """
        WITH cells AS (SELECT %s AS cell FROM %s),
        readings AS (
          SELECT *, %s AS value, %s AS quick
          FROM (SELECT place, cell, count(*) AS times FROM cells WHERE %s GROUP BY ALL)),
        sorted AS (
          SELECT *, CASE WHEN value IS NOT NULL OR %s THEN 'fine' WHEN %s THEN 'error' ELSE 'misfit' END AS sort
          FROM readings)
        SELECT place, sort, CAST(sum(times) AS BIGINT) AS cells, bool_and(quick IS NOT DISTINCT FROM value) AS quick_is_right,
          %s AS lowest, %s AS highest,
          CASE WHEN sort = 'misfit' AND %s THEN hash(%s, %s) %% 1024 END AS shape
        FROM sorted GROUP BY place, sort, shape ORDER BY lowest"""
        .formatted(
            cells,
            relation,
            codec.careful("cell"),
            codec.quick("cell"),
            format.unusual("cell"),
            format.declared() == null ? Patterns.sqlMatches("cell", Patterns.SPACES) : "false",
            Patterns.sqlMatches("cell", ColumnSearch.errors(format)),
            cut("min(cell)"),
            cut("max(cell)"),
            Patterns.sqlMatches("cell", codec.resemblance()),
            Patterns.sqlReplace("cell", "\\d", "9"),
            Patterns.sqlContains("cell", "[-/. ](?:1[3-9]|[23]\\d)[-/.]"));
  }

  private static String unusualExamples(ColumnSearch column) {
    String cell = column.cell();
    if (column.format().holdsText()) {
      // The sample had no value for this column, so it needs one of its own.
      String empty = Patterns.sqlMatches(cell, Patterns.SPACES + "|" + SpreadsheetErrors.PATTERN);
      return "min(CASE WHEN NOT %s THEN %s END, %s)".formatted(empty, cut(cell), SAMPLE_ROWS);
    }
    return cut("min(CASE WHEN %s THEN %s END)".formatted(column.format().unusual(cell), cell));
  }

  private static List<String> texts(@Nullable Object found) throws SQLException {
    return found instanceof java.sql.Array list
        ? Stream.of((Object[]) list.getArray()).map(String::valueOf).toList()
        : Stream.ofNullable(found).map(String::valueOf).toList();
  }

  private static String cut(String text) {
    return "left(" + text + ", " + (Patterns.LONGEST_CELL + 1) + ")";
  }

  private static String each(List<ColumnSearch> columns, Function<ColumnSearch, String> sql) {
    return columns.stream().map(sql).collect(joining(", "));
  }
}
