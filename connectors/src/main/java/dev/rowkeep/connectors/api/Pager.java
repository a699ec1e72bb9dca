package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Walks one stream's pages. It ends only when the API says so; a short page proves nothing. */
final class Pager {
  private static final int MAX_EMPTY_IN_A_ROW = 1000;
  private static final int MAX_RESTARTS = 3;

  private final Endpoint endpoint;
  private final ApiClient client;
  private final Paging paging;
  private final String parameter;
  private final String pointer;
  private final Map<String, JsonNode> parameters;
  private final Request first;
  private final Set<Long> checksums = new HashSet<>();

  private @Nullable Request request;
  private @Nullable String recordsPath;
  private long position;
  private long pages;
  private long records;
  private int emptyInARow;
  private int restarts;

  /** {@code filter} holds parameters for every page, such as the since parameter. */
  Pager(Endpoint endpoint, ApiClient client, Map<String, JsonNode> filter) {
    this.endpoint = endpoint;
    this.client = client;
    this.paging = Slugs.parse(Paging.class, endpoint.get("paging").orElse("link"), "paging");
    this.parameter =
        switch (paging) {
          case NONE, LINK, NEXT_URL -> "";
          case PAGE, OFFSET -> endpoint.get("page-param").orElse(Slugs.of(paging));
          case TOKEN, LAST_RECORD -> endpoint.require("page-param", "the parameter to send back");
        };
    this.pointer =
        switch (paging) {
          case NONE, LINK, PAGE, OFFSET -> "";
          case LAST_RECORD -> endpoint.get("next").orElse("id");
          case NEXT_URL, TOKEN -> endpoint.require("next", "the field that leads to the next page");
        };
    this.parameters = new LinkedHashMap<>(filter);
    this.recordsPath = endpoint.get("records").orElse(null);
    if (paging == Paging.PAGE || paging == Paging.OFFSET) {
      position = firstPosition();
      parameters.put(parameter, new LongNode(position));
    }
    this.first = endpoint.request(parameters);
    this.request = first;
  }

  private long firstPosition() {
    String first =
        endpoint
            .get("first-page")
            .or(() -> endpoint.given(parameter))
            .orElse(paging == Paging.PAGE ? "1" : "0");
    if (!first.matches("\\d{1,15}")) {
      throw ApiSettings.invalid("first-page", "a whole number");
    }
    return Long.parseLong(first);
  }

  /** Empty after the last page. */
  Optional<ApiPage> next() {
    Request current = request;
    if (current == null) {
      return Optional.empty();
    }
    pages++;
    try {
      Reply reply = client.send(current);
      if (pages == 1 && isRefusal(reply, "empty-on")) {
        request = null;
        return Optional.empty();
      }
      if (isRefusal(reply, "restart-on") && restarts++ < MAX_RESTARTS) {
        current = restart();
        reply = client.send(current);
      }
      ApiPage page = ApiPage.of(client.complete(reply), recordsPath, client.secrets());
      recordsPath = page.outline().isBare() ? recordsPath : page.recordsPath();
      records += page.records().size();
      request = after(page, current).orElse(null);
      refuseLoop(page, current);
      return Optional.of(page);
    } catch (RowkeepException e) {
      Problem problem = e.problem();
      String message = "Page " + pages + ": " + problem.message();
      throw pages == 1 ? e : new RowkeepException(problem.withMessage(message), e);
    }
  }

  private boolean isRefusal(Reply reply, String setting) {
    return !reply.isSuccess()
        && endpoint.lines(setting).stream().anyMatch(reply.body().text()::contains);
  }

  private Request restart() {
    checksums.clear();
    records = 0;
    position = paging == Paging.PAGE || paging == Paging.OFFSET ? firstPosition() : 0;
    return first;
  }

  private Optional<Request> after(ApiPage page, Request current) {
    Optional<Boolean> more =
        endpoint
            .get("more")
            .map(field -> stated(page, "more", field, "true|false|1|0"))
            .map(text -> text.equals("true") || text.equals("1"));
    Optional<Long> total =
        endpoint.get("total").map(field -> Long.valueOf(stated(page, "total", field, "\\d{1,18}")));
    if (paging == Paging.NONE
        || !more.orElse(true)
        || (more.isEmpty() && total.isPresent() && records >= total.get())) {
      return Optional.empty();
    }
    Optional<Request> next = onward(page, current);
    if (next.isEmpty() && (more.isPresent() || total.isPresent())) {
      throw new RowkeepException(
          ErrorCode.CUT_SHORT,
          "The API's pages ran out after %d records, though it says there are %s."
              .formatted(records, total.map(String::valueOf).orElse("more")),
          "Sync again. If it repeats, check the paging settings and the API's limit on results.");
    }
    if (next.isEmpty() && page.records().size() > 0) {
      Optional<String> sign = page.outline().signOfMorePages();
      if (sign.isPresent()) {
        throw Replies.onlyOnePage("its field '" + sign.get() + "'");
      }
    }
    return next;
  }

  private static String stated(ApiPage page, String setting, String field, String form) {
    return page.text(field)
        .filter(text -> text.matches(form))
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.BAD_FORMAT,
                    "The API's reply has no usable value at '%s'.".formatted(field),
                    "Correct --%s, or leave it out.".formatted(setting)));
  }

  private Optional<Request> onward(ApiPage page, Request current) {
    Function<String, Request> follow =
        link -> endpoint.follow(Urls.resolve(page.reply().address(), link), current);
    long size = page.records().size();
    return switch (paging) {
      case NONE -> Optional.empty();
      case LINK -> Replies.nextLink(page.reply()).map(follow);
      case NEXT_URL -> page.text(pointer).filter(link -> !link.equals("false")).map(follow);
      case TOKEN ->
          page.text(pointer)
              .filter(token -> !token.equals("false"))
              .map(
                  token ->
                      page.outline().isNumber(pointer)
                          ? with(new DecimalNode(new BigDecimal(token)))
                          : with(new TextNode(token)));
      case LAST_RECORD -> size == 0 ? Optional.empty() : Optional.of(with(lastValue(page)));
      case PAGE, OFFSET -> {
        position += paging == Paging.PAGE ? 1 : size;
        yield size == 0 ? Optional.empty() : Optional.of(with(new LongNode(position)));
      }
    };
  }

  private JsonNode lastValue(ApiPage page) {
    return page.records()
        .lastValueOf(pointer)
        .map(TextNode::new)
        .orElseThrow(
            () -> ApiSettings.invalid("next", "a field that every record has, such as id"));
  }

  private Request with(JsonNode value) {
    parameters.put(parameter, value);
    return endpoint.request(parameters);
  }

  private void refuseLoop(ApiPage page, Request current) {
    boolean empty = page.records().size() == 0;
    emptyInARow = empty ? emptyInARow + 1 : 0;
    Request next = request;
    boolean stuck =
        next != null
            && next.address().equals(current.address())
            && Arrays.equals(next.body().bytes(), current.body().bytes());
    if (empty
        ? stuck || emptyInARow > MAX_EMPTY_IN_A_ROW
        : !checksums.add(page.records().checksum())) {
      throw new RowkeepException(
          ErrorCode.SOURCE_ERROR,
          "The API repeated a page, so the read would never end.",
          "Check --paging and --page-param. If it repeats its last page, give --more or --total.");
    }
  }
}
