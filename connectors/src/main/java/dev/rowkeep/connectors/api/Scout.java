package dev.rowkeep.connectors.api;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.json.PageFacts.Fact;
import dev.rowkeep.spi.json.PageFacts.Role;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries guessed ways from a list's first page, and believes one only when the replies prove it. */
final class Scout {
  private final PageRequests requests;
  private final ApiPage first;
  private final List<String> firstRecords;
  private final Set<String> ignored = new HashSet<>();
  private @Nullable RowkeepException fault;

  Scout(PageRequests requests, ApiPage first) {
    this.requests = requests;
    this.first = first;
    this.firstRecords = Identities.of(first);
  }

  /** The first failure that was no plain refusal, and so leaves open whether a way works. */
  Optional<RowkeepException> fault() {
    return Optional.ofNullable(fault);
  }

  /** A way that works, and the page that it led to. */
  record Find(Way way, ApiPage second) {}

  /**
   * @param known the way of an earlier run, which need not be proved again
   * @param hinted the guesses that the reply or the address gave grounds for
   * @param isOwed whether the first page leaves no doubt that the list goes on
   */
  Optional<Find> search(
      Tally tally, Optional<Way> known, List<Way> guesses, List<Way> hinted, boolean isOwed) {
    for (Way way : Stream.concat(known.stream(), guesses.stream()).distinct().toList()) {
      boolean isKnown = known.equals(Optional.of(way));
      if (!isKnown && known.filter(was -> was.equals(way.from(was.first()))).isPresent()) {
        // An API does not change where it counts from, so this could only skip or repeat a page.
        continue;
      }
      // An empty page shows that a parameter was heeded, but hardly that it was understood.
      boolean mayBeEmpty =
          (isKnown || hinted.contains(way))
              && (way.isPointedTo() ? tally.signOfMore().isEmpty() : !isOwed);
      Optional<ApiPage> second =
          tryOut(way, tally)
              .filter(page -> page.size() > 0 || mayBeEmpty || pointsElsewhere(way, page))
              .filter(page -> isKnown || proves(way, page));
      if (second.isPresent()) {
        return Optional.of(new Find(way, second.get()));
      }
    }
    return Optional.empty();
  }

  private boolean pointsElsewhere(Way way, ApiPage second) {
    return way.isPointedTo()
        && way.pointerOf(second).isPresent()
        && !way.pointerOf(second).equals(way.pointerOf(first));
  }

  /** What this way gives for the second page, unless that is nothing new. It may be empty. */
  private Optional<ApiPage> tryOut(Way way, Tally tally) {
    if (ignored.contains(way.paging() + way.parameter())) {
      return Optional.empty();
    }
    Optional<ApiPage> second = way.onward(tally, requests).flatMap(this::ask);
    boolean isSame = second.filter(this::isFirstAgain).isPresent();
    // Only page 1 and offset 1 can mean the first page to an API that heeds them.
    if (isSame && way.first() + (way.paging() == Paging.PAGE ? 1 : first.size()) > 1) {
      ignored.add(way.paging() + way.parameter());
    }
    return second.filter(page -> !isSame);
  }

  /** Whether the second page follows straight on from the first. */
  private boolean proves(Way way, ApiPage second) {
    Role role = way.paging() == Paging.PAGE ? Role.PAGE : Role.OFFSET;
    Optional<Long> from = first.facts().get(role).map(Fact::number).filter(echo -> echo <= 1);
    Optional<Long> to = second.facts().get(role).map(Fact::number);
    if (way.isByPosition()
        && from.isPresent()
        && to.isPresent()
        && !to.equals(from)
        && second.size() > 0) {
      boolean isNext = to.get() - from.get() == (role == Role.PAGE ? 1 : first.size());
      if (!isNext || from.get() == way.first()) {
        return isNext;
      }
    }
    List<String> secondRecords = Identities.of(second);
    // Without ids, records that are alike may be different ones.
    if (Identities.ids(first).isPresent() && !Collections.disjoint(firstRecords, secondRecords)) {
      return false;
    }
    if (way.paging() == Paging.OFFSET && firstRecords.size() > 1) {
      return ask(way.at(way.first() + 1, requests))
          .map(Identities::of)
          .filter(shifted -> !shifted.isEmpty() && shifted.get(0).equals(firstRecords.get(1)))
          .isPresent();
    }
    // This also shows up a reply that differs each time, whatever is asked.
    return ask(way.isByPosition() ? way.at(way.first(), requests) : requests.plain())
        .filter(again -> Identities.of(again).equals(firstRecords))
        .isPresent();
  }

  /** Page 0, if the API counts from there, so that the page taken for the first is the second. */
  Optional<ApiPage> pageZero(Way way) {
    // Asked for page 0, an API that counts from 1 may send anything, such as the list's end.
    List<String> opening = ask(requests.plain()).map(Identities::of).orElse(List.of());
    fault = null;
    if (startsWith(opening, firstRecords)) {
      return Optional.empty();
    }
    return ask(way.at(0, requests))
        .filter(zero -> opening.isEmpty() || startsWith(opening, Identities.of(zero)))
        .filter(
            zero ->
                (zero.size() > 0 || first.place() == null)
                    && zero.size() >= first.size()
                    && !isFirstAgain(zero))
        .filter(zero -> zero.facts().get(Role.PAGE).filter(echo -> echo.number() > 0).isEmpty())
        .filter(
            zero ->
                first.size() == 0
                    || ask(way.at(1, requests)).filter(this::isFirstAgain).isPresent());
  }

  private boolean isFirstAgain(ApiPage page) {
    return startsWith(Identities.of(page), firstRecords);
  }

  private static boolean startsWith(List<String> records, List<String> start) {
    return !start.isEmpty()
        && records.size() >= start.size()
        && records.subList(0, start.size()).equals(start);
  }

  private Optional<ApiPage> ask(Request request) {
    try {
      Reply reply = requests.send(request);
      boolean isRefusal =
          reply.status() / 100 == 4 && reply.status() != 408 && reply.status() != 429;
      return isRefusal
          ? Optional.empty()
          : Optional.of(requests.read(reply, first.size() == 0 ? null : first));
    } catch (RowkeepException e) {
      if (e.problem().code() == ErrorCode.CANCELLED) {
        throw e;
      }
      fault = fault == null ? e : fault;
      return Optional.empty();
    }
  }
}
