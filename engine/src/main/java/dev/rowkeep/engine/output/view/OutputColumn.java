package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.render.PublicTemplate;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A column of a view's page that holds each row's address under a public template. */
public record OutputColumn(PublicTemplate template, String label, ColumnType type) {
  /** Leaves out the templates that have been removed, or are private for now. */
  public static List<OutputColumn> of(Sql sql, View view) {
    if (view.outputs().isEmpty()) {
      return List.of();
    }
    List<PublicTemplate> templates = PublicTemplate.ofTable(sql, view.tableId());
    List<OutputColumn> columns = new ArrayList<>();
    for (View.Output output : view.outputs()) {
      for (PublicTemplate template : templates) {
        if (template.id() == output.template()) {
          ColumnType type = template.makesPictures(sql) ? ColumnType.IMAGE : ColumnType.LINK;
          columns.add(new OutputColumn(template, output.label(), type));
        }
      }
    }
    return columns;
  }

  /** A sentence for each view through which the template shows columns that the view does not. */
  public static List<String> disclosures(Sql sql, Table table, PublicTemplate template) {
    return ViewRecords.ofTable(sql, table.id()).stream()
        .filter(view -> view.outputs().stream().anyMatch(each -> each.template() == template.id()))
        .flatMap(view -> disclosure(view, table, template).stream())
        .toList();
  }

  static Optional<String> disclosure(View view, Table table, PublicTemplate template) {
    List<String> others =
        template.columns().stream()
            .filter(number -> view.shown(number).isEmpty())
            .flatMap(number -> table.findColumn(number).stream())
            .map(Column::name)
            .toList();
    return others.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The outputs of %s draw on %s, which the view%s does not show. Its visitors can learn of %s from them."
                .formatted(
                    Words.quote(template.name()),
                    Words.quoteAll(others),
                    view.name().isEmpty() ? "" : " " + Words.quote(view.name()),
                    others.size() == 1 ? "that column" : "those columns"));
  }

  /** The grid's rows, each with an item more for each of these columns. Call it in a snapshot. */
  public static List<ShownRow> rows(
      WorkArea work, Sql sql, View view, List<OutputColumn> columns, Grid grid, String base) {
    List<Long> ids = grid.rows().stream().map(Grid.Row::id).toList();
    List<ShownRow> rows = new ArrayList<>(ShownRow.of(view, grid));
    for (OutputColumn column : columns) {
      LongFunction<@Nullable String> paths = column.template.paths(work, sql, grid.table(), ids);
      for (int i = 0; i < ids.size(); i++) {
        String path = paths.apply(ids.get(i));
        Grid.Cell cell =
            path == null ? new Grid.Cell("", null) : new Grid.Cell(base + path, base + path);
        rows.set(i, rows.get(i).and(new ShownRow.Item(cell, column.label, List.of())));
      }
    }
    return rows;
  }
}
