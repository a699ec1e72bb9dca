package dev.rowkeep.engine.manage.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.secret.Redactor;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.sync.usage.Meter;
import dev.rowkeep.engine.sync.usage.ModelCaps;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The operator's model. Each call is counted, and none is made past the monthly caps. */
final class Model {
  private static final long MOST_OUTPUT = 8192;
  private static final long LEAST_OUTPUT = 500;

  private final Store store;
  private final Settings settings;
  private final Clock clock;

  Model(Store store, Settings settings, Clock clock) {
    this.store = store;
    this.settings = settings;
    this.clock = clock;
  }

  /** Empty when there is no model. */
  String name() {
    return settings.text(Option.MODEL);
  }

  /** The text of its whole answer. A call costs money, so one that was taken is never repeated. */
  String ask(Question question) {
    ModelApi api =
        Slugs.parse(ModelApi.class, settings.text(Option.MODEL_API), Option.MODEL_API.variable());
    String base = settings.text(Option.MODEL_URL);
    if (base.isEmpty()) {
      throw settings.invalid(Option.MODEL_URL, "the address of the model's API");
    }
    String deadline = settings.duration(Option.MODEL_TIMEOUT).toMillis() + "ms";
    Instant now = clock.instant();
    long input = question.estimatedTokens();
    long output = store.write(sql -> reserve(sql, now, input));
    Http.Reply reply;
    // A model is silent until it has written its whole answer.
    try (GuardedHttp http =
        new GuardedHttp(
            settings.with(Option.STALL_TIMEOUT, deadline).with(Option.TOTAL_TIMEOUT, deadline))) {
      Function<String, Http.Reply> askWith =
          limit ->
              http.send(
                  api.request(
                      base,
                      settings.text(Option.MODEL_KEY),
                      name(),
                      question,
                      Map.of(limit, output)),
                  Progress.NONE);
      reply = askWith.apply(ModelApi.LIMIT);
      if (reply.status() / 100 == 4 && reply.body().text().contains(ModelApi.NEWER_LIMIT)) {
        reply = askWith.apply(ModelApi.NEWER_LIMIT);
      }
    } catch (RowkeepException e) {
      // The service may have worked, and charged, for an answer that never arrived.
      if (!Set.of(ErrorCode.TIMED_OUT, ErrorCode.CUT_SHORT).contains(e.problem().code())) {
        correct(now, -input, -output);
      }
      throw e;
    }
    JsonNode body = parse(reply.body().text());
    if (!reply.isSuccess()) {
      correct(now, -input, -output);
      throw refusal(reply.status(), body.at("/error/message").asText(""));
    }
    ModelApi.Completion answer = api.read(body);
    correct(
        now,
        answer.inputTokens() < 0 ? 0 : answer.inputTokens() - input,
        (answer.outputTokens() < 0 ? Question.tokensIn(answer.text()) : answer.outputTokens())
            - output);
    if (!answer.isWhole()) {
      throw unusable("The model did not finish its answer.");
    }
    return answer.text();
  }

  /**
   * Books the most that the call can use first, so that calls at once cannot pass a cap together.
   */
  private long reserve(Sql sql, Instant now, long input) {
    ModelCaps caps = ModelCaps.of(settings);
    if (caps.calls() != null && Meter.MODEL_CALLS.read(sql, now) >= caps.calls()) {
      throw capped("calls", Option.MODEL_MONTHLY_CALLS);
    }
    long used = Meter.INPUT_TOKENS.read(sql, now) + Meter.OUTPUT_TOKENS.read(sql, now);
    long output =
        caps.tokens() == null ? MOST_OUTPUT : Math.min(MOST_OUTPUT, caps.tokens() - used - input);
    if (output < LEAST_OUTPUT) {
      throw capped("tokens", Option.MODEL_MONTHLY_TOKENS);
    }
    Meter.MODEL_CALLS.add(sql, now, 1);
    Meter.INPUT_TOKENS.add(sql, now, input);
    Meter.OUTPUT_TOKENS.add(sql, now, output);
    return output;
  }

  private void correct(Instant booked, long input, long output) {
    store.change(
        sql -> {
          Meter.INPUT_TOKENS.add(sql, booked, input);
          Meter.OUTPUT_TOKENS.add(sql, booked, output);
        });
  }

  /** Hides the key, and any secret in the address. */
  Redactor redactor() {
    SourceConfig address = new SourceConfig(settings.text(Option.MODEL_URL), Map.of());
    return Redactor.of(address, address, List.of()).and(List.of(settings.text(Option.MODEL_KEY)));
  }

  /** A missing node when the text does not start with JSON. */
  static JsonNode parse(String text) {
    try {
      return Json.read(text, JsonNode.class);
    } catch (UncheckedIOException notJson) {
      return MissingNode.getInstance();
    }
  }

  static RowkeepException unusable(String message) {
    return new RowkeepException(ErrorCode.BAD_FORMAT, message, "Ask again, or try another model.");
  }

  /** The words that go with a refused key are left out, since they quote a part of it. */
  private RowkeepException refusal(int status, String explanation) {
    boolean concernsKey = status == 401 || status == 403;
    String words =
        concernsKey || explanation.isBlank()
            ? ""
            : " (%s)".formatted(Words.shorten(redactor().redact(explanation), 300));
    return new RowkeepException(
        ErrorCode.HTTP_STATUS,
        "The model's service answered HTTP %d%s.".formatted(status, words),
        concernsKey
            ? "Check %s.".formatted(Option.MODEL_KEY.variable())
            : status == 429 || status >= 500
                ? "Ask again later."
                : "Check %s, %s and %s."
                    .formatted(
                        Option.MODEL.variable(),
                        Option.MODEL_URL.variable(),
                        Option.MODEL_API.variable()));
  }

  private static RowkeepException capped(String what, Option option) {
    return new RowkeepException(
        ErrorCode.TOO_MANY_REQUESTS,
        "This month's cap on model %s leaves no room for the question.".formatted(what),
        "The operator can raise %s.".formatted(option.variable()));
  }
}
