package dev.rowkeep.app.published;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.web.Labels;
import dev.rowkeep.engine.grid.Filter;
import dev.rowkeep.engine.grid.FilterText;
import dev.rowkeep.engine.grid.Operator;
import dev.rowkeep.engine.table.Column;
import dev.rowkeep.engine.table.Table;
import dev.rowkeep.engine.text.Words;
import dev.rowkeep.engine.view.PageEdit;
import dev.rowkeep.engine.view.ViewEdit;
import dev.rowkeep.engine.view.ViewReport;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The form that edits a view. Its fields know columns by number. */
public record ViewForm(Table table, ViewReport view) {
  /** One line in the list of columns; {@code listed} is null for one that is left out. */
  public record Line(Column column, ViewReport.@Nullable Listed listed) {}

  public boolean isNew() {
    return view.name().isEmpty();
  }

  /** The view's columns in its order, then the others. */
  public List<Line> lines() {
    return Stream.concat(
            view.columns().stream().map(listed -> new Line(table.column(listed.column()), listed)),
            view.leftOut().stream().map(name -> new Line(table.column(name), null)))
        .toList();
  }

  public List<Filter.Rule> rules() {
    return view.where().stream().map(rule -> FilterText.parse(table, rule)).toList();
  }

  public Map<String, String> columnChoices() {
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

  public Map<String, String> sortChoices() {
    Map<String, String> choices = new LinkedHashMap<>(Map.of("", "As in the source"));
    for (Column column : table.arranged()) {
      choices.put(column.name(), column.name() + ", ascending");
      choices.put("-" + column.name(), column.name() + ", descending");
    }
    return choices;
  }

  public static Map<String, String> typeChoices(Line line) {
    Map<String, String> choices = new LinkedHashMap<>();
    if (line.listed() == null) {
      choices.put("", "automatic");
    }
    for (ColumnType type : ColumnType.values()) {
      if ((type != ColumnType.JSON && type != ColumnType.BINARY)
          || type == line.column().format().type()) {
        choices.put(Slugs.of(type), Labels.type(type));
      }
    }
    return choices;
  }

  public static Map<String, String> liveChoices(@Nullable String current) {
    Map<String, String> choices =
        new LinkedHashMap<>(Map.of("off", "Only on the connection's schedule"));
    choices.put("1m", "When visited, at most every minute");
    choices.put("5m", "When visited, at most every 5 minutes");
    choices.put("15m", "When visited, at most every 15 minutes");
    choices.put("1h", "When visited, at most every hour");
    if (current != null) {
      choices.putIfAbsent(current, "When visited, at most every " + current);
    }
    return choices;
  }

  static ViewEdit readView(Context context, Table table) {
    List<String> columns = new ArrayList<>();
    Map<String, String> labels = new HashMap<>();
    Map<String, String> descriptions = new HashMap<>();
    Map<String, ColumnType> types = new HashMap<>();
    for (String number : context.formParams("column")) {
      String name = columnName(table, number);
      columns.add(name);
      labels.put(name, Requests.field(context, "label-" + number));
      descriptions.put(name, Requests.field(context, "description-" + number));
      String type = Requests.field(context, "type-" + number);
      if (!type.isEmpty()) {
        types.put(name, Slugs.parse(ColumnType.class, type, "type"));
      }
    }
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        readRules(context, table),
        Requests.field(context, "match").equals("any") ? Filter.Match.ANY : Filter.Match.ALL,
        Requests.field(context, "sort"),
        isTicked(context, "orphans"));
  }

  static PageEdit readPage(Context context) {
    return new PageEdit(
        Requests.field(context, "slug").strip(),
        Requests.field(context, "title"),
        isTicked(context, "unguessable"),
        isTicked(context, "download"),
        context.formParam("live"));
  }

  /** An unfinished rule is refused: leaving it out would publish rows that it was to hold back. */
  private static List<String> readRules(Context context, Table table) {
    Iterator<String> operators = context.formParams("rule-operator").iterator();
    Iterator<String> values = context.formParams("rule-value").iterator();
    List<String> rules = new ArrayList<>();
    for (String number : context.formParams("rule-column")) {
      String name = columnName(table, number);
      Operator operator =
          Slugs.parse(Operator.class, operators.hasNext() ? operators.next() : "", "test");
      String value = values.hasNext() ? values.next().strip() : "";
      if (operator.takesValue() && value.isEmpty()) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "The rule on %s has no value yet.".formatted(Words.quote(name)),
            "Give it one, or remove the rule.");
      }
      rules.add(FilterText.write(name, new Filter.Rule(0, operator, value)));
    }
    return rules;
  }

  private static String columnName(Table table, String number) {
    return table.columns().stream()
        .filter(column -> number.equals("" + column.number()))
        .map(Column::name)
        .findAny()
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.NOT_FOUND, "A column is no longer there.", "Reload the page."));
  }

  private static boolean isTicked(Context context, String name) {
    return context.formParam(name) != null;
  }
}
