package dev.rowkeep.app.server;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.Specimen;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.testkit.Eventually;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Calls each registered route as each kind of visitor, on a store that holds one of everything. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class EveryRouteTest {
  /**
   * Open to all, or guarded by a secret in the address. A new open route is added here on purpose.
   */
  private static final String OPEN =
      "/api/health|/sign-in|/setup|/p/.*|/(static|assets)/.*|/favicon\\..*|.*/triggers?/.*";

  /** What a viewer may send besides GET. */
  private static final String VIEWER_POSTS = "/sign-out|/account/password|/api/sql";

  private static final Map<String, String> NAMES =
      Stream.of(
              ("connections=shop tables=shop__data }=data columns=3 renames=price rows=1 left-out=1 runs=2 history=2"
                      + " views=cheap pages=cheap p=cheap o=none templates=cards outputs=1 renderers=file new-template=file"
                      + " alerts=team users=kim tokens=0 connector=tap assets=base.css _=base.css")
                  .split(" "))
          .collect(Collectors.toMap(pair -> pair.split("=", 2)[0], pair -> pair.split("=", 2)[1]));

  private static Specimen specimen;
  private static Specimen.Credentials credentials;
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path folder) {
    specimen = new Specimen(folder);
    credentials = specimen.fill(() -> {});
    specimen.cli.environment().put("ROWKEEP_PUBLIC_PORT", "0");
    server = TestServer.start(folder, specimen.cli.environment(), Specimen.CLOCK);
    server.engine().users().add("kim", TestServer.PASSWORD, Role.VIEWER);
    Eventually.until(
        "the queued run has ended", () -> server.engine().scheduler().progress("sent").isEmpty());
  }

  @AfterAll
  static void stop() {
    server.close();
    specimen.close();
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
  void thoseWhoMayNotAreTurnedAwayAndChangeNothing() {
    Map<String, List<String>> before = contents();
    for (Route route : guarded()) {
      for (TestClient stranger : strangers()) {
        TestClient.Response response = call(stranger, route);
        if (route.isApi()) {
          assertThat(response.status()).as("%s", route).isEqualTo(401);
          assertThat(response.header("Content-Type")).startsWith(FailureReplies.MEDIA_TYPE);
        } else {
          assertThat(response.header("Location")).as("%s", route).startsWith("/sign-in");
        }
        assertThat(stranger.send("HEAD", path(route), "").status())
            .as("HEAD of %s", route)
            .isNotEqualTo(200);
      }
      if (route.access() == Access.ADMIN) {
        for (TestClient viewer : clients(Role.VIEWER)) {
          assertThat(call(viewer, route).status()).as("%s", route).isEqualTo(403);
        }
      }
    }
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void thoseWhoMayReadGetTheirAnswerWithNoSecretInIt() {
    Set<String> unanswered = new TreeSet<>();
    for (Route route : server.routes()) {
      List<TestClient> readers =
          new ArrayList<>(route.access() == Access.ANONYMOUS ? strangers() : List.of());
      Stream.of(Role.values())
          .filter(route.access()::admits)
          .forEach(role -> readers.addAll(clients(role)));
      for (TestClient reader :
          route.method().name().equals("GET") ? readers : List.<TestClient>of()) {
        TestClient.Response response = call(reader, route);
        assertThat(response.status()).as("%s", route).isLessThan(500);
        // Those under /find only lead on to other routes.
        if (response.status() >= 300 && !route.path().startsWith("/find/")) {
          unanswered.add(path(route));
        }
        assertThat(response.text())
            .as("%s", route)
            .doesNotContain(Specimen.SECRET, credentials.trigger());
        assertThat(response.header("Content-Security-Policy")).as("%s", route).isNotEmpty();
      }
    }
    // The first sends on those who are signed in, and the second ends once there is an admin.
    // The specimen's outputs are private, and are no pictures. The last needs a rule.
    assertThat(unanswered)
        .containsExactlyInAnyOrder(
            "/sign-in",
            "/setup",
            "/p/o/none",
            "/api/templates/cards/pdf",
            "/connections/shop/tables/shop__data/columns/3/filter/add");
  }

  /** With an empty body, first on things that do not exist. Removals come last. */
  @Test
  @Order(Order.DEFAULT + 1)
  void thoseWhoMayWriteAreLetInAndNothingBreaks() {
    List<Route> writing =
        server.routes().stream()
            .filter(route -> !route.method().name().equals("GET"))
            .sorted(
                Comparator.comparing(
                    route -> route.toString().matches("DELETE .*|.*/(remove|detach)")))
            .toList();
    for (Route route : server.routes()) {
      String nowhere = route.path().replaceAll("[{<]\\w+[}>]", "987654");
      writers(route).forEach(client -> assertLetIn(client, route, nowhere));
    }
    writing.forEach(
        route -> writers(route).forEach(client -> assertLetIn(client, route, path(route))));
  }

  @Test
  void thePublicListenerServesOnlyPublishedPagesEvenToAnAdmin() {
    TestClient admin = new TestClient(server.publicListenerUrl(), server.api().headers());
    for (Route route : server.routes()) {
      assertThat(call(admin, route).status())
          .as("%s", route)
          .isEqualTo(route.path().matches("/p/(?!o/).*") ? 200 : 404);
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
        .startsWith(FailureReplies.MEDIA_TYPE);
  }

  private static List<Route> guarded() {
    return server.routes().stream().filter(route -> route.access() != Access.ANONYMOUS).toList();
  }

  private static List<TestClient> strangers() {
    TestClient anonymous = server.anonymous();
    return List.of(
        anonymous,
        anonymous.with("Authorization", "Bearer wrong"),
        anonymous.with("Cookie", Visitor.SESSION_COOKIE + "=wrong"));
  }

  /** With a session and with a token. */
  private static List<TestClient> clients(Role role) {
    String token = role == Role.ADMIN ? TestServer.TOKEN : credentials.token();
    return List.of(
        server.signedIn(role), server.anonymous().with("Authorization", "Bearer " + token));
  }

  private static List<TestClient> writers(Route route) {
    return Stream.concat(
            Stream.of(server.anonymous()).filter(any -> route.access() == Access.ANONYMOUS),
            Stream.of(Role.values()).filter(route.access()::admits).map(server::signedIn))
        .toList();
  }

  private static void assertLetIn(TestClient client, Route route, String path) {
    TestClient.Response response = client.send(route.method().name(), path, "");
    assertThat(response.status()).as("%s: %s", route, response.text()).isLessThan(500);
    if (route.access() != Access.ANONYMOUS) {
      assertThat(response.status()).as("%s", route).isNotEqualTo(401);
      assertThat(response.text()).doesNotContain("Only an admin can", "did not come from");
      assertThat(response.header("Location"))
          .doesNotStartWith(route.path().equals("/sign-out") ? "?" : "/sign-in");
    }
  }

  private static Map<String, List<String>> contents() {
    Map<String, List<String>> contents = Specimen.contents(server.engine());
    // The test signs in, and the server's own chores run meanwhile.
    contents
        .keySet()
        .removeAll(
            Set.of("rowkeep.sessions", "rowkeep.alert_deliveries", "rowkeep.discarded_outputs"));
    return contents;
  }

  private static TestClient.Response call(TestClient client, Route route) {
    return client.send(route.method().name(), path(route), "");
  }

  /** Each parameter names something in the specimen; the word before it says what. */
  private static String path(Route route) {
    Map<String, String> names = new HashMap<>(NAMES);
    names.put("triggers", credentials.trigger());
    if (route.path().matches(".*/(log|config)")) {
      String run =
          Long.toString(
              server.engine().syncs().runs("tap", 1).stream().mapToLong(Run::run).min().orElse(0));
      names.putAll(Map.of("connections", "tap", "runs", run));
    }
    if (route.isApi()) {
      names.putAll(Map.of("tables", "shop", "columns", "price"));
    }
    Matcher parameter = Pattern.compile("([\\w-]+|})/[{<]\\w+(?=[}>])").matcher(route.path());
    return parameter
        .replaceAll(
            found ->
                found.group(1) + "/" + requireNonNull(names.get(found.group(1)), route.toString()))
        .replaceAll("[}>]", "")
        .replaceFirst(
            "^/api/sql$",
            route.method().name().equals("GET") ? "$0?query=FROM+history.shop__data" : "$0")
        .replaceFirst("^/api/tables/shop/data/history$", "$0?key=A-1");
  }
}
