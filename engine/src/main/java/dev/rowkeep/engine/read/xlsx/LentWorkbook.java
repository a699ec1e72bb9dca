package dev.rowkeep.engine.read.xlsx;

import dev.rowkeep.engine.read.sheet.NumberStyles;
import dev.rowkeep.engine.read.sheet.SheetRow;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.WorkbookView;
import java.nio.file.Path;
import java.util.List;

/** What a connector may ask of a workbook. The file is open only during a call. */
public record LentWorkbook(Path file, ReadContext reading) implements WorkbookView {
  @Override
  public List<String> sheets() {
    try (Workbook workbook = open()) {
      return workbook.allSheets();
    }
  }

  @Override
  public boolean hasCells(String sheet) {
    try (Workbook workbook = open()) {
      return workbook.hasCells(workbook.sheetPart(sheet));
    }
  }

  @Override
  public boolean hasLinks(String sheet) {
    try (Workbook workbook = open();
        XmlPart xml = workbook.open(workbook.sheetPart(sheet))) {
      while (xml.next()) {
        // A hyperlink without a relation's id points inside the workbook.
        if (xml.is("f")
            ? AddressFormula.parse(xml.text(), new CellRef(0, 1)) != null
            : xml.is("hyperlink") && !xml.attribute("id").isEmpty()) {
          return true;
        }
      }
      return false;
    }
  }

  @Override
  public void eachCell(String sheet, CellVisitor visitor) {
    try (Workbook workbook = open();
        XmlPart xml = workbook.open(workbook.sheetPart(sheet))) {
      SheetRows rows =
          new SheetRows(xml, workbook.strings(reading), new NumberStyles(false), reading.limits());
      while (xml.next()) {
        if (xml.is("row")) {
          reading.progress().checkCancelled();
          SheetRow row = rows.read();
          row.cells().forEach(cell -> visitor.visit(row.number(), cell.column(), cell.text()));
        }
      }
    }
  }

  private Workbook open() {
    return new Workbook(file, reading.limits());
  }
}
