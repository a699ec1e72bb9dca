package dev.rowkeep.connectors.sheets;

/** Where a cell is. Rows count from 1, and columns from 0. */
record Place(int row, int column) {
  /** Such as B7. */
  String reference() {
    return letters(column) + row;
  }

  static String letters(int column) {
    return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
  }
}
