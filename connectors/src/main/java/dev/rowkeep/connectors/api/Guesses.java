package dev.rowkeep.connectors.api;

import dev.rowkeep.spi.json.PageFacts;
import dev.rowkeep.spi.json.PageFacts.Fact;
import dev.rowkeep.spi.json.PageFacts.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which a list may go on from its first page, the likeliest first. */
final class Guesses {
  private static final List<String> FOR_PAGES =
      List.of("page", "page_number", "pageNumber", "page[number]", "_page", "p", "pageNo");
  private static final List<String> FOR_OFFSETS =
      List.of("offset", "skip", "start", "page[offset]", "$skip", "from", "resultOffset");
  private static final List<String> FOR_TOKENS =
      List.of("cursor", "after", "page_token", "pageToken", "start_cursor", "pagination_token");
  private static final List<String> FOR_IDS =
      List.of("starting_after", "after", "after_id", "since_id");
  private static final Pattern PAGE_PARAMETER =
      Pattern.compile("(?i)_?(current_?)?page([_\\[]?(number|num|no|index)]?)?");
  private static final Pattern OFFSET_PARAMETER =
      Pattern.compile("(?i)[_$]?(offset|skip|start_?at)|page\\[offset]|resultOffset");

  private final Endpoint endpoint;
  private final ApiPage first;
  private final PageFacts facts;

  Guesses(Endpoint endpoint, ApiPage first) {
    this.endpoint = endpoint;
    this.first = first;
    this.facts = first.facts();
  }

  /** Whether the address asks for one page by its place. */
  static boolean isPosition(String parameter) {
    return PAGE_PARAMETER.matcher(parameter).matches()
        || OFFSET_PARAMETER.matcher(parameter).matches();
  }

  /** The parameter by which the address asks for a page that cannot be the first. */
  static Optional<String> lateStart(Endpoint endpoint) {
    return endpoint.parameters().stream()
        .filter(Guesses::isPosition)
        .filter(name -> number(endpoint.given(name)).filter(given -> given > 1).isPresent())
        .findFirst();
  }

  private static Optional<Long> number(Optional<String> text) {
    return text.filter(digits -> digits.matches("\\d{1,15}")).map(Long::valueOf);
  }

  Optional<Fact> pointer() {
    return endpoint.has("next")
        ? endpoint.get("next").flatMap(field -> first.named(field, Role.NEXT))
        : facts.get(Role.NEXT);
  }

  /** The way by an address that the page gives, which needs no guessing. */
  Optional<Way> given() {
    return pointer()
        .filter(Fact::isAddress)
        .map(
            next ->
                next.field().equals(Way.LINK.pointer())
                    ? Way.LINK
                    : new Way(Paging.NEXT_URL, "", next.field(), 0));
  }

  /** Those whose parameter the settings, the address or the page has named. */
  List<Way> hinted() {
    List<Way> ways = new ArrayList<>();
    pointer().ifPresent(token -> namedAfter(token).forEach(name -> ways.add(byToken(name, token))));
    endpoint.get("page-param").ifPresent(name -> ways.addAll(byPages(name)));
    endpoint.get("page-param").ifPresent(name -> ways.addAll(byOffsets(name)));
    for (String name : endpoint.parameters()) {
      if (isPosition(name)) {
        ways.addAll(PAGE_PARAMETER.matcher(name).matches() ? byPages(name) : byOffsets(name));
      }
    }
    echo(Role.PAGE)
        .ifPresent(
            echo -> {
              boolean isOwnName = echo.isHeader() || echo.plainName().matches("number|current.*");
              ways.addAll(byPages(isOwnName ? "page" : echo.name()));
              ways.addAll(byPages("page"));
            });
    echo(Role.OFFSET)
        .ifPresent(echo -> ways.addAll(byOffsets(echo.isHeader() ? "offset" : echo.name())));
    if (facts.get(Role.PAGES).isPresent()) {
      ways.addAll(byPages("page"));
    }
    return ways.stream().distinct().toList();
  }

  List<Way> all() {
    List<Way> ways = new ArrayList<>(hinted());
    pointer()
        .ifPresent(
            token ->
                FOR_TOKENS.stream()
                    .filter(this::isFree)
                    .forEach(name -> ways.add(byToken(name, token))));
    for (int i = 0; i < FOR_PAGES.size(); i++) {
      ways.addAll(isFree(FOR_PAGES.get(i)) ? byPages(FOR_PAGES.get(i)) : List.of());
      ways.addAll(isFree(FOR_OFFSETS.get(i)) ? byOffsets(FOR_OFFSETS.get(i)) : List.of());
    }
    echo(Role.PAGE).filter(e -> !e.isHeader()).ifPresent(echo -> ways.addAll(byPages(echo.name())));
    if (first.records().lastValueOf("id").isPresent()) {
      FOR_IDS.stream()
          .filter(this::isFree)
          .forEach(name -> ways.add(new Way(Paging.LAST_RECORD, name, "id", 0)));
    }
    return ways.stream().distinct().toList();
  }

  /** A parameter of the user's own, such as {@code after=2024}, must not be replaced. */
  private boolean isFree(String name) {
    return endpoint.given(name).isEmpty();
  }

  /** Where the first page says that it stands; any other number means something else. */
  private Optional<Fact> echo(Role role) {
    return facts.get(role).filter(fact -> fact.number() <= 1);
  }

  private List<String> namedAfter(Fact token) {
    String name = token.name().replaceFirst("(?i)^x-(ms-)?", "").replace('-', '_');
    String rest = name.replaceFirst("(?i)^next_?", "");
    String shortened =
        rest.isEmpty() || rest.equals(name)
            ? rest
            : rest.substring(0, 1).toLowerCase(Locale.ROOT) + rest.substring(1);
    return Stream.concat(
            endpoint.get("page-param").stream(),
            Stream.of(shortened, name, token.text().matches("\\d+") ? "page" : "")
                // 'token' and 'key' are likelier to take a credential.
                .filter(guess -> !guess.matches("|token|key")))
        .filter(
            guess ->
                isFree(guess)
                    || isPosition(guess)
                    || endpoint.has("page-param")
                    || !guess.matches("after|next|start"))
        .toList();
  }

  private static Way byToken(String parameter, Fact token) {
    return new Way(Paging.TOKEN, parameter, token.field(), 0);
  }

  private List<Way> byPages(String name) {
    return byPosition(Paging.PAGE, name, echo(Role.PAGE).map(Fact::number).orElse(1L));
  }

  private List<Way> byOffsets(String name) {
    return byPosition(Paging.OFFSET, name, echo(Role.OFFSET).map(Fact::number).orElse(0L));
  }

  private List<Way> byPosition(Paging paging, String name, long likely) {
    Way way = new Way(paging, name, "", likely);
    return number(Way.firstIn(endpoint, name))
        .map(given -> List.of(way.from(given)))
        .orElse(List.of(way, way.from(1 - likely)));
  }
}
