package dev.rowkeep.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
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

  private static TestClient.Response change(TestClient api, String field, Object value) {
    return api.send("PATCH", "/api/connections/shop", Map.of("streams", Map.of(field, value)));
  }
}
