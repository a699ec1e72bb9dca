package dev.rowkeep.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.store.table.Slot;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values reach PostgreSQL as its own reading of their text would have them. */
class PostgresValuesTest {
  private static Workbench bench;

  @BeforeAll
  static void open(@TempDir Path home) {
    bench = new Workbench(StoreKind.POSTGRESQL, home);
  }

  @AfterAll
  static void close() {
    if (bench != null) {
      bench.close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BIGINT | 0;-1;9223372036854775807;-9223372036854775808
          INTEGER | 7;-2147483648
          BOOLEAN | true;false
          DOUBLE | 1.5;-0.0;NaN;Infinity;-Infinity;5e-324
          DECIMAL(18,0) | 0;-1;9999;10000;-100000000;999999999999999999
          DECIMAL(18,2) | 0.00;-0.05;1.50;12345.67;-9999999999999999.99
          DECIMAL(38,5) | 0.00001;10000.10000;-123456789012345678901234567890123.45678
          DECIMAL(38,38) | 0.00000000000000000000000000000000000001;-0.99999999999999999999999999999999999999
          DATE | 2000-01-01;1999-12-31;0001-01-01;12345-06-07;infinity;-infinity
          TIME | 00:00:00;12:34:56.000001;24:00:00
          TIMESTAMP | 1969-12-31 23:59:59.999999;2024-02-29 10:00:00;infinity;-infinity
          TIMESTAMPTZ | 2024-03-01 10:00:00.5+05:30;0001-01-01 00:00:00+00;infinity;-infinity
          UUID | 00000000-0000-0000-0000-000000000001;f4556c66-c923-f082-8d08-9cc11d57bdd0
          BLOB | \\x00;\\xFF;plain;;x
          JSON | {"a":  "é"};null
          VARCHAR | 東京;;\\N;"a, b"
          """)
  void everyTypeArrivesExactly(String type, String texts) {
    assertArrives(type, List.of(texts.split(";")));
  }

  @Test
  void textsOfAnyLengthArrive() {
    assertArrives("VARCHAR", Stream.of(65_000, 500, 65_536, 200_000, 1).map("x"::repeat).toList());
  }

  @Test
  void aColumnThatWasGivenAnotherTypeByHandTakesTheValueNotItsBytes() {
    bench.byHand("CREATE TABLE public.altered (n double precision)");
    try (WorkArea work = bench.engine.store().openWorkArea()) {
      work.commit(
          sql -> work.insert("public.altered", "SELECT 42", List.of(new Slot("n", "BIGINT"))));
    }
    assertThat(bench.query("SELECT n::text FROM public.altered")).containsExactly("42");
  }

  private static void assertArrives(String type, List<String> texts) {
    List<String> constants =
        Stream.concat(texts.stream().map(Sql::text), Stream.of("NULL")).toList();
    String rows =
        "SELECT generate_subscripts(texts, 1), CAST(unnest(texts) AS %s), 'end' FROM (SELECT %s AS texts)"
            .formatted(type, constants);
    try (WorkArea work = bench.engine.store().openWorkArea()) {
      String lent =
          work.lend(
              rows,
              List.of(new Slot("n", "BIGINT"), new Slot("v", type), new Slot("after", "VARCHAR")));
      work.commit(
          sql ->
              assertThat(
                      sql.list(
                          "SELECT concat(v IS NULL, v, after) FROM %s ORDER BY n".formatted(lent),
                          row -> row.getString(1)))
                  .isEqualTo(
                      sql.list(
                          "SELECT concat(v IS NULL, CAST(v AS %s), 'end') FROM unnest(ARRAY%s) v"
                              .formatted(work.dialect().type(type), constants),
                          row -> row.getString(1))));
    }
  }
}
