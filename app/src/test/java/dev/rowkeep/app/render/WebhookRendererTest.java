package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.connectors.render.WebhookRenderer;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.SignedWebhooks;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.FakeJob;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookRendererTest extends WithGuardedHttp {
  private static final String SECRET = SignedWebhooks.newSecret();

  private final LoopbackOrigin receiver = new LoopbackOrigin();

  @BeforeEach
  void echo() {
    receiver.answer(request -> Answer.json(request.body()));
  }

  @AfterEach
  void closeReceiver() {
    receiver.close();
  }

  @Override
  protected Renderer renderer() {
    return new WebhookRenderer();
  }

  @Override
  protected Map<String, String> settings() {
    return Map.of("webhook", receiver.url("hook"), "secret", SECRET, "wait", "1ms");
  }

  @Override
  protected Map<String, String> redesigned() {
    return with("webhook", receiver.url("other"));
  }

  @Override
  protected String titleIn(Output output, FakeJob job) {
    return Json.read(text(output), JsonNode.class).at("/data/values/title").asText();
  }

  @Override
  protected long effects() {
    return receiver.requests().stream()
        .map(request -> request.header("webhook-id"))
        .distinct()
        .count();
  }

  @Test
  void retriesUnderOneIdAndSignsEachTry() {
    receiver.serve(
        Answer.status(503), Answer.status(429).header("Retry-After", "0"), Answer.status(204));
    FakeJob job = job("Zoë");
    maker(settings()).make(job);

    assertThat(receiver.requests())
        .hasSize(3)
        .allSatisfy(
            request ->
                assertThat(request.header("webhook-signature"))
                    .isEqualTo(
                        SignedWebhooks.signature(
                            SECRET,
                            job.id(),
                            Long.parseLong(request.header("webhook-timestamp")),
                            request.body().getBytes(StandardCharsets.UTF_8))));
    assertThat(effects()).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "302,HTTP_STATUS,1",
    "422,HTTP_STATUS,1",
    "500,HTTP_STATUS,4",
    "401,RENDERER_UNAVAILABLE,1",
    "410,RENDERER_UNAVAILABLE,1"
  })
  void onlySuccessCounts(int status, ErrorCode code, int tries) {
    receiver.serve(Answer.redirect(status, receiver.url("elsewhere")));

    fails(() -> maker(settings()).make(job("a")), code, "HTTP " + status);
    assertThat(receiver.requests()).hasSize(tries);
  }
}
