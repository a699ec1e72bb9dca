package dev.rowkeep.app;

import dev.rowkeep.app.server.Route;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.app.startup.RouteGroups;
import dev.rowkeep.app.startup.Serving;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.connectors.BuiltInRenderers;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.manage.user.User;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.PostgresServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A real server on a free loopback port, with an admin and a viewer. Starting one takes a second,
 * so share it among a class's tests.
 */
public final class TestServer implements AutoCloseable {
  public static final String PASSWORD = "correct horse battery";
  public static final String TOKEN = "operator-token-for-tests";

  private final Map<String, String> environment = new HashMap<>();
  private final Engine engine;
  private final Serving serving;
  private final Path folder;

  private TestServer(Path folder, Map<String, String> variables, Clock clock) {
    this.folder = folder;
    environment.put("ROWKEEP_HOME", folder.resolve("home").toString());
    environment.put("ROWKEEP_ALLOW_HOSTS", "127.0.0.1");
    environment.put("ROWKEEP_TOKEN", TOKEN);
    environment.putAll(variables);
    Settings settings = Settings.load(Map.of(Option.PORT, "0"), environment);
    engine =
        Engine.open(settings, BuiltInConnectors.all(), BuiltInRenderers.all(), clock, () -> {});
    serving = new Serving(engine, environment);
  }

  /** On the embedded store, with its home inside {@code folder}. */
  public static TestServer start(Path folder) {
    return start(folder, Map.of(), Clock.systemUTC());
  }

  public static TestServer onPostgres(Path folder) {
    return start(
        folder,
        Map.of("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address()),
        Clock.systemUTC());
  }

  /** With more environment variables, such as operator settings. */
  public static TestServer start(Path folder, Map<String, String> variables, Clock clock) {
    TestServer server = withoutUsers(folder, variables, clock);
    if (!server.engine.users().hasAdmin()) {
      server.engine.users().add("admin", PASSWORD, Role.ADMIN);
      server.engine.users().add("viewer", PASSWORD, Role.VIEWER);
    }
    return server;
  }

  public static TestServer withoutUsers(Path folder, Map<String, String> variables, Clock clock) {
    return new TestServer(folder, variables, clock);
  }

  public Engine engine() {
    return engine;
  }

  /** The operator at a terminal, who may name files, for setting things up through the engine. */
  public Caller operator() {
    return new Caller(folder, environment);
  }

  public List<Route> routes() {
    return Routes.of(RouteGroups.all(engine, serving.site())).all();
  }

  /** Such as {@code http://127.0.0.1:41234}. */
  public String url() {
    return serving.url();
  }

  public String publicListenerUrl() {
    return serving.publicListenerUrl().orElseThrow();
  }

  public TestClient anonymous() {
    return new TestClient(url(), Map.of());
  }

  /** Calls with an admin's bearer token. */
  public TestClient api() {
    return anonymous().with("Authorization", "Bearer " + TOKEN);
  }

  /** Calls as a signed-in page does: with the session cookie and the CSRF token. */
  public TestClient signedIn(Role role) {
    String session = newSession(role);
    return anonymous()
        .with("Cookie", Visitor.SESSION_COOKIE + "=" + session)
        .with(Visitor.CSRF_HEADER, Visitor.csrfTokenOf(session));
  }

  /** A value for the cookie {@link Visitor#SESSION_COOKIE}, which signs a browser in. */
  public String newSession(Role role) {
    return engine.sessions().open(new User(Slugs.of(role), role));
  }

  /**
   * Writes a CSV file, and connects and syncs it on a manual schedule. Repeated, it syncs again.
   */
  public Run syncCsv(String name, String csv, String... key) {
    try {
      Files.writeString(folder.resolve(name + ".csv"), csv);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    StreamEdit streams = StreamEdit.NONE.withKey(key.length == 0 ? null : List.of(key));
    return engine
        .connections()
        .add(
            new Connections.Addition(
                name, new SourceConfig(name + ".csv", Map.of()), "manual", streams),
            operator(),
            new SyncRequest(name, null, Set.of(), environment, Progress.NONE))
        .run();
  }

  @Override
  public void close() {
    try (engine) {
      serving.close();
    }
  }
}
