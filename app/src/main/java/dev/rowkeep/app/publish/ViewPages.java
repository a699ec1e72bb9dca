package dev.rowkeep.app.publish;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.render.TemplateInfo;
import dev.rowkeep.engine.output.view.PageEdit;
import dev.rowkeep.engine.output.view.Publication;
import dev.rowkeep.engine.output.view.ViewEdit;
import dev.rowkeep.engine.output.view.ViewReport;
import dev.rowkeep.engine.output.view.Views;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's Publish tab: its views, and the editor with its live preview. */
public final class ViewPages implements RouteGroup {
  private static final String LIST = Link.TABLE + "/views";
  private static final String NEW = Link.TABLE + "/new-view";
  private static final String ONE = LIST + "/{view}";
  private static final String POLICY = "Content-Security-Policy";

  private final Engine engine;
  private final Views views;
  private final Site site;

  public ViewPages(Engine engine, Site site) {
    this.engine = engine;
    this.views = engine.views();
    this.site = site;
  }

  @Override
  public void register(Routes routes) {
    routes.get(LIST, Access.ADMIN).handle(this::list);
    for (String editor : List.of(NEW, ONE)) {
      routes.get(editor, Access.ADMIN).handle(this::edit);
      routes.post(editor, Access.ADMIN).handle(this::save);
      routes.post(editor + "/preview", Access.ADMIN).handle(this::preview);
    }
    routes.post(ONE + "/unpublish", Access.ADMIN).handle(this::unpublish);
    routes.post(ONE + "/remove", Access.ADMIN).handle(this::remove);
  }

  private void list(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    Html.show(
        context,
        "views/list.jte",
        Map.of("table", table, "views", views.ofTable(table.reference()), "base", base(context)));
  }

  private void edit(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    Link link = Link.of(context);
    ViewEdit start =
        name(context) == null
            ? ViewForm.asInGrid(link, views.table(table.reference()))
            : ViewEdit.NONE;
    Views.Sample sample =
        views.preview(table.reference(), name(context), start, site.baseUrl(context));
    Table stored = sample.rows().table();
    ViewForm form =
        new ViewForm(
            stored,
            sample.view(),
            views.likelyFacets(stored),
            engine.rendering().templates().list(table.reference()).stream()
                .filter(TemplateInfo::publicOutputs)
                .map(TemplateInfo::name)
                .toList());
    // The preview shows the pictures that visitors will see.
    context.header(
        POLICY, context.res().getHeader(POLICY).replace("img-src", "img-src http: https:"));
    Html.show(
        context,
        "views/edit.jte",
        Map.of(
            "table", table, "sample", sample, "form", form, "link", link, "base", base(context)));
  }

  private void preview(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    try {
      Views.Sample sample =
          views.preview(
              table.reference(), name(context), readView(context, table), site.baseUrl(context));
      Html.show(context, "views/preview.jte", Map.of("sample", sample));
    } catch (RowkeepException e) {
      // A form being filled in is often unfinished, which is no failure.
      Html.show(context, "views/unfinished.jte", Map.of("problem", e.problem()));
    }
  }

  private void save(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    String name = name(context);
    if (name != null) {
      FormVersion.require(context, ViewForm.version(views.get(name)));
    }
    ViewEdit edit = readView(context, table);
    PageEdit page = ViewForm.readPage(context);
    ViewReport saved =
        name == null
            ? views.add(page.slug(), table.reference(), edit, page)
            : views.edit(name, edit, page);
    String message =
        saved.page() == null
            ? "Saved views.%s. It is not public.".formatted(saved.name())
            : "Published. Anyone with the link can read %s."
                .formatted(Words.quoteAll(saved.labels()));
    Html.redirect(context, table.url() + "/views", Flash.done(message));
  }

  private void unpublish(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    Publication page = views.get(context.pathParam("view")).page();
    if (page != null) {
      views.unpublish(page.slug());
    }
    Html.redirect(
        context, table.url() + "/views", Flash.done("Unpublished. The link no longer works."));
  }

  private void remove(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    ViewReport removed = views.remove(context.pathParam("view"));
    Html.redirect(
        context, table.url() + "/views", Flash.done("Removed views.%s.".formatted(removed.name())));
  }

  private ViewEdit readView(Context context, TablePlace place) {
    return ViewForm.readView(context, views.table(place.reference()));
  }

  private String base(Context context) {
    return PublishedPage.base(engine.settings(), site.baseUrl(context));
  }

  private static @Nullable String name(Context context) {
    return context.pathParamMap().get("view");
  }
}
