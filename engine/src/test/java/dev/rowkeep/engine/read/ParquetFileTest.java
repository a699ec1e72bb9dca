package dev.rowkeep.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.SpooledFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ParquetFileTest extends StagingTest {
  @Test
  void columnsKeepTheirTypesAndCellsAreSpelledAsDeclaredOnesAre() throws IOException {
    Staged staged =
        bench.stage(
            parquet(
                """
                SELECT 18446744073709551615::UBIGINT AS "big one", '' AS s, NULL::INT AS none, [1, 2] AS list,
                  '\\xFF'::BLOB AS bytes, TIMESTAMPTZ '2024-02-29 10:00:00.25+02' AS moment"""));

    assertThat(bench.show(staged))
        .isEqualTo(
            "big one|s|none|list|bytes|moment / 18446744073709551615||~|[1,2]|\\xff|2024-02-29 08:00:00.25+00");
    assertThat(staged.fields())
        .extracting(Field::type)
        .containsExactly(
            ColumnType.DECIMAL,
            ColumnType.TEXT,
            ColumnType.INTEGER,
            ColumnType.JSON,
            ColumnType.BINARY,
            ColumnType.TIMESTAMPTZ);
  }

  @Test
  void aFileThatIsCutShortIsRefused() throws IOException {
    byte[] whole = Files.readAllBytes(parquet("FROM range(1000)").path());
    SpooledFile half = bench.file("data", Arrays.copyOf(whole, whole.length / 2));

    assertThat(Bench.failure(() -> bench.stage(half)))
        .startsWith("bad-format: The Parquet file is cut short");
  }

  @Test
  void aSmallFileOfVeryManyOrVeryLongCellsIsRefused() throws IOException {
    SpooledFile many = parquet("SELECT 1 AS one FROM range(2000000)");
    SpooledFile repeated = parquet("SELECT repeat('x', 1000) AS cell FROM range(5000)");
    SpooledFile lengthy = parquet("SELECT repeat('x', 5000) AS cell");
    bench.limit(Option.MAX_DOWNLOAD, "1MB").limit(Option.MAX_CELL, "4KB");

    assertThat(Bench.failure(() -> bench.stage(many))).contains("ROWKEEP_MAX_DOWNLOAD");
    assertThat(Bench.failure(() -> bench.stage(repeated))).contains("ROWKEEP_MAX_DOWNLOAD");
    assertThat(Bench.failure(() -> bench.stage(lengthy))).contains("ROWKEEP_MAX_CELL");
  }

  @Test
  void int96KeepsItsNanosecondsAndFarYears() throws IOException {
    Staged staged = bench.stage(fromArrow("int96"));
    assertThat(bench.rows())
        .containsExactly(
            "2023-11-14 22:13:20.123456789",
            "2023-11-14 22:13:20",
            "2023-11-14 22:13:20.25",
            "1969-12-31 23:59:59.999999999",
            "~");
    assertThat(staged.fields()).containsExactly(new Field("t", ColumnType.TIMESTAMP));
    assertThat(staged.notices()).extracting(Notice::id).containsExactly("exact-int96");

    bench.stage(fromArrow("int96-far"));
    assertThat(bench.rows())
        .containsExactly(
            "9999-12-31 23:59:59.999999", "0001-01-01 00:00:00", "542869-04-19 00:00:00.000000005");
    bench.stage(fromArrow("int96-nested"));
    assertThat(bench.rows())
        .containsExactly(
            "[\"%1$s\",\"2023-11-14 22:13:20\"]|{\"t\":\"%1$s\",\"n\":1}|{\"k\":\"%1$s\"}"
                .formatted("2023-11-14 22:13:20.123456789"));
  }

  @Test
  void nanosecondTimesKeepTheirDigitsAndTypes() throws IOException {
    Staged staged = bench.stage(fromArrow("nanoseconds"));

    assertThat(bench.rows().get(0))
        .isEqualTo(
            "%1$s|%1$s+00|00:00:00.000000001|[\"%1$s+00\"]"
                .formatted("2023-11-14 22:13:20.123456789"));
    assertThat(staged.fields())
        .extracting(Field::type)
        .containsExactly(
            ColumnType.TIMESTAMP, ColumnType.TIMESTAMPTZ, ColumnType.TIME, ColumnType.JSON);
  }

  @Test
  void whatCannotBeReadExactlyIsRefusedByItsColumn() throws IOException {
    for (String[] expected :
        new String[][] {
          {"wide-decimal", "'v' holds decimals of 76 digits"},
          {"wide-decimal-nested", "'s' holds decimals of 76 digits"},
          {"int96-negative-day", "'t' holds an INT96 timestamp that is out of range"},
          {"int96-long-day", "'t' holds an INT96 timestamp that is out of range"},
          {"far-millis", "'ms' holds a timestamp that is out of range"},
          {
            "byte-stream-split",
            "'v' is stored with an encoding or compression that Rowkeep cannot read (BYTE_STREAM_SPLIT)"
          }
        }) {
      SpooledFile file = fromArrow(expected[0]);
      assertThat(Bench.failure(() -> bench.stage(file)))
          .contains(expected[1])
          .doesNotContain("damaged");
    }
    assertThat(bench.work().number("SELECT 1")).isOne();
  }

  /** DuckDB cannot write these. The odd INT96 values were set in the bytes that Arrow wrote. */
  private SpooledFile fromArrow(String name) throws IOException {
    try (InputStream in = getClass().getResourceAsStream(name + ".parquet")) {
      return bench.file("data", in.readAllBytes());
    }
  }

  private SpooledFile parquet(String query) throws IOException {
    Path file = bench.newFile();
    bench.work().run("COPY (%s) TO %s (FORMAT parquet)".formatted(query, Sql.text(file)));
    return bench.file("data", Files.readAllBytes(file));
  }
}
