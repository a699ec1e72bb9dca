package dev.rowkeep.connectors.api;

import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.PatientClient;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends a described API's requests, and words its refusals. */
final class ApiClient {
  private static final Pattern RATE = Pattern.compile("([1-9]\\d{0,8}) ?/ ?(\\d*)(s|m|h)");
  private static final Set<Integer> NO_ACCESS = Set.of(401, 403, 404);

  private final SourceConfig config;
  private final Clock clock;
  private final PatientClient client;
  private Duration aheadOfOrigin = Duration.ZERO;

  ApiClient(SourceConfig config, Credentials credentials, SourceContext context) {
    this.config = config;
    this.clock = context.clock();
    this.client =
        new PatientClient(
            credentials,
            context,
            config.get("rate").map(ApiClient::spacing).orElse(Duration.ZERO),
            ApiSettings.duration("rate-wait", config.get("rate-wait").orElse("2s")),
            config.get("give-up-on").orElse("").lines().toList());
  }

  private static Duration spacing(String rate) {
    Matcher form = RATE.matcher(rate.strip());
    if (!form.matches()) {
      throw ApiSettings.invalid("rate", "requests per time, such as 5/s, 100/10s or 60/m");
    }
    String period = (form.group(2).isEmpty() ? "1" : form.group(2)) + form.group(3);
    return ApiSettings.duration("rate", period).dividedBy(Long.parseLong(form.group(1)));
  }

  /** The final reply, whatever its status. */
  Reply send(Request request) {
    return client.send(request);
  }

  /** Throws unless the reply is the whole answer. */
  Reply complete(Reply reply) {
    if (Replies.isComplete(reply)) {
      return reply;
    }
    RowkeepException failure = Replies.failure(reply, secrets());
    throw config
        .get("help")
        .filter(help -> NO_ACCESS.contains(reply.status()))
        .map(
            help ->
                new RowkeepException(ErrorCode.ACCESS_DENIED, failure.problem().message(), help)
                    .with(Remedy.set("bearer")))
        .orElse(failure);
  }

  /** Learns from a reply whether this machine's clock runs ahead of the API's. */
  void compareClocks(Reply reply) {
    reply.date("date").ifPresent(sent -> aheadOfOrigin = Duration.between(sent, clock.instant()));
  }

  /** A moment of this machine's, set back if the API's clock is behind. */
  Instant noLaterThanOrigin(Instant local) {
    return aheadOfOrigin.isNegative() ? local : local.minus(aheadOfOrigin);
  }

  List<String> secrets() {
    return client.secrets();
  }
}
