package dev.rowkeep.engine.output.render;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.Book;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Mode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What grids and templates show of a sheet's percent and currency cells. */
class DisplaysTest extends RenderFixture {
  private static final String DOLLARS = "@\"$\"#,##0.00";
  private static final String EUROS = "@#,##0\\ [$€-407]";
  private static final List<String> NAMES = List.of("a|Lamp|", "b|Desk|", "c|Sofa|");

  @TempDir Path folder;

  private StreamResult stock(String... cells) {
    Stream<String> rows = IntStream.range(0, cells.length).mapToObj(i -> NAMES.get(i) + cells[i]);
    data.file =
        new Book(Stream.concat(Stream.of("sku|title|stock"), rows).toArray(String[]::new))
            .saveAs(folder.resolve("book.xlsx"));
    return bench.sync(Flag.ACCEPT);
  }

  private String shown(String search, String... rules) {
    RowsQuery query = RowsQuery.FIRST_PAGE.in(RowsQuery.State.ALL).searching(search);
    return bench
        .engine
        .grids()
        .page("t", table -> query.asTyped(table, List.of(rules), ""))
        .rows()
        .stream()
        .map(row -> row.cells().get(2).shown())
        .collect(joining(" / "));
  }

  @Test
  void aFormatChangesWhatIsShownAndNoRow() {
    List<String> hashes = bench.query("SELECT _rk_hash FROM raw.t__data ORDER BY _rk_id");

    assertThat(stock("1" + DOLLARS, "2" + DOLLARS, "3" + DOLLARS).outcome())
        .isEqualTo(Outcome.UNCHANGED);
    assertThat(shown("")).isEqualTo("$1.00 / $2.00 / $3.00");
    assertThat(stock("1" + DOLLARS, "2" + EUROS, "3").outcome()).isEqualTo(Outcome.UNCHANGED);
    assertThat(shown("")).isEqualTo("$1.00 / 2 € / 3");
    assertThat(bench.live()).containsExactly("a,Lamp,1", "b,Desk,2", "c,Sofa,3");
    assertThat(bench.query("SELECT _rk_hash FROM raw.t__data ORDER BY _rk_id")).isEqualTo(hashes);

    data.file = null;
    bench.sync();
    assertThat(shown("")).isEqualTo("1 / 2 / 3");
    assertThat(bench.query("SELECT _rk_id FROM raw.t__data WHERE _rk_spelling IS NOT NULL"))
        .isEmpty();
  }

  @Test
  void cellsAreFoundAndFilteredAsTheyShow() {
    stock("0.15@0%", "0.051@0%", "12.5@0%");

    assertThat(shown("")).isEqualTo("15% / 5% / 1250%");
    assertThat(shown("5%")).isEqualTo("15% / 5%");
    assertThat(shown("", "stock > 10%", "stock < 1")).isEqualTo("15%");
    stock("1200.5" + DOLLARS, "-3" + DOLLARS, "POA");
    assertThat(shown("")).isEqualTo("$1,200.50 / -$3.00 / POA");
  }

  @Test
  void eachCellOfAMixedColumnKeepsItsLook() {
    stock("5" + DOLLARS, "5" + EUROS, "23.681=23,68 kr");
    assertThat(shown("")).isEqualTo("$5.00 / 5 € / 23,68 kr");
    bench.engine.columns().edit("t", "stock", Columns.Edit.NONE.withType(ColumnType.TEXT));
    assertThat(shown("")).isEqualTo("$5.00 / 5 € / 23,68 kr");

    assertThat(stock("5" + DOLLARS, "7" + DOLLARS).updated()).isOne();
    assertThat(shown("")).isEqualTo("$5.00 / $7.00 / 23,68 kr");
    assertThat(shown("KR")).isEqualTo("23,68 kr");
  }

  @Test
  void appendedRowsKeepTheLookTheyCameWith() {
    stock("1" + DOLLARS, "2" + DOLLARS, "3" + DOLLARS);
    bench.edit(Workbench.choose(Mode.APPEND, null));
    stock("4" + EUROS);

    assertThat(shown("")).isEqualTo("$1.00 / $2.00 / $3.00 / 4 €");
  }

  @Test
  void aTemplateGetsWhatIsShownUnlessItIsOlderThanThat() {
    edit("{'columns': {'title': 'stock'}}");
    render();
    assertThat(stock("1@0%", "2@0%", "3@0%").toRender()).isEqualTo(3);
    render();
    assertThat(renderer.made).containsExactly("100%", "200%", "300%");

    bench.byHand(
        "UPDATE rowkeep.templates SET record = replace(record, ',\"takesDisplays\":true', '')");
    render();
    assertThat(renderer.made).containsExactly("1", "2", "3");
    assertThat(stock("1" + EUROS, "2" + EUROS, "3" + EUROS).toRender()).isZero();
  }
}
