package dev.rowkeep.app.publish;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.GridFilter;
import dev.rowkeep.app.web.GridView;
import dev.rowkeep.app.web.Labels;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.RuleFields;
import dev.rowkeep.engine.output.view.Highlight;
import dev.rowkeep.engine.output.view.PageEdit;
import dev.rowkeep.engine.output.view.PageLook;
import dev.rowkeep.engine.output.view.ViewEdit;
import dev.rowkeep.engine.output.view.ViewReport;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The form that edits a view. Its fields know columns by number. */
public record ViewForm(
    Table table, ViewReport view, List<Column> likelyFacets, List<String> publicTemplates) {
  public static final Problem NOTHING_TICKED =
      new Problem(
          ErrorCode.INVALID_ARGUMENT, "No column is ticked yet.", "Tick those that may be shown.");

  /** A colour field cannot be empty. */
  public static final String USUAL_ACCENT = "#0c6e5a";

  /** One line in the list of columns; {@code listed} is null for one that is left out. */
  public record Line(Column column, ViewReport.@Nullable Listed listed) {}

  public boolean isNew() {
    return view.name().isEmpty();
  }

  /** The view's columns in its order, then the others. */
  public List<Line> lines() {
    return Stream.concat(
            view.columns().stream().map(listed -> new Line(table.column(listed.column()), listed)),
            view.leftOut().stream().map(name -> new Line(table.column(name), null)))
        .toList();
  }

  /** A column that is not in the view yet starts as suggested. */
  public boolean isFacet(Line line) {
    return (isNew() || line.listed() == null)
        ? likelyFacets.contains(line.column())
        : line.listed().facet();
  }

  /** Null unless the page shows that template's outputs. */
  public @Nullable String outputLabel(String template) {
    return view.outputs().stream()
        .filter(each -> each.template().equals(template))
        .map(ViewReport.ShownOutput::label)
        .findAny()
        .orElse(null);
  }

  public PageLook look() {
    return view.pageSettings() == null ? PageLook.USUAL : view.pageSettings().look();
  }

  public static <E extends Enum<E>> Map<String, String> choices(Class<E> type) {
    Map<String, String> choices = new LinkedHashMap<>();
    for (E each : type.getEnumConstants()) {
      choices.put(Slugs.of(each), Labels.words(Slugs.of(each)));
    }
    return choices;
  }

  public Map<String, String> sortChoices() {
    Map<String, String> choices = new LinkedHashMap<>(Map.of("", "As in the source"));
    for (Column column : table.arranged()) {
      choices.put(column.name(), column.name() + ", ascending");
      choices.put("-" + column.name(), column.name() + ", descending");
    }
    return choices;
  }

  public static Map<String, String> typeChoices(Line line) {
    Map<String, String> choices = new LinkedHashMap<>();
    if (line.listed() == null) {
      choices.put("", "automatic");
    }
    for (ColumnType type : ColumnType.values()) {
      if ((type != ColumnType.JSON && type != ColumnType.BINARY)
          || type == line.column().format().type()) {
        choices.put(Slugs.of(type), Labels.type(type));
      }
    }
    return choices;
  }

  public static Map<String, String> liveChoices(@Nullable String current) {
    Map<String, String> choices =
        new LinkedHashMap<>(Map.of("off", "Only on the connection's schedule"));
    choices.put("1m", "When visited, at most every minute");
    choices.put("5m", "When visited, at most every 5 minutes");
    choices.put("15m", "When visited, at most every 15 minutes");
    choices.put("1h", "When visited, at most every hour");
    if (current != null) {
      choices.putIfAbsent(current, "When visited, at most every " + current);
    }
    return choices;
  }

  /** A view with the filters and the order of the grid at this address. */
  static ViewEdit asInGrid(Link link, Table table) {
    RowsQuery.Sort sort = GridView.query(link, table).sort();
    return ViewEdit.NONE
        .withWhere(
            GridFilter.in(link, table).stream().map(filter -> filter.written(table)).toList())
        .withSort(sort == null ? null : sort.write(table));
  }

  /** Of what the form saves, as {@link FormVersion} takes it. */
  public static String version(ViewReport view) {
    return FormVersion.of(
        view.columns(),
        view.where(),
        view.match(),
        "" + view.sort(),
        view.orphans(),
        view.highlights(),
        view.outputs(),
        view.page() == null,
        "" + view.pageSettings());
  }

  static ViewEdit readView(Context context, Table table) {
    List<String> columns = new ArrayList<>();
    Map<String, String> labels = new HashMap<>();
    Map<String, String> descriptions = new HashMap<>();
    Map<String, ColumnType> types = new HashMap<>();
    Map<String, String> buttons = new HashMap<>();
    List<String> facets = new ArrayList<>();
    for (String number : context.formParams("column")) {
      String name = RuleFields.columnName(table, number);
      columns.add(name);
      labels.put(name, Requests.field(context, "label-" + number));
      descriptions.put(name, Requests.field(context, "description-" + number));
      String type = Requests.field(context, "type-" + number);
      if (isTicked(context, "facet-" + number)) {
        facets.add(name);
      }
      if (type.equals(Slugs.of(ColumnType.LINK))) {
        buttons.put(name, Requests.field(context, "button-" + number));
      }
      if (!type.isEmpty()) {
        types.put(name, Slugs.parse(ColumnType.class, type, "type"));
      }
    }
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        RuleFields.readRules(context, table),
        RuleFields.readMatch(context),
        Requests.field(context, "sort"),
        isTicked(context, "orphans"),
        facets,
        buttons,
        readHighlights(context, table),
        context.formParams("output").stream()
            .map(name -> name + "=" + Requests.field(context, "output-" + name))
            .toList());
  }

  private static List<String> readHighlights(Context context, Table table) {
    Iterator<String> colours = context.formParams("highlight-colour").iterator();
    Iterator<String> badges = context.formParams("highlight-badge").iterator();
    return RuleFields.readRules(context, table, "highlight").stream()
        .map(
            rule ->
                Highlight.write(
                    rule,
                    Slugs.parse(
                        Highlight.Colour.class, colours.hasNext() ? colours.next() : "", "colour"),
                    badges.hasNext() ? badges.next().strip() : ""))
        .toList();
  }

  static PageEdit readPage(Context context) {
    return new PageEdit(
        Requests.field(context, "slug").strip(),
        Requests.field(context, "title"),
        isTicked(context, "unguessable"),
        isTicked(context, "download"),
        context.formParam("live"),
        readLook(context),
        !Requests.field(context, "action").equals("publish"));
  }

  private static PageLook.Edit readLook(Context context) {
    String layout = context.formParam("layout");
    String size = Requests.field(context, "page-size");
    String accent = context.formParam("accent");
    return new PageLook.Edit(
        layout == null ? null : Slugs.parse(PageLook.Layout.class, layout, "layout"),
        size.matches("[0-9]{1,9}") ? Integer.valueOf(size) : null,
        USUAL_ACCENT.equals(accent) ? "" : accent,
        context.formParam("logo"));
  }

  private static boolean isTicked(Context context, String name) {
    return context.formParam(name) != null;
  }
}
