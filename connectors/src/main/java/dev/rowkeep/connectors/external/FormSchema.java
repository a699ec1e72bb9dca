package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.connectors.external.ConfigField.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One place in a config's JSON Schema, with the marks that Airbyte and Meltano's SDK add. */
record FormSchema(String id, String name, JsonNode node, boolean required) {
  private static final Pattern SOUNDS_SECRET =
      Pattern.compile("(?i).*(token|secret|password|passphrase|(api|private|access)_?key)");

  Kind kind() {
    Set<String> types = Documents.types(node);
    JsonNode variants = node.path("oneOf");
    if (!variants.isEmpty() && variants.valueStream().allMatch(each -> each.has("properties"))) {
      return Kind.ONE_OF;
    }
    if (!node.path("properties").isEmpty() || (name.isEmpty() && node.has("properties"))) {
      return Kind.GROUP;
    }
    if (!node.path("enum").isEmpty()) {
      return Kind.CHOICE;
    }
    if (types.contains("string")) {
      return node.path("multiline").asBoolean() ? Kind.LONG_TEXT : Kind.TEXT;
    }
    return switch (types.size() == 1 ? types.iterator().next() : "") {
      case "integer" -> Kind.INTEGER;
      case "number" -> Kind.NUMBER;
      case "boolean" -> Kind.BOOLEAN;
      case "array" ->
          Documents.types(node.path("items")).equals(Set.of("string")) ? Kind.LIST : Kind.JSON;
      default -> Kind.JSON;
    };
  }

  /** Those with an order first, then the required ones. */
  List<FormSchema> properties() {
    List<String> needed = Documents.texts(node.path("required"));
    List<FormSchema> all = new ArrayList<>();
    for (Map.Entry<String, JsonNode> property : node.path("properties").properties()) {
      String key = property.getKey();
      String safe = key.matches("\\w+") ? key : "-" + all.size();
      all.add(new FormSchema(id + "-" + safe, key, property.getValue(), needed.contains(key)));
    }
    all.sort(
        Comparator.comparingInt((FormSchema each) -> each.node.path("order").asInt(1 << 30))
            .thenComparing(each -> !each.required));
    return all;
  }

  List<FormSchema> variants() {
    JsonNode all = node.path("oneOf");
    return IntStream.range(0, all.size())
        .mapToObj(i -> new FormSchema(id + "-" + (i + 1), "", all.get(i), true))
        .toList();
  }

  /** Whether a value is of this variant: its constants agree, and it has what is required. */
  boolean describes(JsonNode value) {
    return value.isObject()
        && properties().stream()
            .allMatch(
                part ->
                    value.has(part.name)
                        ? part.isAsked() || part.fixedValue().equals(value.get(part.name))
                        : !part.required);
  }

  boolean isAsked() {
    return !node.has("const")
        && !(required && node.path("enum").size() == 1)
        && !node.path("airbyte_hidden").asBoolean();
  }

  /** What a field that is not asked for holds; it may be missing. */
  JsonNode fixedValue() {
    if (node.has("const")) {
      return node.path("const");
    }
    return node.path("enum").size() == 1 ? node.path("enum").path(0) : node.path("default");
  }

  boolean isSecret() {
    return Stream.of("airbyte_secret", "secret", "writeOnly")
            .anyMatch(
                mark -> node.path(mark).asBoolean() || node.path("items").path(mark).asBoolean())
        || (kind() == Kind.TEXT && SOUNDS_SECRET.matcher(name).matches());
  }

  List<String> choices() {
    return switch (kind()) {
      case CHOICE -> Documents.texts(node.path("enum"));
      case BOOLEAN -> List.of("true", "false");
      case LIST -> Documents.texts(node.at("/items/enum"));
      case TEXT, LONG_TEXT, INTEGER, NUMBER, JSON, GROUP, ONE_OF -> List.of();
    };
  }

  String label() {
    String unnamed =
        id.contains("-") ? "Option " + id.substring(id.lastIndexOf('-') + 1) : "Config";
    return node.path("title").asText(name.isEmpty() ? unnamed : name);
  }

  /** Airbyte's descriptions are HTML. */
  String help() {
    String text = node.path("description").asText("").replaceAll("</?[a-zA-Z][^<>]*>", "").strip();
    JsonNode example = node.path("examples").path(0);
    return example.isTextual() && !example.asText().isBlank()
        ? (text + " Example: " + example.asText()).strip()
        : text;
  }
}
