package dev.rowkeep.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands while a real server has the embedded store, in a home too deep for a socket's path. */
class ForwardingTest {
  @Test
  void commandsWorkAsIfThereWereNoServer(@TempDir Path scratch) throws Exception {
    Path folder = Files.createDirectory(scratch.resolve("deep".repeat(30)));
    CliRunner cli = new CliRunner(folder);
    cli.write(
        "shop.csv",
        IntStream.range(0, 50_000)
            .mapToObj("%d,näme %1$d\n"::formatted)
            .collect(joining("", "id,name\n", "")));
    assertThat(cli.ok("add", "shop", "shop.csv", "--key", "id").err())
        .contains("No scheduler is running");
    byte[] rows = cli.ok("rows", "shop", "--format", "csv").bytes();

    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      try (Served server = new Served(Map.copyOf(cli.environment()), scratch)) {
        assertThat(cli.ok("rows", "shop", "--format", "csv").bytes()).isEqualTo(rows);
        assertThat(cli.ok("status").err()).isEmpty();
        assertThat(cli.run("serve").err()).contains("already");
        cli.write("shop.csv", "id,name\n");
        assertThat(cli.run("sync", "shop").exit()).isEqualTo(3);

        origin.serve("id,v\n1,a\n");
        cli.environment().put("ONLY_HERE", "s3cret");
        cli.ok("add", "web", origin.url("d.csv?token=${ONLY_HERE}"));
        cli.ok("sync", "web");
        assertThat(origin.requests())
            .hasSize(2)
            .allMatch(seen -> seen.parameter("token").equals("s3cret"));

        origin.serve(Answer.csv("id,v\n2,b\n").stall());
        Process typed = Served.command(cli.environment(), scratch, "sync", "web").start();
        Eventually.until("the download has begun", () -> origin.requests().size() == 3);
        assertThat(cli.ok("status", "web").out()).contains("running");
        typed.destroy();
        Eventually.until("the run has ended", () -> !newestRun(cli).get("endedAt").isNull());
        assertThat(newestRun(cli).at("/streams/0/error/code").asText()).isEqualTo("cancelled");
        server.signal("KILL");
      }
      assertThat(cli.ok("status").err())
          .as("with the killed server's socket left")
          .contains("No scheduler is running");
    }
  }

  private static JsonNode newestRun(CliRunner cli) {
    return cli.ok("runs", "web", "--json").json().get(0);
  }
}
