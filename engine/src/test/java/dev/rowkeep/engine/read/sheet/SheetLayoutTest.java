package dev.rowkeep.engine.read.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.fixture.Book;
import dev.rowkeep.engine.read.Bench;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.StagingTest;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Warning;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SheetLayoutTest extends StagingTest {
  private static final String PLAN = "Shop|Plan Units|Plan Sales|Actual Units|Actual Sales";

  private Staged staged;

  private String read(Book book, String... known) {
    staged = bench.stage(bench.file("book.xlsx", book.bytes()), known);
    return bench.show(staged);
  }

  /** The rows have " / " between them. */
  private String read(String rows, String merges, String... known) {
    return read(new Book(rows.split(" / ")).merging(merges), known);
  }

  private void assertRules(String... ids) {
    assertThat(staged.notices()).extracting(Notice::id).containsExactlyInAnyOrder(ids);
  }

  @Test
  void aLabelMergedDownFillsItsRowsAndNoOthers() {
    assertThat(
            read(
                "region|town|item / North|Ash|pen / ||ink /  / |Elm|pen / ||cap / South||pen",
                "A2:A5 B2:B3"))
        .isEqualTo(
            "region|town|item / North|Ash|pen / North|Ash|ink / North|Elm|pen / ~|~|cap / South|~|pen");
    assertRules("merged-labels");
    assertThat(read("a|b|c / North||pen / ||ink", "A2:B1048576"))
        .isEqualTo("a|b|c / North|~|pen / North|~|ink");
    assertThat(read("a|b / North|pen / hidden|ink", "A2:A3"))
        .isEqualTo("a|b / North|pen / hidden|ink");
    assertRules();
  }

  @Test
  void aMergedNumberFillsIfItLabelsAndCountsOnceIfItIsAnAmount() {
    assertThat(
            read(
                "batch|total|item|year|weight / 7|100|pen|2024|5 / ||ink",
                "A2:A3 B2:B3 D2:D3 E2:E3"))
        .isEqualTo("batch|total|item|year|weight / 7|100|pen|2024|5 / 7|~|ink|2024|~");
    assertThat(staged.warnings())
        .singleElement()
        .extracting(Warning::message)
        .asString()
        .contains("'total'", "'weight'");
  }

  @Test
  void subtotalsUnderAMergedLabelAreLeftOutAndASumByChanceIsNot() {
    assertThat(read("region|item|n / North|pen|10 / |ink|22 / |Total|32 / South|pen|4", "A2:A4"))
        .isEqualTo("region|item|n / North|pen|10 / North|ink|22 / South|pen|4");
    assertThat(read("team|n|m / A|10|100 / C|15|150 / B|20|200 / |45|450", "A4:A5"))
        .endsWith("B|20|200 / B|45|450");
  }

  @Test
  void headerRowsAreJoined() {
    String rows = " / North|1|10|2|20 / South|3|30|4|40";
    String lower = " / |Units|Sales|Units|Sales" + rows;
    assertThat(read("Shop|Plan||Actual" + lower, "A1:A2 B1:C1 D1:E1")).isEqualTo(PLAN + rows);
    assertRules("merged-header");
    assertThat(staged.warnings()).isEmpty();
    assertThat(read("Shop|Plan||Actual" + lower, "B1:C1 D1:E1")).isEqualTo(PLAN + rows);
    assertThat(read("|Plan||Actual / Shop|Units|Sales|Units|Sales" + rows, "B1:C1 D1:E1"))
        .isEqualTo(PLAN + rows);
    for (String[] known : new String[][] {{}, PLAN.split("\\|"), {"", "Units", "Sales"}}) {
      assertThat(read("Results / Shop|Plan||Actual" + lower, "A1:E1 A2:A3 B2:C2 D2:E2", known))
          .isEqualTo(PLAN + rows);
    }
    assertThat(read("Shop|2024 / |Plan||Actual" + lower, "A1:A3 B1:E1 B2:C2 D2:E2"))
        .isEqualTo(PLAN.replace("|", "|2024 ") + rows);
    assertThat(read("Shop|Sales / |2023|2024 / North|1|2 / South|5|4", "B1:C1"))
        .isEqualTo("Shop|Sales 2023|Sales 2024 / North|1|2 / South|5|4");
    assertThat(
            read(
                "Who|Contact||Note / |Mail|Town / Ann|a|Rome|x / Bo|b|Oslo|y", "A1:A2 B1:C1 D1:D2"))
        .isEqualTo("Who|Contact Mail|Contact Town|Note / Ann|a|Rome|x / Bo|b|Oslo|y");
    assertThat(read("Buyer||Order / Name|Town|Item|Count / Ann|Rome|pen|1", "A1:B1 C1:D1"))
        .startsWith("Buyer Name|Buyer Town|Order Item|Order Count / Ann");
  }

  @Test
  void mergesTellTheHeaderOfATableOfWordsAlone() {
    String table = "region|item / North|pen / South|~ / East|cap / West|~";
    String rows = table.replace("|~", "");
    assertThat(read("Stock / " + rows, "A1:B1")).isEqualTo(table);
    assertThat(read(new Book(("# Exported today / # By hand / " + rows).split(" / "))))
        .isEqualTo(table);
    assertThat(
            read(
                "Buyer||Order / Name|Town|Item|Note / Ann|Rome|pen|x / Bo|Oslo|ink|y",
                "A1:B1 C1:D1"))
        .startsWith("Buyer Name|Buyer Town|Order Item|Order Note / Ann");
    assertThat(read("# of items / a / b", "Z9:Z10")).isEqualTo("# of items / a / b");
    assertThat(read("Name / Ann / Bo", "A1:C1 A2:C2 A3:C3")).isEqualTo("Name / Ann / Bo");
  }

  @Test
  void theHeaderRowSaysWhereTheHeaderStarts() {
    String rows = "|Plan||Actual / Shop|Units|Sales|Units|Sales / North|1|10|2|20";
    bench.set("header-row", "2");
    assertThat(read(rows, "B1:C1 D1:E1")).startsWith("Shop|Units|Sales|Units|Sales / North");
    bench.set("header-row", "1");
    assertThat(read(rows, "B1:C1 D1:E1")).startsWith(PLAN + " / North");
  }

  @Test
  void titlesNotesAndBannersNameNothingAndFillNothing() {
    String table = "id|name|town|n / 1|Ann|Rome|5 / 2|Bo|Oslo|7";
    Map.of(
            "Stock / ", "A1:D1",
            "Stock /  / ", "A1:XFD2",
            "Stock / Counted by hand / ", "A1:B1 A2:D2",
            "||In euros / ", "C1:D1",
            "Acme||Printed 2024-01-31 / ", "A1:B1 C1:D1",
            "Stock report||Q1 / ", "A1:B1 C1:D1")
        .forEach(
            (above, merges) -> {
              assertThat(read(above + table, merges)).as(above).isEqualTo(table);
              assertRules();
            });
    assertThat(read("id|name|n / Fruit / 1|out of stock / 2|Bo|7", "A2:C2 B3:C3"))
        .isEqualTo("id|name|n / Fruit|~|~ / 1|out of stock|~ / 2|Bo|7");
    assertThat(read("id|name / a|Ann|Lee / b|Bo|Kim", "B1:C1"))
        .isEqualTo("id|name| / a|Ann|Lee / b|Bo|Kim");
    assertThat(read("name|town||Mind the gap / Ann|Rome / Bo|Oslo / Cy|Bern", "D1:E3"))
        .endsWith("Ann|Rome|~ / Bo|Oslo|~ / Cy|Bern|~");
    assertRules();
  }

  @Test
  void aDeclaredTotalsRowIsNoData() {
    Book book = new Book("item|n", "pen|1", "ink|4", "Average|2.5", "cap|9");
    assertThat(read(book.withTable("ref='A1:B4' totalsRowCount='1'")))
        .isEqualTo("item|n / pen|1 / ink|4 / cap|9");
    assertRules("declared-totals");
    bench.set("keep-totals", "true");
    assertThat(read(book)).contains("Average");
    bench.set("keep-totals", "false");
    assertThat(read(book.withTable("ref='A1:B4' totalsRowShown='1'"))).contains("Average");
    assertRules();
  }

  @Test
  void emptyColumnsCountForNothing() {
    String far = "|".repeat(16_381);
    bench.limit(Option.MAX_COLUMNS, "4");
    assertThat(
            read(
                new Book(
                    "|id||n",
                    "|1||2" + far.substring(1) + "x",
                    "|2|late|3" + far.substring(9) + " ")))
        .isEqualTo("id||n| / 1|~|2|x / 2|late|3|~");
    assertThat(Bench.failure(() -> read(new Book("a|b|c|d", "1|2|3|4||5"))))
        .contains("more than 4 columns");
  }

  @Test
  void aLabelCannotFillPastTheLimitOnSize() {
    bench.limit(Option.MAX_DOWNLOAD, "100KB");
    String rows = "a|b / " + "x".repeat(10_000) + "|1" + " / |2".repeat(20);
    assertThat(Bench.failure(() -> read(rows, "A2:A22"))).contains("ROWKEEP_MAX_DOWNLOAD");
  }

  @Test
  void codesReadAsTheyShowAndAmountsAsTheirValues() {
    assertThat(
            read(
                new Book(
                    "a|b|c|d", "21341234@00000\\-0000|0.15@0%|19.9@0.00 USD|45351@d\\.m\\.yy")))
        .isEqualTo("a|b|c|d / 02134-1234|0.15|19.9|2024-02-29");
    assertRules("code-formats", "lettered-formats");
    assertThat(read(new Book("zip|rate", "420@00000|0.15@0%"))).endsWith("00420|0.15");
    assertRules();
  }

  @Test
  void aDisplayFollowsTheRowsThatAreData() {
    read(new Book("Title", "|name|2024|mixed", "|a|1@$0|1@$0", "|b|POA|2@€0", "|c|3@$0|3@€0"));
    assertThat(staged.displays())
        .isEqualTo(Map.of("c1", new Display("$0", false), "c2", new Display("€0", true)));
  }
}
