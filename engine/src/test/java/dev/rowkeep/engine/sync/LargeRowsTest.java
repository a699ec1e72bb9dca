package dev.rowkeep.engine.sync;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows of unusual size sync under the default memory limit. */
class LargeRowsTest {
  @TempDir Path home;

  @Test
  void aTableOf300ColumnsTakesAnEdit() {
    String header = IntStream.range(0, 300).mapToObj(i -> "f" + i).collect(joining(","));
    String rest = ",1.5".repeat(298);
    try (Workbench bench = new Workbench(StoreKind.EMBEDDED, home)) {
      bench.origin.data().set(header, rows(500, id -> id + ",old" + rest));
      bench.mirror("f0");
      bench.origin.data().set(header, rows(500, id -> id + (id == 7 ? ",new" : ",old") + rest));
      assertThat(bench.sync().sentence()).startsWith("1 updated;");
    }
  }

  @ParameterizedTest
  @EnumSource(StoreKind.class)
  void everyRowOfLongTextChanges(StoreKind store) {
    String text = "oak steel ".repeat(2000);
    try (Workbench bench = new Workbench(store, home)) {
      bench.origin.data().set("id,body", rows(6200, id -> id + "," + text + id));
      bench.mirror("id");
      bench.origin.data().set("id,body", rows(6200, id -> id + "," + id + text));
      assertThat(bench.sync().sentence()).startsWith("6,200 updated;");
    }
  }

  private static String[] rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count).mapToObj(row).toArray(String[]::new);
  }
}
