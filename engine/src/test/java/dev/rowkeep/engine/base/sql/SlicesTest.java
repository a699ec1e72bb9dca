package dev.rowkeep.engine.base.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlicesTest {
  @Test
  void slicesCoverEveryRowOnce(@TempDir Path folder) {
    try (DuckDb duck = DuckDb.inMemory(folder, 1 << 27);
        Sql sql = duck.connect()) {
      String rows = "(SELECT range * 3 AS n FROM range(700000))";
      List<Long> sizes =
          Slices.of(sql, rows, "n").stream()
              .map(slice -> sql.number("SELECT count(*) FROM %s WHERE %s".formatted(rows, slice)))
              .toList();
      assertThat(
              Slices.byHash(700_000, "nullif(n, 3)").stream()
                  .map(
                      slice ->
                          sql.number("SELECT count(*) FROM %s WHERE %s".formatted(rows, slice))))
          .hasSize(2)
          .doesNotContain(0L)
          .satisfies(halves -> assertThat(halves.get(0) + halves.get(1)).isEqualTo(700_000));
      assertThat(sizes).containsExactly(200_000L, 200_000L, 200_000L, 100_000L);
    }
  }
}
