package dev.rowkeep.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Previews over HTTP. */
class PreviewsApiTest {
  @Test
  void aPreviewSuggestsKeysHidesSecretsAndSavesNothing(@TempDir Path folder) {
    try (TestServer server = TestServer.start(folder);
        LoopbackOrigin origin = new LoopbackOrigin()) {
      origin.serve("town,sku\nUlm,007\nUlm,008\n");
      Map<String, String> look = Map.of("source", origin.url("a.csv?token=open-sesame"));
      TestClient.Response preview = server.api().post("/api/previews", look).expect(200);

      assertThat(preview.json().at("/sample/suggestedKeys")).hasToString("[\"sku\"]");
      assertThat(preview.json().at("/sample/rows/0")).hasToString("[\"Ulm\",\"007\"]");
      assertThat(preview.text()).doesNotContain("open-sesame");
      assertThat(server.engine().connections().names()).isEmpty();

      Map<String, String> path = Map.of("source", folder.resolve("a.csv").toString());
      server.api().post("/api/previews", path).expect(403);
      assertThat(server.api().get("/api/sources").expect(200).json().findValuesAsText("kind"))
          .contains("sheet", "postgresql");
    }
  }

  @Test
  void privateColumnsStayOutOfAPreviewAndOfItsConnection(@TempDir Path folder) {
    try (TestServer server = TestServer.start(folder);
        LoopbackOrigin origin = new LoopbackOrigin()) {
      origin.serve("sku,owner,town\nA,Zebulon,Ulm\n");
      TestClient api = server.api();
      String source = origin.url("a.csv");

      assertThat(
              api.post(
                      "/api/previews",
                      Map.of(
                          "source", source, "exclude", List.of("owner"), "hash", List.of("town")))
                  .expect(200)
                  .json()
                  .at("/sample/rows/0")
                  .toString())
          .matches("\\[\"A\",\"hash_\\w+\"]");
      api.post("/api/previews", Map.of("source", source, "exclude", List.of("onwer"))).expect(400);

      api.post(
              "/api/connections?wait=true",
              Map.of(
                  "name", "shop", "source", source, "streams", Map.of("exclude", List.of("owner"))))
          .expect(201);
      String table = "/api/tables/shop/data";
      api.post(table + "/columns/town/hash", Map.of()).expect(200);
      assertThat(api.get(table + "/rows").expect(200).text())
          .contains("hash_")
          .doesNotContain("Zebulon", "Ulm");
    }
  }

  @Test
  void fetchingColumnsShowsWhatTheSourceSendsNowAndChangesNoTable(@TempDir Path folder) {
    try (TestServer server = TestServer.start(folder);
        LoopbackOrigin origin = new LoopbackOrigin()) {
      origin.serve("sku\nA\n");
      server
          .api()
          .post("/api/connections?wait=true", Map.of("name", "shop", "source", origin.url("a.csv")))
          .expect(201);
      origin.serve("sku,town\nA,Ulm\nB,Ulm\n");
      assertThat(server.api().post("/api/tables/shop/data/columns/fetch", "").expect(200).json())
          .hasToString("{\"columns\":[\"sku\",\"town\"],\"suggestedKeys\":[\"sku\"]}");
      assertThat(server.engine().columns().list("shop")).hasSize(1);
    }
  }
}
