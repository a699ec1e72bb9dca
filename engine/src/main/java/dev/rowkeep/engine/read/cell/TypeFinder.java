package dev.rowkeep.engine.read.cell;

import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the types of columns of text. Java proposes a format from a sample, SQL checks every cell
 * against it, and the cells that do not fit go back into the next proposal.
 */
public final class TypeFinder {
  /**
   * A column to type.
   *
   * @param label its name in messages
   * @param cell SQL for the VARCHAR column that holds its cells
   * @param declared the origin's type, if it has one
   */
  public record Candidate(
      String label, String cell, CellFormat current, @Nullable ColumnType declared) {}

  /**
   * How to store a column's cells. The SQL holds only for the rows that were looked at.
   *
   * @param value SQL for a cell's value
   * @param spelling SQL for the text of a cell that its value does not print back, NULL for other
   *     cells; null when there is no such cell
   */
  public record Typing(
      CellFormat format, String value, @Nullable String spelling, List<Warning> warnings) {}

  /** DuckDB sets memory aside for each part of a query, so wide tables go in slices. */
  private static final int COLUMNS_PER_QUERY = 64;

  private TypeFinder() {}

  /** Types columns whose surroundings say nothing about the decimal mark. */
  public static List<Typing> settle(Queries work, String relation, List<Candidate> columns) {
    return settle(work, relation, columns, null);
  }

  /**
   * Types columns so that all their cells in a relation fit. A format only ever widens.
   *
   * @param relation a table's name or a query in brackets
   * @param usual the decimal mark that the kind of file suggests: a comma for semicolon-separated
   *     text, a point for comma-separated text, JSON and workbooks. It decides whether a column of
   *     cells such as 1.250 is read with a point or left ambiguous.
   */
  public static List<Typing> settle(
      Queries work, String relation, List<Candidate> columns, @Nullable DecimalMark usual) {
    CellProbe probe = new CellProbe(work, relation);
    List<ColumnSearch> searches = columns.stream().map(c -> new ColumnSearch(c, usual)).toList();
    slices(open(searches)).forEach(probe::sample);
    if (searches.stream().anyMatch(search -> search.format().decimalMark() == DecimalMark.COMMA)) {
      open(searches).forEach(ColumnSearch::noteDecimalCommasNearby);
    }
    for (List<ColumnSearch> open = open(searches); !open.isEmpty(); open = open(searches)) {
      Map<CellFormat, List<ColumnSearch>> unusual = new LinkedHashMap<>();
      for (List<ColumnSearch> slice : slices(open)) {
        for (ColumnSearch search : probe.findUnusual(slice)) {
          unusual.computeIfAbsent(search.format(), format -> new ArrayList<>()).add(search);
        }
      }
      unusual.values().forEach(alike -> slices(alike).forEach(probe::examine));
    }
    return searches.stream().map(ColumnSearch::result).toList();
  }

  private static List<ColumnSearch> open(List<ColumnSearch> searches) {
    return searches.stream().filter(search -> !search.finished()).toList();
  }

  private static List<List<ColumnSearch>> slices(List<ColumnSearch> searches) {
    return IntStream.iterate(0, at -> at < searches.size(), at -> at + COLUMNS_PER_QUERY)
        .mapToObj(at -> searches.subList(at, Math.min(searches.size(), at + COLUMNS_PER_QUERY)))
        .toList();
  }
}
