package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.manage.Statuses.ConnectionStatus;

/** Connections over HTTP. */
public final class ConnectionsApi implements RouteGroup {
  private final Engine engine;

  public ConnectionsApi(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes
        .get("/api/connections", Access.VIEWER)
        .summary("List connections and how they stand")
        .list(ConnectionStatus.class, context -> engine.statuses().all());
    routes
        .get("/api/connections/{name}", Access.VIEWER)
        .summary("Show how a connection stands")
        .json(ConnectionStatus.class, context -> engine.statuses().of(context.pathParam("name")));
  }
}
