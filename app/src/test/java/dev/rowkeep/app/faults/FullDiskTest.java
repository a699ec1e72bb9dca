package dev.rowkeep.app.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.Served;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Fills a small file system under a server, or else limits the size of its files. */
class FullDiskTest {
  private static final boolean MAY_MOUNT = !Boolean.getBoolean("rowkeep.disk.nomount");

  @TempDir Path folder;
  private CliRunner cli;
  private boolean isMounted;

  @AfterEach
  void unmount() throws InterruptedException {
    assertThat(!isMounted || succeeds("umount", cli.home().toString())).isTrue();
  }

  @Test
  @Timeout(120)
  void aSyncFailsThoughNotEvenThatCanBeSavedAndWorksOnceThereIsRoom() throws Exception {
    cli = new CliRunner(folder);
    String home = Files.createDirectory(cli.home()).toString();
    isMounted = MAY_MOUNT && succeeds("mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", home);
    assumeTrue(
        isMounted || succeeds("prlimit", "--version"),
        "Skipped: prlimit is missing. Install util-linux.");
    cli.environment().put("ROWKEEP_TOKEN", TestServer.TOKEN);
    cli.write("local.csv", "id,v\n1,a\n");
    cli.ok("add", "local", "local.csv");
    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      origin.serve("id,v\n1,a\n");
      cli.ok("add", "web", origin.url("d.csv"));
      try (Served server = new Served(cli.environment(), folder)) {
        TestClient api = server.api();
        cli.write("local.csv", "id,v\n" + "1,a\n".repeat(500_000));
        leaveRoom(server, 500_000);
        assertThat(failure(sync(api, "local"))).isEqualTo("store");
        makeRoom(server);

        long run = fillDuringASync(server, origin);
        String path = "/api/runs/" + run;
        assertThat(failure(api.get(path + "?wait=true").expect(200).json())).isEqualTo("store");
        JsonNode status = api.get("/api/connections/web").json();
        assertThat(status.at("/timing/progress").isNull()).isTrue();
        assertThat(status.at("/problem/code").asText()).isEqualTo("store");
        Eventually.until("it is logged", () -> server.log().contains("Free some space"));
        api.post("/api/connections/web/sync", "").expect(500);
        Eventually.until("the 500 is logged", () -> server.log().contains("/sync failed"));

        makeRoom(server);
        assertThat(sync(api, "web").at("/streams/0/outcome").asText()).isEqualTo("applied");
        assertThat(failure(api.get(path).json())).isEqualTo("store");
      }
    }
  }

  private long fillDuringASync(Served server, LoopbackOrigin origin) throws Exception {
    CountDownLatch asked = new CountDownLatch(1);
    CountDownLatch filled = new CountDownLatch(1);
    origin.answer(
        request -> {
          asked.countDown();
          Eventually.until("the disk is full", () -> filled.getCount() == 0);
          return Answer.csv("id,v\n1,a\n2,b\n");
        });
    long run = server.api().post("/api/connections/web/sync", "").json().get("run").asLong();
    asked.await();
    leaveRoom(server, 0);
    // The log's last page may have room for a few more commits.
    for (int i = 0;
        server
                .api()
                .send("PATCH", "/api/connections/local", Map.of("schedule", (i + 2) + "h"))
                .status()
            == 200;
        i++) {
      assertThat(i).isLessThan(200);
    }
    filled.countDown();
    return run;
  }

  private void leaveRoom(Served server, long bytes) throws IOException, InterruptedException {
    if (isMounted) {
      long free = Files.getFileStore(cli.home()).getUsableSpace();
      Files.write(cli.home().resolve("filler"), new byte[(int) (free - bytes)]);
    } else {
      assertThat(succeeds("prlimit", "--pid=" + server.pid(), "--fsize=" + bytes + ":")).isTrue();
    }
  }

  private void makeRoom(Served server) throws IOException, InterruptedException {
    if (!Files.deleteIfExists(cli.home().resolve("filler"))) {
      assertThat(succeeds("prlimit", "--pid=" + server.pid(), "--fsize=unlimited:")).isTrue();
    }
  }

  private static JsonNode sync(TestClient api, String name) {
    return api.post("/api/connections/" + name + "/sync?wait=true", "").expect(200).json();
  }

  private static String failure(JsonNode run) {
    return run.at("/streams/0/error/code").asText();
  }

  private static boolean succeeds(String... command) throws InterruptedException {
    try {
      return new ProcessBuilder(command).start().waitFor() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }
}
