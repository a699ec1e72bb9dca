package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.read.staging.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gives a sheet's columns slots in the spool as their first cells arrive. Empty ones get none. */
final class UsedColumns {
  private final Limits limits;
  private final List<Integer> bySlot = new ArrayList<>();

  /** Each column's slot plus 1, so that 0 is none. */
  private int[] slots = new int[64];

  UsedColumns(Limits limits) {
    this.limits = limits;
  }

  /** -1 for a column with no cell so far. */
  int slotOf(int column) {
    return column >= 0 && column < slots.length ? slots[column] - 1 : -1;
  }

  /** -1 for mere spaces far to the right, which must not use up the columns allowed. */
  int slotFor(SheetRow.Cell cell) {
    int column = cell.column();
    if (slotOf(column) < 0 && (column < limits.columns() || !cell.text().isBlank())) {
      limits.checkColumns(bySlot.size() + 1);
      slots = column < slots.length ? slots : Arrays.copyOf(slots, 2 * column);
      bySlot.add(column);
      slots[column] = bySlot.size();
    }
    return slotOf(column);
  }

  int count() {
    return bySlot.size();
  }

  /** The sheet's columns that have cells, from the left. */
  List<Integer> inOrder() {
    return bySlot.stream().sorted().toList();
  }

  /** Their slots, in the same order. */
  List<Integer> slotsInOrder() {
    return inOrder().stream().map(this::slotOf).toList();
  }
}
