package dev.rowkeep.spi;

import java.util.List;
import java.util.Set;

/** A look into an xlsx file through the engine's reader. Each call throws if it is damaged. */
public interface WorkbookView {
  /** The names of its sheets in order, the empty ones too. */
  List<String> sheets();

  boolean hasCells(String sheet);

  Set<Extra> extras(String sheet);

  /** What a sheet may have that a CSV of it lacks. */
  enum Extra {
    LINKS,
    PICTURES,
    CELLS_MERGED_DOWN
  }

  /** Visits the filled cells row by row. Numbers, dates among them, come without their formats. */
  void eachCell(String sheet, CellVisitor visitor);

  /** Rows count from 1, and columns from 0. */
  interface CellVisitor {
    void visit(int row, int column, String value);
  }
}
