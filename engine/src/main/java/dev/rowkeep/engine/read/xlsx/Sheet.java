package dev.rowkeep.engine.read.xlsx;

import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.read.staging.HeaderFinder;
import dev.rowkeep.engine.read.staging.Heading;
import dev.rowkeep.engine.read.staging.Line;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.RowSpool;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.read.staging.TotalsLines;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One sheet of a workbook, read into the spool with its titles and header still on top. */
public final class Sheet {
  private static final int SAMPLE_CHARACTERS = 1 << 20;

  private final ReadContext reading;
  private final String name;
  private final RowSpool spool;
  private final Links links;
  private final List<Line> sample = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private int[] rowNumbers = new int[1024];
  private int count;
  private long characters;
  private @Nullable CellRef lostAddress;

  private Sheet(String name, ReadContext reading, RowSpool spool, Links links) {
    this.name = name;
    this.reading = reading;
    this.spool = spool;
    this.links = links;
  }

  public static Sheet read(Path file, String stream, ReadContext reading) {
    try (Workbook workbook = new Workbook(file, reading.limits());
        RowSpool spool = new RowSpool(reading, reading.progress());
        Links links = new Links(reading)) {
      Sheet sheet = new Sheet(workbook.sheetFor(stream), reading, spool, links);
      sheet.scan(workbook);
      return sheet;
    }
  }

  private void scan(Workbook workbook) {
    String part = workbook.sheetPart(name);
    int firstRow = reading.headerRow();
    try (XmlPart xml = workbook.open(part)) {
      SheetRows rows =
          new SheetRows(xml, workbook.strings(reading), workbook.styles(), reading.limits());
      while (xml.next()) {
        if (xml.is("row")) {
          rows.read();
          if (rows.number() >= firstRow) {
            add(rows);
          }
        } else if (xml.is("hyperlinks")) {
          addLinks(xml, workbook.relations(part));
        }
      }
      noteLosses(rows.uncomputed());
    }
  }

  private void add(SheetRows row) {
    row.formulas().forEach((column, formula) -> addAddress(row, column, formula));
    if (row.isBlank()) {
      return;
    }
    if (count == 0 || (count < HeaderFinder.SAMPLE_ROWS && characters < SAMPLE_CHARACTERS)) {
      boolean afterGap = count > 0 && rowNumbers[count - 1] + 1 < row.number();
      List<String> cells = IntStream.range(0, row.span()).mapToObj(row::cell).toList();
      sample.add(new Line(row.number(), cells, afterGap));
    }
    rowNumbers = count < rowNumbers.length ? rowNumbers : Arrays.copyOf(rowNumbers, 2 * count);
    rowNumbers[count++] = row.number();
    spend(row.characters());
    spool.write(row.cells(), row.span());
  }

  private void addAddress(SheetRows row, int column, AddressFormula formula) {
    CellRef at = new CellRef(column, row.number());
    String address =
        formula.address(at, cell -> cell.row() == at.row() ? row.cell(cell.column()) : above(cell));
    if (address == null) {
      lostAddress = lostAddress == null ? at : lostAddress;
    } else if (formula.isImage()) {
      row.set(column, address);
      if (!address.isEmpty()) {
        links.addImage(column);
      }
    } else if (!address.isEmpty() && !address.startsWith("#") && !row.isBlank()) {
      addLink(count, column, address);
    }
  }

  private void addLink(int place, int column, String address) {
    spend(address.length() + 1L);
    links.add(place, column, address);
  }

  /** Any number of cells can share one text or link, so a small part can unpack to a huge sheet. */
  private void spend(long more) {
    characters += more;
    reading.limits().checkUnpacked(characters);
  }

  private @Nullable String above(CellRef cell) {
    for (Line line : sample) {
      if (line.number() == cell.row() && cell.column() >= 0) {
        return line.cell(cell.column());
      }
    }
    return null;
  }

  private void addLinks(XmlPart xml, Map<String, Workbook.Relation> relations) {
    int depth = xml.depth();
    while (xml.nextWithin(depth)) {
      Workbook.Relation relation = xml.is("hyperlink") ? relations.get(xml.attribute("id")) : null;
      if (relation == null) {
        continue;
      }
      String fragment = xml.attribute("location");
      String address = relation.target() + (fragment.isEmpty() ? "" : "#" + fragment);
      String range = xml.attribute("ref");
      CellRef first = CellRef.parse(range.replaceFirst(":.*", ""));
      CellRef last = CellRef.parse(range.replaceFirst(".*:", ""));
      int found = Arrays.binarySearch(rowNumbers, 0, count, first.row());
      for (int place = found < 0 ? -found - 1 : found;
          place < count && rowNumbers[place] <= last.row();
          place++) {
        addLink(place, first.column(), address);
      }
    }
  }

  private void noteLosses(long uncomputed) {
    if (uncomputed > 0) {
      warnings.add(
          new Warning(
              "formula-not-computed",
              ("Formulas saved without a result read as empty (%d of them). Open the workbook in a"
                      + " spreadsheet program and save it again.")
                  .formatted(uncomputed)));
    }
    if (lostAddress != null) {
      warnings.add(
          new Warning(
              "address-not-read",
              ("The address in an IMAGE or HYPERLINK formula in row %d could not be worked out."
                      + " Compute it in a column of its own, and point the formula at that cell.")
                  .formatted(lostAddress.row())));
    }
  }

  /** Covers the cells, since a workbook's bytes differ each time it is saved. */
  public void addTo(Fingerprint fingerprint) {
    sample.forEach(line -> fingerprint.add(Long.toString(line.number())));
    spool.finish().forEach(segment -> fingerprint.add(segment.path()));
    links.addTo(fingerprint);
  }

  public Loaded load(TextTable table, List<String> known) {
    if (sample.isEmpty()) {
      throw new RowkeepException(
              ErrorCode.EMPTY_REPLY,
              "The sheet '" + name + "' is empty.",
              "Check that it still has its data, and that the header row is right if you set it.")
          .with(Remedy.set("header-row"));
    }
    Heading heading = Heading.of(sample, reading, known);
    int above = sample.size() - heading.body().size();
    long rows = table.load(spool.finish(), spool.width()) - above;
    table.dropFirst(above);
    List<Warning> all = new ArrayList<>(heading.review("row", reading));
    TotalsLines totals = new TotalsLines(table, count - 1L, heading, reading);
    rows -= totals.leaveOut();
    all.addAll(totals.warnings());
    all.addAll(warnings);
    List<Field> fields = table.dropUnnamed(links.applyTo(table, table.padded(heading.fields())));
    table.closeUp();
    return new Loaded(fields, rows, "Excel, sheet " + name + ", " + heading.describe("row"), all);
  }
}
