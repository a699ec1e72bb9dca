package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.spi.SignedWebhooks;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryCommandsTest {
  private static final String TABLE = "/api/tables/shop/data";

  @Test
  void aBadSyncIsSeenUndoneAndBackedUpFromTheCommandLine(@TempDir Path folder) {
    CliRunner cli = new CliRunner(folder);
    cli.write("shop.csv", "sku,price\nA,1.50\nB,2.00\n");
    cli.ok("add", "shop", "shop.csv", "--key", "sku");
    cli.write("shop.csv", "sku,price\nA,150\nC,3.00\n");
    cli.ok("sync", "shop");

    assertThat(cli.ok("changes", "shop").out()).containsPattern("updated +A +price +1.50 +150");
    assertThat(cli.ok("history", "shop", " A ").out())
        .containsPattern("2 .* updated +price +1.50 +150");
    assertThat(cli.ok("rows", "shop", "--as-of", "1", "--format", "csv").out())
        .isEqualTo("sku,price\nA,1.50\nB,2.00\n");
    assertThat(cli.ok("undo", "shop").err()).contains("paused", "rowkeep resume shop");

    cli.ok("policy", "shop", "--approve-all", "on");
    CliRunner.Result held = cli.run("sync", "shop");
    assertThat(held.exit()).isEqualTo(3);
    assertThat(held.err()).contains("rowkeep approve shop");
    assertThat(cli.ok("approve", "shop", "--always", "--json").stream().get("orphaned").asInt())
        .isOne();
    assertThat(cli.run("discard", "shop", "--json").json().at("/error/code").asText())
        .isEqualTo("not-held");
    // The orphan B, and the C that the undo deleted.
    assertThat(cli.run("purge", "shop").err()).contains("2 rows and 4 earlier versions");
    cli.ok("purge", "shop", "--yes");

    cli.write("shop.csv", "it's the key,price\nA,150\nC,3.00\n");
    assertThat(cli.run("sync", "shop").err()).contains("rowkeep repair shop");
    assertThat(cli.ok("repair", "shop").out())
        .contains("rowkeep repair shop sku 'it'\\''s the key'");
    cli.ok("repair", "shop", "sku", "it's the key");

    cli.ok("backup", "b.zip");
    cli.environment().put("ROWKEEP_HOME", folder.resolve("other").toString());
    cli.ok("restore", "b.zip");
    assertThat(cli.ok("sync", "shop", "--json").stream().get("outcome").asText())
        .isEqualTo("unchanged");
    cli.ok("remove", "shop", "--yes");
    assertThat(cli.run("sql", "FROM history.shop__data").exit()).isOne();
  }

  @Test
  void aTablesWebhookHearsOfEachRunThatChangesItAndOfNoAlert(@TempDir Path folder) {
    try (LoopbackOrigin receiver = new LoopbackOrigin()) {
      receiver.serve(Answer.status(204));
      CliRunner cli = new CliRunner(folder);
      cli.write("shop.csv", "sku,price\nA,1\n");
      cli.ok("add", "shop", "shop.csv", "--key", "sku");
      String secret =
          cli.ok("policy", "shop", "--webhook", receiver.url("hook"), "--json")
              .json()
              .get("secret")
              .asText();
      for (String rows : List.of("A,1\n", "A,2\n", "")) {
        cli.write("shop.csv", "sku,price\n" + rows);
        cli.run("sync", "shop");
      }
      cli.ok("undo", "shop");

      assertThat(receiver.requests())
          .extracting(call -> Json.read(call.body(), JsonNode.class).at("/data/run").asInt())
          .containsExactly(3, 5);
      var call = receiver.requests().get(0);
      assertThat(call.header("webhook-signature"))
          .isEqualTo(
              SignedWebhooks.signature(
                  secret,
                  call.header("webhook-id"),
                  Long.parseLong(call.header("webhook-timestamp")),
                  call.body().getBytes(StandardCharsets.UTF_8)));
      assertThat(cli.ok("alerts", "--json").json()).isEmpty();
    }
  }

  @Test
  void theApiFollowsApprovesAndUndoes(@TempDir Path folder) {
    try (TestServer server = TestServer.start(folder)) {
      TestClient api = server.api();
      server.syncCsv("shop", "sku,price\nA,1\nB,2\n", "sku");
      String cursor = api.get(TABLE + "/changes").expect(200).json().get("cursor").asText();
      long held = server.syncCsv("shop", "sku,price\n", "sku").run();

      assertThat(api.get(TABLE + "/runs").json().at("/0/standing").asText()).isEqualTo("waiting");
      assertThat(
              api.get(TABLE + "/runs/" + held + "/changes?change=orphaned")
                  .json()
                  .get("total")
                  .asInt())
          .isEqualTo(2);
      api.post(TABLE + "/approve", Map.of("run", 1)).expect(409);
      assertThat(
              api.post(TABLE + "/approve?wait=true", Map.of("run", held))
                  .expect(200)
                  .json()
                  .at("/streams/0/outcome")
                  .asText())
          .isEqualTo("applied");
      api.post(TABLE + "/purge", Map.of()).expect(400);
      api.post(TABLE + "/undo", "").expect(200);

      JsonNode changes = api.get(TABLE + "/changes?after=" + cursor).json().get("changes");
      assertThat(changes.findValuesAsText("change"))
          .containsExactly("orphaned", "orphaned", "returned", "returned");
      assertThat(api.get(TABLE + "/history?key=B").json().at("/0/timeline/events")).hasSize(3);
      assertThat(api.get(TABLE + "/export?asOf=" + (held + 1)).json()).isEmpty();
    }
  }
}
