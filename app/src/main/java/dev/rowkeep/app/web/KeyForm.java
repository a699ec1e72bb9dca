package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The choice of a key in source/key.jte.
 *
 * @param columns each one's label, by the name that a key gives it
 * @param suggested the names of those that would make a good key
 */
public record KeyForm(Map<String, String> columns, List<String> suggested, List<String> chosen) {
  public static final String ONE = "one:";
  public static final String OTHER = "other";

  /** With no key yet, it starts on the best suggestion. */
  public static KeyForm of(Table table, List<Column> sent, List<Column> good, List<String> key) {
    Table named = table.withColumns(sent);
    Map<String, String> columns = new LinkedHashMap<>();
    sent.forEach(column -> columns.put(named.keyName(column), column.name()));
    List<String> suggested = good.stream().map(named::keyName).toList();
    List<String> chosen =
        key.stream()
            .flatMap(name -> ColumnLookup.byOrigin(sent, name).stream())
            .map(named::keyName)
            .toList();
    return new KeyForm(
        columns, suggested, chosen.isEmpty() ? suggested.stream().limit(1).toList() : chosen);
  }

  public static List<String> read(Context context, String suffix) {
    String choice = Requests.field(context, "key" + suffix);
    if (choice.startsWith(ONE)) {
      return List.of(choice.substring(ONE.length()));
    }
    if (choice.equals(OTHER) && context.formParams("keyColumn" + suffix).isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "No column is ticked for the key.",
          "Tick one or more, or choose “No key”.");
    }
    return choice.equals(OTHER) ? context.formParams("keyColumn" + suffix) : List.of();
  }

  /** A suggested key is known not to. */
  public static boolean mayRepeat(Context context, String suffix) {
    return Requests.field(context, "key" + suffix).equals(OTHER);
  }

  public boolean choosesOther() {
    return chosen.size() > 1 || (chosen.size() == 1 && !suggested.contains(chosen.get(0)));
  }
}
