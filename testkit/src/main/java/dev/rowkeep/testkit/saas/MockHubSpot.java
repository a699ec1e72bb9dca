package dev.rowkeep.testkit.saas;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin.Seen;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * HubSpot's CRM: properties only when named, and a search with a cap on results and on its body.
 */
public final class MockHubSpot extends MockSaas {
  public static final int SEARCH_CAP = 10_000;

  private final Map<String, String> types = new LinkedHashMap<>();

  /** Gives every kind of object this property. */
  public synchronized void addProperty(String name, String type) {
    types.put(name, type);
  }

  private static String modified(String kind) {
    return kind.equals("contacts") ? "lastmodifieddate" : "hs_lastmodifieddate";
  }

  @Override
  public synchronized void seed(String kind, ObjectNode record) {
    all(kind).add(record.put(modified(kind), LONG_AGO.toString()));
  }

  @Override
  public synchronized void save(String kind, ObjectNode record) {
    record.put(modified(kind), Instant.ofEpochMilli(System.currentTimeMillis()).toString());
    find(kind, record.path("id").asText())
        .ifPresentOrElse(old -> old.setAll(record), () -> all(kind).add(record));
  }

  /** Sets a property as a formula does, which leaves the record's modified date alone. */
  public synchronized void calculate(String kind, String id, String property, String value) {
    find(kind, id).orElseThrow().put(property, value);
  }

  /** Changes every record at one moment, as an import does. */
  public synchronized void touchAll(String kind) {
    String now = Instant.ofEpochMilli(System.currentTimeMillis()).toString();
    all(kind).forEach(record -> record.put(modified(kind), now));
  }

  @Override
  public Answer rateLimit() {
    return limit("TEN_SECONDLY_ROLLING");
  }

  public Answer limit(String policy) {
    return reply(Map.of("status", "error", "errorType", "RATE_LIMIT", "policyName", policy))
        .withStatus(429);
  }

  @Override
  public boolean isLaterPage(Seen request) {
    return request.query().containsKey("after");
  }

  @Override
  Answer error(int status, String message) {
    return reply(Map.of("status", "error", "message", message)).withStatus(status);
  }

  @Override
  Answer route(Seen request, List<String> path) {
    String kind = path.get(3);
    if (path.get(2).equals("properties")) {
      Map<String, String> offered = new LinkedHashMap<>(types);
      offered.put(modified(kind), "datetime");
      List<Map<String, String>> results = new ArrayList<>();
      offered.forEach((name, type) -> results.add(Map.of("name", name, "type", type)));
      return reply(Map.of("results", results));
    }
    if (path.size() == 4) {
      int limit = Math.min(100, number(request.parameter("limit"), 10));
      return list(kind, all(kind), number(request.parameter("after"), 0), limit);
    }
    return path.get(4).equals("search")
        ? search(kind, request.body())
        : batch(kind, json(request.body()));
  }

  private Answer search(String kind, String text) {
    ObjectNode body = json(text);
    int limit = body.path("limit").asInt(10);
    int after = body.path("after").asInt();
    if (text.length() > 3000 || limit > 200 || after + limit > SEARCH_CAP) {
      return error(400, "There was a problem with the request.");
    }
    List<ObjectNode> found = new ArrayList<>(all(kind));
    for (JsonNode filter : body.at("/filterGroups/0/filters")) {
      long least =
          filter.path("value").asLong() + (filter.path("operator").asText().equals("GT") ? 1 : 0);
      found.removeIf(record -> rank(record, filter.path("propertyName").asText()) < least);
    }
    String order = body.at("/sorts/0/propertyName").asText();
    found.sort(Comparator.comparingLong(record -> rank(record, order)));
    return list(kind, found, after, limit);
  }

  private static long rank(ObjectNode record, String property) {
    if (property.equals("hs_object_id")) {
      return record.path("id").asLong();
    }
    return record.has(property) ? Instant.parse(record.path(property).asText()).toEpochMilli() : -1;
  }

  private Answer list(String kind, List<ObjectNode> listed, int from, int limit) {
    List<ObjectNode> page = page(listed, from, limit);
    ObjectNode body = JSON.createObjectNode();
    body.putArray("results").addAll(page.stream().map(r -> shown(kind, r, List.of())).toList());
    if (from + page.size() < listed.size()) {
      body.putObject("paging").putObject("next").put("after", String.valueOf(from + page.size()));
    }
    return reply(body);
  }

  private Answer batch(String kind, ObjectNode request) {
    Set<String> ids = new HashSet<>(request.path("inputs").findValuesAsText("id"));
    if (ids.size() > 100) {
      return error(400, "Too many inputs.");
    }
    List<String> properties = new ArrayList<>();
    request.path("properties").forEach(name -> properties.add(name.asText()));
    if (properties.size() > 1000) {
      return error(500, "internal error");
    }
    List<ObjectNode> results = new ArrayList<>();
    for (ObjectNode record : all(kind)) {
      if (ids.remove(record.path("id").asText())) {
        results.add(0, shown(kind, record, properties));
      }
    }
    return ids.isEmpty()
        ? reply(Map.of("results", results))
        : reply(
                Map.of(
                    "results", results, "errors", List.of(Map.of("category", "OBJECT_NOT_FOUND"))))
            .withStatus(207);
  }

  private static ObjectNode shown(String kind, ObjectNode record, List<String> named) {
    ObjectNode shown =
        JSON.createObjectNode()
            .put("id", record.path("id").asText())
            .put("createdAt", LONG_AGO.toString())
            .put("updatedAt", record.path(modified(kind)).asText())
            .put("archived", false);
    ObjectNode properties = shown.putObject("properties");
    for (String name : named) {
      boolean rises = name.startsWith("hs_time_in_");
      properties.put(
          name, rises ? Long.toString(System.nanoTime()) : record.path(name).asText(null));
    }
    return shown;
  }
}
