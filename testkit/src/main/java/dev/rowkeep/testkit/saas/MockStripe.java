package dev.rowkeep.testkit.saas;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin.Seen;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Stripe: lists newest first, and events that hold objects in an older shape. Seed an invoice's
 * lines as {@code lines} and a subscription's items as {@code items}, each with a {@code parent}.
 */
public final class MockStripe extends MockSaas {
  private static final int EMBEDDED = 2;
  private static final Map<String, String> NESTED =
      Map.of("invoices", "lines", "subscriptions", "items");
  private static final Map<String, List<String>> SIGNED_LINKS =
      Map.of(
          "charges",
          List.of("receipt_url"),
          "invoices",
          List.of("hosted_invoice_url", "invoice_pdf"));
  private static final Map<String, List<String>> FILTERS =
      Map.of(
          "events", List.of("type", "types[]"),
          "subscriptions", List.of("status"),
          "subscription_items", List.of("subscription"),
          "prices", List.of("active"));

  @Override
  public synchronized void seed(String kind, ObjectNode record) {
    all(kind).add(record.put("created", LONG_AGO.getEpochSecond() + all(kind).size()));
  }

  @Override
  public synchronized void save(String kind, ObjectNode record) {
    String id = record.path("id").asText();
    Optional<ObjectNode> known = find(kind, id);
    known.ifPresentOrElse(
        old -> old.setAll(record),
        () -> all(kind).add(record.put("created", Instant.now().getEpochSecond())));
    event(kind, known.isPresent() ? "updated" : "created", id);
  }

  @Override
  public synchronized void delete(String kind, String id) {
    super.delete(kind, id);
    event(kind, "deleted", id);
  }

  /** Drops every event, as 30 days do. */
  public synchronized void forgetEvents() {
    all("events").clear();
  }

  private void event(String kind, String verb, String id) {
    String noun =
        kind.equals("subscriptions") ? "customer.subscription" : kind.replaceFirst("s$", "");
    if (!kind.equals("balance_transactions")) {
      all("events")
          .add(
              json(
                  "{id: 'evt_%s', type: '%s.%s', created: %s, api_version: '2015-01-11', data: {object: {id: '%s', old_shape: true}}}"
                      .formatted(
                          all("events").size(), noun, verb, Instant.now().getEpochSecond(), id)));
    }
  }

  @Override
  public Answer rateLimit() {
    return error(429, "Too many requests.").header("Stripe-Rate-Limited-Reason", "global-rate");
  }

  @Override
  public boolean isLaterPage(Seen request) {
    return request.query().containsKey("starting_after");
  }

  @Override
  Answer error(int status, String message) {
    return reply(Map.of("error", Map.of("type", "invalid_request_error", "message", message)))
        .withStatus(status);
  }

  @Override
  Answer route(Seen request, List<String> path) {
    String kind = path.get(0);
    List<String> known = new ArrayList<>(FILTERS.getOrDefault(kind, List.of()));
    Collections.addAll(known, "limit", "starting_after", "created[gte]");
    if (!(path.size() == 2 ? List.of() : known).containsAll(request.query().keySet())
        || request.query().keySet().containsAll(List.of("type", "types[]"))) {
      return error(400, "Received unknown parameter.");
    }
    if (path.size() == 2) {
      Answer gone =
          kind.equals("customers")
              ? reply(Map.of("id", path.get(1), "deleted", true))
              : error(404, "No such object.");
      return find(kind, path.get(1)).map(record -> reply(embed(kind, record))).orElse(gone);
    }
    if (path.size() == 3) {
      return list(request, "", children(path.get(2), path.get(1)));
    }
    if (kind.equals("subscription_items")) {
      return list(request, "", children("items", request.parameter("subscription")));
    }
    List<ObjectNode> listed = new ArrayList<>(all(kind));
    Collections.reverse(listed);
    listed.removeIf(record -> !isAskedFor(record, kind, request));
    return list(request, kind, listed);
  }

  private static boolean isAskedFor(ObjectNode record, String kind, Seen request) {
    String types = request.parameter("type") + request.parameter("types[]");
    return record.path("created").asLong() >= number(request.parameter("created[gte]"), 0)
        && switch (kind) {
          case "events" ->
              types
                  .lines()
                  .anyMatch(t -> record.path("type").asText().matches(t.replace("*", ".*")));
          case "subscriptions" ->
              request.parameter("status").equals("all")
                  || !record.path("status").asText().equals("canceled");
          case "prices" ->
              record.path("active").asBoolean(true) != request.parameter("active").equals("false");
          default -> true;
        };
  }

  private Answer list(Seen request, String kind, List<ObjectNode> listed) {
    List<String> ids = listed.stream().map(record -> record.path("id").asText()).toList();
    int from = ids.indexOf(request.parameter("starting_after")) + 1;
    List<ObjectNode> page = page(listed, from, number(request.parameter("limit"), 10));
    return reply(
        listOf(page.stream().map(r -> embed(kind, r)).toList(), from + page.size() < ids.size()));
  }

  private ObjectNode embed(String kind, ObjectNode record) {
    for (String link : SIGNED_LINKS.getOrDefault(kind, List.of())) {
      record.put(link, "https://pay.example.com/" + UUID.randomUUID());
    }
    String nested = NESTED.get(kind);
    if (nested == null) {
      return record;
    }
    List<ObjectNode> children = children(nested, record.path("id").asText());
    return record
        .deepCopy()
        .set(
            nested, listOf(children.stream().limit(EMBEDDED).toList(), children.size() > EMBEDDED));
  }

  private List<ObjectNode> children(String kind, String parent) {
    return all(kind).stream()
        .filter(child -> child.path("parent").asText().equals(parent))
        .map(child -> child.deepCopy().remove(List.of("parent")))
        .toList();
  }

  private static ObjectNode listOf(List<ObjectNode> data, boolean more) {
    ObjectNode list = JSON.createObjectNode().put("object", "list");
    list.putArray("data").addAll(data);
    return list.put("has_more", more);
  }
}
