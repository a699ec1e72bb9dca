package dev.rowkeep.engine.query;

import static dev.rowkeep.engine.query.RowsQuery.FIRST_PAGE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.SyncRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GridsTest extends StoreContract {
  @BeforeEach
  void mirrorACatalogue() {
    data.set(
        "id,name,price,day,sold,seen",
        "1,oak lamp,$9.50,31.12.2024,Yes,2024-05-01T10:00:00Z",
        "2,Birch 100%,$10.00,01.02.2025,No,2024-05-02T00:00:00Z",
        "3,it's a_b\\,#N/A,15.06.2023,Yes,2024-05-02T23:59:00Z",
        "4,,,,,",
        "5,Zinc,$120.25,02.01.2025,No,2024-06-01T08:30:00Z");
    bench.mirror("id");
  }

  @Test
  void cellsAreAsTheOriginSpelledThemAndMisfitsAreMarked() {
    Grid grid = page(FIRST_PAGE);
    assertThat(grid.rows().get(0).cells())
        .extracting(Grid.Cell::text)
        .containsExactly("1", "oak lamp", "$9.50", "31.12.2024", "Yes", "2024-05-01T10:00:00Z");
    assertThat(grid.rows().get(0).cells().get(3).value()).isEqualTo("2024-12-31");
    assertThat(grid.rows())
        .extracting(row -> row.cells().get(2).misfit())
        .containsExactly(false, false, true, false, false);
  }

  @Test
  void columnsOfOneFormatKeepTheirOwnCells() {
    data.set("id,a,b,c,d", "1,10,20,1.5,2.25", "2,,7,,0.50");
    bench.sync(SyncRequest.Flag.ACCEPT);
    Grid grid = page(FIRST_PAGE);
    List<Grid.Cell> cells = grid.rows().get(1).cells();
    List<String> names = grid.columns().stream().map(Column::name).toList();
    assertThat(Stream.of("id", "a", "b", "c", "d").map(name -> cells.get(names.indexOf(name))))
        .containsExactly(
            new Grid.Cell("2", "2"),
            new Grid.Cell("", null),
            new Grid.Cell("7", "7"),
            new Grid.Cell("", null),
            new Grid.Cell("0.50", "0.50"));
  }

  @Test
  void sortsByValueWithMisfitsAndEmptyCellsLastOnEveryPage() {
    assertThat(sorted("price")).isEqualTo("12534");
    assertThat(sorted("-price")).isEqualTo("52134");
    assertThat(sorted("day")).isEqualTo("31524");
    assertThat(sorted("name")).isEqualTo("23154");
    assertThat(page(FIRST_PAGE.onPage(4, 2)).rows()).isEmpty();
    assertThat(page(FIRST_PAGE.searching("yes").onPage(4, 2)).total()).isEqualTo(2);
  }

  @Test
  void accentedTextSortsWithItsLetter() {
    data.set("id,name", "1,Zebra", "2,Éclair", "3,egg", "4,dough", "5,Äpfel");
    bench.sync(SyncRequest.Flag.ACCEPT);
    assertThat(sorted("name")).isEqualTo("54231");
  }

  @Test
  void searchFindsWhatPeopleSeeAndTakesItAsText() {
    Map.of(
            "LAMP",
            "1",
            "$120.2",
            "5",
            "31.12.",
            "1",
            "n/a",
            "3",
            "%",
            "2",
            "_",
            "3",
            "'s a_b\\",
            "3",
            "yes",
            "13",
            "02T23",
            "3",
            "\0.*",
            "")
        .forEach(
            (text, ids) ->
                assertThat(ids(page(FIRST_PAGE.searching(text)))).as(text).isEqualTo(ids));
  }

  @Test
  void wordsAreFoundInAnyOrderAndColumnWhateverTheirAccents() {
    data.set(
        "id,name,price",
        "1,Brass desk lamp,$1'341.50",
        "2,CAFÉ Straße,$1.50",
        "3,Cafe\u0301 in Łódź,$12'500.00",
        "4,Kim’s 12\" lamp,$80.00",
        "5,ガラス [lamp],$7.00");
    bench.sync();
    String cases =
        """
        lamp brass=1|"desk lamp"=1|"lamp desk"=|"brass  desk=1|"lamp $1"=|cafe=23|café=23|strasse=2
        LODZ "cafe in"=3|1341=1|134=1|1,341.5=1|12500=3|$15=|kim's=4|12"=4|ガラス=5|カラス=|[lamp]=5
        lamp 80=4|l.mp=|"=4""";
    for (String each : cases.split("[|\n]")) {
      String[] parts = each.split("=", -1);
      assertThat(ids(page(FIRST_PAGE.searching(parts[0])))).as(parts[0]).isEqualTo(parts[1]);
    }
    assertThat(page(FIRST_PAGE.searching("é1".repeat(250))).total()).isZero();
  }

  @Test
  void letterCaseIsIgnoredBeyondAscii() {
    data.set("id,name", "1,ÉCLAIR", "2,Ωμέγα", "3,c", "4,d", "5,e");
    bench.sync();
    assertThat(ids(page(FIRST_PAGE.searching("éclair")))).isEqualTo("1");
    assertThat(where(Filter.Match.ALL, "name = ΩΜΈΓΑ")).isEqualTo("2");
  }

  @Test
  void aHiddenColumnIsNotSearched() {
    bench.engine.columns().edit("t", "price", Columns.Edit.NONE.withVisible(false));
    assertThat(page(FIRST_PAGE.searching("n/a")).total()).isZero();
    assertThat(bench.engine.grids().row("t", 3).rows().get(0).cells().get(2).text())
        .isEqualTo("#N/A");
  }

  @Test
  void rulesCompareByValue() {
    String cases =
        """
        price > 9.999|25
        price>=$10.00|25
        price == 10|2
        price <> 10|1345
        price = #n/a|3
        price is empty|4
        "price" is not empty|1235
        day < 01.01.2025|13
        day >= 2025-01-02|25
        seen = 2024-05-02|23
        seen > 2024-05-02 12:00|35
        sold = true|13
        sold = no|25
        name = OAK LAMP|1
        name contains 's a|3
        name does not contain i|14
        name = x' OR '1'='1|
        name > p|5""";
    cases
        .lines()
        .map(line -> line.split("\\|", -1))
        .forEach(c -> assertThat(where(Filter.Match.ALL, c[0])).as(c[0]).isEqualTo(c[1]));
    assertThat(where(Filter.Match.ALL, "sold = no", "price < 100")).isEqualTo("2");
    assertThat(where(Filter.Match.ANY, "sold = no", "price < 100")).isEqualTo("125");
  }

  @Test
  void numbersStillCompareAsNumbersOnceTheirColumnIsText() {
    data.set("id,name,price", "1,a,$9.50", "2,b,$10.00", "3,c,POA", "4,d,", "5,e,$120.25");
    bench.sync();
    assertThat(where(Filter.Match.ALL, "price >= 10")).isEqualTo("25");
  }

  @Test
  void badRulesAreRefusedWithTheCause() {
    Map.of(
            "price > cheap",
            "cannot be compared",
            "cost > 1",
            "no column 'cost'",
            "price",
            "not a rule",
            "price >",
            "not a rule",
            "name = a and id > 1",
            "more than one rule")
        .forEach(
            (rule, cause) ->
                assertThatThrownBy(() -> where(Filter.Match.ALL, rule))
                    .hasMessageContaining(cause));
  }

  @Test
  void aFilterReadsBackFromItsJsonAndItsText() {
    Table table = page(FIRST_PAGE).table();
    Filter filter = FilterText.parse(table, Filter.Match.ANY, List.of("name = 'a and id > 1'"));
    assertThat(Json.read(Json.write(filter), Filter.class)).isEqualTo(filter);
    assertThat(
            FilterText.parse(
                table,
                FilterText.write(
                    table.column(filter.rules().get(0).column()).name(), filter.rules().get(0))))
        .isEqualTo(filter.rules().get(0));
  }

  @Test
  void orphansComeLastAndACallerCanJoinItsOwnRecords() {
    data.set("id,name", "2,b", "3,c", "4,d", "5,e");
    bench.sync();
    assertThat(ids(page(FIRST_PAGE.in(RowsQuery.State.ALL)))).isEqualTo("23451");
    assertThat(page(FIRST_PAGE.in(RowsQuery.State.ORPHANED)).rows())
        .singleElement()
        .matches(Grid.Row::orphaned);
    String join =
        "LEFT JOIN (VALUES (3, 'done')) AS made(_rk_id, name) ON made._rk_id = stored._rk_id";
    Grid done =
        page(
            FIRST_PAGE.with(new RowsQuery.Extra(join, "made.name = 'done'", List.of("made.name"))));
    assertThat(done.total()).isEqualTo(1);
    assertThat(done.rows().get(0).extras()).containsExactly("done");
  }

  private Grid page(RowsQuery query) {
    return bench.engine.grids().page("t", found -> query);
  }

  private String sorted(String by) {
    RowsQuery query = FIRST_PAGE.sorted(RowsQuery.Sort.parse(page(FIRST_PAGE).table(), by));
    return IntStream.rangeClosed(1, 3)
        .mapToObj(n -> ids(page(query.onPage(n, 2))))
        .collect(joining());
  }

  private String where(Filter.Match match, String... rules) {
    return ids(
        bench
            .engine
            .grids()
            .page(
                "t", table -> FIRST_PAGE.filtered(FilterText.parse(table, match, List.of(rules)))));
  }

  private static String ids(Grid grid) {
    return grid.rows().stream().map(row -> row.cells().get(0).text()).collect(joining());
  }
}
