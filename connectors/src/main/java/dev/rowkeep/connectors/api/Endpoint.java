package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Http.Body;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.SourceConfig;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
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
      throw ApiSettings.invalid("method", "post, or to get without a body");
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
      return Trees.MAPPER.readValue(text, ObjectNode.class);
    } catch (JsonProcessingException e) {
      throw ApiSettings.invalid("body", "a JSON object, such as '{\"limit\": 100}'");
    }
  }

  Optional<String> get(String name) {
    return config.get(name).map(String::strip).filter(value -> !value.isEmpty());
  }

  /** A copy of the body, which is empty if there is none. */
  ObjectNode body() {
    return body == null ? Trees.MAPPER.createObjectNode() : body.deepCopy();
  }

  boolean has(String name) {
    return get(name).isPresent();
  }

  boolean isOn(String name) {
    return config.isOn(name);
  }

  List<String> lines(String name) {
    return get(name).orElse("").lines().toList();
  }

  Map<String, String> pairs(String name) {
    return Credentials.pairs(config, name, '=');
  }

  Optional<Duration> duration(String name) {
    return get(name).map(text -> ApiSettings.duration(name, text));
  }

  Endpoint with(String name, String value) {
    return new Endpoint(config.with(name, value));
  }

  /** With a query parameter that comes once for each value. */
  Endpoint withRepeated(String parameter, JsonNode values) {
    List<String> lines =
        values.valueStream().map(value -> parameter + "=" + value.asText()).toList();
    return changed(all -> Description.put(all, "query", String.join("\n", lines)));
  }

  Endpoint fill(Map<String, JsonNode> values) {
    return changed(all -> all.replaceAll((name, text) -> SettingSlots.fill(name, text, values)));
  }

  /** The request that a block describes: this one, with the block's keys laid over it. */
  Endpoint block(String block) {
    String prefix = block + ".";
    return changed(
        all -> {
          if (has(prefix + "path")) {
            Vocabulary.OF_PATH.forEach(all::remove);
          }
          config
              .settings()
              .forEach(
                  (name, value) -> {
                    if (name.startsWith(prefix)) {
                      Description.put(all, name.substring(prefix.length()), value);
                    }
                  });
        });
  }

  /** A plain request for something one step below this path. */
  Endpoint below(String step) {
    return changed(
        all -> {
          Vocabulary.OF_PATH.forEach(all::remove);
          all.put("path", get("path").orElse("") + "/" + step);
        });
  }

  /** One list for each query parameter under {@code each}, or else just this one. */
  List<Endpoint> variants() {
    return has("each")
        ? lines("each").stream().map(p -> changed(all -> Description.put(all, "query", p))).toList()
        : List.of(this);
  }

  private Endpoint changed(Consumer<Map<String, String>> change) {
    Map<String, String> settings = new LinkedHashMap<>(config.settings());
    change.accept(settings);
    return new Endpoint(new SourceConfig(config.address(), settings));
  }

  /** A short hash of what is read. Of the credentials, only a token is too long to be guessed. */
  String basis() {
    Map<String, String> settings = new TreeMap<>(config.settings());
    ApiSettings.names(Credentials.SETTINGS)
        .filter(n -> !n.equals("bearer"))
        .forEach(settings::remove);
    ApiSettings.names(ApiSettings.OF_RATE).forEach(settings::remove);
    return Integer.toHexString((address + settings).hashCode());
  }

  String require(String name, String expected) {
    return get(name).orElseThrow(() -> ApiSettings.invalid(name, expected));
  }

  ApiPage.Layout layout() {
    return ApiPage.Layout.of(config);
  }

  /** The names of the parameters that the address or body has by itself. */
  List<String> parameters() {
    return body != null && parametersInBody
        ? body.propertyStream().map(Map.Entry::getKey).toList()
        : Urls.parameters(address);
  }

  /** The value that the address or body gives a parameter by itself. */
  Optional<String> given(String parameter) {
    return body != null && parametersInBody
        ? Optional.of(Trees.at(body, parameter)).filter(JsonNode::isValueNode).map(JsonNode::asText)
        : Urls.parameter(address, parameter);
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
          ObjectNode parent =
              dot < 0 ? filled : filled.withObject(Trees.pointer(name.substring(0, dot)));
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
}
