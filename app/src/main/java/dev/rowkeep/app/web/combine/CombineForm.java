package dev.rowkeep.app.web.combine;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.engine.manage.combine.CombineStep;
import dev.rowkeep.engine.manage.combine.CombineStep.Computed;
import dev.rowkeep.engine.manage.combine.CombineStep.Lookup;
import dev.rowkeep.engine.manage.combine.CombineStep.Repeats;
import dev.rowkeep.engine.manage.combine.CombineStep.Stack;
import dev.rowkeep.engine.manage.combine.OfferedTable;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The fields of combine/steps.jte. Each of a step's ends in the step's number. */
public record CombineForm(List<OfferedTable> tables) {
  /** The steps as they were sent, after the press of any button that adds or removes one. */
  static List<CombineStep> read(Context context) {
    List<CombineStep> steps = new ArrayList<>();
    List<String> kinds = context.formParams("step");
    for (int i = 0; i < kinds.size(); i++) {
      if (!Requests.field(context, "remove").equals(Integer.toString(i))) {
        steps.add(step(context, kinds.get(i), "-" + i));
      }
    }
    switch (Requests.field(context, "add")) {
      case "lookup" -> steps.add(Lookup.in(""));
      case "stack" -> steps.add(new Stack("", true));
      case "formula" -> steps.add(new Computed("New column", ""));
      default -> {}
    }
    return steps;
  }

  private static CombineStep step(Context context, String kind, String number) {
    String table = Requests.field(context, "table" + number);
    if (kind.equals("formula")) {
      return new Computed(
          Requests.field(context, "name" + number), Requests.field(context, "formula" + number));
    }
    if (kind.equals("stack")) {
      return new Stack(table, context.formParam("labelled" + number) != null);
    }
    if (table.isEmpty() || !table.equals(context.formParam("was" + number))) {
      return Lookup.in(table);
    }
    return new Lookup(
        table,
        Requests.field(context, "column" + number),
        Requests.field(context, "match" + number),
        context.formParams("take" + number),
        Slugs.parse(Repeats.class, Requests.field(context, "repeats" + number), "choice"),
        context.formParam("loose" + number) != null,
        context.formParam("only" + number) != null);
  }

  public Map<String, String> tableChoices() {
    Map<String, String> choices = new LinkedHashMap<>(Map.of("", "Choose a table…"));
    tables.forEach(table -> choices.put(table.name(), table.title()));
    return choices;
  }

  /** Empty if there is no such table. */
  public List<OfferedTable> table(String name) {
    return tables.stream().filter(table -> table.name().equals(name)).toList();
  }

  /** One that has gone stays chosen, so that no other takes its place unasked. */
  public static Map<String, String> columnChoices(List<Slot> columns, String chosen) {
    Map<String, String> choices = new LinkedHashMap<>();
    columns.forEach(column -> choices.put(column.name(), column.name()));
    choices.putIfAbsent(chosen, chosen);
    return choices;
  }

  public static Map<String, String> repeatChoices() {
    Map<String, String> choices = new LinkedHashMap<>();
    choices.put(Slugs.of(Repeats.EACH), "Make a row for each match");
    choices.put(Slugs.of(Repeats.FIRST), "Use the first match");
    choices.put(Slugs.of(Repeats.SUM), "Add up numbers, take the first text");
    return choices;
  }

  public static String inFormula(Slot column) {
    return "[" + column.name().replace("]", "]]") + "]";
  }
}
