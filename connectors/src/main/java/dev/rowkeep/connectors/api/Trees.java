package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** JSON as trees that keep every digit. */
final class Trees {
  static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Trees() {}

  static JsonNode of(Http.Reply reply) {
    return of(reply.body().bytes(), reply);
  }

  static JsonNode of(byte[] part, Http.Reply reply) {
    try {
      return MAPPER.readTree(part);
    } catch (IOException e) {
      throw ApiPage.notJson(reply);
    }
  }

  /** The value at a dotted path; the empty path is the node itself. */
  static JsonNode at(JsonNode node, String path) {
    return path.isEmpty() ? node : node.at(pointer(path));
  }

  /** The first of the paths that holds a value. */
  static JsonNode first(JsonNode node, List<String> paths) {
    return paths.stream()
        .map(path -> at(node, path))
        .filter(Trees::isFilled)
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  static boolean isFilled(JsonNode value) {
    return !value.isMissingNode() && !value.isNull();
  }

  static List<ObjectNode> objects(JsonNode array) {
    List<ObjectNode> objects = new ArrayList<>();
    for (JsonNode item : array) {
      if (!(item instanceof ObjectNode object)) {
        throw new RowkeepException(
            ErrorCode.BAD_FORMAT,
            "The API's list holds something other than records.",
            "Check 'records' in the API's description.");
      }
      objects.add(object);
    }
    return objects;
  }

  static String pointer(String dottedPath) {
    return "/" + dottedPath.replace('.', '/');
  }
}
