package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.FilterText;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A view as its owner sees it.
 *
 * @param table as {@code CONNECTION/STREAM}
 * @param leftOut the table's other columns
 * @param warnings which of those its outputs draw on
 * @param page null unless it is published
 * @param pageSettings those of its page, which it keeps while that is down
 */
public record ViewReport(
    String name,
    String table,
    List<Listed> columns,
    List<String> leftOut,
    List<String> where,
    Filter.Match match,
    @Nullable String sort,
    boolean orphans,
    List<String> highlights,
    List<ShownOutput> outputs,
    List<String> warnings,
    @Nullable Publication page,
    @Nullable Publication pageSettings) {

  /**
   * {@code column} is its name in the table; {@code missing} that the origin stopped sending it.
   */
  public record Listed(
      String column,
      String label,
      String description,
      ColumnType type,
      boolean missing,
      boolean facet,
      String button) {}

  /** A public template whose outputs the page shows, as pictures or as buttons. */
  public record ShownOutput(String template, String label, ColumnType type) {}

  static ViewReport of(Sql sql, View view, TableRef ref) {
    Publication page = ViewRecords.pageOf(sql, view).orElse(null);
    Table table = ref.table();
    RowsQuery.Sort sort = view.sort();
    List<OutputColumn> outputs = OutputColumn.of(sql, view);
    return new ViewReport(
        view.name(),
        ref.connection().name() + "/" + ref.stream().name(),
        view.columns().stream().map(shown -> listed(shown, table.column(shown.column()))).toList(),
        table.arranged().stream()
            .filter(column -> view.shown(column.number()).isEmpty())
            .map(Column::name)
            .toList(),
        view.filter().rules().stream()
            .map(rule -> FilterText.write(table.column(rule.column()).name(), rule))
            .toList(),
        view.filter().match(),
        sort == null ? null : sort.write(table),
        view.orphans(),
        view.columns().stream()
            .flatMap(shown -> highlights(shown, table.column(shown.column())))
            .toList(),
        outputs.stream()
            .map(each -> new ShownOutput(each.template().name(), each.label(), each.type()))
            .toList(),
        outputs.stream()
            .flatMap(each -> OutputColumn.disclosure(view, table, each.template()).stream())
            .distinct()
            .toList(),
        page,
        page != null ? page : ViewRecords.settingsOf(sql, view).orElse(null));
  }

  public List<String> labels() {
    return Stream.concat(
            columns.stream().map(Listed::label), outputs.stream().map(ShownOutput::label))
        .toList();
  }

  /** The rules in one phrase; empty if there are none. */
  public String rules() {
    return String.join(match == Filter.Match.ALL ? " and " : " or ", where);
  }

  private static Listed listed(View.Shown shown, Column column) {
    return new Listed(
        column.name(),
        shown.label(),
        shown.description(),
        shown.format().type(),
        column.isMissing(),
        shown.presentation().facet(),
        shown.presentation().button());
  }

  private static Stream<String> highlights(View.Shown shown, Column column) {
    return shown.presentation().highlights().stream()
        .map(
            each ->
                Highlight.write(
                    FilterText.write(column.name(), each.rule(column.number())),
                    each.colour(),
                    each.badge()));
  }
}
