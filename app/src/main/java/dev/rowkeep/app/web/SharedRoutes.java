package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;

/** What all pages need: their styles and scripts, and the error page. */
public final class SharedRoutes implements RouteGroup {
  @Override
  public void register(Routes routes) {
    routes.showErrorsWith(Html::showProblem);
    routes.get("/assets/{name}", Access.ANONYMOUS).handle(Assets::serve);
  }
}
