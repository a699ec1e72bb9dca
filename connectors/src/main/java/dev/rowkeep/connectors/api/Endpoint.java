package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Http.Body;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.StreamInfo.Trait;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One stream of an API: its settings, and the requests that ask for its pages. */
final class Endpoint {
  private static final Map<String, String> ACCEPT = Map.of("Accept", "application/json");

  private final SourceConfig config;
  private final String address;
  private final @Nullable ObjectNode body;
  private final boolean parametersInBody;

  Endpoint(SourceConfig config) {
    this.config = config;
    this.address = address(config);
    String method = config.get("method").orElse(config.get("body").isPresent() ? "post" : "get");
    boolean post = method.equalsIgnoreCase("post");
    if (!post && (!method.equalsIgnoreCase("get") || config.get("body").isPresent())) {
      throw ApiSettings.invalid("method", "post, or to get without a --body");
    }
    this.body = post ? parseBody(config.get("body").orElse("{}")) : null;
    String place = config.get("params-in").orElse(post ? "body" : "query");
    this.parametersInBody = post && place.equals("body");
    if (!parametersInBody && !place.equals("query")) {
      throw ApiSettings.invalid("params-in", "query, or to body for a POST");
    }
  }

  private static String address(SourceConfig config) {
    String path = config.get("path").orElse("");
    String address = config.address().split("#", 2)[0];
    if (Urls.isWeb(path)) {
      address = path;
    } else if (!path.isEmpty()) {
      String[] base = address.split("\\?", 2);
      address = base[0].replaceFirst("/+$", "") + "/" + path.replaceFirst("^/+", "");
      address += base.length == 2 ? (path.contains("?") ? "&" : "?") + base[1] : "";
    }
    for (String line : config.get("query").orElse("").strip().lines().toList()) {
      // One at a time, since a name such as fields[] may come more than once.
      String pair = Urls.form(Credentials.pairs(config.with("query", line), "query", '='));
      address += (address.contains("?") ? "&" : "?") + pair;
    }
    return address;
  }

  private static ObjectNode parseBody(String text) {
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .readValue(text, ObjectNode.class);
    } catch (JsonProcessingException e) {
      throw ApiSettings.invalid("body", "a JSON object, such as '{\"limit\": 100}'");
    }
  }

  Optional<String> get(String name) {
    return config.get(name).map(String::strip).filter(value -> !value.isEmpty());
  }

  String require(String name, String expected) {
    return get(name).orElseThrow(() -> ApiSettings.invalid(name, expected));
  }

  /** The value that the address or body gives a parameter by itself. */
  Optional<String> given(String parameter) {
    return body != null && parametersInBody
        ? Optional.of(body.at(pointer(parameter)))
            .filter(JsonNode::isValueNode)
            .map(JsonNode::asText)
        : Urls.parameter(address, parameter);
  }

  StreamInfo describe(String name) {
    List<String> key = get("key").map(text -> text.lines().toList()).orElse(List.of());
    boolean incremental = get("since-param").isPresent();
    String cursor = get("cursor").orElse(null);
    return new StreamInfo(
        name,
        List.of(),
        key,
        incremental ? List.of(Mode.values()) : StreamInfo.WHOLE_READ_MODES,
        cursor,
        null,
        incremental && cursor != null ? Set.of(Trait.FIXED_CURSOR) : Set.of());
  }

  /** In a body, a parameter's name is a dotted path such as {@code variables.after}. */
  Request request(Map<String, JsonNode> parameters) {
    if (body == null || !parametersInBody) {
      Map<String, String> query = new LinkedHashMap<>();
      parameters.forEach((name, value) -> query.put(name, value.asText()));
      return request(Urls.withParameters(address, query), body);
    }
    ObjectNode filled = body.deepCopy();
    parameters.forEach(
        (name, value) -> {
          int dot = name.lastIndexOf('.');
          ObjectNode parent = dot < 0 ? filled : filled.withObject(pointer(name.substring(0, dot)));
          parent.set(name.substring(dot + 1), value);
        });
    return request(address, filled);
  }

  /** A body may hold credentials, so another origin is asked without it. */
  Request follow(String nextAddress, Request previous) {
    return Urls.origin(nextAddress).equals(Urls.origin(address))
        ? previous.at(nextAddress)
        : request(nextAddress, null);
  }

  private static Request request(String at, @Nullable ObjectNode json) {
    // A POST that only lists records is safe to repeat.
    Request request =
        json == null
            ? Request.get(at)
            : Request.post(at, "application/json", Body.of(json.toString())).asRepeatable();
    return request.withHeaders(ACCEPT);
  }

  private static String pointer(String dottedPath) {
    return "/" + dottedPath.replace('.', '/');
  }
}
