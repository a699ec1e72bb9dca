package dev.rowkeep.engine.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;

class XlsxExportTest extends StagingTest {
  private static byte[] export(ColumnType type, String... cells) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RowWriter export = new XlsxExport(bytes, List.of(new Field("=name", type)))) {
      for (String cell : cells) {
        export.write(new String[] {cell});
      }
    }
    return bytes.toByteArray();
  }

  /**
   * Checks that the cells come back the same, and gives their kinds as another reader sees them.
   */
  private String roundTrip(ColumnType type, String... cells) throws IOException {
    byte[] bytes = export(type, cells);
    bench.set("header-row", "1").stage(bench.file("a.xlsx", bytes));
    assertThat(bench.rows()).containsExactly(cells);
    try (ReadableWorkbook workbook = new ReadableWorkbook(new ByteArrayInputStream(bytes))) {
      return workbook.getFirstSheet().read().stream()
          .skip(1)
          .map(row -> row.getCell(0).getType().name())
          .collect(joining(" "));
    }
  }

  @Test
  void valuesAreRealOnesOnlyWhereNothingIsLost() throws IOException {
    assertThat(roundTrip(ColumnType.INTEGER, "-7", "9007199254740993", "#N/A"))
        .isEqualTo("NUMBER STRING STRING");
    assertThat(roundTrip(ColumnType.DECIMAL, "4.5", "0.1234567890123456"))
        .isEqualTo("NUMBER STRING");
    assertThat(roundTrip(ColumnType.DATE, "2024-02-29", "1850-01-01", "infinity"))
        .isEqualTo("NUMBER STRING STRING");
    assertThat(
            roundTrip(ColumnType.TIMESTAMP, "2024-02-29T10:00:00.25", "2024-02-29T10:00:00.0001"))
        .isEqualTo("NUMBER STRING");
    assertThat(roundTrip(ColumnType.TIME, "08:30:00")).isEqualTo("NUMBER");
    bench.stage(bench.file("a.xlsx", export(ColumnType.BOOLEAN, "true", "f")));
    assertThat(bench.rows()).containsExactly("TRUE", "FALSE");
  }

  @Test
  void textStaysText() throws IOException {
    assertThat(roundTrip(ColumnType.TEXT, "=1+1", "007", " a\r\n\u001b<&> 🙂 ", "_x0041_"))
        .isEqualTo("STRING STRING STRING STRING");
  }

  @Test
  void stylesHoldPastTheFirstRowsWritten() {
    String[] days = Collections.nCopies(2500, "2024-02-29").toArray(String[]::new);
    bench.stage(bench.file("a.xlsx", export(ColumnType.DATE, days)));
    assertThat(bench.rows()).hasSize(2500).containsOnly("2024-02-29");
  }

  @Test
  void whatExcelCannotHoldIsRefused() {
    assertThat(Bench.failure(() -> export(ColumnType.TEXT, "x".repeat(32_768))))
        .contains("32,767", "row 1", "CSV");
    assertThat(Bench.failure(() -> export(ColumnType.TEXT, new String[1_048_576])))
        .contains("1,048,575 rows");
  }
}
