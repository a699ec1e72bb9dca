package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.MockApi;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh home folder and a loopback origin, with the connection under test called {@code t}. */
abstract class WebSourceTest {
  @TempDir Path folder;
  final LoopbackOrigin origin = new LoopbackOrigin();
  CliRunner cli;

  @BeforeEach
  void makeHome() {
    cli = new CliRunner(folder);
    cli.environment().put("API_TOKEN", MockApi.TOKEN);
  }

  @AfterEach
  void stopOrigin() {
    origin.close();
  }

  /** Adds the source with space-separated options, and returns the first stream's result. */
  JsonNode add(String source, String options) {
    return run(source, options).stream();
  }

  CliRunner.Result run(String source, String options) {
    return cli.run(
        Stream.concat(
                Stream.of("add", "t", source, "--json"),
                Stream.of(options.split(" ")).filter(o -> !o.isEmpty()))
            .toArray(String[]::new));
  }

  JsonNode sync() {
    return cli.run("sync", "t", "--json").stream();
  }

  List<String> column(String table, String name) {
    return cli.ok("rows", table, "--format", "json", "--as-text").json().findValuesAsText(name);
  }

  static void assertFailed(JsonNode result, ErrorCode code, String words) {
    assertThat(result.at("/error/code").asText()).as(result.toString()).isEqualTo(code.code());
    assertThat(result.path("error").toString()).contains(words);
  }

  static void assertRows(JsonNode result, int rows) {
    assertThat(result.path("error").isNull()).as(result.toString()).isTrue();
    assertThat(result.path("rows").asInt()).isEqualTo(rows);
  }
}
