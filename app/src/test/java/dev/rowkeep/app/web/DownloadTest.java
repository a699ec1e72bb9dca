package dev.rowkeep.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.SharedServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A download holds the cells that the grid shows. */
class DownloadTest extends SharedServer {
  private static final String EXPORT = "/api/tables/shown/data/export?asShown=true&format=";

  @BeforeAll
  static void connect() {
    server.syncCsv(
        "shown",
        "Item,Rate,Price,Due\nÉclair,15%,\"$1,317.00\",25/01/2026\n=Desk,2.5%,-$90.50,03/02/2026\nRug,#N/A,$7.00,\n",
        "Item");
  }

  @Test
  void aCsvOpensInExcelAsItIsShown() {
    assertThat(server.api().get(EXPORT + "csv").text().lines())
        .containsExactly(
            "\uFEFFItem,Rate,Price,Due",
            "Éclair,15%,\"$1,317.00\",25/01/2026",
            "'=Desk,2.5%,-$90.50,03/02/2026",
            "Rug,#N/A,$7.00,");
  }

  @Test
  void aWorkbookHoldsNumbersUnderFormatsThatShowTheSame() throws IOException {
    byte[] file = server.api().get(EXPORT + "xlsx").bytes();
    try (ReadableWorkbook book =
        new ReadableWorkbook(new ByteArrayInputStream(file), new ReadingOptions(true, false))) {
      List<Row> rows = book.getFirstSheet().read();
      assertThat(
              rows.get(1).stream()
                  .skip(1)
                  .map(cell -> cell.asNumber().doubleValue() + " " + cell.getDataFormatString()))
          .containsExactly("0.15 0%", "1317.0 \\$#,##0.00", "46047.0 dd\\/mm\\/yyyy");
      assertThat(rows.get(2).getCell(2).asNumber()).isEqualByComparingTo("-90.5");
      assertThat(rows.get(3).getCellText(1)).isEqualTo("#N/A");
    }
  }
}
