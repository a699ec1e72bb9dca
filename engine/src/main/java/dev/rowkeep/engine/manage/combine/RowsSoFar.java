package dev.rowkeep.engine.manage.combine;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Slot;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The query that the steps so far have written: one SELECT each, over the one before.
 *
 * @param key the columns that are likely to tell its rows apart
 * @param label the column that names each row's table; empty if there is none
 */
record RowsSoFar(List<String> selects, List<Slot> columns, List<String> key, String label) {
  /** Carries the rows' order through joins, which would lose it. */
  static final String PLACE = "_rk_row";

  static final String NUMBERING = "row_number() OVER ()";

  private static final Pattern QUOTED_OR_BREAK = Pattern.compile("'[^']*'|\"[^\"]*\"|\n");

  static RowsSoFar of(OfferedTable table) {
    String select =
        "SELECT %s, %s AS %s\nFROM %s"
            .formatted(list(table.columns()), NUMBERING, PLACE, table.sql());
    return new RowsSoFar(List.of(select), table.columns(), table.key(), "");
  }

  /** After a step that adds these columns. */
  RowsSoFar then(String select, List<Slot> added) {
    return new RowsSoFar(plus(selects, List.of(select)), plus(columns, added), key, label);
  }

  /** What the next SELECT calls these rows. */
  String name() {
    return "step" + selects.size();
  }

  /** A whole query that ends in this SELECT. */
  String ending(String select) {
    return IntStream.range(0, selects.size())
            .mapToObj(i -> "step%d AS (\n  %s\n)".formatted(i + 1, indented(selects.get(i))))
            .collect(joining(", ", "WITH ", "\n"))
        + select;
  }

  String query() {
    return ending("SELECT %s\nFROM %s\nORDER BY %s".formatted(list(columns), name(), PLACE));
  }

  boolean has(String column) {
    return column.equalsIgnoreCase(PLACE) || find(columns, column).isPresent();
  }

  /** Letter case does not count, as it does not in a query. */
  static Optional<Slot> find(List<Slot> columns, String name) {
    return columns.stream().filter(c -> Names.fold(c.name()).equals(Names.fold(name))).findFirst();
  }

  static boolean isNumber(Slot column) {
    return column.type().matches("U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|DECIMAL.*|DOUBLE|FLOAT");
  }

  /** Whether their values can be compared, or share a column, without becoming text. */
  static boolean areAlike(Slot one, Slot other) {
    return one.type().equals(other.type()) || (isNumber(one) && isNumber(other));
  }

  static String asText(Slot column, String value) {
    return column.type().equals("VARCHAR") ? value : "CAST(%s AS VARCHAR)".formatted(value);
  }

  static String list(List<Slot> columns) {
    return columns.stream().map(column -> OfferedTable.sql(column.name())).collect(joining(", "));
  }

  static <T> List<T> plus(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** A line break inside quotes is part of a name or a text, and stays as it is. */
  private static String indented(String select) {
    return QUOTED_OR_BREAK
        .matcher(select)
        .replaceAll(found -> found.group().equals("\n") ? "\n  " : "$0");
  }
}
