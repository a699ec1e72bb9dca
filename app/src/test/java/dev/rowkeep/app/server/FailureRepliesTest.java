package dev.rowkeep.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailureRepliesTest {
  @Test
  void anErrorOfJavasAndAFailingErrorPageAreAnsweredAndLogged(@TempDir Path folder) {
    Routes routes = new Routes();
    routes
        .get("/api/deep", Access.ANONYMOUS)
        .summary("Fail")
        .produces("text/plain")
        .handle(
            context -> {
              throw new StackOverflowError("too deep");
            });
    routes.showErrorsWith(
        (context, problem) -> {
          throw new IllegalStateException("no page");
        });
    PrintStream usual = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    try (TestServer host = TestServer.start(folder);
        Server server =
            Server.start(
                host.engine(),
                new Site(host.engine().settings(), Map.of()),
                routes,
                "127.0.0.1",
                0)) {
      System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
      TestClient client = new TestClient(server.url(), Map.of());
      assertThat(client.get("/api/deep").expect(500).json().get("code").asText())
          .isEqualTo("internal");
      assertThat(client.get("/nowhere").expect(500).text()).isNotEmpty();
    } finally {
      System.setErr(usual);
    }
    assertThat(log.toString(StandardCharsets.UTF_8)).contains("too deep", "no page");
  }
}
