package dev.rowkeep.app.external;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.engine.base.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of external connectors share. Their connection is called "c". */
abstract class ProgramTest {
  Path folder;
  CliRunner cli;
  ScriptedProgram program;

  @BeforeEach
  void prepare(@TempDir Path temporary) {
    folder = temporary;
    cli = new CliRunner(folder);
    program = new ScriptedProgram(folder);
  }

  List<String> cells(String stream, String column) {
    return cli.ok("rows", "c/" + stream, "--format", "json", "--as-text")
        .json()
        .findValuesAsText(column);
  }

  /** Each stream's result, by its name. */
  Map<String, JsonNode> sync(String... options) {
    String[] args =
        Stream.concat(Stream.of("sync", "c", "--json"), Stream.of(options)).toArray(String[]::new);
    return cli.run(args)
        .json()
        .path("streams")
        .valueStream()
        .collect(Collectors.toMap(result -> result.path("stream").asText(), result -> result));
  }

  static void assertFailed(JsonNode result, String code, String words) {
    assertThat(result.at("/error/code").asText()).as("%s", result).isEqualTo(code);
    assertThat(result.at("/error/message").asText()).contains(words);
  }

  static void assertOutcome(JsonNode result, String outcome) {
    assertThat(result.path("outcome").asText()).as("%s", result).isEqualTo(outcome);
  }

  static JsonNode tree(String text) {
    return Json.read(ScriptedProgram.json(text), JsonNode.class);
  }
}
