package dev.rowkeep.app.web;

import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.FilterText;
import dev.rowkeep.engine.query.Operator;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One of a grid's filters, kept in its address as {@code f1=3:greater:10}. It knows its column by
 * number, so a bookmark survives a rename.
 */
public record GridFilter(String parameter, Column column, Filter.Rule rule) {
  private static final int MOST = 20;

  public static List<GridFilter> in(Link link, Table table) {
    return parameters().stream()
        .filter(name -> !link.get(name).isEmpty())
        .map(name -> parse(name, link.get(name), table))
        .toList();
  }

  private static GridFilter parse(String parameter, String text, Table table) {
    String[] parts = text.split(":", 3);
    if (parts.length < 3) {
      throw refused("A filter in this address is cut short.", "Open the table, and add it again.");
    }
    Column column = RuleFields.column(table, parts[0]);
    return new GridFilter(parameter, column, RuleFields.rule(column, parts[1], parts[2]));
  }

  /** The first page of the grid at {@code link}, with one more filter. */
  public static Link adding(Link link, Filter.Rule rule) {
    String free =
        parameters().stream()
            .filter(name -> link.get(name).isEmpty())
            .findFirst()
            .orElseThrow(
                () ->
                    refused(
                        "A table takes %d filters at a time.".formatted(MOST),
                        "Remove one first."));
    return link.with("page", null)
        .with(free, rule.column() + ":" + Slugs.of(rule.operator()) + ":" + rule.value());
  }

  public Link removedFrom(Link link) {
    return link.with("page", null).with(parameter, null);
  }

  /** Such as "Price is more than 10". */
  public String words() {
    String test = tests(column).getOrDefault(Slugs.of(rule.operator()), rule.operator().written());
    return String.join(" ", column.name(), test, rule.value()).strip();
  }

  /** As the API takes it. Two columns may share a name. */
  public String written(Table table) {
    String named = FilterText.write(column.name(), rule);
    return FilterText.parse(table, named).equals(rule)
        ? named
        : FilterText.write(column.sql(), rule);
  }

  /** The tests that suit a column's type, in its words, by their slugs. */
  public static Map<String, String> tests(Column column) {
    Map<String, String> tests = RuleFields.operatorChoices();
    List<Operator> ordering =
        List.of(Operator.LESS, Operator.AT_MOST, Operator.GREATER, Operator.AT_LEAST);
    List<Operator> textual = List.of(Operator.CONTAINS, Operator.NOT_CONTAINS);
    switch (column.format().type()) {
      case INTEGER, DECIMAL, FLOAT -> drop(tests, textual);
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> {
        drop(tests, textual);
        tests.put(Slugs.of(Operator.LESS), "is before");
        tests.put(Slugs.of(Operator.AT_MOST), "is not after");
        tests.put(Slugs.of(Operator.GREATER), "is after");
        tests.put(Slugs.of(Operator.AT_LEAST), "is not before");
      }
      case BOOLEAN -> {
        drop(tests, textual);
        drop(tests, ordering);
      }
      case TEXT, LINK, IMAGE, JSON, BINARY -> drop(tests, ordering);
    }
    return tests;
  }

  private static void drop(Map<String, String> tests, List<Operator> operators) {
    operators.forEach(operator -> tests.remove(Slugs.of(operator)));
  }

  private static List<String> parameters() {
    return IntStream.rangeClosed(1, MOST).mapToObj(number -> "f" + number).toList();
  }

  private static RowkeepException refused(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
  }
}
