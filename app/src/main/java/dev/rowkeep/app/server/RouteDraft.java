package dev.rowkeep.app.server;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A route being described. The call that gives its handler registers it. */
public final class RouteDraft {
  public static final String JSON = "application/json";

  private final Consumer<Route> registry;
  private final HandlerType method;
  private final String path;
  private final Access access;
  private final List<Route.Parameter> parameters = new ArrayList<>();
  private final List<Route.Reply> replies = new ArrayList<>();
  private String summary = "";
  private int status = 200;
  private @Nullable Type body;
  private boolean isUpload;

  RouteDraft(Consumer<Route> registry, HandlerType method, String path, Access access) {
    this.registry = registry;
    this.method = method;
    this.path = path;
    this.access = access;
  }

  /** Says what the route does. Every /api route needs one. */
  public RouteDraft summary(String text) {
    summary = text;
    return this;
  }

  /** Declares a query parameter; an /api route refuses others. Read it with {@link Requests}. */
  public RouteDraft query(String name, Class<?> type, String description) {
    parameters.add(new Route.Parameter(name, type, description));
    return this;
  }

  /** The status of a successful reply, if it is not 200. */
  public RouteDraft status(int code) {
    status = code;
    return this;
  }

  /** Takes a multipart form with a file, up to ROWKEEP_MAX_UPLOAD. */
  public RouteDraft upload() {
    isUpload = true;
    return this;
  }

  /** Documents a reply of bytes, which the handler writes itself. */
  public RouteDraft produces(String mediaType) {
    replies.add(new Route.Reply(status, mediaType, null, false));
    return this;
  }

  /** Documents a JSON reply that the handler sends itself, with {@link Responses#json}. */
  public RouteDraft replies(int code, Class<?> type) {
    replies.add(new Route.Reply(code, JSON, type, false));
    return this;
  }

  /** The handler writes its own reply, as pages and downloads do. */
  public void handle(Handler handler) {
    if (Route.isApi(path) && (summary.isEmpty() || replies.isEmpty())) {
      throw new IllegalStateException(method + " " + path + " must give its summary and its reply");
    }
    registry.accept(
        new Route(
            method,
            path,
            access,
            summary,
            List.copyOf(parameters),
            body,
            isUpload,
            List.copyOf(replies),
            handler));
  }

  /** Takes a JSON record, and writes its own reply. */
  public <B> void handle(Class<B> request, BiConsumer<Context, B> handler) {
    body = request;
    handle(context -> handler.accept(context, JsonBodies.read(context.bodyAsBytes(), request)));
  }

  /** Responses with a record as JSON. */
  public <R> void json(Class<R> reply, Function<Context, R> handler) {
    replies(status, reply)
        .handle(context -> Responses.json(context.status(status), handler.apply(context)));
  }

  /**
   * Takes a JSON record and replies with one. A field that is left out is null if it is {@code
   * Nullable}, empty or false if it is a list, map or boolean, and otherwise an error.
   */
  public <B, R> void json(Class<B> request, Class<R> reply, BiFunction<Context, B, R> handler) {
    body = request;
    json(reply, context -> handler.apply(context, JsonBodies.read(context.bodyAsBytes(), request)));
  }

  /** Responses with one page of a list that is cheap to get whole. */
  public <R> void list(Class<R> item, Function<Context, List<R>> handler) {
    paged(item, (context, paging) -> paging.cut(handler.apply(context)));
  }

  /** Responses with an array, and with {@code X-Total-Count} and {@code Link} headers. */
  public <R> void paged(Class<R> item, BiFunction<Context, ListPage, ListPage.Slice<R>> handler) {
    replies.add(new Route.Reply(status, JSON, item, true));
    withPaging()
        .handle(
            context -> {
              ListPage paging = ListPage.of(context);
              ListPage.Slice<R> slice = handler.apply(context, paging);
              paging.announce(context, slice.total());
              Responses.json(context.status(status), slice.items());
            });
  }

  /** Declares the parameters that {@link ListPage#of} reads. */
  public RouteDraft withPaging() {
    return query(
            "limit",
            Long.class,
            "The most items to send: %d unless given, and at most %d."
                .formatted(ListPage.DEFAULT_LIMIT, ListPage.MAX_LIMIT))
        .query("page", Long.class, "Counted from 1.");
  }

  /** Does something, and replies 204 with no body. */
  public void noContent(Consumer<Context> handler) {
    replies.add(new Route.Reply(204, null, null, false));
    handle(context -> handler.accept(context.status(204)));
  }
}
