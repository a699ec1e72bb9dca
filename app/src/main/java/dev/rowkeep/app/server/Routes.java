package dev.rowkeep.app.server;

import dev.rowkeep.spi.Problem;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.ArrayList;
import java.util.List;

/**
 * Where features register their routes. A path takes {@code {name}} for one segment and {@code
 * <name>} for several.
 *
 * <pre>{@code
 * routes.get("/connections/{name}", Access.VIEWER).handle(this::showPage);
 * routes.post("/api/users", Access.ADMIN).summary("Add a user").status(201)
 *     .json(NewUser.class, User.class, (context, body) -> users.add(...));
 * }</pre>
 */
public final class Routes {
  private final List<Route> routes = new ArrayList<>();
  private ErrorPage errorPage =
      (context, problem) ->
          context
              .contentType("text/plain; charset=utf-8")
              .result(problem.message() + " " + problem.fix());

  /** Shows a failure outside /api. The status is set already. */
  public interface ErrorPage {
    void show(Context context, Problem problem);
  }

  public static Routes of(List<RouteGroup> groups) {
    Routes routes = new Routes();
    groups.forEach(group -> group.register(routes));
    return routes;
  }

  public RouteDraft get(String path, Access access) {
    return new RouteDraft(routes::add, HandlerType.GET, path, access);
  }

  public RouteDraft post(String path, Access access) {
    return new RouteDraft(routes::add, HandlerType.POST, path, access);
  }

  public RouteDraft put(String path, Access access) {
    return new RouteDraft(routes::add, HandlerType.PUT, path, access);
  }

  public RouteDraft patch(String path, Access access) {
    return new RouteDraft(routes::add, HandlerType.PATCH, path, access);
  }

  public RouteDraft delete(String path, Access access) {
    return new RouteDraft(routes::add, HandlerType.DELETE, path, access);
  }

  public void showErrorsWith(ErrorPage page) {
    errorPage = page;
  }

  /** Only the routes whose paths start so, for a listener that must serve no others. */
  public Routes under(String prefix) {
    Routes some = new Routes();
    routes.stream().filter(route -> route.path().startsWith(prefix)).forEach(some.routes::add);
    return some;
  }

  public List<Route> all() {
    return List.copyOf(routes);
  }

  ErrorPage errorPage() {
    return errorPage;
  }
}
