package dev.rowkeep.testkit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.dhatim.fastexcel.HyperLink;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/**
 * A tab of {@link MockGoogle}. Rows are cells joined by commas, or by tabs if they have any. A cell
 * that starts with {@code =} is a formula that shows nothing, {@code label->address} is an inserted
 * link, {@code shown|number} is a number, and {@code ^} is merged with the cell above. A filter
 * hides the rows that start with {@code ~}.
 */
public record MockTab(int gid, String title, Kind kind, List<String> rows) {
  private static final String LINK = "->";
  private static final String MERGED = "^";

  /** What the tab is. */
  public enum Kind {
    GRID,
    HIDDEN_GRID,
    OBJECT,
    DATA_SOURCE
  }

  public MockTab(int gid, String title, List<String> rows) {
    this(gid, title, Kind.GRID, rows);
  }

  public static MockTab of(int gid, String title, String... rows) {
    return new MockTab(gid, title, List.of(rows));
  }

  public MockTab renamed(String name) {
    return new MockTab(gid, name, kind, rows);
  }

  public MockTab as(Kind other) {
    return new MockTab(gid, title, other, rows);
  }

  boolean isGrid() {
    return kind == Kind.GRID || kind == Kind.HIDDEN_GRID;
  }

  private static List<String> cells(String row) {
    return List.of(row.replaceFirst("^~", "").split(row.contains("\t") ? "\t" : ",", -1));
  }

  private static String shown(String cell) {
    return cell.startsWith("=") || cell.equals(MERGED) ? "" : cell.split(LINK + "|\\|", 2)[0];
  }

  private static Optional<BigDecimal> number(String cell) {
    return Optional.of(cell.substring(cell.indexOf('|') + 1))
        .filter(text -> text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?"))
        .map(BigDecimal::new);
  }

  String csv() {
    return csv(rows.stream().map(MockTab::cells).toList());
  }

  /** Lines end in CRLF, except the last. */
  private static String csv(List<List<String>> rows) {
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(MockTab::shown)
                    .map(cell -> cell.contains(",") ? '"' + cell + '"' : cell)
                    .collect(joining(",")))
        .collect(joining("\r\n"));
  }

  /** The first columns, without filtered rows, and blank where text stands among numbers. */
  String queried(int columns) {
    List<List<String>> seen =
        rows.stream()
            .filter(row -> !row.startsWith("~"))
            .<List<String>>map(row -> new ArrayList<>(cells(row).stream().limit(columns).toList()))
            .toList();
    List<List<String>> body = seen.subList(1, seen.size());
    for (int i = 0; i < seen.get(0).size(); i++) {
      int column = i;
      boolean numbers =
          2 * body.stream().filter(row -> number(row.get(column)).isPresent()).count()
              > body.size();
      body.stream()
          .filter(row -> numbers && number(row.get(column)).isEmpty())
          .forEach(row -> row.set(column, ""));
    }
    return csv(seen);
  }

  /** Each merge joins a cell and the one above it. */
  void addMerges(ObjectNode sheet) {
    for (int row = 0; row < rows.size(); row++) {
      int column = cells(rows.get(row)).indexOf(MERGED);
      if (column >= 0) {
        sheet
            .withArrayProperty("merges")
            .addObject()
            .put("startRowIndex", row - 1)
            .put("endRowIndex", row + 1)
            .put("startColumnIndex", column)
            .put("endColumnIndex", column + 1);
      }
    }
  }

  /** Empty rows at the end of the range, and empty cells at the end of a row, are left out. */
  void addGridData(ObjectNode data, int first, int last) {
    int end = Math.min(last, rows.size());
    while (end >= first && rows.get(end - 1).isEmpty()) {
      end--;
    }
    for (int number = first; number <= end; number++) {
      ArrayNode values = data.withArrayProperty("rowData").addObject().putArray("values");
      for (String cell : cells(rows.get(number - 1))) {
        ObjectNode value = values.addObject();
        if (cell.startsWith("=")) {
          value.putObject("userEnteredValue").put("formulaValue", cell);
        } else if (!shown(cell).isEmpty()) {
          value.put("formattedValue", shown(cell));
          ObjectNode effective = value.putObject("effectiveValue");
          number(cell)
              .ifPresentOrElse(
                  held -> effective.put("numberValue", held.doubleValue()),
                  () -> effective.put("stringValue", shown(cell)));
        }
        if (cell.contains(LINK)) {
          value.put("hyperlink", cell.split(LINK, 2)[1]);
        }
      }
    }
  }

  /** As in Google's, bytes differ each time, and names are cut, cleaned and numbered if alike. */
  static byte[] workbook(List<MockTab> tabs) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(bytes, UUID.randomUUID().toString(), "1.0")) {
      for (MockTab tab : tabs) {
        tab.fill(book.newWorksheet(tab.title()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void fill(Worksheet sheet) {
    for (int row = 0; row < rows.size(); row++) {
      String[] cells = cells(rows.get(row)).toArray(String[]::new);
      for (int column = 0; column < cells.length; column++) {
        String cell = cells[column];
        if (cell.startsWith("=")) {
          sheet.formula(row, column, cell.substring(1));
        } else if (cell.contains(LINK)) {
          sheet.hyperlink(row, column, HyperLink.external(cell.split(LINK, 2)[1], shown(cell)));
        } else if (cell.equals(MERGED)) {
          sheet.range(row - 1, column, row, column).merge();
        } else if (number(cell).isPresent()) {
          sheet.value(row, column, number(cell).get());
        } else if (!cell.isEmpty()) {
          sheet.value(row, column, cell);
        }
      }
    }
  }
}
