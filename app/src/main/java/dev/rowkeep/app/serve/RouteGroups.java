package dev.rowkeep.app.serve;

import dev.rowkeep.app.api.ConnectionsApi;
import dev.rowkeep.app.api.ServerApi;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import java.util.ArrayList;
import java.util.List;

/** Every feature's routes. A feature adds one line here. */
final class RouteGroups {
  private RouteGroups() {}

  static List<RouteGroup> all(Engine engine, Site site) {
    List<RouteGroup> groups = new ArrayList<>();
    groups.add(new ServerApi(engine));
    groups.add(new ConnectionsApi(engine));
    return groups;
  }
}
