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
import java.util.Optional;
import java.util.function.Predicate;

/** Fetches records as trees: a list page by page, or chosen ones by their ids. */
final class Lists {
  private static final int IDS_PER_REQUEST = 100;

  private static final int NAMES_PER_REQUEST = 1000;

  private final ApiClient client;
  private boolean metACap;

  Lists(ApiClient client) {
    this.client = client;
  }

  /** Hands over each page of each variant of the list, until {@code goOn} says to stop. */
  void walk(Endpoint list, Predicate<List<ObjectNode>> goOn) {
    for (Endpoint variant : list.variants()) {
      Resumption resumption = new Resumption(variant);
      Pager pager = pager(variant, Map.of());
      for (Optional<ApiPage> page = pager.next(); page.isPresent(); page = pager.next()) {
        Reply reply = page.get().reply();
        client.compareClocks(reply);
        List<ObjectNode> records = Trees.objects(Trees.of(page.get().records().bytes(), reply));
        Optional<Pager> anew =
            resumption.after(page.get(), records).map(from -> pager(variant, from));
        if (!goOn.test(records)) {
          break;
        }
        pager = anew.orElse(pager);
      }
      metACap |= pager.isCapped();
    }
  }

  /** Whether a list has ended before its last record, at the most that the API lists. */
  boolean metACap() {
    return metACap;
  }

  private Pager pager(Endpoint list, Map<String, JsonNode> filter) {
    return new Pager(new PageRequests(list, client, filter), Pager.Memory.NONE);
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
    Map<String, List<ObjectNode>> found = new HashMap<>();
    List<Endpoint> parts = split(details);
    for (int from = 0; from < ids.size(); from += IDS_PER_REQUEST) {
      List<String> some = ids.subList(from, Math.min(ids.size(), from + IDS_PER_REQUEST));
      for (Endpoint part : parts) {
        for (ObjectNode record : batch(part, some)) {
          found.computeIfAbsent(record.path("id").asText(), id -> new ArrayList<>()).add(record);
        }
      }
    }
    return ids.stream()
        .map(id -> found.getOrDefault(id, List.of()))
        .filter(pieces -> pieces.size() >= parts.size())
        .map(pieces -> pieces.stream().reduce(Lists::joined).orElseThrow())
        .toList();
  }

  /** One request for each part of a list in the body that may be too long for the API. */
  private static List<Endpoint> split(Endpoint details) {
    String field = details.get("split").orElse("");
    ObjectNode body = details.body();
    List<JsonNode> names = body.path(field).valueStream().toList();
    List<Endpoint> parts = new ArrayList<>();
    for (int from = 0; from < names.size(); from += NAMES_PER_REQUEST) {
      body.putArray(field)
          .addAll(names.subList(from, Math.min(names.size(), from + NAMES_PER_REQUEST)));
      parts.add(details.with("body", body.toString()));
    }
    return parts.isEmpty() ? List.of(details) : parts;
  }

  private static ObjectNode joined(ObjectNode record, ObjectNode more) {
    for (Map.Entry<String, JsonNode> field : more.properties()) {
      if (record.get(field.getKey()) instanceof ObjectNode known
          && field.getValue() instanceof ObjectNode added) {
        known.setAll(added);
      }
    }
    return record;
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
