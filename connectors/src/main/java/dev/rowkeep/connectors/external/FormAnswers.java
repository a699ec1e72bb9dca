package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.connectors.external.ConfigField.Kind;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;

/** Turns a form's texts into the JSON that its schema describes. The connector checks the rest. */
record FormAnswers(UnaryOperator<String> valueById) {

  /** Missing when the field was left empty. */
  JsonNode read(FormSchema schema) {
    if (!schema.isAsked()) {
      return schema.fixedValue();
    }
    if (schema.kind() == Kind.GROUP) {
      return schema.required() || isTouched(schema) ? group(schema) : MissingNode.getInstance();
    }
    String text = typed(schema);
    if (!text.isEmpty()) {
      return value(schema, text);
    }
    if (schema.name().isEmpty() && schema.kind() == Kind.JSON) {
      return Documents.JSON.createObjectNode();
    }
    if (schema.required()) {
      throw refusal(schema, "is needed", "Fill it in. Secrets are asked for at every change.");
    }
    return MissingNode.getInstance();
  }

  private String typed(FormSchema schema) {
    return valueById.apply(schema.id()).replace("\r\n", "\n").strip();
  }

  /** An optional group that only holds its defaults is left out, with what it would require. */
  private boolean isTouched(FormSchema schema) {
    if (schema.kind() == Kind.GROUP) {
      return schema.properties().stream().anyMatch(this::isTouched);
    }
    String text = typed(schema);
    return !text.isEmpty() && !text.equals(schema.node().path("default").asText());
  }

  private JsonNode group(FormSchema schema) {
    ObjectNode object = Documents.JSON.createObjectNode();
    for (FormSchema part : schema.properties()) {
      JsonNode value = read(part);
      if (!value.isMissingNode()) {
        object.set(part.name(), value);
      }
    }
    return object;
  }

  private JsonNode value(FormSchema schema, String text) {
    return switch (schema.kind()) {
      case TEXT, LONG_TEXT -> TextNode.valueOf(text);
      case INTEGER, NUMBER -> number(schema, text);
      case BOOLEAN -> BooleanNode.valueOf(choice(schema, text) == 0);
      case CHOICE -> schema.node().path("enum").path(choice(schema, text));
      case LIST -> list(schema, text);
      case JSON -> json(schema, text);
      case GROUP, ONE_OF ->
          group(
              schema.variants().stream()
                  .filter(variant -> variant.id().equals(text))
                  .findFirst()
                  .orElseThrow(() -> refusal(schema, "has no such option", "Choose one.")));
    };
  }

  private static JsonNode number(FormSchema schema, String text) {
    boolean whole = schema.kind() == Kind.INTEGER;
    if (!text.matches(whole ? "-?\\d{1,40}" : "-?\\d{1,40}(\\.\\d{1,40})?")) {
      throw refusal(
          schema, whole ? "is not a whole number" : "is not a number", "Write it like 1250.");
    }
    BigDecimal number = new BigDecimal(text);
    JsonNode least = schema.node().path("minimum");
    JsonNode most = schema.node().path("maximum");
    if (least.isNumber() && number.compareTo(least.decimalValue()) < 0) {
      throw refusal(schema, "is too small", "Give at least " + least + ".");
    }
    if (most.isNumber() && number.compareTo(most.decimalValue()) > 0) {
      throw refusal(schema, "is too large", "Give at most " + most + ".");
    }
    return Documents.parse(number.toPlainString());
  }

  private static int choice(FormSchema schema, String text) {
    int place = schema.choices().indexOf(text);
    if (place < 0) {
      throw refusal(
          schema,
          "has no such choice",
          "Choose from: " + String.join(", ", schema.choices()) + ".");
    }
    return place;
  }

  private static JsonNode list(FormSchema schema, String text) {
    ArrayNode items = Documents.JSON.createArrayNode();
    for (String line : text.lines().map(String::strip).filter(each -> !each.isEmpty()).toList()) {
      items.add(schema.choices().isEmpty() ? line : schema.choices().get(choice(schema, line)));
    }
    return items;
  }

  private static JsonNode json(FormSchema schema, String text) {
    JsonNode value = Documents.parse(text);
    if (value.isMissingNode()) {
      throw refusal(schema, "is not valid JSON", "Check its commas, quotes and brackets.");
    }
    return value;
  }

  private static RowkeepException refusal(FormSchema schema, String fault, String fix) {
    return new RowkeepException(
        ErrorCode.INVALID_SETTING, "'%s' %s.".formatted(schema.label(), fault), fix);
  }
}
