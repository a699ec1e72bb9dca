package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.read.cell.Display;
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
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One sheet of any kind of workbook. A reader gives it totals rows, then rows, then the merges and
 * links in them, and closes it. It spools the rows with titles and header still on top.
 */
public final class Sheet implements AutoCloseable {
  private static final Notice JOINED =
      Notice.newRule("merged-header", "a header of several merged rows gives each column one name");
  private static final Notice TOTALS =
      Notice.newRule("declared-totals", "the totals row of a workbook's table is left out");
  private static final int SAMPLE_CHARACTERS = 1 << 20;
  private static final int MOST_MERGES_ON_TOP = 5000;

  private final ReadContext reading;
  private final String description;
  private final String name;
  private final int firstRow;
  private final RowSpool spool;
  private final UsedColumns columns;
  private final Links links;
  private final MergedLabels labels;
  private final CellDisplays formats;

  /** Their cells are in the order of the slots. */
  private final List<Line> sample = new ArrayList<>();

  private final List<CellRange> mergesOnTop = new ArrayList<>();
  private final Map<Integer, List<CellRange>> totalsByRow = new HashMap<>();
  private final List<Warning> warnings = new ArrayList<>();
  private Map<String, Display> displays = Map.of();
  private @Nullable String[] cells = new String[16];
  private int[] rowNumbers = new int[1024];
  private int count;
  private long characters;

  /** {@code kind} is such as "Excel". */
  public Sheet(String kind, String name, ReadContext reading) {
    this.description = kind + ", sheet " + name;
    this.name = name;
    this.reading = reading;
    this.firstRow = reading.headerRow();
    this.spool = new RowSpool(reading, reading.progress());
    this.columns = new UsedColumns(reading.limits());
    this.links = new Links(reading);
    this.labels = new MergedLabels(reading);
    this.formats = new CellDisplays(reading);
  }

  /** Says that the last row of this table holds its totals. */
  public void declareTotals(CellRange table) {
    if (!reading.config().isOn(ReadContext.KEEP_TOTALS)) {
      totalsByRow.computeIfAbsent(table.lastRow(), row -> new ArrayList<>()).add(table);
    }
  }

  /** Whether a row is at or below the header row that the user named. */
  public boolean wants(int row) {
    return row >= firstRow;
  }

  public void add(SheetRow row) {
    if (!totalsByRow.isEmpty()) {
      totalsByRow.getOrDefault(row.number(), List.of()).stream()
          .filter(row::clear)
          .forEach(table -> reading.notice(TOTALS));
    }
    if (row.isBlank()) {
      return;
    }
    Arrays.fill(cells, 0, columns.count(), null);
    for (SheetRow.Cell cell : row.cells()) {
      int slot = columns.slotFor(cell);
      if (slot >= 0) {
        cells = slot < cells.length ? cells : Arrays.copyOf(cells, 2 * slot);
        cells[slot] = cell.text();
        formats.note(count, slot, cell);
      }
    }
    if (count == 0 || (count < HeaderFinder.SAMPLE_ROWS && characters < SAMPLE_CHARACTERS)) {
      boolean afterGap = count > 0 && rowNumbers[count - 1] + 1 < row.number();
      List<String> texts =
          Arrays.stream(cells, 0, columns.count())
              .map(text -> Objects.requireNonNullElse(text, ""))
              .toList();
      sample.add(new Line(row.number(), texts, afterGap));
    }
    rowNumbers = count < rowNumbers.length ? rowNumbers : Arrays.copyOf(rowNumbers, 2 * count);
    rowNumbers[count++] = row.number();
    spend(row.characters());
    spool.write(cells, columns.count());
  }

  /** Any number of cells can share one text or link, so a small part can unpack to a huge sheet. */
  private void spend(long more) {
    characters += more;
    reading.limits().checkUnpacked(characters);
  }

  /** A cell's text if its row is among the first, else null. */
  public @Nullable String onTop(int row, int column) {
    int slot = columns.slotOf(column);
    for (Line line : sample) {
      if (line.number() == row && column >= 0) {
        return slot < 0 ? "" : line.cell(slot);
      }
    }
    return null;
  }

  /** Notes a column with a cell whose text is a picture's address. */
  public void addImage(int column) {
    links.addImage(column);
  }

  /** Links the cells of the range's first column. */
  public void addLink(CellRange range, String address) {
    for (int place = placeFrom(range.firstRow());
        place < count && rowNumbers[place] <= range.lastRow();
        place++) {
      spend(address.length() + 1L);
      links.add(place, range.firstColumn(), address);
    }
  }

  /** A merge adds no row and no column, however far it reaches. */
  public void addMerge(CellRange range) {
    int first = placeFrom(range.firstRow());
    int slot = columns.slotOf(range.firstColumn());
    if (first == count || rowNumbers[first] != range.firstRow() || slot < 0) {
      return;
    }
    if (first < sample.size() && mergesOnTop.size() < MOST_MERGES_ON_TOP) {
      mergesOnTop.add(range);
    }
    int last = placeFrom(Math.min(range.lastRow(), Integer.MAX_VALUE - 1) + 1) - 1;
    if (last > first) {
      labels.add(slot, first, last);
    }
  }

  /** The place of the first spooled row with this number or a higher one. */
  private int placeFrom(int row) {
    int found = Arrays.binarySearch(rowNumbers, 0, count, row);
    return found < 0 ? -found - 1 : found;
  }

  public void warn(Warning warning) {
    warnings.add(warning);
  }

  /** Covers the cells, since a workbook's bytes differ each time it is saved. */
  public void addTo(Fingerprint fingerprint) {
    sample.forEach(line -> fingerprint.add(Long.toString(line.number())));
    fingerprint.add(columns.inOrder() + " " + columns.slotsInOrder() + " " + mergesOnTop);
    spool.finish().forEach(segment -> fingerprint.add(segment.path()));
    links.addTo(fingerprint);
    labels.addTo(fingerprint);
    formats.addTo(fingerprint);
  }

  public Loaded load(TextTable table, List<String> known) {
    if (sample.isEmpty()) {
      throw new RowkeepException(
              ErrorCode.EMPTY_REPLY,
              "The sheet '" + name + "' is empty.",
              "Check that it still has its data, and that the header row is right if you set it.")
          .with(Remedy.set(ReadContext.HEADER_ROW));
    }
    List<Integer> order = columns.slotsInOrder();
    Heading heading = Heading.of(firstLines(order, known), reading, known);
    List<Warning> all = new ArrayList<>(heading.review("row", reading));
    int above =
        heading.body().isEmpty() ? sample.size() : placeFrom((int) heading.body().get(0).number());
    long rows = table.load(spool.finish(), order.size()) - above;
    table.arrange(order);
    table.dropFirst(above);
    // A last row under a merged label only seems to have none, as a line of bare sums does.
    long lastPlace = labels.reach(count - 1) ? count : count - 1L;
    TotalsLines totals = new TotalsLines(table, lastPlace, heading, reading);
    rows -= totals.leaveOut();
    all.addAll(totals.warnings());
    List<Field> header = table.padded(heading.fields());
    all.addAll(labels.fill(table, header, order));
    all.addAll(warnings);
    List<Field> fields = links.applyTo(table, header, columns.inOrder());
    BitSet unused = table.unnamed(fields);
    fields = table.drop(fields, unused);
    displays =
        formats.of(
            table,
            IntStream.range(0, order.size())
                .filter(i -> !unused.get(i))
                .mapToObj(order::get)
                .toList());
    table.closeUp();
    return new Loaded(fields, rows, description + ", " + heading.describe("row"), all);
  }

  /** The displays of the loaded columns that have one, by their names in the table. */
  public Map<String, Display> displays() {
    return displays;
  }

  /** The sample as the table has it, with a header of several rows made one. */
  private List<Line> firstLines(List<Integer> order, List<String> known) {
    List<Line> lines =
        sample.stream()
            .map(
                line ->
                    new Line(
                        line.number(), order.stream().map(line::cell).toList(), line.afterGap()))
            .toList();
    if (reading.config().isOn(ReadContext.NO_HEADER)) {
      return lines;
    }
    List<Integer> used = columns.inOrder();
    List<CellRange> merges = new ArrayList<>();
    for (CellRange merge : mergesOnTop) {
      int end = Collections.binarySearch(used, merge.lastColumn());
      merges.add(
          new CellRange(
              merge.firstRow(),
              Collections.binarySearch(used, merge.firstColumn()),
              merge.lastRow(),
              end < 0 ? -end - 2 : end));
    }
    lines = HeaderBand.belowTitles(lines, merges);
    if (merges.isEmpty()) {
      return lines;
    }
    List<Line> joined =
        HeaderBand.join(lines, merges, firstRow > 0 ? 0 : HeaderFinder.find(lines, known));
    if (joined.size() < lines.size()) {
      reading.notice(JOINED);
    }
    return joined;
  }

  @Override
  public void close() {
    try (spool;
        links;
        labels) {
      formats.close();
    }
  }
}
