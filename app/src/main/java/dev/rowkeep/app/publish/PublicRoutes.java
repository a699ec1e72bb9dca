package dev.rowkeep.app.publish;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.FailureReplies;
import dev.rowkeep.app.server.InertOutputs;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.app.server.RouteDraft;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.app.web.Assets;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.engine.output.publish.PublicOutputs;
import dev.rowkeep.engine.output.publish.PublicPages;
import dev.rowkeep.engine.output.publish.Reply;
import dev.rowkeep.engine.output.publish.VisitorQuery;
import dev.rowkeep.engine.output.publish.VisitorQueue;
import dev.rowkeep.engine.output.render.OutputAddresses;
import dev.rowkeep.engine.output.render.Renders;
import dev.rowkeep.engine.output.view.PageLook;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** Everything under /p: published views as pages, JSON and CSV, their files, and rows' outputs. */
public final class PublicRoutes implements RouteGroup {
  static final String FILTER = "f.";
  static final String FROM = "from.";
  static final String TO = "to.";

  /** Pictures come from anywhere, and any site may frame the page, which holds no privileges. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src http: https:;"
          + " connect-src 'self'; form-action 'self'; base-uri 'none'";

  /** Well under Jetty's 250 threads, so that slow readers cannot take them all. */
  private static final int REQUESTS_AT_ONCE = 160;

  /** Fewer than that together, so that slow readers of videos leave room for pages. */
  private static final int TRANSFERS_AT_ONCE = 64;

  private static final int TRANSFERS_IN_LINE = 64;

  private static final Pattern REFUSES_GZIP = Pattern.compile("gzip\\s*;\\s*q=0(?![.\\d]*[1-9])");
  private static final Set<String> THEMES = Set.of("light", "dark");
  private static final String HTML = "text/html; charset=utf-8";

  private final Site site;
  private final PublicPages pages;
  private final PublicOutputs outputs;
  private final VisitorQueue transfers = new VisitorQueue(TRANSFERS_AT_ONCE, TRANSFERS_IN_LINE);
  private final VisitorQueue requests = new VisitorQueue(REQUESTS_AT_ONCE, 0);

  public PublicRoutes(Engine engine, Site site) {
    this.site = site;
    this.outputs = engine.openPublicOutputs();
    this.pages = engine.openPublicPages();
  }

  /** The address of one of the app's files that also works where only /p is served. */
  public static String asset(String name) {
    return Assets.url(name).replace("/assets/", "/p/_/");
  }

  @Override
  public void register(Routes routes) {
    routes.get("/p/_/accent.css", Access.ANONYMOUS).handle(PublicRoutes::accent);
    routes.get("/p/_/{name}", Access.ANONYMOUS).handle(Assets::serve);
    routes
        .get("/p/o/{address}", Access.ANONYMOUS)
        .handle(context -> admit(context, "", () -> output(context)));
    routes
        .get("/p/{slug}", Access.ANONYMOUS)
        .handle(
            context ->
                admit(
                    context,
                    context.pathParam("slug"),
                    () -> answer(context, context.pathParam("slug"))));
  }

  /** The page's policy allows no inline style. public.css makes readable shades of this colour. */
  private static void accent(Context context) {
    String colour = Objects.requireNonNullElse(context.queryParam("colour"), "");
    context
        .contentType("text/css; charset=utf-8")
        .header("Cache-Control", "public, max-age=31536000, immutable")
        .result(
            PageLook.COLOUR.matcher(colour).matches()
                ? ":root { --brand: %s; }".formatted(colour)
                : "");
  }

  private interface Answer {
    void give() throws IOException;
  }

  private void admit(Context context, String name, Answer answer) throws IOException {
    context.header("Content-Security-Policy", POLICY).header("Referrer-Policy", "no-referrer");
    context.removeHeader("Cross-Origin-Opener-Policy");
    try {
      requests.take();
      try {
        answer.give();
      } finally {
        requests.giveBack();
      }
    } catch (RuntimeException e) {
      if (context.res().isCommitted()) {
        throw e;
      }
      refuse(context, name, e);
    }
  }

  /**
   * An ending such as .png is allowed and means nothing: some sites take no address without one.
   */
  private void output(Context context) {
    OutputAddresses.Found found =
        outputs.find(
            context.pathParam("address").replaceFirst("\\.\\w+$", ""),
            Visitor.of(context).address());
    Renders.Stored output = found.output();
    openToAll(context).header("X-Robots-Tag", "noindex");
    if (output == null) {
      context
          .status(503)
          .header("Retry-After", "60")
          .result("This is being made anew. Try again later.");
      return;
    }
    context.header("ETag", '"' + found.tag() + '"').header("Cache-Control", "no-cache");
    if (isKnown(context, found.tag())) {
      // A browser keeps these headers in place of those that came with the output.
      context.removeHeader("Content-Security-Policy").status(304);
      context.res().setContentType(null);
      return;
    }
    transfers.take();
    try {
      InertOutputs.send(context, found.template(), output);
    } catch (UncheckedIOException e) {
      context
          .removeHeader("ETag")
          .removeHeader("Content-Disposition")
          .removeHeader("Content-Range");
      context.res().setContentLengthLong(-1);
      throw e;
    } finally {
      transfers.giveBack();
    }
  }

  private void answer(Context context, String name) throws IOException {
    String slug = name.replaceFirst("\\.(json|csv)$", "");
    String address = Visitor.of(context).address();
    String base = site.baseUrl(context);
    if (name.endsWith(".json")) {
      send(
          openToAll(context),
          pages.json(new PublicPages.Visit(slug, wanted(context), address, base)),
          RouteDraft.JSON);
    } else if (name.endsWith(".csv")) {
      VisitorQuery asked = wanted(context);
      VisitorQuery all = new VisitorQuery(asked.search(), asked.sort(), asked.filters(), 1, null);
      Reply reply =
          pages.csv(new PublicPages.Visit(slug, all, address, base), tag -> isKnown(context, tag));
      Responses.asDownload(context, name);
      send(openToAll(context), reply, "text/csv; charset=utf-8");
    } else {
      String embed = embed(context);
      Reply reply =
          pages.page(
              new PublicPages.Visit(slug, wanted(context), address, base),
              asset("public.css") + embed,
              page ->
                  Html.render("published/page.jte", Map.of("shown", new PublicLook(page, embed))));
      send(context, reply, HTML);
    }
  }

  /** Empty for the page by itself; else light, dark or auto. */
  private static String embed(Context context) {
    String embed = context.queryParam("embed");
    return embed == null ? "" : THEMES.contains(embed) ? embed : "auto";
  }

  private static VisitorQuery wanted(Context context) {
    Map<String, String> given = new HashMap<>();
    Map<String, String> filters = new TreeMap<>();
    context
        .queryParamMap()
        .forEach(
            (name, values) -> {
              String value = values.isEmpty() ? "" : values.get(0).strip();
              given.put(name, value);
              if (name.startsWith(FILTER) && !value.isEmpty()) {
                filters.put(name.substring(FILTER.length()), value);
              }
            });
    given.forEach(
        (name, value) -> {
          if ((name.startsWith(FROM) || name.startsWith(TO)) && !value.isEmpty()) {
            String label = name.substring(name.indexOf('.') + 1);
            filters.put(
                label,
                new VisitorQuery.Range(
                        given.getOrDefault(FROM + label, ""), given.getOrDefault(TO + label, ""))
                    .asFilter());
          }
        });
    return new VisitorQuery(
        given.getOrDefault("q", ""),
        given.getOrDefault("sort", ""),
        filters,
        Requests.number(context, "page").orElse(1L),
        Requests.number(context, "size")
            .map(size -> (int) Math.min(RowsQuery.MOST_ROWS, size))
            .orElse(null));
  }

  private static Context openToAll(Context context) {
    return context.header("Access-Control-Allow-Origin", "*");
  }

  private static boolean isKnown(Context context, String tag) {
    String known = context.header("If-None-Match");
    return known != null && known.contains(tag);
  }

  /** Every cache must ask again each time, or a page would outlive its unpublishing. */
  private static void send(Context context, Reply reply, String type) throws IOException {
    try (reply) {
      context
          .header("ETag", "W/\"" + reply.tag() + '"')
          .header("Cache-Control", "no-cache")
          .header("Vary", "Accept-Encoding");
      if (reply.isUnlisted()) {
        context.header("X-Robots-Tag", "noindex");
      }
      if (isKnown(context, reply.tag())) {
        context.status(304);
        return;
      }
      String accepted = Objects.requireNonNullElse(context.header("Accept-Encoding"), "");
      boolean gzip = accepted.contains("gzip") && !REFUSES_GZIP.matcher(accepted).find();
      if (gzip) {
        context.header("Content-Encoding", "gzip");
      }
      context.contentType(type).res().setContentLengthLong(reply.length(gzip));
      reply.writeTo(context.res().getOutputStream(), gzip);
    }
  }

  /** A store's own message may quote a hidden column or cell, so visitors never get one. */
  private static void refuse(Context context, String name, RuntimeException failure) {
    Problem problem = Problems.of(failure);
    int status =
        problem.code() == ErrorCode.TIMED_OUT ? 503 : FailureReplies.status(problem.code());
    if (status == 500) {
      LoggerFactory.getLogger(PublicRoutes.class).error("A published page failed", failure);
      problem =
          new Problem(
              ErrorCode.INTERNAL, "This table cannot be shown just now.", "Try again later.");
    }
    if (status == 429 || status == 503) {
      context.header("Retry-After", "60");
    }
    context.status(status);
    if (name.endsWith(".json") || name.endsWith(".csv")) {
      Responses.json(openToAll(context), Map.of("error", problem));
      return;
    }
    String back =
        status == 400
            ? Link.to("/p/" + Responses.escape(name)).with("embed", embed(context)).toString()
            : "";
    context
        .contentType(HTML)
        .result(
            Html.render(
                "published/problem.jte",
                Map.of("problem", problem, "back", back, "embed", embed(context))));
  }
}
