package dev.rowkeep.app.serve;

import dev.rowkeep.app.server.Route;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Server;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.config.Option;
import dev.rowkeep.engine.config.Settings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Everything that runs while Rowkeep serves. The engine is its owner's to close. */
public final class Serving implements AutoCloseable {
  private static final int LAST_PORT = 65_535;

  private final Deque<Runnable> stops = new ArrayDeque<>();
  private final Site site;
  private final Routes routes;
  private final Server server;

  /** Starts it all; {@code environment} is the server's own. */
  public Serving(Engine engine, Map<String, String> environment) {
    Settings settings = engine.settings();
    if (settings.count(Option.PORT) > LAST_PORT) {
      throw settings.invalid(Option.PORT, "a number up to " + LAST_PORT);
    }
    site = new Site(settings, environment);
    routes = Routes.of(RouteGroups.all(engine, site));
    try {
      server =
          Server.start(
              engine, site, routes, settings.text(Option.LISTEN), settings.count(Option.PORT));
      stops.push(server::close);
      engine.scheduler().start(environment);
      stops.push(engine.scheduler()::close);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Where this machine reaches the server. */
  public String url() {
    return server.url();
  }

  public Site site() {
    return site;
  }

  public List<Route> routes() {
    return routes.all();
  }

  /** Stops what was started, last first. */
  @Override
  public void close() {
    while (!stops.isEmpty()) {
      stops.pop().run();
    }
  }
}
