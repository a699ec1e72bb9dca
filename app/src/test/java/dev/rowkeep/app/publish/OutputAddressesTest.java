package dev.rowkeep.app.publish;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.engine.manage.configfile.Configuration;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.output.render.Batches;
import dev.rowkeep.engine.output.render.Selection;
import dev.rowkeep.testkit.PostgresServer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows' public addresses, and pages that show them, on both stores. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class OutputAddressesTest {
  private static final String SHOP = "sku,name,price,cost\nA,Lamp,10,3\nB,Desk,20,4\nC,Sofa,30,5\n";

  private static TestServer server;
  private static TestClient api;
  private static TestClient visitor;

  @Parameter boolean onPostgres;

  @BeforeParameterizedClassInvocation
  static void start(boolean onPostgres, @TempDir Path folder) {
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "ROWKEEP_TRUSTED_PROXIES", "127.0.0.1",
                "ROWKEEP_PUBLIC_RATE", "60",
                "ROWKEEP_PUBLIC_PORT", "0"));
    if (onPostgres) {
      settings.put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
    }
    server = TestServer.start(folder, settings, Clock.systemUTC());
    api = server.api();
    visitor = new TestClient(server.publicListenerUrl(), Map.of());
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void anAddressGivesTheCurrentOutputAndNoOther() {
    server.syncCsv("one", SHOP, "sku");
    add("one", "{{name}} costs {{price}}", "text");
    render("one");
    assertThat(api.get("/api/templates/one/rows").json().findValuesAsText("address"))
        .containsOnly("null");
    edit("one", Map.of("publicOutputs", true));
    List<String> paths = paths("one");
    String lamp = paths.get(0);
    assertThat(paths).doesNotHaveDuplicates().allMatch(path -> path.matches("/p/o/[0-9a-f]{32}"));
    assertThat(api.get("/api/templates/one/export?format=csv").text()).contains(",address\n", lamp);

    TestClient.Response first = visitor.get(lamp).expect(200);
    String tag = first.header("ETag");
    assertThat(first.text()).isEqualTo("Lamp costs 10");
    assertThat(first.header("Content-Security-Policy")).startsWith("sandbox;");
    assertThat(visitor.with("If-None-Match", tag).get(lamp).expect(304).headers().map().keySet())
        .doesNotContain("content-security-policy", "content-type");
    TestClient resuming = visitor.with("Range", "bytes=5-9").with("If-Range", tag);
    assertThat(resuming.get(lamp + ".txt").expect(206).text()).isEqualTo("costs");

    server.syncCsv("one", SHOP.replace("10,3", "12,3").replace("20,4", "20,9"), "sku");
    assertThat(visitor.with("If-None-Match", tag).get(lamp).expect(503).header("Retry-After"))
        .isEqualTo("60");
    assertThat(visitor.get(paths.get(1)).expect(200).text()).isEqualTo("Desk costs 20");
    render("one");
    assertThat(resuming.get(lamp).expect(200).text()).isEqualTo("Lamp costs 12");
    assertThat(paths("one")).isEqualTo(paths);

    edit("one", Map.of("where", List.of("price > 15")));
    visitor.get(lamp).expect(404);
    api.send("PUT", "/api/templates/one/left-out/2", "").expect(204);
    visitor.get(paths.get(1)).expect(404);
    edit("one", Map.of("publicOutputs", false));
    visitor.get(paths.get(2)).expect(404);
    edit("one", Map.of("publicOutputs", true, "where", List.of()));
    visitor.get(paths.get(2)).expect(200);
    server.syncCsv("one", "sku,name,price,cost\nA,Lamp,12,3\nB,Desk,20,9\n", "sku");
    visitor.get(paths.get(2)).expect(404);
    visitor.get(lamp).expect(200);
    api.send("DELETE", "/api/templates/one", "").expect(204);
    visitor.get(lamp).expect(404);
  }

  @Test
  void wrongAddressesUseUpAnAllowance() {
    TestClient lost = visitor.with("X-Forwarded-For", "192.0.2.7");
    assertThat(
            IntStream.range(0, 61).map(i -> lost.get("/p/o/%032x".formatted(i)).status()).boxed())
        .startsWith(404)
        .endsWith(404, 429);
  }

  @Test
  void aPageShowsTheAddressesOfCurrentOutputs() {
    server.syncCsv("two", SHOP, "sku");
    add("two", "<svg xmlns='http://www.w3.org/2000/svg'><text>{{price}}</text></svg>", "svg");
    Map<String, Object> page =
        Map.of(
            "slug",
            "two",
            "view",
            Map.of("columns", List.of("name"), "outputs", List.of("two=Tag")));
    assertThat(api.post("/api/tables/two/data/publish", page).expect(400).text())
        .contains("public outputs");
    edit("two", Map.of("publicOutputs", true));
    assertThat(
            api.post("/api/tables/two/data/publish", page)
                .expect(200)
                .json()
                .at("/view/warnings/0")
                .asText())
        .contains("price")
        .doesNotContain("cost");
    List<String> addresses = paths("two").stream().map(path -> visitor.url() + path).toList();
    assertThat(shown()).containsOnly("null");

    render("two");
    assertThat(shown()).isEqualTo(addresses);
    assertThat(visitor.get("/p/two").text())
        .contains("<img src=\"" + addresses.get(0))
        .doesNotContain("sort=Tag");
    visitor.get("/p/two?sort=Tag").expect(400);
    server.syncCsv("two", SHOP.replace("10,3", "12,3").replace("20,4", "20,9"), "sku");
    api.send("PUT", "/api/templates/two/left-out/3", "").expect(204);
    assertThat(visitor.get("/p/two.csv").text())
        .endsWith("name,Tag\nLamp,\nDesk,%s\nSofa,\n".formatted(addresses.get(1)));
    render("two");
    assertThat(shown()).containsExactly(addresses.get(0), addresses.get(1), "null");

    assertThat(
            edit("two", Map.of("columns", Map.of("price", "cost")))
                .at("/template/warnings/0")
                .asText())
        .contains("cost", "two");
    TestClient admin = server.signedIn(Role.ADMIN);
    String table = "/connections/two/tables/two__data";
    assertThat(admin.get(table + "/views/two").expect(200).text())
        .contains("name=\"output-two\" value=\"Tag\"", "draw on");
    assertThat(admin.get(table + "/templates/two/rows/1").expect(200).text())
        .contains(paths("two").get(0));
    edit("two", Map.of("publicOutputs", false));
    assertThat(visitor.get("/p/two.json").text()).doesNotContain("Tag");
  }

  @Test
  void aConfigurationFileAddsATemplateBeforeTheViewThatShowsIt() {
    server.syncCsv("three", SHOP, "sku");
    String yaml =
        """
        views:
          three: {table: three, columns: [name], outputs: [three=Sheet], page: {as: three}}
        templates:
          three: {table: three, settings: {file: "{{cost}}", type: html}, public-outputs: true}
        """;
    Configuration configuration = server.engine().configuration();
    assertThat(configuration.apply(yaml, server.operator(), false).sentence())
        .contains("draw on", "cost");
    assertThat(configuration.export()).contains("public-outputs: true", "three=Sheet");
    assertThat(configuration.apply(yaml, server.operator(), true).changes()).isEmpty();
    render("three");
    assertThat(visitor.get("/p/three").text()).contains(paths("three").get(0), ">Sheet</a>");
  }

  private static List<String> shown() {
    return visitor.get("/p/two.json").expect(200).json().get("rows").findValuesAsText("Tag");
  }

  private static void add(String name, String text, String type) {
    api.post(
            "/api/templates",
            Map.of(
                "name",
                name,
                "table",
                name,
                "template",
                Map.of("settings", Map.of("file", text, "type", type))))
        .expect(201);
  }

  private static JsonNode edit(String name, Map<String, Object> edit) {
    return api.send("PATCH", "/api/templates/" + name, edit).expect(200).json();
  }

  private static void render(String name) {
    server
        .engine()
        .rendering()
        .batches()
        .render(name, Selection.DUE, Batches.ANY_NUMBER, Map.of(), batch -> {});
  }

  private static List<String> paths(String name) {
    return api.get("/api/templates/" + name + "/rows").json().findValuesAsText("address").stream()
        .filter(address -> !address.equals("null"))
        .map(address -> address.substring(address.indexOf("/p/")))
        .toList();
  }
}
