package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.spi.Warning;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds rows to a sheet with the addresses that their formulas give, and warns of what is lost. */
public final class FormulaRows {
  private final Sheet sheet;
  private @Nullable CellRef lostAddress;

  public FormulaRows(Sheet sheet) {
    this.sheet = sheet;
  }

  /** {@code formulas} has the row's IMAGE and HYPERLINK formulas, by column. */
  public void add(SheetRow row, Map<Integer, AddressFormula> formulas) {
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

  /** {@code uncomputed} counts the formulas that were saved without a result. */
  public void finish(long uncomputed) {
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
