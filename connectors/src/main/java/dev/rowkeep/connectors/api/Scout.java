package dev.rowkeep.connectors.api;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.json.PageFacts.Role;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  /** What this way gives for the second page, unless that is nothing new. It may be empty. */
  Optional<ApiPage> tryOut(Way way, Tally tally) {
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
  boolean proves(Way way, ApiPage second) {
    if (way.isByPosition() && echoes(way, second)) {
      return true;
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

  private boolean echoes(Way way, ApiPage second) {
    Role role = way.paging() == Paging.PAGE ? Role.PAGE : Role.OFFSET;
    long step = role == Role.PAGE ? 1 : first.size();
    return first.facts().get(role).filter(echo -> echo.number() == way.first()).isPresent()
        && second.facts().get(role).filter(echo -> echo.number() == way.first() + step).isPresent();
  }

  /** Page 0, if the API counts from there, so that the page taken for the first is the second. */
  Optional<ApiPage> pageZero(Way way) {
    return ask(way.at(0, requests))
        .filter(zero -> zero.size() > 0 && zero.size() >= first.size() && !isFirstAgain(zero))
        .filter(zero -> zero.facts().get(Role.PAGE).filter(echo -> echo.number() > 0).isEmpty())
        .filter(
            zero ->
                first.size() == 0
                    || ask(way.at(1, requests)).filter(this::isFirstAgain).isPresent());
  }

  private boolean isFirstAgain(ApiPage page) {
    List<String> records = Identities.of(page);
    return !records.isEmpty()
        && (records.equals(firstRecords)
            || (records.size() > firstRecords.size()
                && !firstRecords.isEmpty()
                && records.subList(0, firstRecords.size()).equals(firstRecords)));
  }

  private Optional<ApiPage> ask(Request request) {
    try {
      Reply reply = requests.send(request);
      boolean isRefusal =
          reply.status() / 100 == 4 && reply.status() != 408 && reply.status() != 429;
      return isRefusal ? Optional.empty() : Optional.of(requests.read(reply, first));
    } catch (RowkeepException e) {
      if (e.problem().code() == ErrorCode.CANCELLED) {
        throw e;
      }
      fault = fault == null ? e : fault;
      return Optional.empty();
    }
  }
}
