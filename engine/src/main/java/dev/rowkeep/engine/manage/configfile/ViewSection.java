package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.output.view.PageEdit;
import dev.rowkeep.engine.output.view.PageLook;
import dev.rowkeep.engine.output.view.Publication;
import dev.rowkeep.engine.output.view.ViewEdit;
import dev.rowkeep.engine.output.view.ViewReport;
import dev.rowkeep.engine.output.view.Views;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.RowkeepException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Views and their public pages. The random part of an address is a secret, and stays out. */
public final class ViewSection implements Section<ViewSection.Entry> {
  record Entry(
      @Nullable String table,
      @Nullable List<String> columns,
      @Nullable Map<String, @Nullable String> labels,
      @Nullable Map<String, @Nullable String> descriptions,
      @Nullable Map<String, @Nullable ColumnType> types,
      @Nullable List<String> where,
      Filter.@Nullable Match match,
      @Nullable String sort,
      @Nullable Boolean orphans,
      @Nullable List<String> facets,
      @Nullable Map<String, @Nullable String> buttons,
      @Nullable List<String> highlights,
      @Nullable List<String> outputs,
      @Nullable Page page) {}

  /**
   * The fields are named like the options of 'rowkeep publish', which is not run if 'published' is
   * false.
   */
  record Page(
      @Nullable String as,
      @Nullable String title,
      @Nullable Boolean unguessable,
      @Nullable Boolean download,
      @Nullable String live,
      PageLook.@Nullable Layout layout,
      @Nullable Integer pageSize,
      @Nullable String accent,
      @Nullable String logo,
      @Nullable Boolean published) {}

  private final NamedTables tables;
  private final Views views;

  public ViewSection(NamedTables tables, Views views) {
    this.tables = tables;
    this.views = views;
  }

  @Override
  public String key() {
    return "views";
  }

  @Override
  public Class<Entry> entryType() {
    return Entry.class;
  }

  @Override
  public Map<String, Entry> export() {
    Map<String, Entry> entries = new LinkedHashMap<>();
    views.all().forEach(view -> entries.put(view.name(), entry(view)));
    return entries;
  }

  @Override
  public List<Step> plan(String name, Entry entry, Caller caller) {
    String table = entry.table();
    if (table == null) {
      throw ConfigYaml.misshapen("A view needs a table.");
    }
    ViewEdit edit =
        new ViewEdit(
            entry.columns(),
            given(entry.labels()),
            given(entry.descriptions()),
            given(entry.types()),
            entry.where(),
            entry.match(),
            entry.sort(),
            entry.orphans(),
            entry.facets(),
            given(entry.buttons()),
            entry.highlights(),
            entry.outputs());
    PageEdit page = entry.page() == null ? null : pageEdit(entry.page());
    String what =
        " the view "
            + name
            + (page == null
                ? ""
                : page.draft() ? ", unpublished" : ", and publish it as " + page.slug());
    ViewReport view =
        views.all().stream().filter(v -> v.name().equals(name)).findAny().orElse(null);
    if (view == null) {
      return List.of(
          tables.step("Add" + what, table, caller, () -> views.add(name, table, edit, page)));
    }
    if (!tables.find(table).equals(Optional.of(view.table()))) {
      throw ConfigYaml.invalid(
          "A view cannot move to another table.",
          "Give this one another name, or remove the old one first.");
    }
    Runnable change = () -> views.edit(name, edit, page);
    String andPage = page == null && view.page() != null ? ", and so its published page" : "";
    return differs(view, edit, page)
        ? List.of(new Step("Change" + what + andPage, change))
        : List.of();
  }

  @Override
  public List<String> needs(Entry entry, Caller caller) {
    return Stream.concat(
            Stream.ofNullable(entry.table())
                .map(table -> Names.forTable(table.split("/", 2)[0], "", taken -> false)),
            Stream.ofNullable(entry.outputs())
                .flatMap(List::stream)
                .map(output -> TemplateSection.need(output.split("=", 2)[0].strip())))
        .toList();
  }

  @Override
  public List<String> warnings(String name) {
    return views.get(name).warnings();
  }

  @Override
  public boolean gives(String name, String table) {
    return name.equals(table);
  }

  private boolean differs(ViewReport view, ViewEdit edit, @Nullable PageEdit page) {
    try {
      return views.wouldChange(view, edit, page);
    } catch (RowkeepException unfitForNow) {
      // An earlier step may rename the column that it names. If not, its own step says what is
      // wrong.
      return true;
    }
  }

  private Entry entry(ViewReport view) {
    Table table = views.table(view.table());
    Map<String, @Nullable String> labels = new LinkedHashMap<>();
    Map<String, @Nullable String> descriptions = new LinkedHashMap<>();
    Map<String, @Nullable ColumnType> types = new LinkedHashMap<>();
    Map<String, @Nullable String> buttons = new LinkedHashMap<>();
    for (ViewReport.Listed listed : view.columns()) {
      if (!listed.button().isEmpty()) {
        buttons.put(listed.column(), listed.button());
      }
      if (!listed.label().equals(listed.column())) {
        labels.put(listed.column(), listed.label());
      }
      if (!listed.description().isEmpty()) {
        descriptions.put(listed.column(), listed.description());
      }
      if (listed.type() != table.column(listed.column()).format().type()) {
        types.put(listed.column(), listed.type());
      }
    }
    Publication page = view.pageSettings();
    List<String> facets =
        view.columns().stream()
            .filter(ViewReport.Listed::facet)
            .map(ViewReport.Listed::column)
            .toList();
    return new Entry(
        view.table(),
        view.columns().stream().map(ViewReport.Listed::column).toList(),
        labels.isEmpty() ? null : labels,
        descriptions.isEmpty() ? null : descriptions,
        types.isEmpty() ? null : types,
        view.where(),
        view.match(),
        view.sort(),
        view.orphans(),
        facets.isEmpty() ? null : facets,
        buttons.isEmpty() ? null : buttons,
        view.highlights().isEmpty() ? null : view.highlights(),
        view.outputs().isEmpty()
            ? null
            : view.outputs().stream().map(each -> each.template() + "=" + each.label()).toList(),
        page == null
            ? null
            : new Page(
                page.stem(),
                page.title(),
                page.isUnguessable(),
                page.download(),
                page.live(),
                unlessUsual(page, PageLook::layout),
                unlessUsual(page, PageLook::pageSize),
                unlessUsual(page, PageLook::accent),
                unlessUsual(page, PageLook::logo),
                view.page() == null ? false : null));
  }

  private static <T> @Nullable T unlessUsual(Publication page, Function<PageLook, T> part) {
    T value = part.apply(page.look());
    return value.equals(part.apply(PageLook.USUAL)) ? null : value;
  }

  private static PageEdit pageEdit(Page page) {
    if (page.as() == null) {
      throw ConfigYaml.invalid("A page needs an address.", "Give it one, such as 'as: prices'.");
    }
    return new PageEdit(
        page.as(),
        page.title(),
        page.unguessable(),
        page.download(),
        page.live(),
        new PageLook.Edit(page.layout(), page.pageSize(), page.accent(), page.logo()),
        Boolean.FALSE.equals(page.published()));
  }

  private static <T> Map<String, T> given(@Nullable Map<String, @Nullable T> byColumn) {
    Map<String, T> given = new LinkedHashMap<>();
    if (byColumn != null) {
      byColumn.forEach(
          (column, value) -> {
            if (value != null) {
              given.put(column, value);
            }
          });
    }
    return given;
  }
}
