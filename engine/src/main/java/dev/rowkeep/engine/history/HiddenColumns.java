package dev.rowkeep.engine.history;

import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Keeps an undo from showing what the user has hidden. */
final class HiddenColumns {
  private HiddenColumns() {}

  /**
   * The earlier table, with all hidden that is hidden now. Such a column that it lacks waits there,
   * empty, or the next sync would bring it back in sight.
   */
  static Table carriedBack(Table now, Table then, Instant time) {
    List<Column> hidden =
        now.columns().stream().filter(column -> !column.look().visible()).toList();
    List<Column> columns = new ArrayList<>(then.columns());
    columns.replaceAll(
        column ->
            hidden.stream().anyMatch(other -> isSame(column, other))
                ? column.withLook(new Column.Look(column.name(), column.look().place(), false))
                : column);
    hidden.stream()
        .filter(
            column ->
                then.columns().stream()
                    .noneMatch(
                        other ->
                            isSame(column, other)
                                || other.sql().equals(column.sql())
                                || Names.fold(other.name()).equals(Names.fold(column.name()))))
        .forEach(column -> columns.add(column.withAbsence(new Column.Absence(time, true))));
    return then.withColumns(columns);
  }

  /** A repair gives a column the header of another, which its undo brings back. */
  private static boolean isSame(Column earlier, Column later) {
    return earlier.number() == later.number()
        || (!later.origin().isBlank() && later.origin().equals(earlier.origin()));
  }
}
