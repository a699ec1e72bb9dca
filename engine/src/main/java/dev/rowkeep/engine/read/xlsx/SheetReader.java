package dev.rowkeep.engine.read.xlsx;

import dev.rowkeep.engine.read.sheet.CellRange;
import dev.rowkeep.engine.read.sheet.NumberStyles;
import dev.rowkeep.engine.read.sheet.Sheet;
import dev.rowkeep.engine.read.sheet.SheetRow;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.Warning;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of an .xlsx workbook, in one pass over its XML. */
public final class SheetReader {
  private final Workbook workbook;
  private final Sheet sheet;
  private @Nullable CellRef lostAddress;

  private SheetReader(Workbook workbook, Sheet sheet) {
    this.workbook = workbook;
    this.sheet = sheet;
  }

  public static Sheet read(Path file, String stream, ReadContext reading) {
    try (Workbook workbook = new Workbook(file, reading.limits())) {
      String name = workbook.sheetFor(stream);
      try (Sheet sheet = new Sheet("Excel", name, reading)) {
        new SheetReader(workbook, sheet).scan(workbook.sheetPart(name), reading);
        return sheet;
      }
    }
  }

  private void scan(String part, ReadContext reading) {
    Map<String, Workbook.Relation> relations = workbook.relations(part);
    workbook.targets(relations, "table").forEach(this::readTable);
    NumberStyles styles = workbook.styles();
    try (XmlPart xml = workbook.open(part)) {
      SheetRows rows = new SheetRows(xml, workbook.strings(reading), styles, reading.limits());
      while (xml.next()) {
        if (xml.is("row")) {
          add(rows.read(), rows.formulas());
        } else if (xml.is("mergeCell") && xml.attribute("ref").contains(":")) {
          sheet.addMerge(CellRef.range(xml.attribute("ref")));
        } else if (xml.is("hyperlink")) {
          addLink(xml, relations.get(xml.attribute("id")));
        }
      }
      noteLosses(rows.uncomputed());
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

  private void add(SheetRow row, Map<Integer, AddressFormula> formulas) {
    if (!sheet.wants(row.number())) {
      return;
    }
    Map<Integer, String> links = formulas.isEmpty() ? Map.of() : new HashMap<>();
    formulas.forEach(
        (column, formula) -> {
          CellRef at = new CellRef(column, row.number());
          String address =
              formula.address(
                  at,
                  cell ->
                      cell.row() == at.row()
                          ? row.text(cell.column())
                          : sheet.onTop(cell.row(), cell.column()));
          if (address == null) {
            lostAddress = lostAddress == null ? at : lostAddress;
          } else if (formula.isImage()) {
            row.replace(column, address);
            if (!address.isEmpty()) {
              sheet.addImage(column);
            }
          } else if (!address.isEmpty() && !address.startsWith("#")) {
            row.count(address);
            links.put(column, address);
          }
        });
    sheet.add(row);
    links.forEach(
        (column, address) ->
            sheet.addLink(new CellRange(row.number(), column, row.number(), column), address));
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

  private void noteLosses(long uncomputed) {
    if (uncomputed > 0) {
      sheet.warn(
          new Warning(
              "formula-not-computed",
              ("Formulas saved without a result read as empty (%d of them). Open the workbook in a"
                      + " spreadsheet program and save it again.")
                  .formatted(uncomputed)));
    }
    if (lostAddress != null) {
      sheet.warn(
          new Warning(
              "address-not-read",
              ("The address in an IMAGE or HYPERLINK formula in row %d could not be worked out."
                      + " Compute it in a column of its own, and point the formula at that cell.")
                  .formatted(lostAddress.row())));
    }
  }
}
