package dev.rowkeep.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.SpooledFile;
import java.io.IOException;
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

  private SpooledFile parquet(String query) throws IOException {
    Path file = bench.newFile();
    bench.work().run("COPY (%s) TO %s (FORMAT parquet)".formatted(query, Sql.text(file)));
    return bench.file("data", Files.readAllBytes(file));
  }
}
