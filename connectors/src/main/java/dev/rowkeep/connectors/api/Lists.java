package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Fetches records as trees: a list page by page, or chosen ones by their ids. */
final class Lists {
  private static final int IDS_PER_REQUEST = 100;

  private final ApiClient client;

  Lists(ApiClient client) {
    this.client = client;
  }

  /** Hands over each page of each variant of the list, until {@code goOn} says to stop. */
  void walk(Endpoint list, Predicate<List<ObjectNode>> goOn) {
    for (Endpoint variant : list.variants()) {
      Pager pager = new Pager(new PageRequests(variant, client, Map.of()), Pager.Memory.NONE);
      for (Optional<ApiPage> page = pager.next(); page.isPresent(); page = pager.next()) {
        client.compareClocks(page.get().reply());
        if (!goOn.test(Trees.objects(Trees.of(page.get().records().bytes(), page.get().reply())))) {
          break;
        }
      }
    }
  }

  List<ObjectNode> all(Endpoint list) {
    List<ObjectNode> records = new ArrayList<>();
    walk(list, records::addAll);
    return records;
  }

  /** The record at a path with an {@code {id}} slot; none if it has been deleted. */
  List<ObjectNode> one(Endpoint single, String id) {
    Reply reply = client.send(single.fill(Map.of("id", new TextNode(id))).request(Map.of()));
    if (reply.status() == 404 || reply.status() == 410) {
      return List.of();
    }
    if (Trees.of(client.complete(reply)) instanceof ObjectNode record && record.has("id")) {
      return List.of(record);
    }
    throw incomplete(reply);
  }

  /** These records in full, in the same order, less any that were deleted meanwhile. */
  List<ObjectNode> inFull(Endpoint details, List<ObjectNode> brief) {
    List<String> ids = brief.stream().map(record -> record.path("id").asText()).toList();
    Map<String, ObjectNode> found = new HashMap<>();
    for (int from = 0; from < ids.size(); from += IDS_PER_REQUEST) {
      for (ObjectNode record :
          batch(details, ids.subList(from, Math.min(ids.size(), from + IDS_PER_REQUEST)))) {
        found.put(record.path("id").asText(), record);
      }
    }
    return ids.stream().map(found::get).filter(Objects::nonNull).toList();
  }

  private List<ObjectNode> batch(Endpoint details, List<String> ids) {
    ArrayNode keys = Trees.MAPPER.createArrayNode();
    ids.forEach(id -> keys.addObject().put("id", id));
    Reply reply =
        client.complete(client.send(details.fill(Map.of("keys", keys)).request(Map.of())));
    JsonNode body = Trees.of(reply);
    JsonNode records = Trees.at(body, details.get("records").orElse(""));
    // A record left out for any other reason would pass for a deleted one.
    for (JsonNode error : body.path("errors")) {
      if (details.get("gone").filter(error.toString()::contains).isEmpty()) {
        throw incomplete(reply);
      }
    }
    if (!records.isArray()) {
      throw incomplete(reply);
    }
    return Trees.objects(records);
  }

  private RowkeepException incomplete(Reply reply) {
    return new RowkeepException(
        ErrorCode.SOURCE_ERROR,
        "The API did not send the records that it was asked for."
            + Replies.explanation(reply, client.secrets()),
        "Sync again later.");
  }
}
