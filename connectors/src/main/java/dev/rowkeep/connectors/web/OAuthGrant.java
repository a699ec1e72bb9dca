package dev.rowkeep.connectors.web;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The client credentials grant or, given a refresh token, the refresh token grant. */
final class OAuthGrant implements AccessTokens.Grant {
  static final String REFRESH_TOKEN = "oauth-refresh-token";

  private final SourceContext context;
  private final String tokenUrl;
  private final String clientId;
  private final String clientSecret;
  private final String scope;
  private String refreshToken;

  OAuthGrant(SourceConfig config, SourceContext context) {
    this.context = context;
    this.tokenUrl = config.get("oauth-token-url").orElse("");
    this.clientId = config.get("oauth-client-id").orElse("");
    this.clientSecret = config.get("oauth-client-secret").orElse("").strip();
    this.scope = config.get("oauth-scope").orElse("").replace('\n', ' ');
    this.refreshToken = config.get(REFRESH_TOKEN).orElse("").strip();
    if (tokenUrl.isEmpty() || clientId.isEmpty() || (clientSecret + refreshToken).isEmpty()) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "The OAuth settings are incomplete.",
              "Give the token URL and the client id, with a client secret, a refresh token or both.")
          .with(
              Remedy.set("oauth-token-url")
                  .and("oauth-client-id", null)
                  .and("oauth-client-secret", null));
    }
  }

  @Override
  public Reply ask() {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("grant_type", refreshToken.isEmpty() ? "client_credentials" : "refresh_token");
    fields.put("refresh_token", refreshToken);
    fields.put("scope", scope);
    fields.values().removeIf(String::isEmpty);

    // Servers take the client's secret either in the form or as basic auth, and do not say which.
    Map<String, String> withClient = new LinkedHashMap<>(fields);
    withClient.put("client_id", clientId);
    withClient.put("client_secret", clientSecret);
    withClient.values().removeIf(String::isEmpty);
    Reply reply = send(AccessTokens.formPost(tokenUrl, withClient));
    if ((reply.status() == 400 || reply.status() == 401) && !clientSecret.isEmpty()) {
      String basic = Credentials.basic(Urls.encode(clientId) + ":" + Urls.encode(clientSecret));
      Reply second =
          send(AccessTokens.formPost(tokenUrl, fields).withHeaders(Map.of("Authorization", basic)));
      reply = second.isSuccess() ? second : reply;
    }
    String rotated = Replies.json(reply).path("refresh_token").asText(refreshToken);
    if (!refreshToken.isEmpty() && !rotated.isEmpty() && !rotated.equals(refreshToken)) {
      refreshToken = rotated;
      context.replaceSetting(REFRESH_TOKEN, rotated);
    }
    return reply;
  }

  /** A refresh token may be good for one use, and a second use can revoke the whole grant. */
  private Reply send(Request request) {
    return context
        .http()
        .send(refreshToken.isEmpty() ? request.asRepeatable() : request, context.progress());
  }

  @Override
  public List<String> secrets() {
    return List.of(clientSecret, refreshToken);
  }

  @Override
  public String fix() {
    return "Check the OAuth client id, secret and scope; a refresh token may have been revoked.";
  }
}
