package dev.rowkeep.engine.read.ods;

import dev.rowkeep.engine.read.sheet.AddressFormula;
import dev.rowkeep.engine.read.sheet.CellRange;
import dev.rowkeep.engine.read.sheet.CellRef;
import dev.rowkeep.engine.read.sheet.FormulaRows;
import dev.rowkeep.engine.read.sheet.Sheet;
import dev.rowkeep.engine.read.sheet.SheetFile;
import dev.rowkeep.engine.read.sheet.SheetRow;
import dev.rowkeep.engine.read.sheet.XmlPart;
import dev.rowkeep.engine.read.staging.ReadContext;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of an .ods workbook. Empty rows and cells cost nothing, however they repeat. */
final class OdsSheet {
  /** Past what any spreadsheet has room for. */
  private static final int LAST_ROW = 1 << 24;

  private static final int LAST_COLUMN = 1 << 15;
  private static final double NANOS_PER_DAY = 86_400e9;
  private static final Pattern FORMULA_TOKEN =
      Pattern.compile("(\"[^\"]*\")|\\[\\.([^]]*)]|(;)|^\\w*:?=|COM\\.MICROSOFT\\.");

  private final XmlPart xml;
  private final OdsStyles styles;
  private final Sheet sheet;
  private final ReadContext reading;
  private final FormulaRows target;
  private final SheetRow row;

  /** The style of each column from this one on, for cells that name none. */
  private final TreeMap<Integer, String> columnStyles = new TreeMap<>(Map.of(0, ""));

  private final Map<Integer, AddressFormula> formulas = new HashMap<>();
  private final Map<Integer, String> links = new HashMap<>();

  /** A sheet takes a merge once it has the merge's rows. */
  private final Queue<CellRange> merges =
      new PriorityQueue<>(Comparator.comparingInt(CellRange::lastRow));

  private String link = "";
  private long uncomputed;

  OdsSheet(XmlPart xml, OdsStyles styles, Sheet sheet, ReadContext reading) {
    this.xml = xml;
    this.styles = styles;
    this.sheet = sheet;
    this.reading = reading;
    this.target = new FormulaRows(sheet);
    this.row = new SheetRow(reading.limits());
  }

  void read() {
    int column = 0;
    int number = 1;
    for (int table = xml.depth(); xml.nextWithin(table); ) {
      if (xml.is("table-column") && column < LAST_COLUMN) {
        columnStyles.put(column, xml.attribute("default-cell-style-name"));
        column = after(column, xml.number("number-columns-repeated", 1), LAST_COLUMN);
      } else if (xml.is("table-row")) {
        int next = after(number, xml.number("number-rows-repeated", 1), LAST_ROW + 1);
        readRow(number);
        addRows(number, next);
        number = next;
      } else if (xml.is("shapes")) {
        xml.skip();
      }
    }
    merges.forEach(sheet::addMerge);
    target.finish(uncomputed);
  }

  private static int after(int place, int count, int last) {
    return (int) Math.min(last + 1L, (long) place + Math.max(1, count));
  }

  private void addRows(int first, int end) {
    if (!row.isBlank() || !formulas.isEmpty()) {
      if (end > LAST_ROW + 1) {
        throw SheetFile.damaged(null);
      }
      List<SheetRow.Cell> cells = end - first > 1 ? new ArrayList<>(row.cells()) : List.of();
      for (int number = first; number < end; number++) {
        if (number > first) {
          row.start(number);
          cells.forEach(row::add);
        }
        target.add(row, formulas);
        for (Map.Entry<Integer, String> linked : links.entrySet()) {
          sheet.addLink(
              new CellRange(number, linked.getKey(), number, linked.getKey()), linked.getValue());
        }
      }
    }
    while (!merges.isEmpty() && merges.peek().lastRow() < end) {
      sheet.addMerge(merges.remove());
    }
  }

  private void readRow(int number) {
    String rowStyle = xml.attribute("default-cell-style-name");
    row.start(number);
    formulas.clear();
    links.clear();
    int column = 0;
    for (int depth = xml.depth(); xml.nextWithin(depth); ) {
      if (xml.is("table-cell") || xml.is("covered-table-cell")) {
        column = readCell(column, rowStyle);
      }
    }
  }

  /** Gives the column after the cell and its repeats. */
  private int readCell(int column, String rowStyle) {
    String style = rowStyle;
    String type = "";
    String value = "";
    String formula = "";
    int repeats = 1;
    int rows = 1;
    int columns = 1;
    // One pass over the attributes, since this runs for every cell.
    for (int i = xml.attributeCount() - 1; i >= 0; i--) {
      String text = xml.attributeAt(i);
      switch (xml.attributeName(i)) {
        case "style-name" -> style = text;
        // LibreOffice has a second attribute of this name, which alone tells an error.
        case "value-type" -> type = type.equals("error") ? type : text;
        case "value", "date-value", "time-value", "boolean-value", "string-value" -> value = text;
        case "formula" -> formula = text;
        case "number-columns-repeated" -> repeats = XmlPart.parse(text);
        case "number-rows-spanned" -> rows = XmlPart.parse(text);
        case "number-columns-spanned" -> columns = XmlPart.parse(text);
        default -> {}
      }
    }
    String paragraphs = readText();
    String shown = Objects.requireNonNullElse(paragraphs, "");
    int end = after(column, repeats, LAST_COLUMN);
    if (shown.isEmpty() && value.isEmpty() && formula.isEmpty()) {
      return end;
    }
    if (end > LAST_COLUMN) {
      throw SheetFile.damaged(null);
    }
    for (int at = column; at < end; at++) {
      String own = style.isEmpty() ? columnStyles.floorEntry(at).getValue() : style;
      row.add(cell(at, value.isEmpty() ? "" : type, value, shown, own, !formula.isEmpty()));
      noteAddress(at, formula);
    }
    uncomputed += type.isEmpty() && paragraphs == null && !formulas.containsKey(column) ? 1 : 0;
    if (rows > 1 || columns > 1) {
      merges.add(
          new CellRange(
              row.number(),
              column,
              after(row.number(), rows, LAST_ROW) - 1,
              after(column, columns, LAST_COLUMN) - 1));
      reading.limits().checkColumns(merges.size() / 100);
    }
    return end;
  }

  /** Reads the cell's paragraphs, without its comments and drawings, and notes its first link. */
  private @Nullable String readText() {
    link = "";
    StringBuilder text = null;
    for (int cell = xml.depth(); xml.nextWithin(cell); ) {
      if (xml.is("p") || xml.is("h")) {
        text = text == null ? new StringBuilder() : text.append('\n');
        xml.paragraph(text, this::noteLink);
      } else {
        xml.skip();
      }
    }
    return text == null ? null : text.toString();
  }

  private void noteLink() {
    if (link.isEmpty() && xml.is("a") && !xml.attribute("href").startsWith("#")) {
      link = xml.attribute("href");
    }
  }

  private void noteAddress(int column, String formula) {
    if (!link.isEmpty()) {
      row.count(link);
      links.put(column, link);
    }
    if (formula.contains("HYPERLINK(") || formula.contains("IMAGE(")) {
      row.count(formula);
      AddressFormula parsed =
          AddressFormula.parse(asInExcel(formula), new CellRef(column, row.number()));
      if (parsed != null) {
        formulas.put(column, parsed);
      }
    }
  }

  /** {@code of:=HYPERLINK([.A2];"x")} becomes {@code HYPERLINK(A2,"x")}. */
  private static String asInExcel(String formula) {
    return FORMULA_TOKEN
        .matcher(formula)
        .replaceAll(
            token -> {
              String kept = token.group(1) != null ? token.group(1) : token.group(2);
              return kept != null
                  ? Matcher.quoteReplacement(kept)
                  : token.group(3) == null ? "" : ",";
            });
  }

  private SheetRow.Cell cell(
      int column, String type, String value, String shown, String style, boolean computed) {
    String format = "";
    String text;
    try {
      switch (type) {
        case "float", "currency", "percentage" -> {
          int index = styles.indexOf(style, type.equals("percentage") ? "0.##%" : "General");
          format = styles.numbers().display(index);
          // A truth value that has been through .xlsx comes back as a number that shows so.
          boolean isTruth = shown.equals(value.equals("0") ? "FALSE" : "TRUE");
          text = isTruth ? shown : styles.numbers().spell(value, index, computed);
        }
        case "date" -> {
          String local = value.replaceFirst("(Z|[+-]\\d\\d:\\d\\d)$", "");
          LocalDateTime at = LocalDateTime.parse(local.contains("T") ? local : local + "T00:00");
          text = styles.numbers().spellDate(at, styles.indexOf(style, "d"));
        }
        case "time" -> {
          double days = Duration.parse(value).toNanos() / NANOS_PER_DAY;
          text = styles.numbers().spell(Double.toString(days), styles.indexOf(style, "[h]"), false);
        }
        case "boolean" -> text = value.equals("true") || value.equals("1") ? "TRUE" : "FALSE";
        case "string" -> text = value;
        default -> text = shown;
      }
    } catch (DateTimeException | ArithmeticException outOfRange) {
      text = value;
    }
    return new SheetRow.Cell(column, text, format, "");
  }
}
