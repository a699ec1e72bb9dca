package dev.rowkeep.testkit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.dhatim.fastexcel.HyperLink;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/**
 * A tab of {@link MockGoogle}. Rows are cells joined by commas. A cell that starts with {@code =}
 * is a formula that shows nothing, and {@code label->address} is an inserted link.
 */
public record MockTab(int gid, String title, List<String> rows) {
  private static final String LINK = "->";

  public static MockTab of(int gid, String title, String... rows) {
    return new MockTab(gid, title, List.of(rows));
  }

  private static String shown(String cell) {
    return cell.startsWith("=") ? "" : cell.split(LINK, 2)[0];
  }

  /** Lines end in CRLF, except the last. */
  String csv() {
    return rows.stream()
        .map(row -> Stream.of(row.split(",", -1)).map(MockTab::shown).collect(joining(",")))
        .collect(joining("\r\n"));
  }

  /** Empty rows at the end of the range, and empty cells at the end of a row, are left out. */
  void addGridData(ObjectNode data, int first, int last) {
    int end = Math.min(last, rows.size());
    while (end >= first && rows.get(end - 1).isEmpty()) {
      end--;
    }
    for (int number = first; number <= end; number++) {
      ArrayNode values = data.withArrayProperty("rowData").addObject().putArray("values");
      for (String cell : rows.get(number - 1).split(",")) {
        ObjectNode value = values.addObject();
        if (cell.startsWith("=")) {
          value.putObject("userEnteredValue").put("formulaValue", cell);
        } else if (!cell.isEmpty()) {
          value.put("formattedValue", shown(cell));
        }
        if (cell.contains(LINK)) {
          value.put("hyperlink", cell.split(LINK, 2)[1]);
        }
      }
    }
  }

  /** Its bytes differ each time, as Google's do. */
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
      String[] cells = rows.get(row).split(",");
      for (int column = 0; column < cells.length; column++) {
        String cell = cells[column];
        if (cell.startsWith("=")) {
          sheet.formula(row, column, cell.substring(1));
        } else if (cell.contains(LINK)) {
          sheet.hyperlink(row, column, HyperLink.external(cell.split(LINK, 2)[1], shown(cell)));
        } else {
          sheet.value(row, column, cell);
        }
      }
    }
  }
}
