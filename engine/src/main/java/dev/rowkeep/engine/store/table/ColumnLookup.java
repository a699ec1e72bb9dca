package dev.rowkeep.engine.store.table;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds a column from a name that someone typed. An exact match wins over a loose one. */
public final class ColumnLookup {
  private ColumnLookup() {}

  public static Optional<Column> byUsersName(List<Column> columns, String wanted) {
    return find(columns, wanted, List.of(Column::name, Column::origin, Column::sql));
  }

  /** For keys and cursors, which must not drift to another column when the user renames one. */
  public static Optional<Column> byOrigin(List<Column> columns, String wanted) {
    return find(columns, wanted, List.of(Column::origin, Column::sql, Column::name));
  }

  /** What {@link #byOrigin} will always find a column by: its header, unless another has it too. */
  public static Optional<String> lastingName(List<Column> columns, String wanted) {
    return byOrigin(columns, wanted)
        .map(
            column ->
                !column.origin().isBlank()
                        && byOrigin(columns, column.origin()).equals(Optional.of(column))
                    ? column.origin()
                    : column.sql());
  }

  private static Optional<Column> find(
      List<Column> columns, String wanted, List<Function<Column, String>> names) {
    String folded = Names.fold(wanted);
    for (Function<Column, String> name : names) {
      Optional<Column> found =
          columns.stream()
              .filter(column -> name.apply(column).equals(wanted))
              .findFirst()
              .or(
                  () ->
                      columns.stream()
                          .filter(c -> Names.fold(name.apply(c)).equals(folded))
                          .findFirst());
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }
}
