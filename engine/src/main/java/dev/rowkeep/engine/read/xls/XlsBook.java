package dev.rowkeep.engine.read.xls;

import dev.rowkeep.engine.read.sheet.AddressFormula;
import dev.rowkeep.engine.read.sheet.CellRange;
import dev.rowkeep.engine.read.sheet.CellRef;
import dev.rowkeep.engine.read.sheet.FormulaRows;
import dev.rowkeep.engine.read.sheet.NumberStyles;
import dev.rowkeep.engine.read.sheet.Sheet;
import dev.rowkeep.engine.read.sheet.SheetFile;
import dev.rowkeep.engine.read.sheet.SheetRow;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.OldFileFormatException;
import org.apache.poi.hssf.model.InternalWorkbook;
import org.apache.poi.hssf.record.HyperlinkRecord;
import org.apache.poi.hssf.record.RecordBase;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** An Excel 97 workbook (.xls), which POI holds in memory. */
public final class XlsBook implements SheetFile {
  private static final String TRUTH = "\"TRUE\";\"TRUE\";\"FALSE\"";
  private static final long LARGEST = 100 << 20;

  /** The class id in a link's record that a length and a web address follow. */
  private static final String WEB_ADDRESS_MARK =
      new String(
          HexFormat.of().parseHex("e0c9ea79f9bace118c8200aa004ba90b"), StandardCharsets.ISO_8859_1);

  private final HSSFWorkbook book;
  private final Map<String, HSSFSheet> sheets = new LinkedHashMap<>();

  public XlsBook(Path file) {
    this.book = open(file);
    for (int i = 0; i < book.getNumberOfSheets(); i++) {
      String name = book.getSheetName(i);
      sheets.put(sheets.containsKey(name) ? name + " (" + (i + 1) + ")" : name, book.getSheetAt(i));
    }
    if (sheets.isEmpty()) {
      throw SheetFile.damaged(null);
    }
  }

  private static HSSFWorkbook open(Path file) {
    try (POIFSFileSystem parts = new POIFSFileSystem(file.toFile(), true)) {
      if (Files.size(file) > LARGEST) {
        throw new RowkeepException(
            ErrorCode.TOO_LARGE, "The .xls workbook is over 100 MB.", "Save it as .xlsx or CSV.");
      }
      Set<String> names = parts.getRoot().getEntryNames();
      if (names.contains("EncryptedPackage")) {
        throw SheetFile.encrypted();
      }
      if (names.stream().noneMatch(name -> name.matches("(?i)(work)?book"))) {
        throw SheetFile.notRead("an Office document but not a workbook");
      }
      return new HSSFWorkbook(parts.getRoot(), false);
    } catch (RowkeepException e) {
      throw e;
    } catch (EncryptedDocumentException e) {
      throw SheetFile.encrypted();
    } catch (OldFileFormatException e) {
      throw SheetFile.notRead("a workbook of Excel 95 or earlier");
    } catch (IOException | RuntimeException e) {
      // POI reports damage with whatever exception it runs into.
      throw SheetFile.damaged(e);
    }
  }

  @Override
  public String kind() {
    return "Excel 97";
  }

  @Override
  public List<String> allSheets() {
    return List.copyOf(sheets.keySet());
  }

  @Override
  public boolean hasCells(String sheet) {
    for (Row row : Objects.requireNonNull(sheets.get(sheet))) {
      for (Cell cell : row) {
        if (cell.getCellType() != CellType.BLANK) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void fill(Sheet sheet, String name, ReadContext reading) {
    HSSFSheet stored = Objects.requireNonNull(sheets.get(name));
    NumberStyles styles = styles();
    FormulaRows target = new FormulaRows(sheet);
    SheetRow row = new SheetRow(reading.limits());
    Map<Integer, AddressFormula> formulas = new HashMap<>();
    for (Row cells : stored) {
      row.start(cells.getRowNum() + 1);
      formulas.clear();
      for (Cell cell : cells) {
        row.add(read(cell, styles));
        AddressFormula formula = addressFormula(cell);
        if (formula != null) {
          formulas.put(cell.getColumnIndex(), formula);
        }
      }
      target.add(row, formulas);
    }
    for (CellRangeAddress merge : stored.getMergedRegions()) {
      sheet.addMerge(
          new CellRange(
              merge.getFirstRow() + 1,
              merge.getFirstColumn(),
              merge.getLastRow() + 1,
              merge.getLastColumn()));
    }
    for (RecordBase part : stored.getSheet().getRecords()) {
      if (part instanceof HyperlinkRecord link) {
        addLink(link, sheet);
      }
    }
    target.finish(0);
    styles.notices().forEach(reading::notice);
  }

  private NumberStyles styles() {
    InternalWorkbook records = book.getInternalWorkbook();
    NumberStyles styles = new NumberStyles(records.isUsing1904DateWindowing());
    records
        .getFormats()
        .forEach(format -> styles.define(format.getIndexCode(), format.getFormatString()));
    for (int i = 0; i < records.getNumExFormats(); i++) {
      styles.addStyle(records.getExFormatAt(i).getFormatIndex());
    }
    return styles;
  }

  private static SheetRow.Cell read(Cell cell, NumberStyles styles) {
    boolean computed = cell.getCellType() == CellType.FORMULA;
    CellType type = computed ? cell.getCachedFormulaResultType() : cell.getCellType();
    int style = type == CellType.NUMERIC ? cell.getCellStyle().getIndex() : -1;
    String text =
        switch (type) {
          case NUMERIC -> number(cell, styles, computed);
          case STRING -> cell.getStringCellValue();
          case BOOLEAN -> cell.getBooleanCellValue() ? "TRUE" : "FALSE";
          case ERROR -> error(cell.getErrorCellValue());
          default -> "";
        };
    return new SheetRow.Cell(
        cell.getColumnIndex(), text, style < 0 ? "" : styles.display(style), "");
  }

  /** A truth value that has been through other kinds of file may be a number that shows so. */
  private static String number(Cell cell, NumberStyles styles, boolean computed) {
    double value = cell.getNumericCellValue();
    if ((value == 0 || value == 1) && TRUTH.equals(cell.getCellStyle().getDataFormatString())) {
      return value == 0 ? "FALSE" : "TRUE";
    }
    return styles.spell(Double.toString(value), cell.getCellStyle().getIndex(), computed);
  }

  private static String error(byte code) {
    return FormulaError.isValidCode(code) ? FormulaError.forInt(code).getString() : "#N/A";
  }

  private static @Nullable AddressFormula addressFormula(Cell cell) {
    if (cell.getCellType() != CellType.FORMULA) {
      return null;
    }
    try {
      return AddressFormula.parse(
          cell.getCellFormula(), new CellRef(cell.getColumnIndex(), cell.getRowIndex() + 1));
    } catch (RuntimeException unknownFunction) {
      // Its saved result stands, whatever POI makes of its text.
      return null;
    }
  }

  private static void addLink(HyperlinkRecord link, Sheet sheet) {
    String address = link.isDocumentLink() ? withFragment(link) : link.getAddress();
    if (address != null) {
      sheet.addLink(
          new CellRange(
              link.getFirstRow() + 1,
              link.getFirstColumn(),
              link.getLastRow() + 1,
              link.getLastColumn()),
          address);
    }
  }

  /** Of an address with a # POI gives only the end. Null for a link inside the workbook. */
  private static @Nullable String withFragment(HyperlinkRecord link) {
    String bytes = new String(link.serialize(), StandardCharsets.ISO_8859_1);
    int mark = bytes.indexOf(WEB_ADDRESS_MARK);
    if (mark < 0) {
      return null;
    }
    String rest = bytes.substring(mark + WEB_ADDRESS_MARK.length() + Integer.BYTES);
    String address =
        new String(rest.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_16LE);
    return address.split("\0", 2)[0] + "#" + link.getTextMark();
  }

  @Override
  public void close() {
    // The file was closed once it had been read.
  }
}
