package dev.rowkeep.app.api;

import static dev.rowkeep.app.api.TemplatesApi.TEMPLATE;
import static dev.rowkeep.app.api.TemplatesApi.name;

import dev.rowkeep.app.publish.PublishedPage;
import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Downloads;
import dev.rowkeep.app.server.InertOutputs;
import dev.rowkeep.app.server.ListPage;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.output.print.SheetLayout;
import dev.rowkeep.engine.output.render.Batch;
import dev.rowkeep.engine.output.render.Batches;
import dev.rowkeep.engine.output.render.Estimate;
import dev.rowkeep.engine.output.render.Render;
import dev.rowkeep.engine.output.render.RenderExports;
import dev.rowkeep.engine.output.render.Renders;
import dev.rowkeep.engine.output.render.RowRender;
import dev.rowkeep.engine.output.render.RowState;
import dev.rowkeep.engine.output.render.Selection;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.render.Output;
import io.javalin.http.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A template's batches, its rows' states, and its outputs. */
public final class RendersApi implements RouteGroup {
  private static final String BYTES = "application/octet-stream";
  private static final int BATCHES_LISTED = 1000;

  private final Engine engine;
  private final Site site;
  private final Batches batches;
  private final Renders renders;

  /**
   * @param rows due unless given
   * @param row the _rk_id of the only row to take
   * @param approved the most billed renders that the caller agrees to; 0 unless given
   */
  public record NewBatch(
      Selection.@Nullable Rows rows, @Nullable Long row, @Nullable Long approved) {
    Selection selection() {
      return new Selection(Objects.requireNonNullElse(rows, Selection.Rows.DUE), row);
    }
  }

  public RendersApi(Engine engine, Site site) {
    this.engine = engine;
    this.site = site;
    this.batches = engine.rendering().batches();
    this.renders = engine.rendering().renders();
  }

  @Override
  public void register(Routes routes) {
    routes
        .post(TEMPLATE + "/check", Access.ADMIN)
        .summary("Mark rows ready or invalid, and count what a batch would make and reuse")
        .json(
            NewBatch.class,
            Estimate.class,
            (context, body) -> batches.check(name(context), body.selection()));
    routes
        .post(TEMPLATE + "/batches", Access.ADMIN)
        .summary("Start a batch, or add to and resume the one that has not ended")
        .status(202)
        .json(
            NewBatch.class,
            Batch.class,
            (context, body) ->
                batches.start(
                    name(context),
                    body.selection(),
                    Objects.requireNonNullElse(body.approved(), 0L)));
    routes
        .get(TEMPLATE + "/batches", Access.VIEWER)
        .summary("List the last 1,000 batches, the newest first")
        .list(Batch.class, context -> batches.list(name(context), BATCHES_LISTED));
    routes
        .post(TEMPLATE + "/cancel", Access.ADMIN)
        .summary("Cancel the batch; renders in flight finish")
        .json(Batch.class, context -> batches.cancel(name(context)));
    routes
        .get(TEMPLATE + "/standing", Access.VIEWER)
        .summary("Count the rows in each state")
        .json(Renders.Standing.class, context -> renders.standing(name(context)));
    routes
        .get(TEMPLATE + "/rows", Access.VIEWER)
        .summary("List the live rows' states and latest outputs")
        .query("state", RowState.class, "Only rows in this state.")
        .paged(RowRender.class, this::rows);
    routes
        .get(TEMPLATE + "/rows/{row}/renders", Access.VIEWER)
        .summary("List a row's renders, the newest first")
        .list(Render.class, context -> renders.history(name(context), Requests.id(context, "row")));
    routes
        .get(TEMPLATE + "/rows/{row}/preview", Access.ADMIN)
        .summary("Show what a row would give or send, at no cost")
        .produces(BYTES)
        .handle(this::preview);
    routes
        .get(TEMPLATE + "/outputs/{render}", Access.VIEWER)
        .summary("Get a render's output")
        .produces(BYTES)
        .handle(
            context ->
                InertOutputs.send(
                    context,
                    name(context) + "-" + Requests.id(context, "render"),
                    renders.output(name(context), Requests.id(context, "render"))));
    registerDownloads(routes);
  }

  private void registerDownloads(Routes routes) {
    routes
        .get(TEMPLATE + "/zip", Access.VIEWER)
        .summary(
            "Download the current outputs, named by key; the Rowkeep-Left-Out header counts the other rows")
        .produces("application/zip")
        .handle(
            context ->
                Downloads.send(
                    context,
                    engine,
                    name(context) + ".zip",
                    "application/zip",
                    out ->
                        context.header(
                            "Rowkeep-Left-Out", renders.zip(name(context), out).omissions())));
    routes
        .get(TEMPLATE + "/pdf", Access.VIEWER)
        .summary(
            "Download the zip's PNG, JPEG or PDF outputs as one PDF with cut marks, several to a page")
        .query("perPage", Integer.class, "1 to 100; 12 unless given.")
        .query("paper", SheetLayout.Paper.class, "a4 unless given.")
        .produces("application/pdf")
        .handle(this::pdf);
    Downloads.describe(routes.get(TEMPLATE + "/export", Access.VIEWER))
        .summary("Download each row's key, state, link and public address")
        .handle(this::export);
  }

  private ListPage.Slice<RowRender> rows(Context context, ListPage paging) {
    String state = context.queryParam("state");
    Renders.StatePage page =
        renders.page(
            name(context),
            state == null ? null : Slugs.parse(RowState.class, state, "state"),
            table -> RowsQuery.FIRST_PAGE.onPage(paging.page(), paging.limit()));
    return new ListPage.Slice<>(
        page.rows().values().stream().map(row -> linked(context, row)).toList(),
        page.grid().total());
  }

  private void pdf(Context context) throws IOException {
    SheetLayout layout =
        new SheetLayout(
            Requests.number(context, "perPage")
                .map(count -> (int) Math.min(count, Integer.MAX_VALUE))
                .orElse(SheetLayout.USUAL.perPage()),
            Requests.choice(context, "paper", SheetLayout.USUAL.paper()));
    Downloads.send(
        context,
        engine,
        name(context) + ".pdf",
        "application/pdf",
        out ->
            context.header(
                "Rowkeep-Left-Out", renders.pdf(name(context), layout, out).omissionsOf("PDF")));
  }

  private void export(Context context) throws IOException {
    List<RowRender> rows =
        renders.list(name(context), null).stream().map(row -> linked(context, row)).toList();
    Downloads.send(
        context, engine, name(context), (format, out) -> RenderExports.states(rows, format, out));
  }

  private void preview(Context context) {
    Output output =
        renders.previewOutput(
            name(context), Requests.id(context, "row"), site.caller().environment());
    byte[] bytes = output.bytes();
    InertOutputs.send(
        context,
        "preview",
        new Renders.Stored(
            output.extension(), bytes.length, () -> new ByteArrayInputStream(bytes)));
  }

  /** Over HTTP an output is found by its link, and the server's paths are nobody's business. */
  private RowRender linked(Context context, RowRender row) {
    Long render = row.render();
    String base = site.baseUrl(context);
    return (render == null ? row : row.foundAt(base + InertOutputs.link(name(context), render)))
        .servedFrom(PublishedPage.base(engine.settings(), base));
  }
}
