package dev.rowkeep.connectors.api;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.json.PageFacts;
import dev.rowkeep.spi.json.PageFacts.Fact;
import dev.rowkeep.spi.json.PageFacts.Role;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps count of the pages that have come, against all that they say about the whole list. */
final class Tally {
  private static final String NO_TOTAL = "none";

  private final Endpoint endpoint;
  private final boolean startsLate;
  private final Set<Long> checksums = new HashSet<>();
  private @Nullable ApiPage first;
  private @Nullable ApiPage last;
  private @Nullable Fact flag;
  private @Nullable Fact total;
  private @Nullable Fact pageCount;
  private @Nullable Amounts amounts;
  private long leastTotal = Long.MAX_VALUE;
  private long mostTotal;
  private long pages;
  private long records;
  private long largest;
  private boolean isByPosition = true;
  private boolean isByNumber;

  /** If the user asked to start past the list's beginning, the list's counts say nothing. */
  Tally(Endpoint endpoint, boolean startsLate) {
    this.endpoint = endpoint;
    this.startsLate = startsLate;
  }

  void readBy(Way way) {
    isByPosition = way.isByPosition();
    isByNumber = way.paging() == Paging.PAGE;
  }

  void add(ApiPage page) {
    first = first == null ? page : first;
    last = page;
    pages++;
    records += page.size();
    largest = Math.max(largest, page.size());
    if (page.size() > 0) {
      checksums.add(page.records().checksum());
    }
    Optional<String> more = endpoint.get("more");
    flag =
        more.isPresent()
            ? page.named(more.get(), Role.MORE)
                .filter(fact -> fact.text().matches("true|false|1|0"))
                .orElseThrow(() -> unusable("more", more.get()))
            : page.facts().flag().orElse(null);
    counts(page).forEach(this::noteCount);
  }

  private Stream<Fact> counts(ApiPage page) {
    Optional<String> field = endpoint.get("total");
    if (field.isPresent() && !field.get().equals(NO_TOTAL)) {
      Optional<Fact> stated =
          page.named(field.get(), Role.TOTAL).filter(fact -> fact.text().matches("\\d{1,18}"));
      if (stated.isEmpty() && pages == 1) {
        throw unusable("total", field.get());
      }
      return stated.stream();
    }
    if (field.isPresent() || startsLate) {
      return Stream.empty();
    }
    PageFacts facts = page.facts();
    Optional<Fact> stated = facts.get(Role.TOTAL);
    return Stream.concat(
        stated.stream(),
        facts
            .get(Role.PAGES)
            .filter(p -> p.isSure() || facts.hasPosition() || stated.isPresent())
            .stream());
  }

  private void noteCount(Fact count) {
    if (pages > 1 && last().size() == 0) {
      // An API that has lost its list counts nothing, and must not pass for one that has ended.
      return;
    }
    if (count.role() == Role.PAGES) {
      pageCount = count;
    } else if (pages == 1 || (total != null && total.field().equals(count.field()))) {
      total = total == null ? count : total;
      leastTotal = Math.min(leastTotal, count.number());
      mostTotal = Math.max(mostTotal, count.number());
    }
  }

  private static RowkeepException unusable(String setting, String field) {
    return new RowkeepException(
            ErrorCode.BAD_FORMAT,
            "The API's reply has no usable value at '%s'.".formatted(field),
            "Correct the setting '%s', or leave it out.".formatted(setting))
        .with(Remedy.set(setting, ""));
  }

  ApiPage last() {
    return requireNonNull(last);
  }

  long pages() {
    return pages;
  }

  long records() {
    return records;
  }

  boolean hasSeen(ApiPage page) {
    return checksums.contains(page.records().checksum())
        || Identities.areSame(page, requireNonNull(first));
  }

  boolean saysThisIsTheEnd() {
    return flag != null && !PageFacts.saysMore(flag);
  }

  /** The flag or count which says that the list goes on. */
  Optional<Fact> signOfMore() {
    if (isBelowTotal() && !mayBeAnAmount()) {
      return Optional.ofNullable(total);
    }
    if (flag != null && (last().size() > 0 || PageFacts.saysMore(flag))) {
      return Optional.of(flag).filter(PageFacts::saysMore);
    }
    return Optional.ofNullable(pageCount).filter(count -> isBelowPageCount());
  }

  /**
   * A deletion during a read by position hides a live record; elsewhere the total may count down.
   */
  private long owed() {
    return isByPosition ? mostTotal : leastTotal;
  }

  boolean isBelowTotal() {
    return total != null && records < owed();
  }

  private boolean mayBeAnAmount() {
    if (total == null || total.isSure() || total.isHeader() || endpoint.has("total")) {
      return false;
    }
    amounts = amounts == null ? new Amounts(requireNonNull(first), total) : amounts;
    return amounts.explain(records);
  }

  private boolean isBelowPageCount() {
    if (last().size() == 0 && (records == 0 || (total != null && records >= mostTotal))) {
      return false;
    }
    return (last().size() == 0 ? pages - 1 : pages) < statedPages();
  }

  private long statedPages() {
    Fact count = requireNonNull(pageCount);
    boolean isIndex =
        count.plainName().matches("lastpage|maxpage")
            && requireNonNull(first)
                .facts()
                .get(Role.PAGE)
                .filter(p -> p.number() == 0)
                .isPresent();
    return count.number() + (isIndex ? 1 : 0);
  }

  /** Whether the last page has fewer records than a page can hold. */
  boolean endsShort() {
    long size = last().size();
    return size < largest
        || last().facts().get(Role.SIZE).filter(stated -> size < stated.number()).isPresent();
  }

  /** Whether the counts leave no reason to ask for another page. */
  boolean isWhole() {
    if (flag != null || signOfMore().isPresent() || (isBelowTotal() && pageCount == null)) {
      return saysThisIsTheEnd();
    }
    // A plain 'total' or 'count' may count the pages, or just this page's records.
    return (pageCount != null && pages >= statedPages())
        || (total != null
            && records == mostTotal
            && (total.isSure() || endsShort() || (pages > 1 && !isByNumber)));
  }

  /** Whether the counts allow this to be the end. */
  boolean mayBeWhole() {
    return isWhole()
        || (signOfMore().isEmpty()
            && total != null
            && (records == mostTotal
                || (records > mostTotal
                    && (total.isSure() || endpoint.has("total") || pages == mostTotal))));
  }

  /** Throws if the read, which has ended, is short of what the pages said. */
  void requireWhole() {
    Optional<Fact> sign = signOfMore().or(this::unmetTotalOfPages);
    if (sign.isEmpty()) {
      return;
    }
    if (pages == 1 && records > 0) {
      throw PageFacts.onlyOnePage(sign.get().describe());
    }
    boolean isCount = !sign.get().equals(flag);
    throw new RowkeepException(
            ErrorCode.CUT_SHORT,
            "The API's pages ran out after %d records, though %s says that there are %s."
                .formatted(
                    records,
                    sign.get().describe(),
                    isCount ? "more: " + sign.get().text() : "more"),
            "Sync again. If it repeats, check the paging settings and the API's limit on results."
                + (isCount
                    ? " If that number does not count this list, set the total to none."
                    : ""))
        .with(isCount ? new Remedy[] {Remedy.set("total", NO_TOTAL)} : new Remedy[0]);
  }

  /** A total far below the number of records can only be counting pages. */
  private Optional<Fact> unmetTotalOfPages() {
    ApiPage opening = requireNonNull(first);
    boolean countsPages =
        total != null
            && !total.isSure()
            && pageCount == null
            && (total.plainName().equals("total") || endpoint.has("total"))
            && (isByNumber || opening.facts().get(Role.PAGE).isPresent())
            && leastTotal == mostTotal
            && mostTotal != opening.size()
            && records > mostTotal
            && (pages == 1 || records >= 2 * mostTotal);
    return Optional.ofNullable(total)
        .filter(
            count ->
                countsPages && checksums.size() < mostTotal && !endsShort() && !mayBeAnAmount());
  }
}
