package dev.rowkeep.engine.read.xlsx;

import dev.rowkeep.engine.read.sheet.AddressFormula;
import dev.rowkeep.engine.read.sheet.CellRef;
import dev.rowkeep.engine.read.sheet.NumberStyles;
import dev.rowkeep.engine.read.sheet.SheetRow;
import dev.rowkeep.engine.read.sheet.XmlPart;
import dev.rowkeep.engine.read.staging.Limits;
import java.util.HashMap;
import java.util.Map;

/** Reads a sheet's rows as text, one at a time. */
final class SheetRows {
  private final XmlPart xml;
  private final SharedStrings strings;
  private final NumberStyles styles;
  private final Map<String, AddressFormula> sharedFormulas = new HashMap<>();
  private final Map<Integer, AddressFormula> formulas = new HashMap<>();
  private final SheetRow row;
  private long uncomputed;

  SheetRows(XmlPart xml, SharedStrings strings, NumberStyles styles, Limits limits) {
    this.xml = xml;
    this.strings = strings;
    this.styles = styles;
    this.row = new SheetRow(limits);
  }

  /** Reads the row element that the XML is at. The row is good until the next is read. */
  SheetRow read() {
    formulas.clear();
    row.start(xml.number("r", row.number() + 1));
    int depth = xml.depth();
    int column = -1;
    while (xml.nextWithin(depth)) {
      if (xml.is("c")) {
        column = readCell(column + 1);
      }
    }
    return row;
  }

  /** Gives the cell's column, which is {@code next} unless it names another. */
  private int readCell(int next) {
    int column = next;
    String type = "";
    int style = 0;
    String shown = "";
    // One pass over the attributes, since this runs for every cell.
    for (int i = xml.attributeCount() - 1; i >= 0; i--) {
      String value = xml.attributeAt(i);
      switch (value.isEmpty() ? "" : xml.attributeName(i)) {
        case "r" -> column = CellRef.columnOf(value);
        case "t" -> type = value;
        case "s" -> style = XmlPart.parse(value);
        // Rowkeep's own connectors say outright what a cell shows.
        case "shown" -> shown = value;
        default -> {}
      }
    }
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
      return column;
    }
    String text =
        switch (type) {
          case "", "n" -> styles.spell(stored, style, computed);
          case "s" -> strings.get(XmlPart.parse(stored));
          case "b" -> stored.equals("1") || stored.equals("true") ? "TRUE" : "FALSE";
          case "str" -> XmlPart.unescape(stored);
          case "d" -> stored.replaceFirst("T00:00:00(\\.0+)?Z?$|Z$", "");
          default -> stored;
        };
    String format = type.isEmpty() || type.equals("n") ? styles.display(style) : "";
    row.count(shown);
    row.add(new SheetRow.Cell(column, text, format, shown));
    return column;
  }

  private void readFormula(int column) {
    String group = xml.attribute("si");
    String text = xml.text();
    AddressFormula formula =
        text.isEmpty()
            ? sharedFormulas.get(group)
            : AddressFormula.parse(text, new CellRef(column, row.number()));
    if (formula != null) {
      row.count(text);
      formulas.put(column, formula);
      if (!group.isEmpty() && !text.isEmpty()) {
        xml.hold(group.length() + text.length());
        sharedFormulas.put(group, formula);
      }
    }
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
