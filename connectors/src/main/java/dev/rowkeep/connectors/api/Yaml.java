package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Reads YAML without its surprises: {@code 007} and {@code no} stay the text that was typed. */
final class Yaml {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  private Yaml() {}

  static ObjectNode read(String text) {
    try (YAMLParser parser = new YAMLFactory().createParser(text.replace("\uFEFF", ""))) {
      parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        return (ObjectNode) value(parser);
      }
      throw invalid("holds no settings");
    } catch (IOException e) {
      // The parser's own message quotes the line, which may hold a secret.
      throw invalid(
          e instanceof JsonProcessingException json && json.getLocation() != null
              ? "is not valid YAML, or repeats a name, near line " + json.getLocation().getLineNr()
              : "is not valid YAML");
    }
  }

  private static JsonNode value(YAMLParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (parser.isCurrentAlias()) {
      throw invalid("has a value that starts with *");
    }
    if (token == JsonToken.START_OBJECT) {
      ObjectNode object = NODES.objectNode();
      for (String name; (name = parser.nextFieldName()) != null; ) {
        parser.nextToken();
        object.set(name, value(parser));
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY) {
      ArrayNode array = NODES.arrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(value(parser));
      }
      return array;
    }
    String text = parser.getText();
    if (token.isNumeric() && PLAIN_NUMBER.matcher(text).matches()) {
      return new DecimalNode(new BigDecimal(text));
    }
    if (token.isBoolean() && text.matches("true|false")) {
      return NODES.booleanNode(token == JsonToken.VALUE_TRUE);
    }
    return token == JsonToken.VALUE_NULL ? NODES.nullNode() : NODES.textNode(text);
  }

  private static RowkeepException invalid(String why) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "The API's description " + why + ".",
        "Write 'name: value' lines, indent with spaces, and quote values that hold : # { or *.");
  }
}
