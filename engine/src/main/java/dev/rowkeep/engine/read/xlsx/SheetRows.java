package dev.rowkeep.engine.read.xlsx;

import dev.rowkeep.engine.read.staging.Limits;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a sheet's rows as text, one at a time. */
final class SheetRows {
  private final XmlPart xml;
  private final SharedStrings strings;
  private final NumberStyles styles;
  private final Limits limits;
  private final Map<String, AddressFormula> sharedFormulas = new HashMap<>();
  private final Map<Integer, AddressFormula> formulas = new HashMap<>();
  private @Nullable String[] cells = new String[16];
  private int number;
  private int span;
  private long characters;
  private long uncomputed;

  SheetRows(XmlPart xml, SharedStrings strings, NumberStyles styles, Limits limits) {
    this.xml = xml;
    this.strings = strings;
    this.styles = styles;
    this.limits = limits;
  }

  /** Reads the row element that the XML is at. */
  void read() {
    Arrays.fill(cells, 0, span, null);
    span = 0;
    characters = 0;
    formulas.clear();
    number = xml.number("r", number + 1);
    int depth = xml.depth();
    int column = -1;
    while (xml.nextWithin(depth)) {
      if (xml.is("c")) {
        String reference = xml.attribute("r");
        column = reference.isEmpty() ? column + 1 : CellRef.columnOf(reference);
        set(column, readCell(column));
      }
    }
  }

  private String readCell(int column) {
    String type = xml.attribute("t");
    int style = xml.number("s", 0);
    int depth = xml.depth();
    String stored = "";
    boolean computed = false;
    while (xml.nextWithin(depth)) {
      switch (xml.name()) {
        case "v" -> stored = xml.text();
        case "is" -> stored = xml.styledText();
        case "f" -> {
          computed = true;
          readFormula(column);
        }
        default -> xml.text();
      }
    }
    if (stored.isEmpty()) {
      uncomputed += computed && !type.equals("str") && !formulas.containsKey(column) ? 1 : 0;
      return "";
    }
    return switch (type) {
      case "", "n" -> styles.spell(stored, style, computed);
      case "s" -> strings.get(XmlPart.parse(stored));
      case "b" -> stored.equals("1") || stored.equals("true") ? "TRUE" : "FALSE";
      case "str" -> XmlPart.unescape(stored);
      case "d" -> stored.replaceFirst("T00:00:00(\\.0+)?Z?$|Z$", "");
      default -> stored;
    };
  }

  private void readFormula(int column) {
    String group = xml.attribute("si");
    String text = xml.text();
    AddressFormula formula =
        text.isEmpty()
            ? sharedFormulas.get(group)
            : AddressFormula.parse(text, new CellRef(column, number));
    if (formula != null) {
      count(text);
      formulas.put(column, formula);
      if (!group.isEmpty() && !text.isEmpty()) {
        xml.hold(group.length() + text.length());
        sharedFormulas.put(group, formula);
      }
    }
  }

  void set(int column, String text) {
    if (text.isEmpty() && column >= span) {
      return;
    }
    limits.checkColumns(column + 1);
    count(text);
    if (column >= cells.length) {
      cells = Arrays.copyOf(cells, 2 * column);
    }
    cells[column] = text.isEmpty() ? null : text;
    span = Math.max(span, column + 1);
  }

  private void count(String text) {
    characters += text.length();
    if (limits.isRowTooLarge(characters)) {
      throw limits.rowTooLarge("in the workbook");
    }
  }

  long characters() {
    return characters;
  }

  int number() {
    return number;
  }

  int span() {
    return span;
  }

  @Nullable String[] cells() {
    return cells;
  }

  String cell(int column) {
    return column >= 0 && column < span ? Objects.requireNonNullElse(cells[column], "") : "";
  }

  boolean isBlank() {
    for (int i = 0; i < span; i++) {
      if (!cell(i).isBlank()) {
        return false;
      }
    }
    return true;
  }

  /** The row's IMAGE and HYPERLINK formulas, by column. */
  Map<Integer, AddressFormula> formulas() {
    return formulas;
  }

  /** How many formulas so far were saved without a result. */
  long uncomputed() {
    return uncomputed;
  }
}
