package dev.rowkeep.engine.read.xlsx;

import dev.rowkeep.engine.read.sheet.CellRef;
import dev.rowkeep.engine.read.sheet.FormulaRows;
import dev.rowkeep.engine.read.sheet.NumberStyles;
import dev.rowkeep.engine.read.sheet.Sheet;
import dev.rowkeep.engine.read.sheet.XmlPart;
import dev.rowkeep.engine.read.staging.ReadContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of an .xlsx workbook, in one pass over its XML. */
final class SheetReader {
  private final Workbook workbook;
  private final Sheet sheet;

  SheetReader(Workbook workbook, Sheet sheet) {
    this.workbook = workbook;
    this.sheet = sheet;
  }

  void scan(String part, ReadContext reading) {
    Map<String, Workbook.Relation> relations = workbook.relations(part);
    workbook.targets(relations, "table").forEach(this::readTable);
    FormulaRows target = new FormulaRows(sheet);
    NumberStyles styles = workbook.styles();
    try (XmlPart xml = workbook.open(part)) {
      SheetRows rows = new SheetRows(xml, workbook.strings(reading), styles, reading.limits());
      while (xml.next()) {
        if (xml.is("row")) {
          target.add(rows.read(), rows.formulas());
        } else if (xml.is("mergeCell") && xml.attribute("ref").contains(":")) {
          sheet.addMerge(CellRef.range(xml.attribute("ref")));
        } else if (xml.is("hyperlink")) {
          addLink(xml, relations.get(xml.attribute("id")));
        }
      }
      target.finish(rows.uncomputed());
    }
    styles.notices().forEach(reading::notice);
  }

  private void readTable(String part) {
    try (XmlPart xml = workbook.open(part)) {
      if (xml.next() && xml.number("totalsRowCount", 0) > 0) {
        sheet.declareTotals(CellRef.range(xml.attribute("ref")));
      }
    }
  }

  /** A link without a relation points inside the workbook. */
  private void addLink(XmlPart xml, Workbook.@Nullable Relation relation) {
    if (relation != null) {
      String fragment = xml.attribute("location");
      sheet.addLink(
          CellRef.range(xml.attribute("ref")),
          relation.target() + (fragment.isEmpty() ? "" : "#" + fragment));
    }
  }
}
