package dev.rowkeep.app.advice;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.PostgresServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Advice in a browser and over HTTP, with the usage that it counts, on a PostgreSQL store. */
class AdvicePagesTest {
  @Test
  void adviceFillsThePickerAndOnlySavingChangesAnything(@TempDir Path folder) throws SQLException {
    String answer =
        """
        {"streams": [{"stream": "people", "tier": "core", "mode": "incremental", "cursor": "id", "reason": "<i>Buyers</i>."},
          {"stream": "order_items", "tier": "useful", "mode": "overwrite-dedup", "key": ["order_id", "product_id"], "reason": "Lines."}]}""";
    try (LoopbackOrigin model = new LoopbackOrigin();
        TestServer server =
            TestServer.start(
                folder,
                Map.of(
                    "ROWKEEP_STORE",
                    PostgresServer.shared().newDatabase().address(),
                    "ROWKEEP_MODEL",
                    "wise-1",
                    "ROWKEEP_MODEL_URL",
                    model.url("v1"),
                    "ROWKEEP_MODEL_MONTHLY_CALLS",
                    "1"),
                Clock.systemUTC());
        Visit visit = Visit.as(Role.ADMIN, server)) {
      model.serve(
          Answer.json(
              """
              {"choices": [{"finish_reason": "stop", "message": {"content": %s}}],
               "usage": {"prompt_tokens": 1200, "completion_tokens": 34}}"""
                  .formatted(Json.write(answer))));
      SourceConfig shop = new SourceConfig(Shop.inSqlite(folder, 0), Map.of());
      server
          .engine()
          .connections()
          .add(
              new Connections.Addition("shop", shop, "manual", StreamEdit.NONE),
              server.operator(),
              null);
      server.engine().workspace().setGoal("Understand our people");

      visit
          .open("/connections/shop/streams")
          .sees("Save 10 streams")
          .press("What should I sync?")
          .press("Advise me");
      visit
          .sees("Answered by the model wise-1")
          .sees("<i>Buyers</i>.")
          .sees("from full refresh, key id to incremental, cursor id")
          .look("advice");
      assertThat(model.requests().get(0).body()).contains("Understand our people");
      visit.press("Fill the picker").sees("Filled in from the advice").look("advice-filled");
      assertThat(chosen(server)).hasSize(10);
      visit.press("Save 2 streams");
      assertThat(chosen(server))
          .containsExactly(
              "order_items overwrite-dedup [order_id, product_id] null",
              "people incremental [] id");

      JsonNode advice =
          server.api().post("/api/connections/shop/advice", Map.of("goal", "products")).json();
      assertThat(advice.path("answeredBy").asText()).isEqualTo("facts");
      assertThat(advice.at("/streams/0/stream").asText()).isEqualTo("products");

      server.api().post("/api/connections/shop/sync?wait=true", Map.of());
      assertThat(server.api().get("/api/usage").json().at("/months/0/rowsSynced").asInt())
          .isEqualTo(2);
      visit
          .open("/settings/usage")
          .sees("Calls this month: 1 of 1.")
          .sees("1,234, with no cap")
          .look("usage");
    }
  }

  private static List<String> chosen(TestServer server) {
    return server.engine().connections().streams("shop").stream()
        .filter(StreamChoice::on)
        .map(
            each ->
                "%s %s %s %s"
                    .formatted(
                        each.name(), Slugs.of(each.mode()), each.keyInUse(), each.cursorInUse()))
        .toList();
  }
}
