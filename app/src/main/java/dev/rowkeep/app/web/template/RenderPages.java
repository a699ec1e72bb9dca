package dev.rowkeep.app.web.template;

import dev.rowkeep.app.publish.PublishedPage;
import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.GridView;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.output.render.Batch;
import dev.rowkeep.engine.output.render.Batches;
import dev.rowkeep.engine.output.render.Estimate;
import dev.rowkeep.engine.output.render.Renders;
import dev.rowkeep.engine.output.render.RowState;
import dev.rowkeep.engine.output.render.Selection;
import dev.rowkeep.engine.output.render.Templates;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.render.Output;
import io.javalin.http.Context;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A template's rows with their states, and its batches. */
public final class RenderPages implements RouteGroup {
  private final Engine engine;
  private final Site site;
  private final Templates templates;
  private final Batches batches;
  private final Renders renders;

  public RenderPages(Engine engine, Site site) {
    this.site = site;
    this.engine = engine;
    this.templates = engine.rendering().templates();
    this.batches = engine.rendering().batches();
    this.renders = engine.rendering().renders();
  }

  @Override
  public void register(Routes routes) {
    String base = TemplatePlace.ROUTE;
    routes.get(base, Access.VIEWER).handle(this::rows);
    routes.get(base + "/progress", Access.VIEWER).handle(this::progress);
    routes.get(base + "/rows/{row}", Access.VIEWER).handle(this::row);
    routes.get(base + "/preview", Access.ADMIN).handle(this::preview);
    routes.post(base + "/check", Access.ADMIN).handle(this::check);
    routes.post(base + "/render", Access.ADMIN).handle(this::render);
    routes.post(base + "/cancel", Access.ADMIN).handle(this::cancel);
    routes
        .post(base + "/rows/{row}/leave-out", Access.ADMIN)
        .handle(context -> changeRow(context, templates::leaveOut, "The row is left out."));
    routes
        .post(base + "/rows/{row}/put-back", Access.ADMIN)
        .handle(context -> changeRow(context, templates::putBack, "The row is back."));
  }

  private void rows(Context context) {
    TemplatePlace place = TemplatePlace.of(engine, context);
    Link link = Link.of(context);
    RowState state =
        link.get("is").isEmpty() ? null : Slugs.parse(RowState.class, link.get("is"), "state");
    String mark = mark(place);
    Html.show(
        context,
        "templates/rows.jte",
        Map.of(
            "place",
            place,
            "link",
            link,
            "mark",
            mark,
            "standing",
            renders.standing(place.name()),
            "rows",
            renders.page(place.name(), state, table -> GridView.query(link, table))));
  }

  private void progress(Context context) {
    TemplatePlace place = TemplatePlace.of(engine, context);
    Batch batch = place.template().lastBatch();
    if ((batch != null && batch.isActive()) || !mark(place).equals(context.queryParam("seen"))) {
      Html.markStale(context);
    }
    context.status(204);
  }

  /** Changes when a sync or a batch has changed what the page shows. */
  private String mark(TemplatePlace place) {
    Batch batch = place.template().lastBatch();
    return place.table().stored(engine).version()
        + (batch == null
            ? ""
            : "-" + batch.id() + batch.state() + batch.isActive() + batch.total());
  }

  private void row(Context context) {
    TemplatePlace place = TemplatePlace.of(engine, context);
    long id = Requests.id(context, "row");
    Html.show(
        context,
        "templates/row.jte",
        Map.of(
            "place",
            place,
            "row",
            renders
                .row(place.name(), id)
                .servedFrom(PublishedPage.base(engine.settings(), site.baseUrl(context))),
            "history",
            renders.history(place.name(), id)));
  }

  private void preview(Context context) {
    TemplatePlace place = TemplatePlace.of(engine, context);
    long id = Requests.number(context, "row").orElseGet(() -> renders.firstRow(place.name()));
    Renders.Preview preview = renders.preview(place.name(), id);
    Optional<Output> output =
        preview.reason().isEmpty()
            ? Optional.of(renders.previewOutput(place.name(), id, site.caller().environment()))
            : Optional.empty();
    Html.show(
        context,
        "templates/preview.jte",
        Map.of("place", place, "preview", preview, "output", output));
  }

  private void check(Context context) {
    Html.saved(
        context,
        Flash.done(
            batches.check(TemplatePlace.of(engine, context).name(), Selection.DUE).sentence()));
  }

  private void render(Context context) {
    TemplatePlace place = TemplatePlace.of(engine, context);
    Selection selection =
        new Selection(
            Requests.choice(context, "rows", Selection.Rows.DUE),
            Requests.number(context, "row").orElse(null));
    Optional<Long> approved = Requests.number(context, "approved");
    if (place.template().billed() && approved.isEmpty()) {
      Estimate estimate = batches.check(place.name(), selection);
      if (estimate.toMake() > 0) {
        Link approval = Link.of(context).with("approved", Long.toString(estimate.toMake()));
        Html.dialog(
            context, "templates/approve.jte", Map.of("estimate", estimate, "approval", approval));
        return;
      }
    }
    Batch batch = batches.start(place.name(), selection, approved.orElse(0L));
    Html.saved(context, Flash.done(batch.isActive() ? "The batch has started." : batch.sentence()));
  }

  private void cancel(Context context) {
    batches.cancel(TemplatePlace.of(engine, context).name());
    Html.saved(context, Flash.done("Cancelled. Renders in flight will finish."));
  }

  private void changeRow(Context context, BiConsumer<String, Long> change, String done) {
    change.accept(TemplatePlace.of(engine, context).name(), Requests.id(context, "row"));
    Html.saved(context, Flash.done(done));
  }
}
