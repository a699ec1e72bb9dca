package dev.rowkeep.engine.read.sheet;

import java.util.Locale;

/** A cell's place: its column from 0 and its row from 1. */
public record CellRef(int column, int row) {
  private static final int MOST_LETTERS = 3;

  /** Reads the likes of B7 and $B$7. */
  public static CellRef parse(String text) {
    String plain = text.replace("$", "").toUpperCase(Locale.ROOT);
    return new CellRef(columnOf(plain), XmlPart.parse(plain.substring(letters(plain))));
  }

  /** Reads the likes of A2:C9, and of B7 for one cell. */
  public static CellRange range(String text) {
    CellRef first = parse(text.substring(0, (text + ":").indexOf(':')));
    CellRef last = parse(text.substring(text.indexOf(':') + 1));
    return new CellRange(first.row, first.column, last.row, last.column);
  }

  public static int columnOf(String reference) {
    int column = 0;
    for (int i = 0, letters = letters(reference); i < letters; i++) {
      column = column * 26 + reference.charAt(i) - 'A' + 1;
    }
    return column - 1;
  }

  private static int letters(String reference) {
    int count = 0;
    while (count < reference.length()
        && reference.charAt(count) >= 'A'
        && reference.charAt(count) <= 'Z') {
      count++;
    }
    if (count == 0 || count > MOST_LETTERS) {
      throw SheetFile.damaged(null);
    }
    return count;
  }
}
