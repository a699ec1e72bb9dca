package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.json.PageFacts;
import dev.rowkeep.spi.json.PageFacts.Fact;
import dev.rowkeep.spi.json.PageFacts.Role;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * A style of paging with its particulars, as the settings give it or as the replies show it.
 *
 * @param parameter takes the page number, offset, token or id
 * @param pointer the field that holds the next address, token or id
 * @param first the first page's number or offset
 */
record Way(Paging paging, String parameter, String pointer, long first) {
  static final Way LINK = new Way(Paging.LINK, "", PageFacts.HEADER + "link", 0);

  /** Empty if the settings leave it to the replies. */
  static Optional<Way> setIn(Endpoint endpoint) {
    return endpoint
        .get("paging")
        .map(name -> Slugs.parse(Paging.class, name, "paging"))
        .map(
            paging ->
                switch (paging) {
                  case NONE -> new Way(paging, "", "", 0);
                  case LINK -> LINK;
                  case NEXT_URL -> new Way(paging, "", next(endpoint), 0);
                  case TOKEN -> new Way(paging, parameter(endpoint), next(endpoint), 0);
                  case LAST_RECORD ->
                      new Way(paging, parameter(endpoint), endpoint.get("next").orElse("id"), 0);
                  case PAGE, OFFSET -> counting(paging, endpoint);
                });
  }

  private static String next(Endpoint endpoint) {
    return endpoint.require("next", "the field that leads to the next page");
  }

  private static String parameter(Endpoint endpoint) {
    return endpoint.require("page-param", "the parameter to send back");
  }

  private static Way counting(Paging paging, Endpoint endpoint) {
    String parameter = endpoint.get("page-param").orElse(Slugs.of(paging));
    String first = firstIn(endpoint, parameter).orElse(paging == Paging.PAGE ? "1" : "0");
    if (!first.matches("\\d{1,15}")) {
      throw ApiSettings.invalid("first-page", "a whole number");
    }
    return new Way(paging, parameter, "", Long.parseLong(first));
  }

  static Optional<String> firstIn(Endpoint endpoint, String parameter) {
    return endpoint.get("first-page").or(() -> endpoint.given(parameter));
  }

  Way from(long otherFirst) {
    return new Way(paging, parameter, pointer, otherFirst);
  }

  /** Whether pages are asked for by their place in the list, which shifts when the list changes. */
  boolean isByPosition() {
    return paging == Paging.PAGE || paging == Paging.OFFSET;
  }

  boolean isByAddress() {
    return paging == Paging.LINK || paging == Paging.NEXT_URL;
  }

  /** Whether each page says if and where the next one is. */
  boolean isPointedTo() {
    return isByAddress() || paging == Paging.TOKEN;
  }

  Optional<Fact> pointerOf(ApiPage page) {
    return page.named(pointer, Role.NEXT).filter(fact -> !PageFacts.NO_NEXT.contains(fact.text()));
  }

  Request at(long position, PageRequests requests) {
    return requests.with(parameter, new LongNode(position));
  }

  /** The request for what follows the tally's last page, if that leads anywhere. */
  Optional<Request> onward(Tally tally, PageRequests requests) {
    ApiPage page = tally.last();
    if (!isPointedTo() && page.size() == 0) {
      return Optional.empty();
    }
    return switch (paging) {
      case NONE -> Optional.empty();
      case LINK, NEXT_URL ->
          pointerOf(page)
              .map(next -> requests.following(address(page.reply().address(), next.text())));
      case TOKEN -> pointerOf(page).map(token -> requests.with(parameter, valueOf(token)));
      case LAST_RECORD -> Optional.of(requests.with(parameter, lastValue(page)));
      case PAGE -> Optional.of(at(first + tally.pages(), requests));
      case OFFSET -> Optional.of(at(first + tally.records(), requests));
    };
  }

  private static String address(String base, String link) {
    // HAL's links may end in a template of optional parameters.
    String address = Urls.resolve(base, link.strip().replaceAll("\\{[?&][^}]*}", ""));
    // An API behind a proxy often does not know that it is reached by HTTPS.
    String secure = address.replaceFirst("^http:", "https:");
    return Urls.origin(secure).equals(Urls.origin(base)) ? secure : address;
  }

  private static JsonNode valueOf(Fact token) {
    return token.isNumber() && token.text().matches("-?\\d+(\\.\\d+)?")
        ? new DecimalNode(new BigDecimal(token.text()))
        : new TextNode(token.text());
  }

  private JsonNode lastValue(ApiPage page) {
    return page.records()
        .lastValueOf(pointer)
        .map(TextNode::new)
        .orElseThrow(
            () -> ApiSettings.invalid("next", "a field that every record has, such as id"));
  }

  /** What users are shown, and what a later run knows it by. */
  String describe() {
    return switch (paging) {
      case NONE -> "none";
      case LINK -> "by the Link header";
      case NEXT_URL -> "by the address in " + pointer;
      case TOKEN -> "by %s, sent as %s".formatted(pointer, parameter);
      case LAST_RECORD -> "by the last %s, sent as %s".formatted(pointer, parameter);
      case PAGE -> "by page number, from %s=%d".formatted(parameter, first);
      case OFFSET -> "by offset, from %s=%d".formatted(parameter, first);
    };
  }
}
