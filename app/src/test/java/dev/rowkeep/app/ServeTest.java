package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The serve and user commands as an operator runs them. */
class ServeTest {
  @Test
  @Timeout(120)
  void itPrintsItsAddressAndTheSetupLinkAndStopsCleanly(@TempDir Path folder) throws Exception {
    Process process =
        Served.command(
                Map.of(),
                folder,
                "serve",
                "--port",
                "0",
                "--home",
                folder.resolve("home").toString())
            .redirectError(folder.resolve("err").toFile())
            .start();
    try (BufferedReader out = process.inputReader()) {
      String url = out.readLine().replace("Rowkeep is running at ", "");
      assertThat(url).startsWith("http://127.0.0.1:");
      TestClient client = new TestClient(url, Map.of());
      client.get("/api/health").expect(200);
      client.with("Authorization", "Bearer ").get("/api/connections").expect(401);
      client.get(out.readLine().replaceFirst(".*" + url, "")).expect(200);

      String port = url.substring(url.lastIndexOf(':') + 1);
      CliRunner.Result second =
          new CliRunner(folder.resolve("second")).run("serve", "--port", port);
      assertThat(second.exit()).isOne();
      assertThat(second.err()).contains("cannot listen", port);

      process.toHandle().destroy();
      assertThat(process.waitFor()).isZero();
      assertThat(folder.resolve("err")).isEmptyFile();
      assertThat(folder.resolve("home/store.duckdb.wal")).doesNotExist();
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void aUserIsAddedAndGivenANewPassword(@TempDir Path folder) {
    CliRunner cli = new CliRunner(folder);
    cli.environment().put("CHOSEN", "chosen password");
    cli.ok("user", "add", "kim", "--role", "admin", "--password", "${CHOSEN}");
    cli.ok("user", "add", "lee");
    String madeUp = cli.ok("user", "password", "lee", "--json").json().get("password").asText();
    assertThat(cli.ok("user", "list", "--json").json().findValuesAsText("role"))
        .containsExactly("admin", "viewer");
    try (TestServer server = TestServer.withoutUsers(folder, Map.of(), Clock.systemUTC())) {
      server
          .anonymous()
          .postForm("/sign-in", Map.of("name", "kim", "password", "chosen password"))
          .expect(303);
      server
          .anonymous()
          .postForm("/sign-in", Map.of("name", "lee", "password", madeUp))
          .expect(303);
    }
  }
}
