package dev.rowkeep.engine.read.xlsx;

import dev.rowkeep.engine.read.sheet.AddressFormula;
import dev.rowkeep.engine.read.sheet.CellRef;
import dev.rowkeep.engine.read.sheet.NumberStyles;
import dev.rowkeep.engine.read.sheet.SheetRow;
import dev.rowkeep.engine.read.sheet.XmlPart;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.WorkbookView;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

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
      return workbook.hasCells(sheet);
    }
  }

  @Override
  public Set<Extra> extras(String sheet) {
    Set<Extra> extras = EnumSet.noneOf(Extra.class);
    try (Workbook workbook = open();
        XmlPart xml = workbook.open(workbook.sheetPart(sheet))) {
      while (xml.next()) {
        if (xml.is("f")) {
          AddressFormula formula = AddressFormula.parse(xml.text(), new CellRef(0, 1));
          if (formula != null) {
            extras.add(formula.isImage() ? Extra.PICTURES : Extra.LINKS);
          }
        } else if (xml.is("hyperlink") && !xml.attribute("id").isEmpty()) {
          // Without a relation's id it points inside the workbook.
          extras.add(Extra.LINKS);
        } else if (xml.is("mergeCell") && !xml.attribute("ref").matches("\\D+(\\d+)(:\\D+\\1)?")) {
          extras.add(Extra.CELLS_MERGED_DOWN);
        }
      }
    }
    return extras;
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
