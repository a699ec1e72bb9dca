package dev.rowkeep.app.advice;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Advice from mocks of OpenAI's Chat Completions and Anthropic's Messages. */
class ModelAdviceTest {
  private static final String KEY = "sk-test-0123456789abcdef";
  private static final String ANSWER =
      """
      Here you are:
      ```json
      {"streams": [
        {"stream": "orders", "tier": "core", "mode": "incremental_dedup", "cursor": "updated_at", "key": ["buyer"], "reason": "Revenue."},
        {"stream": "people", "tier": "Useful", "mode": "incremental", "cursor": "vip", "reason": "Buyers."},
        {"stream": "order_items", "tier": "useful", "mode": "overwrite-dedup", "key": ["line"], "reason": "Lines."},
        {"stream": "ghosts", "tier": "core", "mode": "overwrite", "reason": "Invented."},
        {"stream": "jobs", "tier": "leave off", "reason": "A queue."}]}
      ```""";

  private final LoopbackOrigin service = new LoopbackOrigin();
  private CliRunner cli;

  @BeforeEach
  void connect(@TempDir Path folder) throws SQLException {
    cli = new CliRunner(folder);
    cli.environment()
        .putAll(
            Map.of(
                "ROWKEEP_MODEL",
                "wise-1",
                "ROWKEEP_MODEL_URL",
                service.url("v1/"),
                "ROWKEEP_MODEL_KEY",
                KEY));
    cli.ok("add", "shop", Shop.inSqlite(folder, 0), "--stream", "people", "--stream", "products");
  }

  @AfterEach
  void stop() {
    service.close();
  }

  private static Answer completion(String text, String finish) {
    return Answer.json(
        """
        {"object": "chat.completion", "usage": {"prompt_tokens": 700, "completion_tokens": 90, "total_tokens": 790},
         "choices": [{"index": 0, "finish_reason": "%s", "message": {"role": "assistant", "content": %s}}]}"""
            .formatted(finish, Json.write(text)));
  }

  private JsonNode advise() {
    CliRunner.Result result = cli.ok("advise", "shop", "--goal", "Revenue", "--json");
    assertThat(result.out() + result.err()).doesNotContain(KEY.substring(0, 9));
    return result.json();
  }

  private String usage() {
    JsonNode month = cli.ok("usage", "--json").json().at("/months/0");
    return Stream.of("rowsSynced", "modelCalls", "inputTokens", "outputTokens")
        .map(field -> month.path(field).asText())
        .collect(joining(" "));
  }

  private JsonNode lastBody() {
    return Json.read(service.requests().get(service.requests().size() - 1).body(), JsonNode.class);
  }

  @Test
  void theModelSeesNoRowsAndItsAnswerIsHeldToWhatTheSourceOffers() {
    service.serve(completion(ANSWER, "stop"));

    JsonNode advice = advise();

    LoopbackOrigin.Seen request = service.requests().get(0);
    assertThat(request.path()).isEqualTo("/v1/chat/completions");
    assertThat(request.header("authorization")).isEqualTo("Bearer " + KEY);
    assertThat(request.body())
        .contains("Revenue", "email: text")
        .doesNotContain(Shop.SECRET_CELL, "shop.db");
    assertThat(advice.path("model").asText()).isEqualTo("wise-1");
    assertThat(advice.path("streams").toString().replace("\"", ""))
        .startsWith(
            "[{stream:orders,tier:core,mode:incremental-dedup,cursor:updated_at,key:[id],reason:Revenue.}")
        .contains(
            "{stream:order_items,tier:useful,mode:overwrite,cursor:null,key:[]",
            "{stream:jobs,tier:leave-off")
        .doesNotContain("ghosts");
    assertThat(advice.path("notes").toString())
        .contains("named 'ghosts'", "does not fit", "'order_items'", "'products'");
    assertThat(usage()).isEqualTo("2 1 700 90");

    assertThat(cli.ok("advise", "shop", "--no-model").out()).contains("No model answered");
    assertThat(service.requests()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          max_completion_tokens | max_tokens | 422 | {"object": "error", "message": {"detail": [{"type": "extra_forbidden"}]}}
          max_tokens | max_completion_tokens | 400 | {"error": {"message": "Use 'max_completion_tokens' instead."}}
          """)
  void theLimitOnTheAnswerGoesByTheNameThatTheServiceKnows(
      String refused, String known, int status, String refusal) {
    service.answer(
        request ->
            request.body().contains(refused)
                ? Answer.json(refusal).withStatus(status)
                : completion(ANSWER, "stop"));

    assertThat(advise().path("answeredBy").asText()).isEqualTo("model");
    assertThat(lastBody().path(known).asInt()).isPositive();
    assertThat(usage()).isEqualTo("2 1 700 90");
  }

  @Test
  void anthropicIsAskedInItsOwnWay() {
    cli.environment()
        .putAll(Map.of("ROWKEEP_MODEL_API", "anthropic", "ROWKEEP_MODEL_URL", service.url("")));
    String reply =
        """
        {"type": "message", "role": "assistant", "stop_reason": "%s",
         "content": [{"type": "thinking", "thinking": "{"}, {"type": "text", "text": %s}],
         "usage": {"input_tokens": 600, "cache_read_input_tokens": 50, "cache_creation_input_tokens": null, "output_tokens": 80}}""";
    service.serve(
        Answer.json(reply.formatted("end_turn", Json.write(ANSWER))),
        Answer.json(reply.formatted("max_tokens", Json.write(ANSWER))));

    assertThat(advise().path("answeredBy").asText()).isEqualTo("model");

    LoopbackOrigin.Seen request = service.requests().get(0);
    assertThat(request.path()).isEqualTo("/v1/messages");
    assertThat(request.headers())
        .containsEntry("x-api-key", KEY)
        .containsEntry("anthropic-version", "2023-06-01");
    assertThat(lastBody().fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("model", "system", "messages", "max_tokens");
    assertThat(usage()).isEqualTo("2 1 650 80");
    assertThat(advise().path("notes").toString()).contains("did not finish");
  }

  @Test
  void whenTheModelFailsTheFactsAnswerAndSayWhy() {
    String error = "{\"error\": {\"message\": \"%s\"}}";
    Map<String, Answer> failures =
        Map.of(
            "HTTP 401. Check ROWKEEP_MODEL_KEY",
                Answer.json(error.formatted("Wrong key sk-test-01***def")).withStatus(401),
            "HTTP 529 (Overloaded for ***)",
                Answer.json(error.formatted("Overloaded for " + KEY)).withStatus(529),
            "HTTP 307", Answer.redirect(307, service.url("elsewhere")),
            "did not finish", completion(ANSWER, "length"),
            "named none of the streams", completion("I would sync {everything}.", "stop"));

    failures.forEach(
        (words, failure) -> {
          service.serve(failure);
          JsonNode advice = advise();
          assertThat(advice.path("answeredBy").asText()).isEqualTo("facts");
          assertThat(advice.path("streams")).hasSize(10);
          assertThat(advice.at("/notes/0").asText()).contains(words);
        });
    assertThat(usage()).isEqualTo("2 5 1400 180");

    cli.environment().remove("ROWKEEP_ALLOW_HOSTS");
    assertThat(advise().at("/notes/0").asText()).contains("ROWKEEP_ALLOW_HOSTS");
    assertThat(service.requests()).hasSize(5);
  }

  @Test
  void theCapsHoldUntilTheMonthEnds() {
    service.serve(completion(ANSWER, "stop"));
    cli.setClock(Clock.fixed(Instant.parse("2030-01-31T23:00:00Z"), ZoneOffset.UTC));
    cli.environment().put("ROWKEEP_MODEL_MONTHLY_TOKENS", "2000");
    advise();
    assertThat(lastBody().path("max_tokens").asInt()).isBetween(500, 1500);
    assertThat(advise().at("/notes/0").asText()).contains("cap on model tokens");

    cli.environment()
        .putAll(Map.of("ROWKEEP_MODEL_MONTHLY_TOKENS", "", "ROWKEEP_MODEL_MONTHLY_CALLS", "1"));
    assertThat(advise().at("/notes/0").asText()).contains("cap on model calls");
    assertThat(service.requests()).hasSize(1);

    cli.setClock(Clock.fixed(Instant.parse("2030-02-01T01:00:00Z"), ZoneOffset.UTC));
    assertThat(advise().path("answeredBy").asText()).isEqualTo("model");
  }
}
