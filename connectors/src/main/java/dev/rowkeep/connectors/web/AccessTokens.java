package dev.rowkeep.connectors.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Body;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.RowkeepException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** OAuth 2 access tokens, fetched when first needed and again shortly before they expire. */
public final class AccessTokens {
  private static final long ASSUMED_LIFE_SECONDS = 3600;

  /** One way of asking for a token. */
  public interface Grant {
    /** Asks the token endpoint, and returns its last reply. */
    Reply ask();

    /** Values that an error from the endpoint must not repeat. */
    List<String> secrets();

    /** What to check when the endpoint refuses. */
    String fix();
  }

  private final Grant grant;
  private final Clock clock;
  private String token = "";
  private Instant renewAt = Instant.MIN;

  public AccessTokens(Grant grant, Clock clock) {
    this.grant = grant;
    this.clock = clock;
  }

  public static Request formPost(String address, Map<String, String> fields) {
    return Request.post(address, "application/x-www-form-urlencoded", Body.of(Urls.form(fields)))
        .withHeaders(Map.of("Accept", "application/json"));
  }

  String current() {
    if (clock.instant().isBefore(renewAt)) {
      return token;
    }
    Reply reply = grant.ask();
    if (reply.status() == 429 || reply.status() >= 500) {
      throw Replies.failure(reply, grant.secrets());
    }
    JsonNode granted = Replies.json(reply);
    if (!reply.isSuccess() || !granted.hasNonNull("access_token")) {
      throw new RowkeepException(
          ErrorCode.ACCESS_DENIED,
          "%s gave no access token (HTTP %d).%s"
              .formatted(
                  Urls.host(reply.address()),
                  reply.status(),
                  Replies.explanation(reply, grant.secrets())),
          grant.fix());
    }
    token = granted.path("access_token").asText();
    long life = granted.path("expires_in").asLong(ASSUMED_LIFE_SECONDS);
    renewAt = clock.instant().plusSeconds(life - Math.min(60, life / 10));
    return token;
  }

  void expire() {
    renewAt = Instant.MIN;
  }

  List<String> secrets() {
    return Stream.concat(Stream.of(token), grant.secrets().stream()).toList();
  }
}
