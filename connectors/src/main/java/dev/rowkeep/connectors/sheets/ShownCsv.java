package dev.rowkeep.connectors.sheets;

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
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A tab's CSV, which holds what the sheet shows. Where that may mislead, the workbook is asked for
 * what is behind it.
 */
final class ShownCsv {
  /** Too many digits for the cell, as long ids have. */
  private static final Pattern CUT = Pattern.compile("-?\\d(?:[.,]\\d+)?E\\+\\d\\d");

  private static final Pattern NUMBER = Pattern.compile("-?[\\d.]{1,40}(?:[eE][-+]?\\d{1,3})?");
  private static final String MARKS = "decimal marks checked";
  private static final String PICTURES = "pictures looked for";
  private static final Notice WHOLE_NUMBERS =
      Notice.newRule(
          "sheet-cut-numbers", "a number shown as 1.23457E+15 is read with all its digits");

  /** A sheet of the workbook. */
  record Sheet(WorkbookView workbook, String name) {}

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
    for (int column = 0; column < cells.size(); column++) {
      String cell = cells.get(column);
      if (cell.isEmpty()) {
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

  /** Pictures leave a named column empty. While there is one, this looks once a day. */
  boolean hidesPictures(Behind behind) {
    List<String> empty =
        headers.keySet().stream()
            .filter(column -> !filled.get(column))
            .map(Place::letters)
            .toList();
    String looked =
        "in %s on %s".formatted(String.join(", ", empty), LocalDate.now(context.clock()));
    if (empty.isEmpty() || rows < 2 || context.settled(PICTURES).equals(Optional.of(looked))) {
      return false;
    }
    context.settle(PICTURES, looked);
    return behind
        .find()
        .filter(
            sheet -> sheet.workbook().extras(sheet.name()).contains(WorkbookView.Extra.PICTURES))
        .isPresent();
  }

  /** The CSV with cut numbers in full. The sink is told how to read the likes of 1.250. */
  SpooledFile corrected(Behind behind, ReadRequest request, Sink sink) {
    Map<Place, String> unmarked = unclear.cells();
    // A column remembers its mark, so each is checked once.
    String name =
        request.stream().equals(StreamInfo.LONE) ? MARKS : MARKS + " of " + request.stream();
    String checked = describe(unmarked);
    if (context.settled(name).equals(Optional.of(checked))) {
      unmarked = Map.of();
    }
    if (cut.isEmpty() && unmarked.isEmpty()) {
      return csv;
    }
    Map<Place, String> shown = new LinkedHashMap<>(cut);
    shown.putAll(unmarked);
    Map<Place, ShownNumber> numbers = new HashMap<>();
    behind
        .find()
        .ifPresent(
            sheet ->
                sheet
                    .workbook()
                    .eachCell(
                        sheet.name(),
                        (row, column, value) -> {
                          Place place = new Place(row, column);
                          String text = shown.get(place);
                          if (value.equals(text) && cut.containsKey(place)) {
                            cut.remove(place);
                          } else if (text != null && NUMBER.matcher(value).matches()) {
                            // A number that does not round to what was shown is of a later edit,
                            // and is not used.
                            ShownNumber.of(text, new BigDecimal(value), '.')
                                .ifPresent(number -> numbers.put(place, number));
                          }
                        }));
    if (numbers.keySet().containsAll(unmarked.keySet()) && !unmarked.isEmpty()) {
      context.settle(name, checked);
    }
    unmarked.forEach(
        (place, text) -> {
          ShownNumber number = numbers.get(place);
          if (number != null) {
            UnclearCells.tell(sink, text, number.notation());
          }
        });
    cut.keySet().stream()
        .filter(place -> !numbers.containsKey(place))
        .sorted((one, other) -> Boolean.compare(isKey(other, request), isKey(one, request)))
        .findFirst()
        .ifPresent(place -> reportCut(place, request, sink));
    numbers
        .entrySet()
        .removeIf(
            cell ->
                cell.getValue()
                    .text()
                    .equals(cut.getOrDefault(cell.getKey(), cell.getValue().text())));
    if (numbers.isEmpty()) {
      return csv;
    }
    sink.notice(WHOLE_NUMBERS);
    return rewritten(numbers);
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
  private boolean isKey(Place place, ReadRequest request) {
    String header = headers.getOrDefault(place.column(), "").strip();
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
    if (isKey(place, request)) {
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
