package dev.rowkeep.connectors.render;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SignedWebhooks;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Job;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Posts each row as signed JSON, and keeps the receiver's reply as the output. */
public final class WebhookRenderer implements Renderer {
  private static final String SECRET = "secret";

  @Override
  public String kind() {
    return "webhook";
  }

  @Override
  public String title() {
    return "Webhook";
  }

  @Override
  public String summary() {
    return "A signed POST to your address for each row.";
  }

  @Override
  public List<Setting> settings() {
    return List.of(
        Setting.of(kind(), Setting.Kind.TEXT, "The address that each row is posted to."),
        Setting.of(SECRET, Setting.Kind.SECRET, "The signing secret; one is made unless given."),
        DurationSettings.WAIT);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.ANY_VARIABLES);
  }

  @Override
  public Blueprint inspect(Map<String, String> settings, Http http, Path workingFolder) {
    Sender sender = sender(settings, http);
    if (!sender.address().matches("(?i)https?://[^\\s/]\\S*")) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The webhook is not a web address.",
          "Give one that starts with https://.");
    }
    if (!settings.containsKey(SECRET)) {
      return new Blueprint(sender.address(), List.of(), Map.of(SECRET, SignedWebhooks.newSecret()));
    }
    SignedWebhooks.checkedSecret(sender.secret());
    return new Blueprint(sender.address(), List.of(), Map.of());
  }

  @Override
  public Maker open(Map<String, String> settings, Http http) {
    return sender(settings, http);
  }

  private Sender sender(Map<String, String> settings, Http http) {
    return new Sender(
        new SignedWebhooks(http, Clock.systemUTC()),
        settings.getOrDefault(kind(), "").strip(),
        settings.getOrDefault(SECRET, ""),
        DurationSettings.of(settings, DurationSettings.WAIT, "250ms"));
  }

  private record Sender(SignedWebhooks webhooks, String address, String secret, Duration firstWait)
      implements Maker {
    private static final int ATTEMPTS = 4;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    /** No reply, or one that says the same for every row. */
    private static final Set<Integer> NOT_THE_ROWS_FAULT = Set.of(0, 401, 403, 410, 429);

    @Override
    public Output make(Job job) {
      String body = body(job).toString();
      Duration backoff = firstWait;
      for (int tries = 1; ; tries++) {
        SignedWebhooks.Attempt attempt =
            webhooks.deliver(address, secret, job.id(), body, job.progress());
        Problem problem = attempt.problem();
        if (problem == null) {
          return Output.text("txt", attempt.reply());
        }
        Duration wait = Objects.requireNonNullElse(attempt.retryAfter(), backoff);
        if (tries == ATTEMPTS || wait.compareTo(LONGEST_WAIT) > 0 || !mayPass(attempt, problem)) {
          boolean pauses =
              NOT_THE_ROWS_FAULT.contains(attempt.status())
                  && problem.code() != ErrorCode.TIMED_OUT;
          throw new RowkeepException(
              pauses ? ErrorCode.RENDERER_UNAVAILABLE : problem.code(),
              problem.message(),
              problem.fix());
        }
        Waits.pause(wait, job.progress());
        backoff = backoff.multipliedBy(5);
      }
    }

    @Override
    public Output preview(Job job) {
      return Output.text("json", body(job).toPrettyString());
    }

    private static boolean mayPass(SignedWebhooks.Attempt attempt, Problem problem) {
      int status = attempt.status();
      return status == 0
          ? problem.code() != ErrorCode.ADDRESS_REFUSED
          : status == 408 || status == 429 || status >= 500;
    }

    private static ObjectNode body(Job job) {
      ObjectNode body = JsonNodeFactory.instance.objectNode().put("type", "row.rendered");
      ObjectNode data =
          body.putObject("data").put("template", job.template()).put("row", job.row());
      job.values().forEach(data.putObject("values")::put);
      return body;
    }

    @Override
    public String toString() {
      return "Sender";
    }
  }
}
