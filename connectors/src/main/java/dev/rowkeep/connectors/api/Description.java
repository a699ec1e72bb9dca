package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.StreamInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An API as flags and YAML describe it together. A stream's own keys win over flags, and flags over
 * the top of the file.
 *
 * @param source the address and the settings that all streams share
 */
record Description(SourceConfig source, Map<String, Endpoint> streams) {
  private static final List<String> STREAM_KEYS =
      Stream.concat(
              Stream.of("path", "records", "key", "cursor"),
              ApiSettings.names(ApiSettings.OF_STREAM))
          .toList();

  /**
   * Moves the address and credentials out of the description into settings of their own. There a
   * variable's value is never read as YAML, and each secret is known to be one.
   */
  static SourceConfig liftSignIn(SourceConfig config) {
    Optional<String> text = config.get(ApiSettings.DESCRIPTION);
    // A description held in a variable has no text until a run looks it up.
    if (text.isEmpty() || text.get().startsWith("${")) {
      return config;
    }
    ObjectNode root = Yaml.read(text.get());
    String address = root.hasNonNull("url") ? root.remove("url").asText() : config.address();
    if (address.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The API's description has no address.",
          "Add a line such as 'url: https://api.example.com/v1'.");
    }
    Map<String, String> settings = new LinkedHashMap<>(config.settings());
    ApiSettings.names(Credentials.SETTINGS)
        .filter(root::has)
        .forEach(name -> settings.put(name, flatten(name, root.remove(name))));
    settings.put(ApiSettings.DESCRIPTION, root.toString());
    return new SourceConfig(address, settings);
  }

  static Description of(SourceConfig config) {
    Optional<ObjectNode> root = config.get(ApiSettings.DESCRIPTION).map(Yaml::read);
    Map<String, String> shared = new LinkedHashMap<>();
    List<String> topKeys = new ArrayList<>(STREAM_KEYS);
    Collections.addAll(topKeys, "url", "rate", "rate-wait", "streams");
    ApiSettings.names(Credentials.SETTINGS).forEach(topKeys::add);
    root.ifPresent(top -> merge(top, topKeys, "The API's description", shared));
    config.settings().forEach((name, value) -> put(shared, name, value));
    SourceConfig source = new SourceConfig(config.address().strip(), shared);

    Map<String, Endpoint> streams = new LinkedHashMap<>();
    Optional<JsonNode> listed = root.map(top -> top.get("streams"));
    if (listed.isEmpty()) {
      streams.put(StreamInfo.LONE, new Endpoint(source));
    } else if (!listed.get().isObject() || listed.get().isEmpty()) {
      throw notAMapping("'streams'");
    }
    for (Map.Entry<String, JsonNode> stream : listed.map(JsonNode::properties).orElse(Set.of())) {
      Map<String, String> own = new LinkedHashMap<>(shared);
      own.putIfAbsent("path", stream.getKey());
      merge(stream.getValue(), STREAM_KEYS, "Stream '" + stream.getKey() + "'", own);
      streams.put(stream.getKey(), new Endpoint(new SourceConfig(source.address(), own)));
    }
    return new Description(source, streams);
  }

  private static void merge(
      JsonNode mapping, List<String> known, String where, Map<String, String> settings) {
    if (!mapping.isObject() && !mapping.asText("").isEmpty()) {
      throw notAMapping(where);
    }
    for (Map.Entry<String, JsonNode> entry : mapping.properties()) {
      if (!known.contains(entry.getKey())) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "%s has an unknown setting, '%s'.".formatted(where, entry.getKey()),
            "Choose from: " + String.join(", ", known) + ".");
      }
      put(settings, entry.getKey(), flatten(entry.getKey(), entry.getValue()));
    }
  }

  /** Query parameters add up; anything else replaces what was there. */
  private static void put(Map<String, String> settings, String name, String value) {
    settings.merge(name, value, (old, next) -> name.equals("query") ? old + "\n" + next : next);
  }

  /** The value as its flag would give it: lists and mappings become one item a line. */
  private static String flatten(String name, JsonNode value) {
    if (name.equals("body") && value.isContainerNode()) {
      return value.toString();
    }
    List<String> lines = new ArrayList<>();
    if (value.isArray()) {
      value.forEach(item -> lines.add(flatten(name, item)));
    }
    String separator = name.equals("header") ? ": " : "=";
    for (Map.Entry<String, JsonNode> pair : value.properties()) {
      flatten(name, pair.getValue()).lines().forEach(v -> lines.add(pair.getKey() + separator + v));
    }
    return value.isContainerNode() ? String.join("\n", lines) : value.asText("");
  }

  private static RowkeepException notAMapping(String where) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        where + " does not hold 'name: value' lines.",
        "Under 'streams:', give each stream's name, and indent its settings below it.");
  }
}
