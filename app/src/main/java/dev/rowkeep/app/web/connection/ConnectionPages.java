package dev.rowkeep.app.web.connection;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.Engine;
import io.javalin.http.Context;
import java.util.Map;

/** The list of connections, and each one's status. */
public final class ConnectionPages implements RouteGroup {
  private final Engine engine;

  public ConnectionPages(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes.get("/", Access.VIEWER).handle(this::list);
    routes.get(Link.CONNECTION, Access.VIEWER).handle(this::status);
  }

  private void list(Context context) {
    Html.show(context, "connection/list.jte", Map.of("connections", engine.statuses().all()));
  }

  private void status(Context context) {
    Html.show(
        context,
        "connection/status.jte",
        Map.of("connection", engine.statuses().of(context.pathParam("connection"))));
  }
}
