package dev.rowkeep.connectors.api;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.json.PageFacts;
import dev.rowkeep.spi.json.PageFacts.Fact;
import dev.rowkeep.spi.json.PageFacts.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks one stream's pages, in the way that the settings give or the replies show. */
final class Pager {
  static final Notice FOUND_PAGES =
      Notice.newRule("all-pages", "pages of the API that were missed are now read");

  private static final int MAX_EMPTY_IN_A_ROW = 1000;
  private static final int MAX_PAGES = 1_000_000;
  private static final int MAX_RESTARTS = 3;
  private static final Set<Integer> PAST_THE_END = Set.of(400, 404, 416, 422);
  private static final String AMOUNT = "none, since its total is an amount";

  private final PageRequests requests;
  private final Endpoint endpoint;
  private final Memory memory;
  private final boolean isGuessing;

  private @Nullable Way way;
  private Tally tally;
  private boolean isOver;
  private boolean foundPages;
  private boolean isCapped;
  private int emptyInARow;
  private int restarts;

  /** The way that an earlier run found, or "", and where to keep the one that this run finds. */
  record Memory(String recalled, Consumer<String> keep) {
    static final Memory NONE = new Memory("", found -> {});

    static Memory of(String stream, SourceContext context) {
      String name = stream.equals(StreamInfo.LONE) ? "paging" : "paging of " + stream;
      return new Memory(context.settled(name).orElse(""), found -> context.settle(name, found));
    }
  }

  Pager(PageRequests requests, Memory memory) {
    this.requests = requests;
    this.endpoint = requests.endpoint();
    this.memory = memory;
    this.way = Way.setIn(endpoint).orElse(null);
    this.isGuessing = way == null;
    this.tally = newTally();
  }

  private Tally newTally() {
    boolean isLate = Guesses.lateStart(endpoint).isPresent() || (way != null && way.first() > 1);
    Tally fresh = new Tally(endpoint, isLate && !isGuessing);
    Optional.ofNullable(way).ifPresent(fresh::readBy);
    return fresh;
  }

  /** Goes on from a first page that the caller has fetched. */
  void startAfter(ApiPage first) {
    tally.add(first);
  }

  /** Whether it took pages that neither the settings nor a Link header led to. */
  boolean foundPages() {
    return foundPages;
  }

  /** Whether it ended because the API would list no more, though it has more. */
  boolean isCapped() {
    return isCapped;
  }

  /** Asks for the first page as a read would, and gives the reply if it turns the caller away. */
  Optional<Reply> refusal() {
    Way set = way;
    boolean isByPosition = set != null && set.isByPosition();
    Reply reply =
        requests.send(
            set != null && isByPosition ? set.at(set.first(), requests) : requests.plain());
    boolean mayCountFromZero =
        isByPosition && reply.status() != 404 && PAST_THE_END.contains(reply.status());
    return reply.isSuccess() || mayCountFromZero || isRefusal(reply, "empty-on")
        ? Optional.empty()
        : Optional.of(reply);
  }

  /** Empty after the last page. */
  Optional<ApiPage> next() {
    if (isOver) {
      return Optional.empty();
    }
    Optional<ApiPage> page = tally.pages() == 0 ? first() : following();
    isOver = page.isEmpty();
    page.ifPresent(tally::add);
    if (isOver && tally.pages() > 0 && !isCapped) {
      finish();
    }
    return page;
  }

  private Optional<ApiPage> first() {
    Way set = way;
    if (set == null || !set.isByPosition()) {
      return firstIn(requests.send(requests.plain()));
    }
    boolean isOpen =
        set.paging() == Paging.PAGE && Way.firstIn(endpoint, set.parameter()).isEmpty();
    if (isOpen && memory.recalled().equals(set.from(0).describe())) {
      foundPages = true;
      way = set.from(0);
      return firstIn(requests.send(set.at(0, requests)));
    }
    Reply reply = requests.send(set.at(set.first(), requests));
    if (!isOpen || memory.recalled().equals(set.describe())) {
      return firstIn(reply);
    }
    // Page 1 is the second page of an API that counts from 0, and may not exist.
    boolean isMissing = PAST_THE_END.contains(reply.status());
    ApiPage one = requests.read(isMissing ? ApiPage.blank(reply) : reply, null);
    Scout scout = new Scout(requests, one);
    Optional<ApiPage> zero = scout.pageZero(set);
    foundPages = zero.isPresent();
    way = foundPages ? set.from(0) : set;
    if (zero.orElse(one).size() > 0 && scout.fault().isEmpty()) {
      memory.keep().accept(way.describe());
    }
    return zero.or(() -> isMissing ? firstIn(reply) : Optional.of(one));
  }

  private Optional<ApiPage> firstIn(Reply reply) {
    return isRefusal(reply, "empty-on")
        ? Optional.empty()
        : Optional.of(requests.read(reply, null));
  }

  private Optional<ApiPage> following() {
    if (way == null) {
      Optional<ApiPage> second = findWay();
      if (second.isPresent() || way == null) {
        return second;
      }
    }
    try {
      return step(way);
    } catch (RowkeepException e) {
      Problem problem = e.problem();
      throw new RowkeepException(
          problem.withMessage("Page " + (tally.pages() + 1) + ": " + problem.message()), e);
    }
  }

  private void use(Way found) {
    way = found;
    tally.readBy(found);
  }

  /** Sets the way, if there is one, and gives the second page if trying the way has fetched it. */
  private Optional<ApiPage> findWay() {
    ApiPage first = tally.last();
    Guesses guesses = new Guesses(endpoint, first);
    boolean isOwed = signOfMore().isPresent();
    Optional<String> late = Guesses.lateStart(endpoint);
    if (late.isPresent()) {
      if (isOwed || first.facts().hasPosition() || first.reply().header("link").isPresent()) {
        throw startsLate(late.get());
      }
      return Optional.empty();
    }
    guesses.given().ifPresent(this::use);
    if (way != null || (tally.isWhole() && !isOwed)) {
      return Optional.empty();
    }
    Optional<Way> known =
        guesses.all().stream().filter(w -> w.describe().equals(memory.recalled())).findFirst();
    if (known.isPresent() && !isOwed) {
      use(known.get());
      return Optional.empty();
    }
    boolean mayBeAmount = tally.isBelowTotal() && !memory.recalled().equals(AMOUNT);
    List<Way> ways = isOwed || mayBeAmount ? guesses.all() : guesses.hinted();
    if (ways.isEmpty()) {
      return Optional.empty();
    }
    Scout scout = new Scout(requests, first);
    Optional<Scout.Find> find = scout.search(tally, known, ways, guesses.hinted(), isOwed);
    find.map(Scout.Find::way).ifPresent(this::use);
    Optional<ApiPage> second = find.map(Scout.Find::second);
    if (second.isEmpty() && scout.fault().isPresent() && (isOwed || !mayEndHere())) {
      throw scout.fault().get();
    }
    if (second.isEmpty() && mayBeAmount && !isOwed) {
      memory.keep().accept(AMOUNT);
    }
    return second;
  }

  private Optional<ApiPage> step(Way by) {
    ApiPage page = tally.last();
    Optional<Request> request = isDone(by) ? Optional.empty() : by.onward(tally, requests);
    if (request.isEmpty()) {
      return Optional.empty();
    }
    Reply reply = requests.send(request.get());
    isCapped = isRefusal(reply, "capped-on");
    if (isCapped) {
      return Optional.empty();
    }
    if (isRefusal(reply, "restart-on") && restarts++ < MAX_RESTARTS) {
      tally = newTally();
      return first();
    }
    // Where pages point to the next, only the counts can overrule them.
    boolean mayEnd =
        by.isPointedTo() ? tally.isWhole() : tally.signOfMore().isEmpty() && mayEndHere();
    if (mayEnd && PAST_THE_END.contains(reply.status())) {
      return Optional.empty();
    }
    ApiPage next = requests.read(reply, page);
    boolean isLastAgain = Identities.areSame(next, page);
    boolean isStuck =
        next.size() == 0
            ? by.isPointedTo() && isLastAgain && by.pointerOf(next).equals(by.pointerOf(page))
            : isLastAgain || tally.hasSeen(next);
    if (isStuck
        && isLastAgain
        && (next.size() == 0 || (mayEnd && (tally.pages() > 1 || tally.mayBeWhole())))) {
      return Optional.empty();
    }
    emptyInARow = next.size() == 0 ? emptyInARow + 1 : 0;
    if (isStuck || emptyInARow > MAX_EMPTY_IN_A_ROW || tally.pages() >= MAX_PAGES) {
      throw endless(isStuck);
    }
    return Optional.of(next);
  }

  private boolean isDone(Way by) {
    if (!by.isPointedTo()) {
      return tally.isWhole();
    }
    // Some APIs point onward for ever, so after an empty page the counts decide.
    if (tally.last().size() == 0) {
      return tally.isWhole() || (tally.records() > 0 && tally.mayBeWhole() && tally.pages() > 2);
    }
    return tally.saysThisIsTheEnd() && (!by.isByAddress() || endpoint.has("more"));
  }

  private boolean mayEndHere() {
    return tally.mayBeWhole() || tally.endsShort();
  }

  private boolean isRefusal(Reply reply, String setting) {
    return !reply.isSuccess()
        && endpoint.lines(setting).stream().anyMatch(reply.body().text()::contains);
  }

  /** What, in the last page or before it, leaves no doubt that the list goes on. */
  private Optional<Fact> signOfMore() {
    ApiPage page = tally.last();
    return tally
        .signOfMore()
        .or(
            () ->
                page.facts()
                    .get(Role.NEXT)
                    .filter(next -> next.isSure() && !tally.isWhole())
                    .filter(next -> page.size() > 0 || way == null));
  }

  private void finish() {
    Way used = way;
    if (used != null && used.paging() == Paging.NONE) {
      memory.keep().accept("");
      return;
    }
    tally.requireWhole();
    // Once its own pointer has run out, a reply's other tokens lead elsewhere, such as back.
    boolean hasRunOut = used != null && tally.pages() > 1 && used.isPointedTo();
    Optional<Fact> sign = hasRunOut ? Optional.empty() : signOfMore();
    if (sign.isPresent()) {
      throw PageFacts.onlyOnePage(sign.get().describe());
    }
    if (isGuessing && used != null && tally.pages() > 1) {
      foundPages = !used.equals(Way.LINK);
      memory.keep().accept(used.describe());
    } else if (!isGuessing && used != null && used.paging() != Paging.PAGE) {
      memory.keep().accept("");
    }
  }

  private static RowkeepException endless(boolean repeats) {
    return repeats
        ? new RowkeepException(
                ErrorCode.SOURCE_ERROR,
                "The API repeated a page, so the read would never end.",
                "Check the paging and its parameter. If the API repeats its last page, name the field that says whether more follow, or the total.")
            .with(Remedy.set("page-param"), Remedy.set("more"), Remedy.set("total"))
        : new RowkeepException(
            ErrorCode.TOO_LARGE,
            "The API has sent a million pages, or a thousand empty ones in a row, so the read would never end.",
            "Check that its pages end, and ask for larger ones.");
  }

  private static RowkeepException startsLate(String parameter) {
    return new RowkeepException(
            ErrorCode.CUT_SHORT,
            "The address asks for a later page of a list, by its parameter '%s', so the earlier ones would be missing."
                .formatted(parameter),
            "Take that parameter out of the address, or set the paging to none for this page alone.")
        .with(Remedy.set("paging", "none"));
  }
}
