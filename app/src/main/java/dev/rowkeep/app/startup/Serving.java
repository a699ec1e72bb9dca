package dev.rowkeep.app.startup;

import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Server;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything that runs while Rowkeep serves. The engine is its owner's to close. */
public final class Serving implements AutoCloseable {
  private static final int LAST_PORT = 65_535;

  private final Deque<Runnable> stops = new ArrayDeque<>();
  private final Site site;

  private final Server server;
  private @Nullable Server publicListener;

  /** Starts it all; {@code environment} is the server's own. */
  public Serving(Engine engine, Map<String, String> environment) {
    Settings settings = engine.settings();

    site = new Site(settings, environment);
    engine.admitServer();
    Routes routes = Routes.of(RouteGroups.all(engine, site));
    try {
      server =
          Server.start(
              engine, site, routes, settings.text(Option.LISTEN), port(settings, Option.PORT));
      stops.push(server::close);
      engine.scheduler().every(IdleMemory.PAUSE, new IdleMemory(engine.store()));
      engine.scheduler().start(environment);
      stops.push(engine.scheduler()::close);
      if (!settings.text(Option.PUBLIC_PORT).isEmpty()) {
        Option address =
            settings.text(Option.PUBLIC_LISTEN).isEmpty() ? Option.LISTEN : Option.PUBLIC_LISTEN;
        publicListener =
            Server.start(
                engine,
                site,
                routes.under("/p/"),
                settings.text(address),
                port(settings, Option.PUBLIC_PORT));
        stops.push(publicListener::close);
      }
      stops.push(engine.rendering().startWorker(environment)::close);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Has something that was started later stopped with the rest. */
  public void stopFirst(Runnable stop) {
    stops.push(stop);
  }

  /** Where this machine reaches the server. */
  public String url() {
    return server.url();
  }

  /** Where this machine reaches the listener that serves only /p, if there is one. */
  public Optional<String> publicListenerUrl() {
    return Optional.ofNullable(publicListener).map(Server::url);
  }

  public Site site() {
    return site;
  }

  /** Stops what was started, last first. */
  @Override
  public void close() {
    while (!stops.isEmpty()) {
      stops.pop().run();
    }
  }

  private static int port(Settings settings, Option option) {
    if (settings.count(option) > LAST_PORT) {
      throw settings.invalid(option, "a number up to " + LAST_PORT);
    }
    return settings.count(option);
  }
}
