package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.query.Family;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.TypedColumn;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chosen columns and rows of a table, which is also a SQL view.
 *
 * @param madeForPage whether publishing a table made it, so that doing so anew may replace it
 * @param ruleFormats how the filter and the sort read their columns, as of the last edit
 * @param orphans whether rows that the origin no longer sends are in it
 */
public record View(
    long id,
    long tableId,
    String name,
    boolean madeForPage,
    List<Shown> columns,
    Filter filter,
    RowsQuery.@Nullable Sort sort,
    Map<Integer, CellFormat> ruleFormats,
    boolean orphans) {

  /**
   * One of a view's columns.
   *
   * @param typeChosen whether the owner picked its type for this view
   */
  public record Shown(
      int column, String label, String description, CellFormat format, boolean typeChosen) {

    /** Numbers may gain digits and dates a time, but neither turns into text. */
    Shown following(CellFormat stored) {
      boolean follows =
          switch (format.type()) {
            case JSON, BINARY -> true;
            case TEXT, LINK, IMAGE ->
                !typeChosen
                    && (stored.holdsText() || format.progress() != CellFormat.Progress.DECIDED);
            default -> Family.of(format) == Family.of(stored);
          };
      return follows ? new Shown(column, label, description, stored, typeChosen) : this;
    }
  }

  static View blank(long id, Table table, String name, boolean madeForPage) {
    return new View(
        id, table.id(), name, madeForPage, List.of(), Filter.NONE, null, Map.of(), false);
  }

  public String sql() {
    return "views." + Sql.name(name);
  }

  /** The columns that it shows, each named by its label. */
  public List<TypedColumn> readings(Table table) {
    return columns.stream()
        .map(
            shown ->
                new TypedColumn(
                    table.column(shown.column()).withLook(new Column.Look(shown.label(), 0, true)),
                    shown.format()))
        .toList();
  }

  /** The columns that it filters on or sorts by, as it reads them. */
  List<TypedColumn> ruleReadings(Table table) {
    return ruleFormats.entrySet().stream()
        .map(entry -> new TypedColumn(table.column(entry.getKey()), entry.getValue()))
        .toList();
  }

  /** The numbers of the columns that it shows, filters on or sorts by. */
  public List<Integer> usedColumns() {
    return Stream.concat(
            columns.stream().map(Shown::column), ruleFormats.keySet().stream().sorted())
        .distinct()
        .toList();
  }

  Optional<Shown> shown(int column) {
    return columns.stream().filter(shown -> shown.column() == column).findAny();
  }

  /** With one column in place of another; if it showed both, it shows just that one. */
  View merging(int gone, int survivor) {
    IntUnaryOperator merged = column -> column == gone ? survivor : column;
    Map<Integer, CellFormat> formats = new HashMap<>();
    ruleFormats.forEach(
        (column, format) ->
            formats.putIfAbsent(
                merged.applyAsInt(column),
                ruleFormats.getOrDefault(merged.applyAsInt(column), format)));
    return new View(
        id,
        tableId,
        name,
        madeForPage,
        columns.stream()
            .filter(each -> each.column() != gone || shown(survivor).isEmpty())
            .map(
                each ->
                    new Shown(
                        merged.applyAsInt(each.column()),
                        each.label(),
                        each.description(),
                        each.format(),
                        each.typeChosen()))
            .toList(),
        filter.merging(gone, survivor),
        sort == null
            ? null
            : new RowsQuery.Sort(merged.applyAsInt(sort.column()), sort.descending()),
        formats,
        orphans);
  }

  View withColumns(List<Shown> others) {
    return new View(id, tableId, name, madeForPage, others, filter, sort, ruleFormats, orphans);
  }
}
