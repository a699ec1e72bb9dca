package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.FilterText;
import dev.rowkeep.engine.query.Operator;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The fields of parts/rules.jte, which know columns by number. */
public final class RuleFields {
  private RuleFields() {}

  public static Map<String, String> columnChoices(Table table) {
    Map<String, String> choices = new LinkedHashMap<>();
    table.arranged().forEach(column -> choices.put("" + column.number(), column.name()));
    return choices;
  }

  public static Map<String, String> operatorChoices() {
    Map<String, String> choices = new LinkedHashMap<>();
    for (Operator operator : Operator.values()) {
      choices.put(
          Slugs.of(operator),
          switch (operator) {
            case EQUALS -> "is";
            case NOT_EQUALS -> "is not";
            case LESS -> "is less than";
            case AT_MOST -> "is at most";
            case GREATER -> "is more than";
            case AT_LEAST -> "is at least";
            default -> operator.written();
          });
    }
    return choices;
  }

  public static List<String> readRules(Context context, Table table) {
    return readRules(context, table, "rule");
  }

  /** An unfinished rule is refused: leaving it out would take rows that it was to hold back. */
  public static List<String> readRules(Context context, Table table, String kind) {
    Iterator<String> operators = context.formParams(kind + "-operator").iterator();
    Iterator<String> values = context.formParams(kind + "-value").iterator();
    List<String> rules = new ArrayList<>();
    for (String number : context.formParams(kind + "-column")) {
      Column column = column(table, number);
      Filter.Rule rule =
          rule(
              column,
              operators.hasNext() ? operators.next() : "",
              values.hasNext() ? values.next() : "");
      rules.add(FilterText.write(column.name(), rule));
    }
    return rules;
  }

  /** {@code test} is an operator's slug. */
  public static Filter.Rule rule(Column column, String test, String value) {
    Operator operator = Slugs.parse(Operator.class, test, "test");
    if (operator.takesValue() && value.isBlank()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The rule on %s has no value yet.".formatted(Words.quote(column.name())),
          "Give it one, or remove the rule.");
    }
    return new Filter.Rule(column.number(), operator, operator.takesValue() ? value.strip() : "");
  }

  public static String columnName(Table table, String number) {
    return column(table, number).name();
  }

  public static Column column(Table table, String number) {
    return table.columns().stream()
        .filter(column -> number.equals("" + column.number()))
        .findAny()
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.NOT_FOUND, "A column is no longer there.", "Reload the page."));
  }

  public static Filter.Match readMatch(Context context) {
    return Requests.field(context, "match").equals("any") ? Filter.Match.ANY : Filter.Match.ALL;
  }
}
