package dev.rowkeep.app.publish;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.output.view.PageEdit;
import dev.rowkeep.engine.output.view.PageLook;
import dev.rowkeep.engine.output.view.ViewEdit;
import dev.rowkeep.engine.output.view.ViewReport;
import dev.rowkeep.engine.output.view.Views;
import dev.rowkeep.engine.query.Grid;
import io.javalin.http.Context;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Views and publishing over HTTP. */
public final class ViewsApi implements RouteGroup {
  private static final String VIEW = "/api/views/{name}";

  private final Engine engine;
  private final Site site;

  /** A view to make, with all of the table's visible columns unless {@code view} says otherwise. */
  public record NewView(String name, @Nullable ViewEdit view) {}

  /** A page to publish, and what to set in its view. */
  public record NewPage(
      String slug,
      @Nullable String title,
      @Nullable Boolean unguessable,
      @Nullable Boolean download,
      @Nullable String live,
      PageLook.@Nullable Layout layout,
      @Nullable Integer pageSize,
      @Nullable String accent,
      @Nullable String logo,
      @Nullable ViewEdit view) {
    PageEdit page() {
      return new PageEdit(
          slug,
          title,
          unguessable,
          download,
          live,
          new PageLook.Edit(layout, pageSize, accent, logo),
          false);
    }
  }

  /** What a view would hold: how many rows, and the first ones as the origin spelled them. */
  public record ViewPreview(ViewReport view, long total, List<List<String>> rows) {}

  public ViewsApi(Engine engine, Site site) {
    this.engine = engine;
    this.site = site;
  }

  @Override
  public void register(Routes routes) {
    Views views = engine.views();
    routes
        .get("/api/views", Access.VIEWER)
        .summary("List views and their published pages")
        .list(ViewReport.class, context -> views.all());
    routes
        .get(VIEW, Access.VIEWER)
        .summary("Show a view")
        .json(ViewReport.class, context -> views.get(context.pathParam("name")));
    routes
        .post(Requests.TABLE + "/views", Access.ADMIN)
        .summary("Make a view of a table")
        .status(201)
        .json(
            NewView.class,
            ViewReport.class,
            (context, body) ->
                views.add(body.name(), Requests.table(context), orNone(body.view()), null));
    routes
        .post(Requests.TABLE + "/views/preview", Access.ADMIN)
        .summary("Show what a view would hold, without making it")
        .json(
            ViewEdit.class,
            ViewPreview.class,
            (context, body) -> preview(views.preview(Requests.table(context), null, body)));
    routes
        .patch(VIEW, Access.ADMIN)
        .summary("Change a view; what is left out stays")
        .json(
            ViewEdit.class,
            ViewReport.class,
            (context, body) -> views.edit(context.pathParam("name"), body));
    routes
        .delete(VIEW, Access.ADMIN)
        .summary("Remove a view and its page")
        .noContent(context -> views.remove(context.pathParam("name")));
    routes
        .post(Requests.TABLE + "/publish", Access.ADMIN)
        .summary("Publish a table through a view made for it, or change that page")
        .json(
            NewPage.class,
            PublishedPage.class,
            (context, body) ->
                located(
                    context,
                    views.publishTable(Requests.table(context), orNone(body.view()), body.page())));
    routes
        .post(VIEW + "/publish", Access.ADMIN)
        .summary("Publish a view, or change its page")
        .json(
            NewPage.class,
            PublishedPage.class,
            (context, body) ->
                located(
                    context,
                    views.publishView(
                        context.pathParam("name"), orNone(body.view()), body.page())));
    routes
        .delete("/api/pages/{slug}", Access.ADMIN)
        .summary("Take a published page down, and keep its view")
        .noContent(context -> views.unpublish(context.pathParam("slug")));
  }

  private PublishedPage located(Context context, Views.Published published) {
    return PublishedPage.of(
        published, PublishedPage.base(engine.settings(), site.baseUrl(context)));
  }

  private static ViewPreview preview(Views.Sample sample) {
    return new ViewPreview(
        sample.view(),
        sample.rows().total(),
        sample.rows().rows().stream()
            .map(row -> row.cells().stream().map(Grid.Cell::shown).toList())
            .toList());
  }

  private static ViewEdit orNone(@Nullable ViewEdit edit) {
    return Objects.requireNonNullElse(edit, ViewEdit.NONE);
  }
}
