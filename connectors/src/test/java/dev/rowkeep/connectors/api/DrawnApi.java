package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin.Seen;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/** An API whose style of paging, spellings and faults are drawn at random. */
final class DrawnApi implements Function<Seen, Answer> {
  enum Style {
    LINK,
    ADDRESS,
    TOKEN,
    PAGE,
    OFFSET
  }

  enum PastTheEnd {
    EMPTY,
    NOT_FOUND,
    BAD_REQUEST,
    LAST_AGAIN
  }

  /** All but the first two strike at one page after the first. */
  enum Fault {
    NONE,
    IGNORES_THE_PARAMETER,
    SERVER_ERROR,
    NOT_FOUND,
    EMPTY,
    PAGE_BEFORE,
    ERROR_WITH_200
  }

  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private final Random random;
  final Style style;
  final String parameter;
  final int size;
  final int first;
  private final PastTheEnd pastTheEnd;
  private final String layout;
  private final String list;
  private final String holder;
  private final boolean hasIds;
  private final boolean totalComesOnce;
  private final Map<String, String> names = new LinkedHashMap<>();
  int count;
  Fault fault = Fault.NONE;
  private int faultyPage;
  private int requests;

  DrawnApi(Random random) {
    this.random = random;
    style = pick(Style.values());
    size = pick(1, 2, 3, 3, 5, 10);
    count = random.nextInt(4 * size + 2);
    first = style == Style.PAGE ? pick(0, 1, 1) : 0;
    pastTheEnd = pick(PastTheEnd.values());
    layout = pick("objects", "objects", "objects", "rows", "keyed");
    list =
        layout.equals("objects")
            ? pick("data", "result.items", "orders", "_embedded.orders")
            : "data";
    holder = pick("", "", "meta.", "meta.pagination.", "pageInfo.", "header:", "beside");
    hasIds = random.nextInt(4) > 0;
    totalComesOnce = style != Style.PAGE && random.nextInt(6) == 0;
    parameter =
        switch (style) {
          case LINK, ADDRESS -> "from";
          case TOKEN -> pick("cursor", "pageToken", "after");
          case PAGE -> pick("page", "page", "page[number]", "pageNumber");
          case OFFSET -> pick("offset", "offset", "skip", "start");
        };
    switch (style) {
      case LINK -> {}
      case ADDRESS -> names.put("next", pick("next_url", "nextLink", "next_page_url", "next"));
      case TOKEN -> names.put("next", pick("next_cursor", "nextPageToken", "continuation_token"));
      case PAGE -> maybe("echo", "page", "current_page", "pageNumber");
      case OFFSET -> maybe("echo", "offset", "skip");
    }
    maybe("size", "per_page", "limit", "pageSize");
    do {
      maybe("total", "total", "count", "total_count", "totalElements", "nbHits");
      maybe("more", "has_more", "hasNextPage", "isLast");
      if (style == Style.PAGE) {
        maybe("pages", "total_pages", "pageCount", "nbPages");
      }
    } while (isByPosition()
        && List.of("total", "more", "pages").stream().noneMatch(names::containsKey));
  }

  boolean isByPosition() {
    return style == Style.PAGE || style == Style.OFFSET;
  }

  /** Makes it fail somewhere, if it has a second page to fail at. */
  void breakDown() {
    if (count > size) {
      fault = Fault.values()[1 + random.nextInt(Fault.values().length - 1)];
      faultyPage = 1 + random.nextInt((count - 1) / size);
      // Without a count, nobody can see that a page was emptied, or that page 1 was lost and not 0.
      boolean isSubtle =
          fault == Fault.EMPTY
              || (fault == Fault.PAGE_BEFORE && faultyPage == 1 && !names.containsKey("echo"));
      if (isSubtle && !names.containsKey("total") && !names.containsKey("pages")) {
        fault = Fault.NOT_FOUND;
      }
    }
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void maybe(String fact, String... spellings) {
    if (random.nextInt(5) < 2) {
      names.put(fact, pick(spellings));
    }
  }

  @Override
  public Answer apply(Seen request) {
    if (++requests > 500) {
      throw new AssertionError("The read does not end: " + this);
    }
    String given = fault == Fault.IGNORES_THE_PARAMETER ? "" : request.parameter(parameter);
    if (!given.matches(style == Style.TOKEN ? "|t\\d+" : "\\d*")) {
      return Answer.status(400);
    }
    int asked = given.isEmpty() ? first : Integer.parseInt(given.replace("t", ""));
    int from = style == Style.PAGE ? (asked - first) * size : asked;
    // As a negative index does in some languages.
    from = from < 0 ? Math.max(0, count - size) : from;
    if (from > 0 && from >= count) {
      switch (pastTheEnd) {
        case EMPTY -> {}
        case NOT_FOUND, BAD_REQUEST -> {
          return Answer.status(pastTheEnd == PastTheEnd.NOT_FOUND ? 404 : 400);
        }
        case LAST_AGAIN -> from = Math.max(0, count - 1) / size * size;
      }
    }
    return switch (from == faultyPage * size ? fault : Fault.NONE) {
      case NONE, IGNORES_THE_PARAMETER -> page(from, from, size);
      case SERVER_ERROR -> Answer.status(500);
      case NOT_FOUND -> Answer.status(404);
      case EMPTY -> page(from, from, 0);
      case PAGE_BEFORE -> page(from, from - size, size);
      case ERROR_WITH_200 -> Answer.json("{\"error\": \"busy\"}");
    };
  }

  private Answer page(int from, int sentFrom, int most) {
    boolean more = from + size < count;
    String address = (requests % 2 == 0 ? "?" : "/list?") + "from=" + (from + size);
    Map<String, JsonNode> facts = new LinkedHashMap<>();
    names.forEach(
        (fact, name) ->
            facts.put(
                name,
                switch (fact) {
                  case "next" ->
                      more
                          ? JSON.textNode(style == Style.TOKEN ? "t" + (from + size) : address)
                          : JSON.nullNode();
                  case "echo" -> JSON.numberNode(style == Style.PAGE ? first + from / size : from);
                  case "size" -> JSON.numberNode(size);
                  case "total" ->
                      totalComesOnce && from > 0 ? JSON.nullNode() : JSON.numberNode(count);
                  case "pages" -> JSON.numberNode((count + size - 1) / size);
                  default -> JSON.booleanNode(more != name.equals("isLast"));
                }));
    JsonNode records = records(sentFrom, Math.min(count, sentFrom + most));
    ObjectNode wrapper = JSON.objectNode();
    JsonNode body = wrapper;
    if (holder.equals("beside") && layout.equals("objects")) {
      body = JSON.arrayNode().add(wrapper.setAll(facts)).add(records);
    } else if (holder.equals("header:") && layout.equals("objects")) {
      body = records;
    } else {
      put(wrapper, list, records);
      if (layout.equals("rows")) {
        wrapper.putArray("columns").add(hasIds ? "id" : "n").add("v");
      }
      if (!holder.equals("header:")) {
        facts.forEach((name, value) -> put(wrapper, holder.replace("beside", "") + name, value));
      }
    }
    Answer answer = Answer.json(body.toString());
    if (holder.equals("header:")) {
      facts.forEach(
          (name, value) -> answer.header("X-" + name.replace('_', '-'), value.asText("")));
    }
    return style == Style.LINK && more
        ? answer.header("Link", "<" + address + ">; rel=next")
        : answer;
  }

  private JsonNode records(int from, int to) {
    ArrayNode items = JSON.arrayNode();
    ObjectNode keyed = JSON.objectNode();
    for (int i = from; i < to; i++) {
      ObjectNode record = JSON.objectNode().put(hasIds ? "id" : "n", 100 + i).put("v", "v" + i);
      if (hasIds) {
        record.put("served", requests);
      }
      keyed.set("r" + i, record);
      items.add(layout.equals("rows") ? JSON.arrayNode().add(100 + i).add("v" + i) : record);
    }
    return layout.equals("keyed") && to > from ? keyed : items;
  }

  private static void put(ObjectNode root, String path, JsonNode value) {
    int dot = path.lastIndexOf('.');
    ObjectNode parent = dot < 0 ? root : root.withObject(Trees.pointer(path.substring(0, dot)));
    parent.set(path.substring(dot + 1), value);
  }

  @Override
  public String toString() {
    return "%s by %s from %d, %d in pages of %d, %s at %s, ids %s, %s in '%s', then %s, fault %s at %d"
        .formatted(
            style,
            parameter,
            first,
            count,
            size,
            layout,
            list,
            hasIds,
            names,
            holder,
            pastTheEnd,
            fault,
            faultyPage);
  }
}
