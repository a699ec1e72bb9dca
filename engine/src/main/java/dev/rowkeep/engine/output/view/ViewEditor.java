package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.render.PublicTemplate;
import dev.rowkeep.engine.query.Family;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.FilterText;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what an edit makes of a view, and refuses one that makes no sense. */
final class ViewEditor {
  private static final int LONGEST_TEXT = 500;
  private static final int MOST_OF_A_KIND = 20;

  private final Table table;
  private final View before;
  private final ViewEdit edit;
  private final ViewTypes types;

  ViewEditor(WorkArea work, Table table, View before, ViewEdit edit) {
    this.table = table;
    this.before = before;
    this.edit = edit;
    this.types = new ViewTypes(work, table);
  }

  View edited(Sql sql) {
    List<View.Shown> columns = columns();
    Filter.Match match = Objects.requireNonNullElse(edit.match(), before.filter().match());
    Filter filter =
        edit.where() == null
            ? new Filter(match, before.filter().rules())
            : FilterText.parse(table, match, edit.where());
    RowsQuery.Sort sort = before.sort();
    if (edit.sort() != null) {
      sort = edit.sort().isEmpty() ? null : RowsQuery.Sort.parse(table, edit.sort());
    }
    Map<Integer, CellFormat> ruleFormats = new TreeMap<>();
    Stream.concat(
            filter.rules().stream().map(Filter.Rule::column),
            Stream.ofNullable(sort).map(RowsQuery.Sort::column))
        .forEach(column -> ruleFormats.computeIfAbsent(column, n -> ruleFormat(columns, n)));
    return new View(
        before.id(),
        before.tableId(),
        before.name(),
        before.madeForPage(),
        columns,
        filter,
        sort,
        ruleFormats,
        Objects.requireNonNullElse(edit.orphans(), before.orphans()),
        // Whoever chooses other columns has said all that the view shows.
        numbers(columns).equals(numbers(before.columns())) ? before.away() : List.of(),
        outputs(sql, columns));
  }

  private List<View.Output> outputs(Sql sql, List<View.Shown> columns) {
    List<View.Output> outputs =
        edit.outputs() == null
            ? before.outputs()
            : few(edit.outputs(), "columns of outputs").stream()
                .map(text -> output(sql, text))
                .toList();
    Set<String> taken = new HashSet<>();
    Stream.concat(columns.stream().map(View.Shown::label), outputs.stream().map(View.Output::label))
        .forEach(label -> take(label, taken));
    return outputs;
  }

  private View.Output output(Sql sql, String text) {
    String[] parts = text.split("=", 2);
    String name = parts[0].strip();
    PublicTemplate template =
        PublicTemplate.ofTable(sql, table.id()).stream()
            .filter(each -> each.name().equalsIgnoreCase(name))
            .findAny()
            .orElseThrow(
                () ->
                    refused(
                        "This table has no template %s with public outputs."
                            .formatted(Words.quote(name)),
                        "Check the name, and make that template's outputs public first."));
    String label = parts.length > 1 ? checked(parts[1]) : "";
    return new View.Output(template.id(), label.isEmpty() ? template.name() : label);
  }

  private static void take(String label, Set<String> taken) {
    if (!taken.add(Names.fold(label))) {
      throw refused(
          "Two columns would be labelled %s.".formatted(Words.quote(label)),
          "Give each column a label of its own.");
    }
  }

  private static List<Integer> numbers(List<View.Shown> columns) {
    return columns.stream().map(View.Shown::column).sorted().toList();
  }

  private CellFormat ruleFormat(List<View.Shown> columns, int number) {
    return before
        .withColumns(columns)
        .shown(number)
        .map(View.Shown::format)
        .or(
            () ->
                Optional.ofNullable(before.ruleFormats().get(number))
                    .filter(format -> Family.of(format) != Family.TEXT))
        .orElseGet(() -> types.usual(table.column(number)));
  }

  private List<View.Shown> columns() {
    List<Column> chosen;
    if (edit.columns() != null) {
      chosen = edit.columns().stream().map(table::column).distinct().toList();
    } else if (before.columns().isEmpty()) {
      chosen = table.visible();
    } else {
      chosen = before.columns().stream().map(shown -> table.column(shown.column())).toList();
    }
    if (chosen.isEmpty()) {
      throw refused("A view needs at least one column.", "Choose the columns to show.");
    }
    Map<Column, String> labels = byColumn(edit.labels(), chosen);
    Map<Column, String> descriptions = byColumn(edit.descriptions(), chosen);
    Map<Column, ColumnType> wantedTypes = byColumn(edit.types(), chosen);
    Map<Column, String> buttons = byColumn(edit.buttons(), chosen);
    List<Column> facets = facets(chosen);
    List<Highlight.On> highlights = highlights(chosen);
    List<View.Shown> columns = new ArrayList<>();
    for (Column column : chosen) {
      View.Shown typed = typed(column, wantedTypes.get(column));
      String given = checked(labels.getOrDefault(column, typed.label()));
      String label = given.isEmpty() ? column.name() : given;
      String description = checked(descriptions.getOrDefault(column, typed.description()));
      Presentation earlier = typed.presentation();
      Presentation presentation =
          new Presentation(
              facets == null ? earlier.facet() : facets.contains(column),
              button(column, typed, buttons.get(column)),
              highlights == null
                  ? earlier.highlights()
                  : highlights.stream()
                      .filter(each -> each.column() == column.number())
                      .map(Highlight.On::highlight)
                      .toList());
      columns.add(
          new View.Shown(
              column.number(),
              label,
              description,
              typed.format(),
              typed.typeChosen(),
              presentation));
    }
    return columns;
  }

  private View.Shown typed(Column column, @Nullable ColumnType wanted) {
    View.Shown shown =
        before
            .shown(column.number())
            .orElseGet(() -> added(column, wanted == null ? types.usual(column) : column.format()));
    return wanted == null || wanted == shown.format().type()
        ? shown
        : new View.Shown(
            shown.column(),
            shown.label(),
            shown.description(),
            types.chosen(column, wanted),
            wanted != column.format().type(),
            shown.presentation());
  }

  /** Links and pictures stay such, though the table goes on calling them text. */
  private static View.Shown added(Column column, CellFormat format) {
    boolean stays = format.holdsText() && format.type() != column.format().type();
    return new View.Shown(column.number(), "", "", format, stays, Presentation.PLAIN);
  }

  private @Nullable List<Column> facets(List<Column> chosen) {
    return edit.facets() == null
        ? null
        : few(edit.facets(), "facets").stream()
            .map(name -> shown(table.column(name), chosen))
            .toList();
  }

  private @Nullable List<Highlight.On> highlights(List<Column> chosen) {
    if (edit.highlights() == null) {
      return null;
    }
    List<Highlight.On> all =
        few(edit.highlights(), "highlights").stream()
            .map(text -> Highlight.parse(table, text))
            .toList();
    all.forEach(each -> shown(table.column(each.column()), chosen));
    return all;
  }

  private static List<String> few(List<String> given, String what) {
    if (given.size() > MOST_OF_A_KIND) {
      throw refused(
          "A view has at most %d %s.".formatted(MOST_OF_A_KIND, what),
          "Keep those that visitors need most.");
    }
    return given;
  }

  private static String button(Column column, View.Shown typed, @Nullable String given) {
    boolean isLink = typed.format().type() == ColumnType.LINK;
    if (!isLink && given != null && !given.isBlank()) {
      throw refused(
          "%s cannot be a button, since it is no link.".formatted(Words.quote(column.name())),
          "Give it the type link in this view.");
    }
    return isLink ? checked(Objects.requireNonNullElse(given, typed.presentation().button())) : "";
  }

  private static Column shown(Column column, List<Column> chosen) {
    if (!chosen.contains(column)) {
      throw refused(
          "%s is not one of the view's columns.".formatted(Words.quote(column.name())),
          "Add it to the columns too.");
    }
    return column;
  }

  private <T> Map<Column, T> byColumn(Map<String, T> byName, List<Column> chosen) {
    Map<Column, T> found = new HashMap<>();
    byName.forEach((name, value) -> found.put(shown(table.column(name), chosen), value));
    return found;
  }

  private static String checked(String text) {
    if (text.length() > LONGEST_TEXT || text.indexOf('\0') >= 0) {
      throw refused(
          "%s cannot be a label or a description.".formatted(Words.quote(text)),
          "Use up to %d printable characters.".formatted(LONGEST_TEXT));
    }
    return Names.trim(text);
  }

  private static RowkeepException refused(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
  }
}
