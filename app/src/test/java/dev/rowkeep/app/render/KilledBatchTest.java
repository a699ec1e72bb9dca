package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.Served;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.MockJson2Video;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real server is killed at the worst moment: a row is billed, and the reply has not come. */
class KilledBatchTest {
  private static final int ROWS = 12;
  private static final int FATAL_ROW = 6;

  @Test
  @Timeout(300)
  void eachRowIsSubmittedOnce(@TempDir Path folder) throws Exception {
    CliRunner cli = new CliRunner(folder);
    cli.environment().put("ROWKEEP_TOKEN", TestServer.TOKEN);
    List<String> titles = IntStream.range(0, ROWS).mapToObj(row -> "Lamp " + row).toList();
    cli.write("shop.csv", "title\n" + String.join("\n", titles));
    cli.ok("add", "shop", "shop.csv", "--key", "title", "--every", "manual");
    try (MockJson2Video service = new MockJson2Video()) {
      cli.ok(
          "template",
          "add",
          "clips",
          "shop",
          "--json2video",
          "Promo",
          "--api-key",
          MockJson2Video.KEY,
          "--api-address",
          service.address(),
          "--wait",
          "20ms",
          "--concurrency",
          "3");
      Process first = serve(cli, folder);
      try {
        service.afterBilling(
            answer -> {
              if (service.submissions().size() >= FATAL_ROW) {
                first.destroyForcibly().onExit().join();
              }
              return answer;
            });
        client(first).post("/api/templates/clips/batches", Map.of("approved", ROWS)).expect(202);
        first.waitFor();
      } finally {
        first.destroyForcibly();
      }
      assertThat(service.submissions()).hasSizeBetween(FATAL_ROW, ROWS - 1);

      Process second = serve(cli, folder);
      try {
        TestClient api = client(second);
        Eventually.until(
            "the batch is done",
            () ->
                api.get("/api/templates/clips/batches")
                    .json()
                    .at("/0/state")
                    .asText()
                    .equals("done"));
      } finally {
        second.destroyForcibly().waitFor();
      }
      assertThat(service.submissions())
          .extracting(variables -> variables.get("title").asText())
          .containsExactlyInAnyOrderElementsOf(titles);
    }
    assertThat(cli.ok("renders", "clips", "--json").json())
        .hasSize(ROWS)
        .allSatisfy(
            row ->
                assertThat(Path.of(row.get("output").asText()))
                    .hasContent("{\"title\":" + row.get("key") + "}"));
  }

  private static Process serve(CliRunner cli, Path scratch) throws IOException {
    return Served.command(cli.environment(), scratch, "serve", "--port", "0")
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  private static TestClient client(Process server) throws IOException {
    BufferedReader out = server.inputReader();
    return new TestClient(
        out.readLine().replace("Rowkeep is running at ", ""),
        Map.of("Authorization", "Bearer " + TestServer.TOKEN));
  }
}
