package dev.rowkeep.engine.output.publish;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.view.PageLook;
import dev.rowkeep.engine.query.Family;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.FilterText;
import dev.rowkeep.engine.query.Operator;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.TypedColumn;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a visitor asks of a page. Columns go by their labels, so no others can be named.
 *
 * @param sort a label, with a leading minus for descending order; empty for the view's own order
 * @param filters what was typed for each label: text, {@code =text}, {@code >10} or {@code 10..20}
 * @param size null for the one that the owner set
 */
public record VisitorQuery(
    String search, String sort, Map<String, String> filters, long page, @Nullable Integer size) {
  private static final int MOST_FILTERS = 20;
  private static final Pattern COMPARISON = Pattern.compile("(?s)([<>!]=|[<>=])(.*)");
  private static final Pattern RANGE = Pattern.compile("(?!\\.\\.$|[<>=!])(.*?)\\.\\.(.*)");

  public VisitorQuery {
    if (filters.size() > MOST_FILTERS
        || filters.values().stream().anyMatch(text -> text.length() > RowsQuery.LONGEST_SEARCH)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "There are too many filters, or one is too long.",
          "Use up to %d, of up to %d characters each."
              .formatted(MOST_FILTERS, RowsQuery.LONGEST_SEARCH));
    }
  }

  /** The ends of a range, as typed. Either may be empty. */
  public record Range(String from, String to) {
    /** Empty for a filter of another kind. */
    public static Optional<Range> of(String filter) {
      Matcher range = RANGE.matcher(filter);
      return range.matches()
          ? Optional.of(new Range(range.group(1), range.group(2)))
          : Optional.empty();
    }

    public String asFilter() {
      return from + ".." + to;
    }
  }

  public int sizeOn(PageLook look) {
    return size == null ? look.pageSize() : size;
  }

  public boolean narrows() {
    return !search.isEmpty() || !filters.isEmpty();
  }

  /** Narrows the query for a view's rows, by its shown columns alone. */
  RowsQuery applyTo(RowsQuery all, Table table, PageLook look) {
    List<TypedColumn> shown = all.columnsOf(table).shown();
    List<Filter.Rule> rules = new ArrayList<>();
    filters.forEach((label, text) -> rules.addAll(rules(column(shown, label), text)));
    RowsQuery query =
        all.searching(search)
            .filtered(new Filter(Filter.Match.ALL, rules))
            .onPage(page, sizeOn(look));
    if (sort.isEmpty()) {
      return query;
    }
    boolean descending = sort.startsWith("-") && find(shown, sort).isEmpty();
    TypedColumn by = column(shown, descending ? sort.substring(1) : sort);
    return query.sorted(new RowsQuery.Sort(by.column().number(), descending));
  }

  private static List<Filter.Rule> rules(TypedColumn reading, String text) {
    int column = reading.column().number();
    Family family = Family.of(reading.format());
    Matcher comparison = COMPARISON.matcher(text);
    if (comparison.matches()) {
      return List.of(
          new Filter.Rule(column, FilterText.operator(comparison.group(1)), comparison.group(2)));
    }
    Range range = Range.of(text).orElse(null);
    if (family != Family.TEXT && range != null) {
      return Stream.of(
              new Filter.Rule(column, Operator.AT_LEAST, range.from()),
              new Filter.Rule(column, Operator.AT_MOST, range.to()))
          .filter(rule -> !rule.value().isEmpty())
          .toList();
    }
    boolean whole = family == Family.NUMBER || family == Family.TRUTH;
    return List.of(new Filter.Rule(column, whole ? Operator.EQUALS : Operator.CONTAINS, text));
  }

  private static TypedColumn column(List<TypedColumn> shown, String label) {
    return find(shown, label)
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.INVALID_ARGUMENT,
                    "This table has no such column.",
                    "Its columns are %s."
                        .formatted(
                            Words.quoteAll(
                                shown.stream().map(each -> each.column().name()).toList()))));
  }

  private static Optional<TypedColumn> find(List<TypedColumn> shown, String label) {
    return shown.stream()
        .filter(reading -> Names.fold(reading.column().name()).equals(Names.fold(label)))
        .findAny();
  }
}
