package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;

/** What the server says about itself. */
public final class ServerApi implements RouteGroup {
  private final Engine engine;

  record Health(String status) {}

  public ServerApi(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes
        .get("/api/health", Access.ANONYMOUS)
        .summary("Say whether the server and its store are ready")
        .json(Health.class, context -> health());
    routes
        .get("/api/openapi.json", Access.VIEWER)
        .summary("Describe every /api route")
        .json(Object.class, context -> OpenApi.describe(routes.all()));
  }

  private Health health() {
    if (!engine.isStoreReachable()) {
      throw new RowkeepException(
          ErrorCode.STORE, "The store does not answer.", "Check that its database is running.");
    }
    return new Health("ok");
  }
}
