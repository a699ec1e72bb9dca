package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemplatesApiTest {
  private static TestServer server;
  private static TestClient api;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server =
        TestServer.start(folder, Map.of("PRIVATE_VALUE", "hidden-from-callers"), Clock.systemUTC());
    api = server.api();
    server.syncCsv("shop", "sku,title\n=A,Lamp\nB,Desk\n", "sku");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static TestClient.Response add(String name, Map<String, String> settings) {
    return api.post(
        "/api/templates",
        Map.of("name", name, "table", "shop", "template", Map.of("settings", settings)));
  }

  @Test
  void rendersAfterASyncAndServesStatesAndOutputs() {
    add("cards", Map.of("file", "{{title}} ${PRIVATE_VALUE}", "type", "text")).expect(201);
    api.send("PATCH", "/api/templates/cards", Map.of("auto", true)).expect(200);
    assertThat(api.get("/api/templates/cards/rows/2/preview").expect(200).text())
        .isEqualTo("Desk ${PRIVATE_VALUE}");
    api.post("/api/connections/shop/sync?wait=true", "").expect(200);
    Eventually.until(
        "both are done",
        () -> api.get("/api/templates/cards/standing").json().at("/states/done").asInt() == 2);

    JsonNode row =
        api.get("/api/templates/cards/rows?state=done&limit=1&page=2").expect(200).json().get(0);
    String link = row.get("output").asText().replace(server.url(), "");
    assertThat(api.get(link).expect(200).header("Content-Security-Policy")).startsWith("sandbox;");
    assertThat(api.with("Range", "bytes=1-3").get(link).expect(206).text()).isEqualTo("esk");
    assertThat(api.get("/api/templates/cards/export?format=csv").text())
        .startsWith("key,state,link,reason\n'=A,done," + server.url());
    assertThat(api.get("/api/templates/cards/zip").expect(200).text())
        .startsWith("PK")
        .contains("B.txt");

    assertThat(
            api.post("/api/templates/cards/batches", Map.of("rows", "all", "row", 1))
                .expect(202)
                .json()
                .get("total")
                .asInt())
        .isOne();
    api.send("DELETE", "/api/templates/cards", "").expect(204);
    api.get(link).expect(404);
  }

  @Test
  void nobodyNamesAProgramAPathOrAVariableOverHttp() {
    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      add("a", Map.of("command", "true")).expect(403);
      add("a", Map.of("video", "true", "ffmpeg", "true")).expect(403);
      add("a", Map.of("webhook", origin.url("${PRIVATE_VALUE}"))).expect(403);
      add("a", Map.of("json2video", "x", "api-key", "k", "api-address", origin.url("")))
          .expect(403);
      api.post(
              "/api/renderers/json2video/templates",
              Map.of("settings", Map.of("api-key", "k", "api-address", origin.url(""))))
          .expect(403);
      assertThat(origin.requests()).isEmpty();
    }
    server
        .engine()
        .rendering()
        .templates()
        .add(
            "run",
            "shop",
            TemplateEdit.ofSettings(Map.of("command", "true")),
            null,
            server.operator());
    api.send("PATCH", "/api/templates/run", Map.of("settings", Map.of("command", "false")))
        .expect(403);
    api.send("PATCH", "/api/templates/run", Map.of("settings", Map.of("extension", "html")))
        .expect(403);
    api.send("PATCH", "/api/templates/run", Map.of("where", List.of("title = Desk"))).expect(200);
    assertThat(api.get("/api/renderers").json().findValuesAsText("title"))
        .contains("Product video")
        .doesNotContain("Command");
    String yaml = "templates: {b: {table: shop, settings: {command: 'true'}}}";
    assertThatThrownBy(
            () ->
                server
                    .engine()
                    .configuration()
                    .apply(yaml, Caller.remote(Path.of(""), Map.of()), true))
        .hasMessageContaining("Only the operator");
  }

  @Test
  void aNewSecretIsShownOnce() {
    TestClient browser = server.signedIn(Role.ADMIN).with("HX-Request", "true");
    String table = "/connections/shop/tables/shop__data";
    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      assertThat(
              browser
                  .postForm(
                      table + "/new-template/webhook",
                      Map.of("name", "hook", "setting.webhook", origin.url("in")))
                  .expect(200)
                  .text())
          .contains("whsec_");
    }
    assertThat(browser.get(table + "/templates/hook/edit").expect(200).text())
        .contains("Add a variable")
        .doesNotContain("whsec_");

    assertThat(browser.get(table + "/new-template/json2video").expect(200).text())
        .contains("List my templates");
  }
}
