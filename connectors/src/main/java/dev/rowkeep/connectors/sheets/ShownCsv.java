package dev.rowkeep.connectors.sheets;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.writer.CsvWriter;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import dev.rowkeep.spi.WorkbookView;
import dev.rowkeep.spi.WorkbookView.Extra;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A tab's CSV, which holds what the sheet shows. Where that may mislead, the workbook is asked for
 * what is behind it.
 */
final class ShownCsv {
  /** Too many digits for the cell, as long ids have. */
  private static final Pattern CUT = Pattern.compile("-?\\d(?:[.,]\\d+)?E\\+\\d\\d");

  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,40}(?:\\.\\d{1,40})?(?:[eE][-+]?\\d{1,3})?");
  private static final String MARKS = "unclear numbers";
  private static final String GAPS = "empty cells";
  private static final Notice WHOLE_NUMBERS =
      Notice.newRule(
          "sheet-cut-numbers", "a number shown as 1.23457E+15 is read with all its digits");

  /** A sheet of the workbook. */
  record Sheet(WorkbookView workbook, String name) {
    Set<Extra> extras() {
      return workbook.extras(name);
    }
  }

  /** Gives the tab's sheet, at the cost of a download. */
  interface Behind {
    Optional<Sheet> find();
  }

  private final SpooledFile csv;
  private final SourceContext context;
  private final Map<Place, String> cut = new LinkedHashMap<>();
  private final UnclearCells unclear = new UnclearCells();
  private final Map<Integer, String> headers = new HashMap<>();
  private final BitSet filled = new BitSet();
  private final BitSet gaps = new BitSet();
  private int rows;

  ShownCsv(SpooledFile csv, SourceContext context) {
    this.csv = csv;
    this.context = context;
    try {
      eachRow(this::look);
    } catch (CsvParseException e) {
      // The engine's reader says what is wrong with it.
      cut.clear();
    }
  }

  private void look(List<String> cells) {
    rows++;
    if (cells.stream().allMatch(String::isEmpty)) {
      return;
    }
    for (int column = 0; column < cells.size(); column++) {
      String cell = cells.get(column);
      if (cell.isEmpty()) {
        gaps.set(column, headers.containsKey(column));
        continue;
      }
      if (headers.putIfAbsent(column, cell) != null) {
        filled.set(column);
      }
      if (cell.contains("E+") && CUT.matcher(cell).matches()) {
        cut.put(new Place(rows, column), cell);
      } else {
        unclear.noteNumber(new Place(rows, column), cell);
      }
    }
  }

  /**
   * Whether the tab has pictures or merged labels, which a CSV leaves empty. Only a named column
   * without cells, or a gap in the first column or the key, is reason to look, and once a day.
   */
  boolean lacksCells(Behind behind, ReadRequest request) {
    List<String> suspects =
        headers.keySet().stream()
            .filter(c -> !filled.get(c) || (gaps.get(c) && (c == 0 || isKey(c, request))))
            .map(Place::letters)
            .toList();
    String looked = "in %s on %s".formatted(String.join(", ", suspects), today());
    if (suspects.isEmpty() || rows < 2 || context.settled(GAPS).equals(Optional.of(looked))) {
      return false;
    }
    context.settle(GAPS, looked);
    Set<Extra> extras = behind.find().map(Sheet::extras).orElse(Set.of());
    return extras.contains(Extra.PICTURES) || extras.contains(Extra.CELLS_MERGED_DOWN);
  }

  /** Tells the sink how to read the likes of 1.250. A column remembers that, so once is enough. */
  void settleMarks(Behind behind, String stream, Sink sink) {
    Map<Place, String> unmarked = unclear.cells();
    String name = stream.equals(StreamInfo.LONE) ? MARKS : MARKS + " in " + stream;
    String checked = describe(unmarked);
    String failed = checked + ", not checked on " + today();
    String before = context.settled(name).orElse("");
    if (unmarked.isEmpty() || before.equals(checked)) {
      return;
    }
    Optional<Sheet> sheet = before.equals(failed) ? Optional.empty() : behind.find();
    context.settle(name, sheet.isPresent() ? checked : failed);
    if (sheet.isPresent()) {
      numbersBehind(unmarked, sheet.get())
          .forEach(
              (place, number) ->
                  UnclearCells.tell(sink, requireNonNull(unmarked.get(place)), number.notation()));
    } else {
      // The engine leaves 1,250 as text and says so, but takes 1.250 for one and a quarter.
      unmarked.values().stream()
          .filter(text -> text.contains("."))
          .min(Comparator.naturalOrder())
          .ifPresent(text -> sink.warn(unchecked(text)));
    }
  }

  private static Warning unchecked(String text) {
    return new Warning(
        "decimal-mark-unchecked",
        ("Google did not give the number behind %s. If the point sets off thousands there, set its"
                + " column's decimal mark to a comma.")
            .formatted(text));
  }

  /** The CSV, with the numbers in full that it shows as 1.23457E+15. */
  SpooledFile uncut(Behind behind, ReadRequest request, Sink sink) {
    if (cut.isEmpty()) {
      return csv;
    }
    Map<Place, ShownNumber> numbers =
        behind.find().map(sheet -> numbersBehind(cut, sheet)).orElseGet(HashMap::new);
    cut.keySet().stream()
        .filter(place -> !numbers.containsKey(place))
        .max(Comparator.comparing(place -> isKey(place.column(), request)))
        .ifPresent(place -> reportCut(place, request, sink));
    numbers.entrySet().removeIf(cell -> cell.getValue().text().equals(cut.get(cell.getKey())));
    if (numbers.isEmpty()) {
      return csv;
    }
    sink.notice(WHOLE_NUMBERS);
    return rewritten(numbers);
  }

  /** A number that does not round to what was shown comes of a later edit, and is left out. */
  private static Map<Place, ShownNumber> numbersBehind(Map<Place, String> shown, Sheet sheet) {
    Map<Place, ShownNumber> numbers = new HashMap<>();
    WorkbookView.CellVisitor visitor =
        (row, column, value) -> {
          Place place = new Place(row, column);
          String text = shown.get(place);
          if (text != null && NUMBER.matcher(value).matches()) {
            ShownNumber.of(text, new BigDecimal(value), '.')
                .ifPresent(number -> numbers.put(place, number));
          } else if (value.equals(text) && CUT.matcher(value).matches()) {
            // It was typed as text, and has no other digits.
            numbers.put(place, new ShownNumber(value, ','));
          }
        };
    sheet.workbook().eachCell(sheet.name(), visitor);
    return numbers;
  }

  private LocalDate today() {
    return LocalDate.now(context.clock());
  }

  private String describe(Map<Place, String> unmarked) {
    List<String> columns = new ArrayList<>();
    unmarked.forEach(
        (place, text) -> {
          String header = headers.getOrDefault(place.column(), "");
          columns.add(
              "%s %s (%s)"
                  .formatted(
                      Place.letters(place.column()),
                      header.substring(0, Math.min(header.length(), 20)),
                      text.replaceAll("\\D*\\d+([.,]).*", "1$1000")));
        });
    return String.join(", ", columns.stream().sorted().toList());
  }

  /** Under a title the header is not known here, so any key may be this column. */
  private boolean isKey(int column, ReadRequest request) {
    String header = headers.getOrDefault(column, "").strip();
    return request.key().stream()
        .anyMatch(
            key ->
                key.strip().equalsIgnoreCase(header)
                    || headers.values().stream()
                        .noneMatch(h -> h.strip().equalsIgnoreCase(key.strip())));
  }

  private void reportCut(Place place, ReadRequest request, Sink sink) {
    String problem =
        "Cell %s shows %s, which may be rounded, and Google did not give the number behind it."
            .formatted(place.reference(), cut.get(place));
    String fix = "In the sheet, give the column the format 0, which shows every digit.";
    if (isKey(place.column(), request)) {
      throw new RowkeepException(ErrorCode.BAD_FORMAT, problem + " It cannot serve as a key.", fix);
    }
    sink.warn(new Warning("rounded-number", problem + " " + fix));
  }

  private SpooledFile rewritten(Map<Place, ShownNumber> numbers) {
    Path path = context.newSpoolFile();
    rows = 0;
    try (CsvWriter writer = CsvWriter.builder().build(path)) {
      eachRow(
          cells -> {
            rows++;
            List<String> written = new ArrayList<>(cells);
            for (int column = 0; column < cells.size(); column++) {
              ShownNumber number = numbers.get(new Place(rows, column));
              if (number != null) {
                written.set(column, number.text());
              }
            }
            writer.writeRecord(written);
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new SpooledFile(path, csv.name(), csv.contentType(), true);
  }

  private void eachRow(Consumer<List<String>> visitor) {
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .ofCsvRecord(csv.path())) {
      reader.forEach(record -> visitor.accept(record.getFields()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
