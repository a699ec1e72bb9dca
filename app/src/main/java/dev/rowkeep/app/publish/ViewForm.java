package dev.rowkeep.app.publish;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.web.Labels;
import dev.rowkeep.app.web.RuleFields;
import dev.rowkeep.engine.output.view.PageEdit;
import dev.rowkeep.engine.output.view.ViewEdit;
import dev.rowkeep.engine.output.view.ViewReport;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The form that edits a view. Its fields know columns by number. */
public record ViewForm(Table table, ViewReport view) {
  public static final Problem NOTHING_TICKED =
      new Problem(
          ErrorCode.INVALID_ARGUMENT, "No column is ticked yet.", "Tick those that may be shown.");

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
      String name = RuleFields.columnName(table, number);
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
        RuleFields.readRules(context, table),
        RuleFields.readMatch(context),
        Requests.field(context, "sort"),
        isTicked(context, "orphans"));
  }

  static PageEdit readPage(Context context) {
    return new PageEdit(
        Requests.field(context, "slug").strip(),
        Requests.field(context, "title"),
        isTicked(context, "unguessable"),
        isTicked(context, "download"),
        context.formParam("live"),
        !Requests.field(context, "action").equals("publish"));
  }

  private static boolean isTicked(Context context, String name) {
    return context.formParam(name) != null;
  }
}
