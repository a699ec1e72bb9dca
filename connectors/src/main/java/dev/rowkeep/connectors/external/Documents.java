package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JSON that programs exchange. Numbers keep every digit, and Python's NaN is let through. */
final class Documents {
  /** As a tree each takes up to 50 bytes. */
  private static final long MOST_TOKENS = 5_000_000;

  /** For finding records in a line, which holds none of their values. */
  static final JsonFactory SKIMMER =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxTokenCount(MOST_TOKENS).build())
                  .build())
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Documents() {}

  /** A missing node when the text is not JSON. */
  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (StreamConstraintsException e) {
      throw tooLarge();
    } catch (JsonProcessingException | NumberFormatException e) {
      return MissingNode.getInstance();
    }
  }

  static RowkeepException tooLarge() {
    return new RowkeepException(
        ErrorCode.TOO_LARGE,
        "The connector's JSON has over 64 MB, 5 million values, 1,000 levels of nesting or 1,000 digits in a number.",
        "Have the connector offer fewer streams, or send smaller messages.");
  }

  /** The items of an array, or a lone text as the one item. */
  static List<String> texts(JsonNode node) {
    return node.isTextual()
        ? List.of(node.asText())
        : node.valueStream().map(JsonNode::asText).toList();
  }

  static @Nullable String text(JsonNode node) {
    return node.isTextual() && !node.asText().isEmpty() ? node.asText() : null;
  }

  /** The types that a JSON Schema allows besides null, those of its alternatives included. */
  static Set<String> types(JsonNode schema) {
    Set<String> types = new HashSet<>(texts(schema.path("type")));
    schema.path("anyOf").forEach(alternative -> types.addAll(types(alternative)));
    types.remove("null");
    return types;
  }
}
