package dev.rowkeep.engine.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.testkit.Fuzz;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Asks both stores the same, so that each checks the other. */
class FilterFuzzTest {
  private static final String[] COLUMNS = {
    "id", "name", "price", "day", "sold", "seen", "a < b", "\"name\""
  };
  private static final String[] VALUES = {
    "oak",
    "9.5",
    "$10.00",
    "1",
    "e9",
    "99999999999999999999",
    "31.12.2024",
    "2025-02-01",
    "T10:00:00",
    "Z",
    "24:00",
    "yes",
    "#N/A",
    "_",
    " and ",
    "name",
    "=",
    "is empty",
    "É",
    "0000-00-00",
    "(",
    "?",
    ";"
  };
  private static final List<String> IDS = List.of("1", "2", "3", "4", "5");

  private final Random random = Fuzz.random();

  @Test
  void rulesMeanTheSameOnBothStoresAndAfterBeingWrittenOut(@TempDir Path folder) {
    try (Workbench embedded = filled(StoreKind.EMBEDDED, folder.resolve("a"));
        Workbench postgres = filled(StoreKind.POSTGRESQL, folder.resolve("b"))) {
      Table table = embedded.engine.grids().page("t", found -> RowsQuery.FIRST_PAGE).table();
      int accepted = 0;
      for (int round = 0; round < Fuzz.rounds(250); round++) {
        Operator operator = Operator.values()[random.nextInt(Operator.values().length)];
        String value = operator.takesValue() ? Fuzz.text(random, 2, VALUES) : "";
        String whole = Fuzz.pick(random, COLUMNS) + " " + operator.written() + " " + value;
        String text = random.nextInt(4) == 0 ? Fuzz.mutate(random, whole, VALUES) : whole;
        accepted += Fuzz.isAccepted(text, () -> check(table, text, embedded, postgres)) ? 1 : 0;
      }
      assertThat(accepted).isBetween(Fuzz.rounds(80), Fuzz.rounds(230));
    }
  }

  private static void check(Table table, String text, Workbench embedded, Workbench postgres) {
    Filter.Rule rule = FilterText.parse(table, text);
    String written = FilterText.write(table.column(rule.column()).name(), rule);
    assertThatCode(() -> assertThat(FilterText.parse(table, written)).isEqualTo(rule))
        .as(written)
        .doesNotThrowAnyException();
    List<String> chosen = ids(embedded, rule);
    List<String> onPostgres = ids(postgres, rule);
    // PostgreSQL holds another character in place of NUL, which sorts elsewhere.
    if (!text.contains("\0")) {
      assertThat(onPostgres).isEqualTo(chosen);
    }
    Operator opposite =
        Map.of(
                Operator.EQUALS, Operator.NOT_EQUALS,
                Operator.CONTAINS, Operator.NOT_CONTAINS,
                Operator.EMPTY, Operator.NOT_EMPTY)
            .get(rule.operator());
    if (opposite != null) {
      List<String> rest = ids(embedded, new Filter.Rule(rule.column(), opposite, rule.value()));
      assertThat(Stream.concat(chosen.stream(), rest.stream()).sorted()).isEqualTo(IDS);
    }
  }

  private static List<String> ids(Workbench bench, Filter.Rule rule) {
    RowsQuery query = RowsQuery.FIRST_PAGE.filtered(new Filter(Filter.Match.ALL, List.of(rule)));
    return bench.engine.grids().page("t", found -> query).rows().stream()
        .map(row -> row.cells().get(0).text())
        .toList();
  }

  private static Workbench filled(StoreKind kind, Path home) {
    Workbench bench = new Workbench(kind, home);
    bench
        .origin
        .data()
        .set(
            "id,name,price,day,sold,seen,a < b",
            "1,oak and é,$9.50,31.12.2024,Yes,2025-02-01T10:00:00Z,1",
            "2,100% \"Oak\",$10.00,01.02.2025,No,2024-05-02T00:00:00Z,9.5",
            "3,it's a_b\\,#N/A,15.06.2023,Yes,2024-05-02T23:59:00Z,POA",
            "4,,,,,,",
            "5,ß😀?,$120.25,02.01.2025,No,2024-06-01T08:30:00Z,-1");
    bench.mirror("id");
    return bench;
  }
}
