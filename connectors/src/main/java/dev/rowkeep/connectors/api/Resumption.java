package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Asks for a list in order of time anew after each page, from that page's last record. So the list
 * never grows long enough to meet a cap, and an edit cannot shift a record onto a page already
 * read.
 */
final class Resumption {
  private final Map<String, String> fieldByParameter;
  private Instant from = Instant.MIN;

  Resumption(Endpoint list) {
    fieldByParameter = list.pairs("resume");
  }

  /** The parameter for the next request. Empty while the time stands still: then pages go on. */
  Optional<Map<String, JsonNode>> after(ApiPage page, List<ObjectNode> records) {
    if (fieldByParameter.isEmpty() || records.isEmpty() || Way.LINK.pointerOf(page).isEmpty()) {
      return Optional.empty();
    }
    Map.Entry<String, String> only = fieldByParameter.entrySet().iterator().next();
    // A second early, in case the parameter means "after".
    Instant next =
        timeOf(Trees.at(records.get(records.size() - 1), only.getValue())).minusSeconds(1);
    if (!next.isAfter(from)) {
      return Optional.empty();
    }
    from = next;
    return Optional.of(Map.of(only.getKey(), new TextNode(next.toString())));
  }

  private static Instant timeOf(JsonNode value) {
    try {
      return OffsetDateTime.parse(value.asText()).toInstant();
    } catch (DateTimeException e) {
      throw ApiSettings.invalid("resume", "a parameter and a field with an ISO 8601 time");
    }
  }
}
