package dev.rowkeep.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamChangesTest {
  @Test
  void aStreamsSettingsAreFieldsLikeItsModeAndKey(@TempDir Path folder) {
    try (TestServer server = TestServer.start(folder)) {
      server.syncCsv("shop", "sku\na\n", "sku");
      TestClient api = server.api();

      assertThat(api.get("/api/config").expect(200).text()).doesNotContain("guard");
      change(api, "guard", false).expect(200);
      assertThat(change(api, "mode", "overwrite").expect(200).text()).contains("\"guard\":false");
      assertThat(api.get("/api/config").expect(200).text()).contains("guard: false");

      assertThat(change(api, "gaurd", true).expect(400).text()).contains("cursor, guard");
      assertThat(change(api, "guard", "perhaps").expect(400).text())
          .contains("body.streams.guard ");
      assertThat(
              api.get("/api/openapi.json")
                  .json()
                  .at("/components/schemas/StreamChanges/properties")
                  .fieldNames())
          .toIterable()
          .contains("guard")
          .doesNotContain("settings");
    }
  }

  @Test
  void theChoicesForADatabaseGoThroughTheApiAndTheConfigurationFile(@TempDir Path folder) {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.run(
        "CREATE TABLE a (id int PRIMARY KEY, updated_at timestamptz); CREATE TABLE b (LIKE a INCLUDING ALL)");
    try (TestServer server = TestServer.start(folder)) {
      TestClient api = server.api();
      api.post(
              "/api/connections",
              Map.of(
                  "name",
                  "shop",
                  "source",
                  database.address(),
                  "noSync",
                  true,
                  "settings",
                  Map.of("new-streams", "on"),
                  "schedule",
                  "continuous",
                  "streams",
                  Map.of("mode", "log")))
          .expect(201);
      change(api, "keyCheck", "often").expect(400);
      api.send(
              "PATCH",
              "/api/connections/shop",
              Map.of(
                  "streams",
                  Map.of(
                      "match",
                      "b",
                      "mode",
                      "incremental-dedup",
                      "cursor",
                      "updated_at",
                      "keyCheck",
                      "15m")))
          .expect(200);
      String file = api.get("/api/config").expect(200).text();
      assertThat(file)
          .contains("every: continuous", "mode: log", "key-check: 15m")
          .containsPattern("new-streams: .?on");

      database.run("CREATE TABLE c (LIKE a INCLUDING ALL); INSERT INTO c VALUES (1, now())");
      assertThat(
              api.post("/api/connections/shop/sync?wait=true", Map.of())
                  .expect(200)
                  .json()
                  .get("streams"))
          .extracting(stream -> stream.get("stream").asText())
          .containsExactly("a", "b", "c");

      // Unquoted, as people write it, YAML takes it for a boolean.
      String edited = file.replaceFirst("new-streams: .*", "new-streams: off").replace("15m", "6h");
      api.post("/api/config", Map.of("yaml", edited)).expect(200);
      assertThat(api.get("/api/config").text())
          .contains("key-check: 6h")
          .doesNotContainPattern("new-streams: .?on");
    } finally {
      PostgresServer.shared().drop(database);
    }
  }

  private static TestClient.Response change(TestClient api, String field, Object value) {
    return api.send("PATCH", "/api/connections/shop", Map.of("streams", Map.of(field, value)));
  }
}
