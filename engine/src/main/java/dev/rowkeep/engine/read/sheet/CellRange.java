package dev.rowkeep.engine.read.sheet;

/** A block of cells, with rows from 1, columns from 0, and the last of each inside it. */
public record CellRange(int firstRow, int firstColumn, int lastRow, int lastColumn) {
  boolean hasRow(long row) {
    return row >= firstRow && row <= lastRow;
  }

  boolean hasColumn(int column) {
    return column >= firstColumn && column <= lastColumn;
  }
}
