package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.query.Family;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.TypeFinder;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.util.List;

/** Finds the format that a view fixes for a column. */
record ViewTypes(WorkArea work, Table table) {
  private static final int SAMPLE_ROWS = 1000;
  private static final String HAS_DIGIT = "regexp_matches(cell, '[0-9]')";

  /** The column's own, unless a few words such as "POA" are all that makes it text. */
  CellFormat usual(Column column) {
    CellFormat own = column.format();
    if (own.type() != ColumnType.TEXT
        || own.userSet()
        || own.declared() != null
        || own.progress() != CellFormat.Progress.DECIDED) {
      return own;
    }
    CellFormat open = CellFormat.undecided().chosen(null, own.dateOrder(), own.decimalMark());
    String sample = cells(column, " LIMIT " + SAMPLE_ROWS);
    long lead =
        work.sql()
            .number("SELECT 2 * count_if(%s) - count(cell) FROM %s".formatted(HAS_DIGIT, sample));
    if (lead <= 0 || Family.of(settle(open, withDigits(sample))) == Family.TEXT) {
      return own;
    }
    CellFormat found = settle(open, withDigits(cells(column, "")));
    return Family.of(found) == Family.TEXT ? own : found;
  }

  CellFormat chosen(Column column, ColumnType type) {
    CellFormat own = column.format();
    CellFormat wanted = own.chosen(type, null, null);
    if (type == own.type()
        || (Family.of(wanted) == Family.of(own) && Family.of(own) != Family.TEXT)) {
      return own;
    }
    if (type == ColumnType.JSON || type == ColumnType.BINARY) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A view cannot make %s %s.".formatted(Words.quote(column.name()), Slugs.of(type)),
          "Set that type on the table's column first.");
    }
    return wanted.holdsText() ? wanted : settle(wanted, cells(column, ""));
  }

  private CellFormat settle(CellFormat start, String cells) {
    return TypeFinder.settle(
            work.sql(), cells, List.of(new TypeFinder.Candidate("", "cell", start, null)))
        .get(0)
        .format();
  }

  private static String withDigits(String cells) {
    return "(SELECT cell FROM %s WHERE %s)".formatted(cells, HAS_DIGIT);
  }

  private String cells(Column column, String limit) {
    List<Slot> slots = List.of(column.slot(), Loading.SPELLING);
    String rows =
        work.borrow(
            "SELECT %s FROM %s WHERE NOT _rk_orphaned%s"
                .formatted(Slot.names(slots), table.raw(), limit),
            slots);
    return "(SELECT %s AS cell FROM %s)".formatted(column.spelledSql(), rows);
  }
}
