package dev.rowkeep.engine.manage.status;

import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.Warning;
import java.util.Optional;

/** Tells the warnings whose cause the user has dealt with since the sync that raised them. */
final class SettledWarnings {
  private SettledWarnings() {}

  static boolean isSettled(Warning warning, Table table) {
    if (warning.code().equals("column-missing")) {
      return table.missed().isEmpty();
    }
    return Optional.ofNullable(warning.subject().column())
        .flatMap(name -> ColumnLookup.byUsersName(table.columns(), name))
        .filter(
            column ->
                warning.remedies().stream()
                    .filter(remedy -> remedy.action() == Remedy.Action.CHANGE_COLUMN)
                    .flatMap(remedy -> remedy.choices().stream())
                    .anyMatch(choice -> isTaken(choice, column.format())))
        .isPresent();
  }

  private static boolean isTaken(Remedy.Choice choice, CellFormat format) {
    Enum<?> chosen =
        switch (choice.name()) {
          case "decimal-mark" -> format.chosenDecimalMark();
          case "date-order" -> format.chosenDateOrder();
          case "type" -> format.userSet() ? format.type() : null;
          default -> null;
        };
    return chosen != null && Slugs.of(chosen).equals(choice.value());
  }
}
