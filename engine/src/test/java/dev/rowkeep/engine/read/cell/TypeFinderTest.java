package dev.rowkeep.engine.read.cell;

import static dev.rowkeep.engine.read.cell.Cells.WORK;
import static dev.rowkeep.engine.read.cell.Cells.after;
import static dev.rowkeep.engine.read.cell.Cells.infer;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowkeep.engine.read.cell.Cells.Typed;
import dev.rowkeep.engine.read.cell.TypeFinder.Candidate;
import dev.rowkeep.engine.read.cell.TypeFinder.Typing;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Remedy;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeFinderTest {
  private static Typed choose(ColumnType type, String... cells) {
    return Cells.settle(infer(cells).format().chosen(type, null, null), null, cells);
  }

  /** Puts a cell in the middle of more rows than are sampled. */
  private static String[] buried(String cell, String usual) {
    String[] cells = new String[300];
    Arrays.fill(cells, usual);
    cells[200] = cell;
    return cells;
  }

  private static Candidate fresh(String cell) {
    return new Candidate(cell, cell, CellFormat.undecided(), null);
  }

  @Test
  void ordinaryNewCellsRewriteNothing() {
    Typed prices = infer("$1,299.00", "$5.50");
    Typed next = after(prices, "$7", "8.500", "#N/A");

    assertThat(next.format()).isEqualTo(prices.format());
    assertThat(next.values()).containsExactly("7.00", "8.50", null);
    assertThat(next.told()).contains("cell-errors", "\"size\"", "1 cell", "#N/A");
    assertThat(after(prices).format()).isEqualTo(prices.format());
  }

  @Test
  void typesWidenAndNeverNarrow() {
    Typed integers = infer("8", "10");
    Typed decimals = after(integers, "8", "2.5");
    Typed finer = after(decimals, "2.5", "0.125");
    Typed text = after(finer, "3", "XL");

    assertThat(decimals.format().storesLike(integers.format())).isFalse();
    assertThat(finer.format().storedType()).isEqualTo("DECIMAL(18,3)");
    assertThat(after(finer, "1").format()).isEqualTo(finer.format());
    assertThat(text.told()).contains("type-widened", "\"size\"", "\"XL\"");
    assertThat(after(text, "1").format().type()).isEqualTo(ColumnType.TEXT);
    assertThat(after(infer("2024-01-01"), "2024-01-01 10:00").format().type())
        .isEqualTo(ColumnType.TIMESTAMP);
  }

  @Test
  void anEmptyColumnTakesATypeWithItsFirstValues() {
    Typed empty = infer(null, "#REF!", " ");

    assertThat(empty.format()).isEqualTo(CellFormat.undecided());
    assertThat(after(empty, buried("4.5", null)).format().type()).isEqualTo(ColumnType.DECIMAL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0042 | 1 | 1
          1.5 | 1 | 1
          1,5 | 1,234 | 1.234
          1,234.5 | 1,234 | 1234
          1.234,5 | 1.250 | 1250
          13/02/2024 | 01/02/2024 | 2024-02-01
          01/13/2024 | 01/02/2024 | 2024-01-02
          2024-02-30 | 2024-02-01 | 2024-02-01
          """)
  void aCellPastTheSampleCountsLikeOneInIt(String late, String usual, String value) {
    Typed typed = infer(buried(late, usual));

    assertThat(typed.values().get(0)).isEqualTo(value);
    assertThat(typed.values()).doesNotContainNull();
    assertThat(typed.format().storedType()).isEqualTo(infer(late, usual).format().storedType());
  }

  @Test
  void anAmbiguousColumnIsTextUntilACellOrTheUserSettlesIt() {
    Typed unsure = infer("01/02/2024", "03/04/2024");
    CellFormat monthFirst = unsure.format().chosen(null, DateOrder.MDY, null);

    assertThat(unsure.format().type()).isEqualTo(ColumnType.TEXT);
    assertThat(unsure.remedies()).contains(Remedy.column("date-order", "dmy"));
    assertThat(after(unsure, "2024-05-05").format()).isEqualTo(unsure.format());
    assertThat(after(unsure, "01/02/2024", "27/03/2024").values()).startsWith("2024-02-01");
    assertThat(Cells.settle(monthFirst, null, "01/02/2024").values()).containsExactly("2024-01-02");
    assertThat(infer("1,234", "5").remedies()).contains(Remedy.column("decimal-mark", "comma"));
    assertThat(infer("24-03-15").remedies()).contains(Remedy.column("date-order", "mdy"));
    assertThat(after(infer("01/01/2024"), "01/02/2024").remedies())
        .contains(Remedy.column("date-order", "mdy"));
  }

  @Test
  void theOrderAndTheMarkAreRemembered() {
    assertThat(after(infer("27-03-2024"), "05-03-2024").values()).containsExactly("2024-03-05");
    assertThat(after(infer("0,5"), "1,234").values()).containsExactly("1.234");
    assertThat(after(infer("0.5"), "4,5").told()).contains("type-widened", "4,5");
  }

  @Test
  void pointsAreAmbiguousWhereCommasMarkDecimals() {
    String rows = "(SELECT '1.250' AS a, '0,5' AS b)";
    List<Candidate> alone = List.of(fresh("a"));

    assertThat(TypeFinder.settle(WORK, rows, alone, DecimalMark.POINT).get(0).warnings()).isEmpty();
    assertThat(TypeFinder.settle(WORK, rows, alone, DecimalMark.COMMA).get(0).warnings())
        .hasSize(1);
    assertThat(TypeFinder.settle(WORK, rows, List.of(fresh("a"), fresh("b"))).get(0).warnings())
        .hasSize(1);
    assertThat(infer("1.250", "950").told()).contains("decimal-mark-unknown");
  }

  @Test
  void aTypeTheUserSetStaysAndCountsItsMisfits() {
    Typed integers = choose(ColumnType.INTEGER, "00420", "1.5", "n/a", "7", "#DIV/0!");

    assertThat(integers.values()).containsExactly("420", null, null, "7", null);
    assertThat(integers.told()).contains("2 cells not fitting", "1 cell holding an error");
    assertThat(after(integers, "XL", "$5", "2,5").format().type()).isEqualTo(ColumnType.INTEGER);
    assertThat(choose(ColumnType.INTEGER, "1,234").values()).containsExactly("1234");
    assertThat(choose(ColumnType.BOOLEAN, "1", "n", "2").values())
        .containsExactly("true", "false", null);
    assertThat(choose(ColumnType.DATE, "20240131", "2024-02-01 00:00:00", "soon").values())
        .containsExactly("2024-01-31", "2024-02-01", null);
    assertThat(choose(ColumnType.DATE, "01/02/2024").remedies())
        .contains(Remedy.column("date-order", "mdy"));
    assertThat(choose(ColumnType.TIMESTAMP, "2024-01-01T10:00:00.123456789+01:00").values())
        .containsExactly("2024-01-01T09:00:00.123456");
    assertThat(choose(ColumnType.DECIMAL, buried("4.567", "n/a")).values()).contains("4.567");
    assertThat(choose(ColumnType.TEXT, "4.50").values()).containsExactly("4.50");
  }

  @Test
  void aMisfitInAUsersTypeRewritesNothing() {
    Typed prices = choose(ColumnType.DECIMAL, "4.50", "6.00");

    assertThat(after(prices, "soon", "7,5").format().storesLike(prices.format())).isTrue();
  }

  @Test
  void aDeclaredTypeIsFollowedUnlessTheUserSetOne() {
    CellFormat text = Cells.settle(CellFormat.undecided(), ColumnType.TEXT, "1").format();
    CellFormat link = text.chosen(ColumnType.LINK, null, null);

    assertThat(Cells.settle(text, ColumnType.INTEGER, "1").format().type())
        .isEqualTo(ColumnType.INTEGER);
    assertThat(Cells.settle(link, ColumnType.INTEGER, "1").format().type())
        .isEqualTo(ColumnType.LINK);
    assertThat(Cells.settle(text, ColumnType.DECIMAL).format().storedType())
        .isEqualTo("DECIMAL(18,0)");
  }

  @Test
  void oneOddCellInANewColumnIsNamed() {
    assertThat(infer("1", "2", "3", "about 4").told()).contains("type-mixed", "about 4");
  }

  @Test
  void formatsSurviveJson() throws IOException {
    ObjectMapper json = new ObjectMapper();
    for (CellFormat format : List.of(CellFormat.undecided(), infer("1.299,00 €").format())) {
      assertThat(json.readValue(json.writeValueAsString(format), CellFormat.class))
          .isEqualTo(format);
    }
  }

  @Test
  void wideTablesKeepTheirColumnsApart() {
    List<Candidate> columns = IntStream.range(0, 200).mapToObj(i -> fresh("c" + i)).toList();
    WORK.run(
        "CREATE OR REPLACE TEMP TABLE wide AS SELECT %s FROM range(100) t(n)"
            .formatted(
                IntStream.range(0, 200)
                    .mapToObj(
                        i ->
                            "CASE n WHEN 80 THEN ' 1' WHEN 90 THEN '%s' ELSE '7' END AS c%s"
                                .formatted(i % 3 == 0 ? "x" : "2", i))
                    .collect(joining(", "))));

    List<Typing> typings = TypeFinder.settle(WORK, "wide", columns);

    for (int i = 0; i < 200; i++) {
      assertThat(typings.get(i).format().storedType()).isEqualTo(i % 3 == 0 ? "VARCHAR" : "BIGINT");
    }
  }
}
