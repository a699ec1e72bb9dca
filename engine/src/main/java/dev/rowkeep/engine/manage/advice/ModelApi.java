package dev.rowkeep.engine.manage.advice;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.spi.Http;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The two shapes of request and reply that models are reached by. */
enum ModelApi {
  OPENAI,
  ANTHROPIC;

  /**
   * @param isWhole false if the model stopped before it had finished
   * @param inputTokens -1, like {@code outputTokens}, if the service does not say
   */
  record Completion(String text, boolean isWhole, long inputTokens, long outputTokens) {}

  /** What most services call the limit on an answer. Some refuse or ignore any other name. */
  static final String LIMIT = "max_tokens";

  /** OpenAI's newer models refuse the usual name, and name this one in their refusal. */
  static final String NEWER_LIMIT = "max_completion_tokens";

  /** No temperature or response format is set, since some models refuse each of them. */
  Http.Request request(
      String base, String key, String model, Question question, Map<String, Long> limit) {
    Map<String, String> user = Map.of("role", "user", "content", question.facts());
    Map<String, Object> body = new HashMap<>(Map.of("model", model));
    body.putAll(limit);
    Map<String, String> headers = new HashMap<>();
    if (this == OPENAI) {
      body.put("messages", List.of(Map.of("role", "system", "content", Question.TASK), user));
    } else {
      body.putAll(Map.of("system", Question.TASK, "messages", List.of(user)));
      headers.put("anthropic-version", "2023-06-01");
    }
    if (!key.isEmpty()) {
      headers.putAll(
          this == OPENAI ? Map.of("Authorization", "Bearer " + key) : Map.of("x-api-key", key));
    }
    return Http.Request.post(address(base), "application/json", Http.Body.of(Json.write(body)))
        .withHeaders(headers)
        .withoutRedirects();
  }

  /** Takes a base address as the makers' libraries do, or the endpoint itself. */
  private String address(String base) {
    String[] parts = base.split("\\?", 2);
    String path = parts[0].replaceFirst("/+$", "");
    String endpoint =
        this == OPENAI
            ? path.replaceFirst("(/chat/completions)?$", "/chat/completions")
            : path.replaceFirst("(/v1(/messages)?)?$", "/v1/messages");
    return parts.length == 1 ? endpoint : endpoint + "?" + parts[1];
  }

  Completion read(JsonNode reply) {
    JsonNode usage = reply.path("usage");
    if (this == OPENAI) {
      return new Completion(
          reply.at("/choices/0/message/content").asText(""),
          !reply.at("/choices/0/finish_reason").asText().matches("length|content_filter"),
          usage.path("prompt_tokens").asLong(-1),
          usage.path("completion_tokens").asLong(-1));
    }
    return new Completion(
        reply
            .path("content")
            .valueStream()
            .filter(block -> block.path("type").asText().equals("text"))
            .map(block -> block.path("text").asText())
            .collect(joining()),
        reply.path("stop_reason").asText().matches("end_turn|stop_sequence"),
        usage.path("input_tokens").asLong(-1)
            + usage.path("cache_creation_input_tokens").asLong()
            + usage.path("cache_read_input_tokens").asLong(),
        usage.path("output_tokens").asLong(-1));
  }
}
