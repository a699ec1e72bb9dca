package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rowkeep.connectors.external.ConfigField.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The form for a connector's config, made from its JSON Schema. */
public final class ConfigForm {
  private final FormSchema root;

  ConfigForm(JsonNode schema) {
    this.root = new FormSchema("config", "", schema, true);
  }

  /** False when the connector does not describe its config, so that the form takes it as JSON. */
  public boolean isDescribed() {
    return root.kind() != Kind.JSON;
  }

  /**
   * The fields, filled from a config, or with their defaults if it is empty. Secrets stay blank.
   */
  public List<ConfigField> fields(String config) {
    ConfigField whole = field(root, Documents.parse(config));
    return root.kind() == Kind.GROUP ? whole.parts() : List.of(whole);
  }

  /** The config, as JSON, that a form's values stand for. A value that was not sent is empty. */
  public String config(UnaryOperator<String> valueById) {
    return new FormAnswers(valueById).read(root).toString();
  }

  private static ConfigField field(FormSchema schema, JsonNode given) {
    List<ConfigField> parts = new ArrayList<>();
    String value = text(schema, given.isMissingNode() ? schema.node().path("default") : given);
    if (schema.kind() == Kind.GROUP) {
      schema.properties().stream()
          .filter(FormSchema::isAsked)
          .forEach(part -> parts.add(field(part, given.path(part.name()))));
    } else if (schema.kind() == Kind.ONE_OF) {
      List<FormSchema> variants = schema.variants();
      value =
          variants.stream()
              .filter(variant -> variant.describes(given))
              .findFirst()
              .map(FormSchema::id)
              .orElse(schema.required() ? variants.get(0).id() : "");
      for (FormSchema variant : variants) {
        parts.add(field(variant, variant.id().equals(value) ? given : MissingNode.getInstance()));
      }
    }
    return new ConfigField(
        schema.id(),
        schema.name(),
        schema.label(),
        schema.help(),
        schema.kind(),
        schema.isSecret(),
        schema.required(),
        schema.choices(),
        value,
        parts);
  }

  private static String text(FormSchema schema, JsonNode value) {
    // Free JSON can hold secrets that no schema marks, so only a default is shown again.
    boolean isWithheld =
        schema.isSecret()
            || (schema.kind() == Kind.JSON && !value.equals(schema.node().path("default")));
    if (isWithheld || value.isMissingNode() || value.isNull()) {
      return "";
    }
    return switch (schema.kind()) {
      case TEXT, LONG_TEXT, INTEGER, NUMBER, BOOLEAN, CHOICE -> value.asText();
      case LIST -> String.join("\n", Documents.texts(value));
      case JSON -> value.toString();
      case GROUP, ONE_OF -> "";
    };
  }
}
