package dev.rowkeep.engine.output.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ColumnType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What syncs and edits do to rendered rows. */
class RowStatesTest extends RenderFixture {
  @Test
  void aChangedRowIsDueAndIsBilledOnlyIfItsVariablesChanged() throws IOException {
    assertThat(states()).containsExactly("a not-checked", "b not-checked", "c not-checked");
    assertThat(render().rendered()).isEqualTo(3);

    data.set(HEADER, "d,Rug,0", "c,Sofa,3", "a,Lamp XL,1", "b,Desk,9");
    assertThat(bench.sync(Flag.DRY_RUN).sentence()).endsWith("; 2 would be ready to render again.");
    assertThat(bench.sync().sentence()).endsWith("4 rows; 2 are ready to render again.");
    assertThat(bench.sync().toRender()).isEqualTo(2);
    assertThat(states())
        .containsExactly("d not-checked", "c done", "a not-checked", "b not-checked");
    assertThat(output("a")).isEqualTo("Lamp");
    assertThat(renders.standing("cards"))
        .isEqualTo(new Renders.Standing(3, 1, Map.of(RowState.NOT_CHECKED, 3L, RowState.DONE, 1L)));

    assertThat(render().sentence()).isEqualTo("2 rendered and 1 reused.");
    assertThat(renderer.made).containsExactly("Rug", "Lamp XL");
    assertThat(renders.history("cards", id("a")))
        .extracting(each -> each.values().get("title"))
        .containsExactly("Lamp XL", "Lamp");
    assertThat(bench.sync().toRender()).isZero();
    assertThat(render().total()).isZero();
  }

  @Test
  void aHeldSyncCountsWhatItWouldMakeDue() {
    sync(
        Stream.concat(Stream.of("a,Lamp,1", "b,Desk,2", "c,Sofa,3"), Stream.of(numbered(1, 9, "x")))
            .toArray(String[]::new));
    render();

    StreamResult held = sync("a,Lamp XL,1", "b,Desk,2");
    assertThat(held.outcome()).isEqualTo(Outcome.HELD);
    assertThat(held.toRender()).isOne();
    assertThat(renders.standing("cards").due()).isZero();
  }

  @Test
  void columnsThatComeGoOrAreRenamedOrRetypedMakeNothingDue() {
    render();
    data.set(HEADER + ",note", "a,Lamp,1,", "b,Desk,2,", "c,Sofa,3,");
    assertThat(bench.sync().toRender()).isZero();
    data.set("title,sku", "Lamp,a", "Desk,b", "Sofa,c");
    assertThat(bench.sync().toRender()).isZero();
    bench
        .engine
        .columns()
        .edit("t", "title", Columns.Edit.NONE.withName("Name").withType(ColumnType.LINK));

    assertThat(states()).containsExactly("a done", "b done", "c done");
    assertThat(templates.get("cards").variables().get(0).column()).isEqualTo("Name");
  }

  @Test
  void aMissingColumnBlocksOnlyItsTemplateUntilItIsBackOrRemapped() {
    add("stocks", "{'settings': {'scripted': 'stock'}}");
    render();
    data.set("sku,name,stock", "a,Lamp,1", "b,Table,2", "c,Sofa,3");

    assertThat(bench.sync().warnings())
        .filteredOn(warning -> warning.code().equals("template-blocked"))
        .singleElement()
        .asString()
        .contains("column 'title'", "variable 'title'", "choose another");
    assertThatThrownBy(this::render).hasMessageContaining("'cards' cannot render");
    assertThat(batches.check("stocks", Selection.DUE).toMake()).isEqualTo(3);

    data.set("sku,name,stock,title", "a,Lamp,1,Lamp", "b,Table,2,Desk", "c,Sofa,3,Couch");
    bench.sync();
    render();
    assertThat(renderer.made).containsExactly("Couch");

    edit("{'columns': {'title': 'name'}}");
    assertThat(render().reused()).isOne();
    assertThat(renderer.made).containsExactly("Table", "Sofa");
  }

  @Test
  void repairingARenamedColumnBillsOnlyTheRowsWhoseValueDiffers() {
    edit("{'required': {'title': false}}");
    add("names", "{'settings': {'scripted': 'stock'}}");
    render();
    data.set("sku,name,stock", "a,Lamp,1", "b,,2", "c,Sofa,3");
    bench.sync();
    templates.edit(
        "names",
        Json.read("{\"columns\": {\"stock\": \"name\"}}", TemplateEdit.class),
        null,
        bench.caller);
    bench.engine.renames().repair("t", "title", "name");

    render();
    assertThat(renderer.made).containsExactly("");
    assertThat(templates.get("names").obstacle()).isNull();
  }

  @Test
  void editingTheTemplateMakesEveryRowDueButANewKeyDoesNot() {
    render();
    edit("{'settings': {'key': 'another-key'}, 'perMinute': 60000}");
    assertThat(renders.standing("cards").due()).isZero();
    assertThat(bench.query("SELECT record FROM rowkeep.templates").get(0))
        .doesNotContain("another-key");

    edit("{'settings': {'scripted': 'title shop'}, 'constants': {'shop': '50%? A&B'}}");
    assertThat(render().rendered()).isEqualTo(3);
    assertThat(renderer.made).startsWith("Lamp,50%? A&B");
  }

  @Test
  void aTableThatIsCheckedInSlicesLosesNoRow() {
    sync(numbered(1, 100_001, "x"));

    assertThat(batches.check("cards", Selection.DUE)).isEqualTo(new Estimate(100_001, 0, 0));
  }

  @Test
  void emptyAndErrorCellsAreInvalid() {
    sync("a, ,1", "b,#N/A,2", "c,So\0fa,3");

    assertThat(batches.check("cards", Selection.DUE)).isEqualTo(new Estimate(1, 0, 2));
    assertThat(states()).containsExactly("a invalid", "b invalid", "c ready");
    assertThat(row("a").reason())
        .isEqualTo("'title' is empty, and the variable 'title' needs a value.");
    assertThat(row("b").reason()).isEqualTo("'title' holds the error #N/A.");
    assertThat(render().blocked()).isEqualTo(2);
    assertThat(renderer.made).containsExactly("So\0fa");

    edit("{'required': {'title': false}}");
    assertThat(render().sentence()).isEqualTo("1 rendered, 1 reused and 1 invalid.");
  }

  @Test
  void onlyChosenRowsAreRenderedAndAnOrphanKeepsItsOutput() throws IOException {
    edit("{'where': ['stock >= 2', 'title contains rug'], 'match': 'any'}");
    templates.leaveOut("cards", id("c"));
    render();
    assertThat(renderer.made).containsExactly("Desk");

    sync("a,Lamp,1", "c,Sofa,3");
    assertThat(renders.standing("cards").states())
        .isEqualTo(Map.of(RowState.FILTERED_OUT, 1L, RowState.LEFT_OUT, 1L, RowState.ORPHANED, 1L));
    assertThat(renders.page("cards", RowState.ORPHANED, table -> RowsQuery.FIRST_PAGE).rows())
        .containsOnlyKeys(id("b"));
    assertThat(output("b")).isEqualTo("Desk");

    sync("a,Lamp,1", "b,Desk,2", "c,Sofa,3");
    templates.putBack("cards", id("c"));
    assertThat(states()).containsExactly("b done", "c not-checked");
  }

  @Test
  void rowsOfAKeylessTableCanBeLeftOutOnlyOnceItIsDetached() {
    bench.engine.removals().remove("t", Removals.Tables.DROP);
    bench.mirror();
    add("cards", "{'settings': {'scripted': 'title'}}");
    assertThatThrownBy(() -> templates.leaveOut("cards", 1)).hasMessageContaining("no key");

    bench.engine.detached().detach("t");
    templates.leaveOut("cards", 1);
    assertThat(render().rendered()).isEqualTo(2);
    bench.engine.detached().updateRow("t", 2, Map.of("title", "Table"));
    render();
    assertThat(renderer.made).containsExactly("Table");
  }

  @Test
  void outputsExpireWithoutStartingARender() {
    render();
    Path file = Path.of(row("a").output());
    bench.advance(Duration.ofDays(400));
    assertThat(states()).containsOnly("a done", "b done", "c done");

    edit("{'keep': '30d'}");
    assertThat(states()).containsOnly("a expired", "b expired", "c expired");
    assertThat(file).doesNotExist();
    sync("a,Lamp,7", "b,Desk,2", "c,Sofa,3");
    assertThat(render().rendered()).isZero();
    assertThat(render(Selection.Rows.EXPIRED).rendered()).isEqualTo(3);
  }

  @Test
  void outputsGoWithTheirRowsAndTheirConnection() {
    render();
    Path lamp = Path.of(row("a").output());
    Path desk = Path.of(row("b").output());
    long table = bench.engine.grids().page("t", found -> RowsQuery.FIRST_PAGE).table().id();
    long row = id("a");

    assertThat(bench.engine.store().<List<Render>>read(sql -> RenderRecords.ofRow(sql, table, row)))
        .hasSize(1);
    bench.engine.store().change(sql -> RenderRecords.forgetRows(sql, table, "" + row));
    bench.engine.rendering().outputs().sweep();
    assertThat(renders.history("cards", row)).isEmpty();
    assertThat(lamp).doesNotExist();
    assertThat(desk).exists();

    assertThat(bench.engine.removals().remove("t", Removals.Tables.DROP).attachments())
        .contains("1 template with 2 outputs");
    assertThat(desk).doesNotExist();
  }
}
