package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.connectors.render.Json2VideoRenderer;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.FakeJob;
import dev.rowkeep.testkit.MockJson2Video;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class Json2VideoRendererTest extends WithGuardedHttp {
  private final MockJson2Video service = new MockJson2Video();

  @AfterEach
  void closeService() {
    service.close();
  }

  @Override
  protected Renderer renderer() {
    return new Json2VideoRenderer();
  }

  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "json2video",
        "promo",
        "api-key",
        MockJson2Video.KEY,
        "api-address",
        service.address(),
        "wait",
        "1ms");
  }

  @Override
  protected Map<String, String> redesigned() {
    return with("json2video", MockJson2Video.OTHER_TEMPLATE);
  }

  @Override
  protected String titleIn(Output output, FakeJob job) {
    return Json.read(text(output), JsonNode.class).get("title").asText();
  }

  @Override
  protected long effects() {
    return service.submissions().size();
  }

  @Test
  void listsTemplatesAndSaysWhenTheKeyOrNameIsWrong() {
    assertThat(renderer().choices(settings(), http()))
        .containsEntry(MockJson2Video.TEMPLATE, "Promo");
    fails(
        () -> inspect(with("api-key", "wrong")), ErrorCode.RENDERER_UNAVAILABLE, "Invalid API Key");
    fails(
        () -> inspect(with("json2video", "Absent")),
        ErrorCode.NOT_FOUND,
        "no template called 'Absent'");
  }

  @Test
  void aLostReplyIsLookedUpAndNotSentAgain() {
    Maker maker = maker(settings());
    List.of("a", "b", "c").forEach(title -> maker.make(job(title)));
    List<UnaryOperator<Answer>> losses =
        List.of(answer -> answer.cut(5), answer -> Answer.status(502), answer -> Answer.html("OK"));

    for (UnaryOperator<Answer> loss : losses) {
      service.afterBilling(loss);
      FakeJob job = job("Lamp");
      assertThat(titleIn(maker.make(job), job)).isEqualTo("Lamp");
    }
    assertThat(effects()).isEqualTo(6);
    assertThat(service.requests())
        .filteredOn(request -> request.path().startsWith("/videos"))
        .isNotEmpty()
        .allMatch(request -> request.header("x-api-key").isEmpty());
  }

  @Test
  void aSubmissionThatNeverArrivedIsSent() {
    FakeJob job = job("Lamp");
    job.remember("sent " + Instant.now());

    assertThat(titleIn(maker(settings()).make(job), job)).isEqualTo("Lamp");
    assertThat(effects()).isOne();
  }

  @Test
  void spentCreditPauses() {
    service.setCredits(0);
    FakeJob job = job("Lamp");

    fails(
        () -> maker(settings()).make(job), ErrorCode.RENDERER_UNAVAILABLE, "Insufficient credits");
    assertThat(job.remembered()).isEmpty();
  }

  @Test
  void aFailedVideoIsSubmittedAgainAndAStuckOneIsNot() {
    Maker maker = maker(settings());
    FakeJob job = job("Lamp");
    service.endAs(variables -> "error");
    fails(() -> maker.make(job), ErrorCode.RENDER_FAILED, "Scene #1 is empty");
    service.endAs(variables -> "timeout");
    fails(() -> maker.make(job.again()), ErrorCode.RENDER_FAILED, "not finished");
    service.endAs(variables -> "done");

    assertThat(titleIn(maker.make(job.again()), job)).isEqualTo("Lamp");
    assertThat(effects()).isEqualTo(2);
  }

  @Test
  void aVideoOrProjectThatIsGoneFailsTheRow() {
    Maker maker = maker(settings());
    FakeJob first = job("a");
    FakeJob second = job("b");
    maker.make(first);
    maker.make(second);

    service.deleteVideos();
    fails(() -> maker.make(first.again()), ErrorCode.RENDER_FAILED, "deleted the video");
    service.forgetProjects();
    fails(() -> maker.make(second.again()), ErrorCode.RENDER_FAILED, "does not know the project");
  }
}
