package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.query.Family;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.TypedColumn;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 * @param away the columns that return to it if they return to the table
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
    boolean orphans,
    List<Away> away,
    List<Output> outputs) {

  public View {
    // Records of store format 7 have none.
    away = Objects.requireNonNullElse(away, List.of());
    // Nor have those of format 8 these.
    outputs = Objects.requireNonNullElse(outputs, List.of());
  }

  /** A template whose outputs its page shows, by id. */
  public record Output(long template, String label) {}

  /** A column that it showed at this place, until the table lost it. */
  public record Away(Shown shown, int place, String header) {
    /** It comes back under its number by an undo, and under its header by a sync. */
    Optional<Column> backIn(Table before, Table after) {
      return after
          .findColumn(shown.column())
          .or(
              () ->
                  after.columns().stream()
                      .filter(
                          column ->
                              !header.isBlank()
                                  && Names.fold(column.origin()).equals(Names.fold(header)))
                      .filter(column -> before.findColumn(column.number()).isEmpty())
                      .findFirst());
    }
  }

  /**
   * One of a view's columns.
   *
   * @param typeChosen whether the owner picked its type for this view
   */
  public record Shown(
      int column,
      String label,
      String description,
      CellFormat format,
      boolean typeChosen,
      Presentation presentation) {

    public Shown {
      // Records before store format 9 have none.
      presentation = Objects.requireNonNullElse(presentation, Presentation.PLAIN);
    }

    Shown of(int other) {
      return new Shown(other, label, description, format, typeChosen, presentation);
    }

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
      return follows
          ? new Shown(column, label, description, stored, typeChosen, presentation)
          : this;
    }
  }

  static View blank(long id, Table table, String name, boolean madeForPage) {
    return new View(
        id,
        table.id(),
        name,
        madeForPage,
        List.of(),
        Filter.NONE,
        null,
        Map.of(),
        false,
        List.of(),
        List.of());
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

  /** The shown columns whose values its page counts. */
  public List<TypedColumn> facets(Table table) {
    return readings(table).stream()
        .filter(each -> shown(each.column().number()).orElseThrow().presentation().facet())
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
            .map(each -> each.of(merged.applyAsInt(each.column())))
            .toList(),
        filter.merging(gone, survivor),
        sort == null
            ? null
            : new RowsQuery.Sort(merged.applyAsInt(sort.column()), sort.descending()),
        formats,
        orphans,
        away,
        outputs);
  }

  View withColumns(List<Shown> others) {
    return new View(
        id, tableId, name, madeForPage, others, filter, sort, ruleFormats, orphans, away, outputs);
  }

  /** As it is once its table's columns have changed. */
  View following(Table before, Table after) {
    List<Shown> kept = new ArrayList<>();
    List<Away> gone = new ArrayList<>();
    for (Shown shown : columns) {
      if (after.findColumn(shown.column()).isPresent()) {
        kept.add(shown);
      } else {
        gone.add(
            new Away(
                shown,
                kept.size() + gone.size(),
                before.findColumn(shown.column()).map(Column::origin).orElse("")));
      }
    }
    for (Away each : away) {
      Optional<Column> back = each.backIn(before, after);
      if (back.isEmpty()) {
        gone.add(each);
      } else if (kept.stream()
          .noneMatch(
              shown ->
                  shown.column() == back.get().number()
                      || Names.fold(shown.label()).equals(Names.fold(each.shown().label())))) {
        kept.add(Math.min(each.place(), kept.size()), each.shown().of(back.get().number()));
      }
    }
    kept.replaceAll(shown -> shown.following(after.column(shown.column()).format()));
    return new View(
        id, tableId, name, madeForPage, kept, filter, sort, ruleFormats, orphans, gone, outputs);
  }
}
