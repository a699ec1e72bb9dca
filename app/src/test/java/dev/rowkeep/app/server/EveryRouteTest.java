package dev.rowkeep.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.engine.user.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Calls each registered route as each kind of visitor. Path parameters name nothing that exists.
 */
class EveryRouteTest {
  /**
   * Open to all, or guarded by a secret in the address. A new open route is added here on purpose.
   */
  private static final String OPEN =
      "/api/health|/sign-in|/setup|/p/.*|/(static|assets)/.*|/favicon\\..*|.*/triggers?/.*";

  /** What a viewer may send besides GET. */
  private static final String VIEWER_POSTS = "/sign-out|/account/password|/api/sql";

  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server = TestServer.start(folder);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void onlyTheKnownRoutesAreOpenAndViewersChangeNothing() {
    for (Route route : server.routes()) {
      if (route.access() == Access.ANONYMOUS) {
        assertThat(route.path()).matches(OPEN);
      } else if (route.access() == Access.VIEWER && !route.method().name().equals("GET")) {
        assertThat(route.path()).matches(VIEWER_POSTS);
      }
    }
  }

  @Test
  void strangersAreSentToSignIn() {
    for (Route route : guarded()) {
      for (TestClient stranger :
          List.of(server.anonymous(), server.anonymous().with("Authorization", "Bearer wrong"))) {
        TestClient.Response response = call(stranger, route);
        if (route.isApi()) {
          assertThat(response.status()).as("%s", route).isEqualTo(401);
          assertThat(response.header("Content-Type")).startsWith(Failures.MEDIA_TYPE);
        } else {
          assertThat(response.header("Location")).as("%s", route).startsWith("/sign-in");
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Role.class)
  void eachRoleGetsWhatItMayAndNothingBreaks(Role role) {
    for (Route route : guarded()) {
      TestClient.Response response = call(server.signedIn(role), route);
      if (route.access().admits(role)) {
        assertThat(response.status())
            .as("%s: %s", route, response.text())
            .isNotIn(401, 403)
            .isLessThan(500);
      } else {
        assertThat(response.status()).as("%s", route).isEqualTo(403);
      }
      assertThat(response.header("Content-Security-Policy")).as("%s", route).isNotEmpty();
    }
  }

  @Test
  void aSessionChangesNothingWithoutItsCsrfToken() {
    TestClient forged = server.signedIn(Role.ADMIN).with(Visitor.CSRF_HEADER, "guess");
    for (Route route : guarded()) {
      if (!route.method().name().equals("GET")) {
        assertThat(call(forged, route).status()).as("%s", route).isEqualTo(403);
      }
    }
  }

  @Test
  void openApiDescribesExactlyTheApiRoutes() {
    List<String> described = new ArrayList<>();
    server
        .api()
        .get("/api/openapi.json")
        .expect(200)
        .json()
        .get("paths")
        .properties()
        .forEach(
            path ->
                path.getValue()
                    .fieldNames()
                    .forEachRemaining(
                        method ->
                            described.add(method.toUpperCase(Locale.ROOT) + " " + path.getKey())));
    assertThat(described)
        .contains("GET /api/health", "GET /api/connections")
        .containsExactlyInAnyOrderElementsOf(
            server.routes().stream()
                .filter(Route::isApi)
                .map(route -> route.toString().replace('<', '{').replace('>', '}'))
                .toList());
  }

  @Test
  void anUnknownAddressIsAProblem() {
    assertThat(server.api().get("/api/nothing").expect(404).json().get("code").asText())
        .isEqualTo("not-found");
    assertThat(server.api().send("PUT", "/api/health", "").expect(405).header("Content-Type"))
        .startsWith(Failures.MEDIA_TYPE);
  }

  private static List<Route> guarded() {
    return server.routes().stream().filter(route -> route.access() != Access.ANONYMOUS).toList();
  }

  private static TestClient.Response call(TestClient client, Route route) {
    return client.send(
        route.method().name(), route.path().replaceAll("[{<]\\w+[}>]", "987654"), "");
  }
}
