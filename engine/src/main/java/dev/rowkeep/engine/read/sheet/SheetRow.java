package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.read.staging.Limits;
import java.util.ArrayList;
import java.util.List;

/** The filled cells of one row of a sheet. A reader uses one for all its rows in turn. */
public final class SheetRow {
  /** More than any spreadsheet has room for. */
  private static final int MOST_CELLS = 1 << 15;

  /**
   * @param column counted from 0
   * @param format the number format that gives it a unit, or empty
   * @param shown what it shows, if the sheet says so outright; else empty
   */
  public record Cell(int column, String text, String format, String shown) {}

  private final Limits limits;
  private final List<Cell> cells = new ArrayList<>();
  private int number;
  private long characters;

  public SheetRow(Limits limits) {
    this.limits = limits;
  }

  /** Empties it, to stand for the row of this number, from 1. */
  public void start(int newNumber) {
    number = newNumber;
    characters = 0;
    cells.clear();
  }

  public void add(Cell cell) {
    if (!cell.text().isEmpty()) {
      count(cell.text());
      cells.add(cell);
    }
    if (cells.size() > MOST_CELLS) {
      limits.checkColumns(cells.size());
    }
  }

  public void replace(int column, String text) {
    cells.removeIf(cell -> cell.column() == column);
    add(new Cell(column, text, "", ""));
  }

  /** Counts text that is held for this row against the limit on its size. */
  public void count(String text) {
    characters += text.length();
    if (limits.isRowTooLarge(characters)) {
      throw limits.rowTooLarge("in the workbook");
    }
  }

  /** Says whether the range had any of its cells. */
  boolean clear(CellRange range) {
    return cells.removeIf(cell -> range.hasColumn(cell.column()));
  }

  public int number() {
    return number;
  }

  public List<Cell> cells() {
    return cells;
  }

  public String text(int column) {
    for (Cell cell : cells) {
      if (cell.column() == column) {
        return cell.text();
      }
    }
    return "";
  }

  long characters() {
    return characters;
  }

  public boolean isBlank() {
    for (Cell cell : cells) {
      if (!cell.text().isBlank()) {
        return false;
      }
    }
    return true;
  }
}
