package dev.rowkeep.engine.manage.configfile;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Reads and writes the file. Its errors quote no value, since one may be a misplaced secret. */
final class ConfigYaml {
  private static final YAMLMapper MAPPER =
      YAMLMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
          .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .enable(
              DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY,
              DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
          .enable(
              YAMLGenerator.Feature.MINIMIZE_QUOTES,
              YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS,
              YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
          .build();

  private ConfigYaml() {}

  static String write(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every value stays the text that was typed, so that a column named 007 is found. */
  static JsonNode read(String text) {
    try (YAMLParser parser = MAPPER.getFactory().createParser(text)) {
      JsonNode root = parser.nextToken() == null ? MAPPER.nullNode() : node(parser);
      if (!root.isObject() || parser.nextToken() != null) {
        throw misshapen("The file is not one YAML document of sections.");
      }
      return root;
    } catch (IOException e) {
      JsonLocation place = e instanceof JsonProcessingException bad ? bad.getLocation() : null;
      throw invalid(
          "The file is not valid YAML%s."
              .formatted(place == null ? "" : ", at or after line " + place.getLineNr()),
          "Indent with spaces, and put quotes around a value that starts with * or holds ': '.");
    }
  }

  static <T> T bind(JsonNode entry, Class<T> type) {
    try {
      return MAPPER.treeToValue(entry, type);
    } catch (UnrecognizedPropertyException e) {
      throw invalid(
          "There is no field %s.".formatted(pathOf(e)),
          "The fields there are %s."
              .formatted(
                  Words.and(
                      e.getKnownPropertyIds().stream().map(Object::toString).sorted().toList())));
    } catch (JsonProcessingException e) {
      String path = e instanceof JsonMappingException bad ? pathOf(bad) : "";
      throw misshapen(
          "%s is not of the right form.".formatted(path.isEmpty() ? "It" : "The value of " + path));
    }
  }

  static RowkeepException misshapen(String message) {
    return invalid(
            message,
            "An exported configuration shows the form, and docs/configuration.md lists the choices.")
        .with(Remedy.to(Action.SHOW_CONFIGURATION));
  }

  static RowkeepException invalid(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
  }

  private static JsonNode node(YAMLParser parser) throws IOException {
    if (parser.isCurrentAlias()) {
      throw invalid(
          "Line %d uses a YAML alias.".formatted(parser.currentTokenLocation().getLineNr()),
          "Write the value out.");
    }
    if (parser.isExpectedStartArrayToken()) {
      ArrayNode list = MAPPER.createArrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        list.add(
            parser.hasToken(JsonToken.VALUE_NULL)
                ? TextNode.valueOf(parser.getText())
                : node(parser));
      }
      return list;
    }
    if (!parser.isExpectedStartObjectToken()) {
      return parser.hasToken(JsonToken.VALUE_NULL) || parser.getText().isEmpty()
          ? MAPPER.nullNode()
          : TextNode.valueOf(parser.getText());
    }
    ObjectNode fields = MAPPER.createObjectNode();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      if (fields.has(name)) {
        throw invalid(
            "Line %d repeats %s."
                .formatted(parser.currentTokenLocation().getLineNr(), Words.quote(name)),
            "Keep one of the two.");
      }
      parser.nextToken();
      fields.set(name, node(parser));
    }
    return fields;
  }

  private static String pathOf(JsonMappingException failure) {
    return failure.getPath().stream()
        .map(JsonMappingException.Reference::getFieldName)
        .filter(Objects::nonNull)
        .collect(joining("."));
  }
}
