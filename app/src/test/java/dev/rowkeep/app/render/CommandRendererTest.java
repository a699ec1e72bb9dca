package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.connectors.render.CommandRenderer;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import dev.rowkeep.testkit.FakeJob;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommandRendererTest extends WithGuardedHttp {
  @Override
  protected Renderer renderer() {
    return new CommandRenderer();
  }

  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "command", "sh -c 'touch ran; cat \"$ROWKEEP_VALUES\" > \"$ROWKEEP_OUTPUT\"; echo noise'");
  }

  @Override
  protected Map<String, String> redesigned() {
    return with("extension", "json");
  }

  @Override
  protected String titleIn(Output output, FakeJob job) {
    return Json.read(text(output), com.fasterxml.jackson.databind.JsonNode.class)
        .get("title")
        .asText();
  }

  @Override
  protected long effects() {
    return Files.exists(folder().resolve("ran")) ? 1 : 0;
  }

  @Test
  void getsTheRowAndLittleElseInItsEnvironment() {
    assertThat(text(maker(with("command", "env")).make(job("$(id); *"))).lines())
        .contains("ROW_TITLE=$(id); *")
        .allMatch(
            line ->
                line.matches(
                    "(ROW_TITLE|ROWKEEP_(VALUES|OUTPUT|RENDER)|PATH|HOME|USER|LANG|LC_\\w+|TZ|TMPDIR)=.*"));
    assertThat(text(maker(with("command", "env")).make(job("x".repeat(200_000)))))
        .doesNotContain("ROW_TITLE");
  }

  @Test
  void aFailureQuotesTheProgramAndAMissingProgramPauses() {
    fails(
        () -> maker(with("command", "sh -c 'echo no ink >&2; exit 3'")).make(job("a")),
        ErrorCode.RENDER_FAILED,
        "status 3. no ink");
    fails(
        () -> maker(with("command", "./absent")).make(job("a")),
        ErrorCode.RENDERER_UNAVAILABLE,
        "./absent");
    fails(() -> inspect(with("command", "cat a | wc")), ErrorCode.INVALID_ARGUMENT, "no shell");
  }

  @Test
  void isStoppedAtItsTimeLimit() {
    Maker maker = maker(Map.of("command", "sleep 600", "time-limit", "100ms"));

    fails(() -> maker.make(job("a")), ErrorCode.TIMED_OUT, "time limit");
  }
}
