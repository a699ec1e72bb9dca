package dev.rowkeep.engine.output.view;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.GridReader;
import dev.rowkeep.engine.schedule.ScheduleLimits;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes, changes, publishes and removes views. None of it reads the origin. */
public final class Views {
  /** No double underscore, which marks the default views of tables. */
  private static final Pattern NAME = Pattern.compile("(?!.*__)[a-z0-9][a-z0-9_-]{0,49}");

  private static final int LONGEST_MADE_NAME = 44;
  private static final int PREVIEW_ROWS = 10;

  private final Store store;
  private final Readers readers;
  private final ScheduleLimits limits;

  /** A view as it is or would be, with its first rows and how many it has. */
  public record Sample(ViewReport view, Grid rows, List<ShownRow> shown) {}

  /** What became public. */
  public record Published(String slug, String path, long rows, ViewReport view) {}

  /** Refuses a change that would break what reads a view. */
  public interface Readers {
    /** {@code after} is null for a removal. */
    void requireKept(Sql sql, View before, @Nullable View after);
  }

  public Views(Store store, ScheduleLimits limits, Readers readers) {
    this.readers = readers;
    this.limits = limits;
    this.store = store;
  }

  public List<ViewReport> all() {
    return store.read(sql -> reports(sql, ViewRecords.all(sql)));
  }

  public List<ViewReport> ofTable(String table) {
    return store.read(
        sql -> reports(sql, ViewRecords.ofTable(sql, TableRef.find(sql, table).table().id())));
  }

  /** The table as it stands, for a form that names its columns. */
  public Table table(String table) {
    return store.read(sql -> TableRef.find(sql, table)).table();
  }

  public ViewReport get(String name) {
    return store.read(sql -> report(sql, ViewRecords.get(sql, name)));
  }

  /** With a {@code page}, the view is published too. */
  public ViewReport add(String name, String table, ViewEdit edit, @Nullable PageEdit page) {
    if (!NAME.matcher(name).matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s cannot be a view's name.".formatted(Words.quote(name)),
          "Use up to 50 small letters, digits, hyphens and single underscores, such as in_stock.");
    }
    BiFunction<Sql, Table, View> blank =
        (sql, found) -> {
          if (isTaken(sql, name)) {
            throw new RowkeepException(
                ErrorCode.ALREADY_EXISTS,
                "views.%s exists already.".formatted(name),
                "Choose another name, or edit that view.");
          }
          return View.blank(ConnectionRecords.nextId(sql), found, name, false);
        };
    return save(sql -> TableRef.find(sql, table), blank, edit, page).view();
  }

  public ViewReport edit(String name, ViewEdit edit) {
    return edit(name, edit, null);
  }

  /** With a {@code page}, that is changed too. */
  public ViewReport edit(String name, ViewEdit edit, @Nullable PageEdit page) {
    return save(tableOf(name), (sql, found) -> ViewRecords.get(sql, name), edit, page).view();
  }

  /** Shows what an edit would make of a view, or of a new one if {@code name} is null. */
  public Sample preview(String table, @Nullable String name, ViewEdit edit) {
    return preview(table, name, edit, "");
  }

  /** The same, with {@code base} before the paths of its outputs. */
  public Sample preview(String table, @Nullable String name, ViewEdit edit, String base) {
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(
          sql -> {
            View view =
                name == null
                    ? View.blank(0, TableRef.find(sql, table).table(), "", false)
                    : ViewRecords.get(sql, name);
            TableRef ref = ViewRecords.tableOf(sql, view);
            View edited = new ViewEditor(work, ref.table(), view, edit).edited(sql);
            ViewRows rows = new ViewRows(work, edited, ref.table());
            Grid first =
                new GridReader(work, sql, ref.table())
                    .page(rows.highlighted().onPage(1, PREVIEW_ROWS));
            return new Sample(
                ViewReport.of(sql, edited, ref),
                first,
                OutputColumn.rows(work, sql, edited, OutputColumn.of(sql, edited), first, base));
          });
    }
  }

  /** The columns in which a few values repeat, and which so make good facets. */
  public List<Column> likelyFacets(Table table) {
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(sql -> new ViewTypes(work, table).withFewValues());
    }
  }

  public boolean wouldChange(ViewReport view, ViewEdit edit, @Nullable PageEdit page) {
    return (page != null
            && (page.draft() != (view.page() == null)
                || !Publication.of(page, view.pageSettings()).equals(view.pageSettings())))
        || !preview(view.table(), view.name(), edit).view().equals(view);
  }

  /** Removes a view and its page. */
  public ViewReport remove(String name) {
    return LockedTable.foundBy(
        store,
        tableOf(name),
        locked ->
            store.write(
                sql -> {
                  View view = ViewRecords.get(sql, name);
                  readers.requireKept(sql, view, null);
                  ViewReport removed = report(sql, view);
                  ViewRecords.drop(sql, store.dialect(), view);
                  return removed;
                }));
  }

  /** Publishes a table through a view made for the page. Repeated, it edits that page. */
  public Published publishTable(String table, ViewEdit edit, PageEdit page) {
    return published(
        save(
            sql -> TableRef.find(sql, table),
            (sql, found) -> viewForPage(sql, found, page.slug()),
            edit,
            page));
  }

  /** Gives a view its one page, or changes that page. */
  public Published publishView(String name, ViewEdit edit, PageEdit page) {
    return published(save(tableOf(name), (sql, found) -> ViewRecords.get(sql, name), edit, page));
  }

  /** Takes a page down at once, even during a sync, and keeps its view and settings. */
  public ViewReport unpublish(String slug) {
    return store.write(
        sql -> {
          View view =
              ViewRecords.behind(sql, slug)
                  .orElseThrow(
                      () ->
                          new RowkeepException(
                                  ErrorCode.NOT_FOUND,
                                  "Nothing is published as %s.".formatted(Words.quote(slug)),
                                  "The list of views shows the published pages.")
                              .with(Remedy.to(Action.SHOW_VIEWS)));
          ViewRecords.pageOf(sql, view)
              .ifPresent(page -> ViewRecords.keepUnpublished(sql, view, page));
          return report(sql, view);
        });
  }

  /** Waits for a running sync, which might otherwise retype a column under the new definition. */
  private Sample save(
      Function<Sql, TableRef> table,
      BiFunction<Sql, Table, View> start,
      ViewEdit edit,
      @Nullable PageEdit page) {
    return LockedTable.foundBy(
        store,
        table,
        locked -> {
          try (WorkArea work = store.openWorkArea()) {
            AtomicReference<Sample> saved = new AtomicReference<>();
            work.commit(
                sql -> saved.set(save(work, sql, start.apply(sql, locked.table()), edit, page)));
            return requireNonNull(saved.get());
          }
        });
  }

  private Sample save(WorkArea work, Sql sql, View before, ViewEdit edit, @Nullable PageEdit page) {
    Table table = ViewRecords.tableOf(sql, before).table();
    View view = new ViewEditor(work, table, before, edit).edited(sql);
    readers.requireKept(sql, before, view);
    ViewRows rows = new ViewRows(work, view, table);
    Grid first = new GridReader(work, sql, table).page(rows.highlighted().onPage(1, 1));
    Map<Integer, String> earlier = new ViewRows(work, before, table).names();
    Map<String, String> renamed = new HashMap<>();
    rows.names()
        .forEach(
            (column, name) -> {
              if (earlier.containsKey(column) && !earlier.containsValue(name)) {
                renamed.put(earlier.get(column), name);
              }
            });
    ViewRecords.save(sql, view);
    work.dialect().defineView(sql, view.sql(), rows.definition(), renamed);
    if (page != null) {
      savePage(sql, view, page);
    }
    return new Sample(report(sql, view), first, ShownRow.of(view, first));
  }

  private void savePage(Sql sql, View view, PageEdit page) {
    Publication publication = Publication.of(page, ViewRecords.settingsOf(sql, view).orElse(null));
    if (page.draft()) {
      ViewRecords.keepUnpublished(sql, view, publication);
      return;
    }
    if (ViewRecords.behind(sql, publication.slug())
        .filter(other -> other.id() != view.id())
        .isPresent()) {
      throw new RowkeepException(
          ErrorCode.ALREADY_EXISTS,
          "Something else is published at %s.".formatted(publication.path()),
          "Choose another address, or unpublish that page first.");
    }
    Optional<String> objection = publication.liveInterval().flatMap(limits::objection);
    if (page.live() != null && objection.isPresent()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          objection.get(),
          "Live mode is held to that too. Give a longer interval, or off.");
    }
    ViewRecords.publish(sql, view, publication);
  }

  private static View viewForPage(Sql sql, Table table, String slug) {
    String words = slug.replaceAll("[^a-z0-9]+", "_");
    String name =
        words.substring(0, Math.min(words.length(), LONGEST_MADE_NAME)).replaceAll("^_|_$", "");
    View leftOver = null;
    for (View view : ViewRecords.ofTable(sql, table.id())) {
      boolean isUp = ViewRecords.pageOf(sql, view).isPresent();
      boolean isAtSlug =
          ViewRecords.settingsOf(sql, view)
              .filter(page -> page.slug().equals(slug) || page.stem().equals(slug))
              .isPresent();
      if (isUp && isAtSlug) {
        return view;
      }
      if (!isUp
          && (isAtSlug || (leftOver == null && view.madeForPage() && view.name().equals(name)))) {
        leftOver = view;
      }
    }
    return leftOver != null
        ? leftOver
        : View.blank(
            ConnectionRecords.nextId(sql),
            table,
            Names.unique(name.isEmpty() ? "page" : name, wanted -> isTaken(sql, wanted)),
            true);
  }

  /** By anything in the views schema, since a user's own view must never be replaced. */
  private static boolean isTaken(Sql sql, String name) {
    return ViewRecords.find(sql, name).isPresent()
        || sql.number(
                "SELECT count(*) FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace"
                    + " WHERE nspname = 'views' AND lower(relname) = ?",
                name)
            > 0;
  }

  private static Function<Sql, TableRef> tableOf(String view) {
    return sql -> ViewRecords.tableOf(sql, ViewRecords.get(sql, view));
  }

  private static Published published(Sample saved) {
    Publication page = requireNonNull(saved.view().page());
    return new Published(page.slug(), page.path(), saved.rows().total(), saved.view());
  }

  private static List<ViewReport> reports(Sql sql, List<View> views) {
    return views.stream().map(view -> report(sql, view)).toList();
  }

  private static ViewReport report(Sql sql, View view) {
    return ViewReport.of(sql, view, ViewRecords.tableOf(sql, view));
  }

  /** Names the table's published pages: all of them, or those that use this column. */
  public List<String> pagesOver(Table table, @Nullable Column column) {
    return store.read(sql -> PublishedFilter.ofTable(sql, table.id())).stream()
        .filter(page -> column == null || page.view().usedColumns().contains(column.number()))
        .map(PublishedFilter::name)
        .toList();
  }

  /** What a change of a table's columns, but not of their cells, means for its pages. */
  public List<Warning> notices(Table before, Table after) {
    return store.read(new PageNotices(before, after, List.of())::of);
  }
}
