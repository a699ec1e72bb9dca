package dev.rowkeep.connectors.api;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.StreamInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An API as flags and YAML describe it together. A stream's own keys win over flags, and flags over
 * the top of the file.
 *
 * @param source the address and the settings that all streams share
 */
record Description(SourceConfig source, Map<String, Endpoint> streams) {
  /** The block that words a built-in service's form. It has no say in any request. */
  static final String FORM = "form";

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

  /** {@code values} fill the description's slots. */
  static Description of(SourceConfig config, Map<String, JsonNode> values) {
    Optional<ObjectNode> root = config.get(ApiSettings.DESCRIPTION).map(Yaml::read);
    Optional<JsonNode> listed = root.map(top -> top.remove("streams"));
    root.ifPresent(top -> top.remove(FORM));
    Map<String, String> shared = new LinkedHashMap<>();
    root.ifPresent(top -> merge(top, Vocabulary.OF_FILE, "The API's description", "", shared));
    config.settings().forEach((name, value) -> put(shared, name, value));
    shared.remove(ApiSettings.DESCRIPTION);
    shared.replaceAll((name, text) -> SettingSlots.fill(name, text, values));
    SourceConfig source = new SourceConfig(config.address().strip(), shared);

    Map<String, Endpoint> streams = new LinkedHashMap<>();
    if (listed.isEmpty() && !shared.containsKey("streams-from")) {
      streams.put(StreamInfo.LONE, new Endpoint(source));
    } else if (listed.filter(names -> !names.isObject() || names.isEmpty()).isPresent()) {
      throw notAMapping("'streams'");
    }
    for (Map.Entry<String, JsonNode> stream : listed.map(JsonNode::properties).orElse(Set.of())) {
      String name = stream.getKey();
      Map<String, String> own = new LinkedHashMap<>(shared);
      own.putIfAbsent("path", name);
      merge(stream.getValue(), Vocabulary.OF_STREAM, "Stream '" + name + "'", "", own);
      streams.put(name, new Endpoint(new SourceConfig(source.address(), own)).fill(values));
    }
    return new Description(source, streams);
  }

  /** A block's keys go in as {@code BLOCK.KEY}, beside a mark under the block's own name. */
  private static void merge(
      JsonNode mapping,
      List<String> known,
      String where,
      String prefix,
      Map<String, String> settings) {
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
      String key = entry.getKey();
      List<String> inBlock = Vocabulary.BLOCKS.get(key);
      if (inBlock == null) {
        put(settings, prefix + key, flatten(key, entry.getValue()));
      } else if (entry.getValue().equals(BooleanNode.FALSE)) {
        settings.keySet().removeIf(name -> name.equals(key) || name.startsWith(key + "."));
      } else {
        settings.put(key, "true");
        merge(entry.getValue(), inBlock, "The block '" + key + "'", key + ".", settings);
      }
    }
  }

  /** Headers and query parameters add up, the later winning; anything else is replaced. */
  static void put(Map<String, String> settings, String name, String value) {
    String old = settings.getOrDefault(name, "");
    if (name.equals("header")) {
      settings.put(name, (old + "\n" + value).strip());
    } else if (name.equals("query") || name.endsWith(".query")) {
      Set<String> given = value.lines().map(Description::nameOf).collect(Collectors.toSet());
      Stream<String> kept = old.lines().filter(line -> !given.contains(nameOf(line)));
      settings.put(name, Stream.concat(kept, value.lines()).collect(joining("\n")));
    } else {
      settings.put(name, value);
    }
  }

  private static String nameOf(String parameter) {
    return parameter.split("=", 2)[0].strip();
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
