package dev.rowkeep.app.server;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinException;
import java.util.Objects;
import org.slf4j.LoggerFactory;

/** One HTTP listener, which answers the routes it is given and nothing else. */
public final class Server implements AutoCloseable {
  private final Javalin javalin;
  private final String host;

  private Server(Javalin javalin, String host) {
    this.javalin = javalin;
    this.host = host;
  }

  /** Port 0 picks a free one. */
  public static Server start(Engine engine, Site site, Routes routes, String host, int port) {
    Javalin javalin =
        Javalin.create(
            config -> {
              configure(config, engine);
              register(config, routes, new Gate(engine, site));
            });
    try {
      return new Server(javalin.start(host, port), host);
    } catch (JavalinException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new RowkeepException(
              ErrorCode.UNREACHABLE,
              "Rowkeep cannot listen on %s, port %d (%s)."
                  .formatted(
                      host,
                      port,
                      Objects.requireNonNullElse(cause.getMessage(), "no such address")),
              "Stop what is using the port, or choose another port or address to listen on.",
              e)
          .with(
              Remedy.repeatWith("port", String.valueOf(port + 1)),
              Remedy.repeatWith("listen", null));
    }
  }

  public int port() {
    return javalin.port();
  }

  /** Where this machine reaches it, such as {@code http://127.0.0.1:8080}. */
  public String url() {
    String name = host.equals("0.0.0.0") || host.equals("::") ? "localhost" : host;
    return "http://%s:%d".formatted(name.contains(":") ? "[" + name + "]" : name, port());
  }

  @Override
  public void close() {
    javalin.stop();
  }

  private static void configure(JavalinConfig config, Engine engine) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.http.maxRequestSize = Gate.MAX_BODY;
    config.jetty.multipartConfig.cacheDirectory(engine.spoolFolder().toString());
    config.jetty.multipartConfig.maxInMemoryFileSize(64, SizeUnit.KB);
    config.jetty.multipartConfig.maxTotalRequestSize(
        engine.settings().bytes(Option.MAX_UPLOAD), SizeUnit.BYTES);
  }

  private static void register(JavalinConfig config, Routes routes, Gate gate) {
    FailureReplies failures = new FailureReplies(routes.errorPage());
    config.routes.exception(Exception.class, failures::answer);
    config.routes.exception(HttpResponseException.class, failures::answer);
    config.router.javaLangErrorHandler(
        (response, error) -> {
          LoggerFactory.getLogger(Server.class).error("A request failed", error);
          response.setStatus(500);
        });
    config.routes.before(gate::receive);
    for (Route route : routes.all()) {
      Handler guarded =
          context -> {
            try {
              gate.admit(route, context);
              route.handler().handle(context);
            } catch (Error e) {
              // Javalin would answer with an empty 500, and its log is off.
              failures.answer(e, context);
            }
          };
      config.routes.addHttpHandler(route.method(), route.path(), guarded);
      if (route.method().equals(HandlerType.GET)) {
        config.routes.addHttpHandler(HandlerType.HEAD, route.path(), guarded);
      }
    }
  }
}
