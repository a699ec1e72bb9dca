package dev.rowkeep.connectors.web;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Setting.Kind;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a source signs in. Credentials go to the source's own origin and to no other. */
public final class Credentials {
  public static final List<Setting> SETTINGS =
      List.of(
          Setting.of("bearer", Kind.SECRET, "A token to send as 'Authorization: Bearer TOKEN'."),
          Setting.of("basic", Kind.SECRET, "USER:PASSWORD for basic authentication."),
          Setting.of("header", Kind.SECRET, "A header to send, as 'Name: value'. May be repeated."),
          Setting.of("query-secret", Kind.SECRET, "A secret query parameter, as NAME=VALUE."),
          Setting.of("oauth-token-url", Kind.TEXT, "The OAuth 2 token endpoint."),
          Setting.of("oauth-client-id", Kind.TEXT, "The OAuth 2 client id."),
          Setting.of("oauth-client-secret", Kind.SECRET, "The OAuth 2 client secret."),
          Setting.of(OAuthGrant.REFRESH_TOKEN, Kind.SECRET, "An OAuth 2 refresh token."),
          Setting.of("oauth-scope", Kind.TEXT, "The OAuth 2 scopes to ask for."));

  private static final Pattern USER_INFO = Pattern.compile("^\\w+://([^/?#]+)@");

  private final String origin;
  private final Map<String, String> headers;
  private final Map<String, String> query;
  private final @Nullable AccessTokens tokens;

  private Credentials(
      String address,
      Map<String, String> headers,
      Map<String, String> query,
      @Nullable AccessTokens tokens) {
    this.origin = Urls.origin(address);
    this.headers = headers;
    this.query = query;
    this.tokens = tokens;
  }

  public static Credentials of(SourceConfig config, SourceContext context) {
    Map<String, String> headers = new LinkedHashMap<>();
    // As a header, a password in the address also reaches the pages that the origin links to.
    Matcher userInfo = USER_INFO.matcher(config.address());
    if (userInfo.find()) {
      headers.put("Authorization", basic(Urls.decode(userInfo.group(1))));
    }
    config.get("basic").ifPresent(pair -> headers.put("Authorization", basic(pair)));
    config
        .get("bearer")
        .map(token -> "Bearer " + token.strip().replaceFirst("(?i)^bearer\\s+", ""))
        .ifPresent(value -> headers.put("Authorization", value));
    headers.putAll(pairs(config, "header", ':'));
    boolean oauth = config.settings().keySet().stream().anyMatch(name -> name.startsWith("oauth-"));
    return new Credentials(
        config.address(),
        headers,
        pairs(config, "query-secret", '='),
        oauth ? new AccessTokens(new OAuthGrant(config, context), context.clock()) : null);
  }

  public static Credentials of(String address, AccessTokens tokens) {
    return new Credentials(address, Map.of(), Map.of(), tokens);
  }

  /** Who gets the credentials. A Host header counts, since a shared front end routes by it. */
  public static List<String> destination(SourceConfig config) {
    return List.of(
        Urls.isWeb(config.address()) ? Urls.origin(config.address()) : config.address(),
        config.get("oauth-token-url").orElse(""),
        config
            .get("header")
            .orElse("")
            .lines()
            .filter(line -> line.matches("(?i).*host\\s*:.*"))
            .collect(joining("\n")));
  }

  /** A repeatable setting whose lines are a name, the separator and a value. */
  public static Map<String, String> pairs(SourceConfig config, String setting, char separator) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String line : config.get(setting).orElse("").strip().lines().toList()) {
      int at = line.indexOf(separator);
      if (at < 1) {
        throw new RowkeepException(
                ErrorCode.INVALID_ARGUMENT,
                "A value of the setting '%s' has no name before a '%c'."
                    .formatted(setting, separator),
                "Write the name, then '%c', then the value.".formatted(separator))
            .with(Remedy.set(setting));
      }
      pairs.put(line.substring(0, at).strip(), line.substring(at + 1).strip());
    }
    return pairs;
  }

  static String basic(String userAndPassword) {
    String pair = userAndPassword.contains(":") ? userAndPassword : userAndPassword + ":";
    return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(StandardCharsets.UTF_8));
  }

  /** Sends the request signed in, and once more with a new access token if that one is refused. */
  public Reply send(Request request, Function<Request, Reply> transport) {
    if (!Urls.origin(request.address()).equals(origin)) {
      return transport.apply(request);
    }
    Reply reply = transport.apply(sign(request));
    if (reply.status() == 401 && tokens != null) {
      tokens.expire();
      return transport.apply(sign(request));
    }
    return reply;
  }

  private Request sign(Request request) {
    Request signed = request.at(Urls.withParameters(request.address(), query)).withHeaders(headers);
    return tokens == null
        ? signed
        : signed.withHeaders(Map.of("Authorization", "Bearer " + tokens.current()));
  }

  /** The values that an origin's error must not repeat to the user. */
  public List<String> secrets() {
    List<String> secrets = new ArrayList<>(query.values());
    headers.values().forEach(value -> secrets.add(value.replaceFirst("^\\w+ ", "")));
    if (tokens != null) {
      secrets.addAll(tokens.secrets());
    }
    secrets.removeIf(secret -> secret.length() < 4);
    return secrets;
  }
}
