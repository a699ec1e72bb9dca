package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Blueprint;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out a template's bindings from its variables, its table and the user's choices. */
final class Mappings {
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");

  private Mappings() {}

  /** Keeps what was bound, and pre-fills each new variable with the column of its name. */
  static List<Binding> of(List<Blueprint.Variable> variables, List<Binding> earlier, Table table) {
    return variables.stream()
        .map(
            variable ->
                earlier.stream()
                    .filter(binding -> binding.variable().equals(variable.name()))
                    .findAny()
                    .orElseGet(() -> prefilled(variable, table))
                    .withType(variable.type()))
        .toList();
  }

  static List<Binding> ofEveryColumn(Table table) {
    List<Column> columns = table.visible().stream().filter(c -> !c.isMissing()).toList();
    Iterator<String> names =
        Names.allUnique(columns.stream().map(Column::name).toList()).iterator();
    return columns.stream()
        .map(column -> new Binding(names.next(), column.number(), null, false, true, null))
        .toList();
  }

  /** {@code open} says that the user names the variables, so that they come and go. */
  static List<Binding> edited(List<Binding> start, TemplateEdit edit, Table table, boolean open) {
    Map<String, Binding> all = new LinkedHashMap<>();
    start.forEach(binding -> all.put(binding.variable(), binding));
    TemplateEdit.given(edit.columns())
        .forEach(
            (variable, column) -> {
              Binding found = find(all, variable, open);
              Integer number = column.isEmpty() ? null : table.column(column).number();
              all.put(found.variable(), found.from(number, null));
            });
    TemplateEdit.given(edit.constants())
        .forEach(
            (variable, constant) -> {
              Binding found = find(all, variable, open);
              all.put(found.variable(), found.from(null, withoutNul(constant)));
            });
    TemplateEdit.given(edit.required())
        .forEach(
            (variable, required) -> {
              Binding b = find(all, variable, false);
              all.put(
                  b.variable(),
                  new Binding(
                      b.variable(), b.column(), b.constant(), required, b.hasDefault(), b.type()));
            });
    return all.values().stream().filter(binding -> !open || binding.isMapped()).toList();
  }

  private static Binding find(Map<String, Binding> all, String variable, boolean mayAdd) {
    return Optional.ofNullable(all.get(variable))
        .or(
            () ->
                all.values().stream()
                    .filter(binding -> binding.variable().equalsIgnoreCase(variable))
                    .findFirst())
        .or(
            () ->
                Optional.of(new Binding(withoutNul(variable), null, null, false, true, null))
                    .filter(added -> mayAdd && !variable.isBlank()))
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The template has no variable %s.".formatted(Words.quote(variable)),
                    all.isEmpty()
                        ? "It has none at all."
                        : "Its variables are %s.".formatted(Words.quoteAll(all.keySet()))));
  }

  private static String withoutNul(String text) {
    return text.replace('\0', '\uFFFD');
  }

  private static Binding prefilled(Blueprint.Variable variable, Table table) {
    List<Column> present = table.arranged().stream().filter(c -> !c.isMissing()).toList();
    Integer column =
        Stream.concat(Stream.of(variable.name()), variable.aliases().stream())
            .flatMap(name -> named(present, name).stream())
            .map(Column::number)
            .findFirst()
            .orElse(null);
    return new Binding(
        variable.name(), column, null, variable.required(), variable.hasDefault(), null);
  }

  /** {@code unitPrice} and {@code unit_price} both find "Unit price". */
  private static Optional<Column> named(List<Column> columns, String name) {
    return ColumnLookup.byUsersName(columns, name)
        .or(() -> columns.stream().filter(c -> bare(c.name()).equals(bare(name))).findFirst());
  }

  private static String bare(String name) {
    return SEPARATORS.matcher(Names.fold(name)).replaceAll("");
  }
}
