package dev.rowkeep.engine.output.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.schedule.alert.Target;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ViewsTest extends StoreContract {
  private Views views;

  @BeforeEach
  void mirrorACatalogue() {
    data.set(
        "id,name,price,day,sold,cost",
        "1,lamp,$9.50,31.12.2024,Yes,3",
        "2,desk,$120.00,01.02.2025,No,70",
        "3,mat,$10.25,15.06.2023,Yes,4");
    bench.mirror("id");
    views = bench.engine.views();
  }

  @Test
  void aViewIsASqlViewThatCanChangeWithNoSync() {
    views.add("dear", "t", edit("name,price", "-price", "cost > 3"), null);
    assertThat(bench.query("SELECT name FROM views.dear")).containsExactly("desk", "mat");
    views.edit(
        "dear",
        ViewEdit.NONE
            .withLabels(Map.of("name", "What?"))
            .withWhere(List.of("name = lamp", "name = x'?"))
            .withMatch(Filter.Match.ANY));
    assertThat(bench.query("SELECT \"What?\" FROM views.dear")).containsExactly("lamp");
    views.remove("dear");
    assertThatThrownBy(() -> bench.query("SELECT * FROM views.dear")).hasMessageContaining("dear");
  }

  @Test
  void laterColumnsAndOrphansStayOutUntilAskedFor() {
    views.add("few", "t", ViewEdit.NONE, null);
    data.set(
        "id,name,price,day,sold,cost,secret",
        "1,lamp,$9.50,31.12.2024,Yes,3,s",
        "2,desk,$120.00,01.02.2025,No,70,s");
    bench.sync();
    assertThat(views.get("few").leftOut()).containsExactly("secret");
    assertThatThrownBy(() -> bench.query("SELECT secret FROM views.few"))
        .hasMessageContaining("secret");
    assertThat(bench.query("SELECT id FROM views.few")).containsExactly("1", "2");
    views.edit("few", ViewEdit.NONE.withOrphans(true));
    assertThat(bench.query("SELECT id FROM views.few")).containsExactly("1", "2", "3");
  }

  @Test
  void typesAndRulesHoldWhenTheTablesColumnsBecomeText() {
    views.add(
        "fixed", "t", edit("id,price,day,sold", "-price", "cost < 50", "day < 2030-01-01"), null);
    bench.byHand(
        "CREATE VIEW views.mine AS SELECT sum(price) AS total, max(day) AS last FROM views.fixed");
    data.set(
        "id,name,price,day,sold,cost",
        "1,lamp,$9.50,31.12.2024,Yes,3",
        "2,desk,$120.00,31.02.2025,No,7",
        "3,mat,POA,15.06.2023,maybe,4",
        "4,rug,$100.00,02.01.2025,No,9",
        "5,vase,$1.00,soon,No,ask");
    assertThat(bench.sync().error()).isNull();
    assertThat(bench.engine.columns().list("t").get(2).type()).isEqualTo(ColumnType.TEXT);
    assertThat(bench.query("SELECT id FROM views.fixed")).containsExactly("4", "1", "3");
    assertThat(bench.query("SELECT id FROM views.fixed WHERE sold")).containsExactly("1");
    assertThat(bench.query("SELECT concat(total, ' ', last) FROM views.mine"))
        .containsExactly("109.50 2025-01-02");
    assertThat(views.preview("t", "fixed", ViewEdit.NONE).rows().rows())
        .extracting(row -> row.cells().get(1))
        .containsExactly(
            new Grid.Cell("$100.00", "100.00"),
            new Grid.Cell("$9.50", "9.50"),
            new Grid.Cell("POA", null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2024-05-01T10:00:00Z|2024-05-01T09:00:00.5Z",
        "2024-05-01 10:00:00+02:00|2024-05-01 09:00:00+02:00",
        "1/13/2025 1:05 PM|1/13/2025 9:05 AM",
        "3 March 2025|14 December 2024",
        "14:30|09:15",
        "1.5e300|2e-3",
        "(4.50)|(12.00)"
      })
  void eachKindOfValueKeepsItsOrderAsText(String high, String low) {
    data.set("id,v", "1," + high, "2," + low, "3,");
    bench.sync();
    views.add("ordered", "t", edit("id,v", "v"), null);
    data.set("id,v", "3,ask", "1," + high, "2," + low);
    assertThat(bench.sync().error()).isNull();
    assertThat(bench.query("SELECT id FROM views.ordered WHERE v IS NOT NULL"))
        .containsExactly("2", "1");
  }

  @Test
  void numbersMayGainPlacesAndARetypedColumnKeepsItsTypeInTheView() {
    views.add("v", "t", edit("cost,price", "cost"), null);
    data.set("id,price,cost", "1,$9.50,3", "2,$120.00,70", "3,$10.25,2.5");
    bench.sync();
    bench
        .engine
        .columns()
        .edit("t", "cost", Columns.Edit.NONE.withName("Paid").withType(ColumnType.TEXT));
    assertThat(bench.query("SELECT sum(cost) FROM views.v")).containsExactly("75.5");
    assertThat(views.get("v").labels()).containsExactly("cost", "price");
  }

  @Test
  void aFewWordsAmongNumbersDoNotMakeANewViewsColumnText() {
    data.set("id,price,zip", "1,$9.50,00420", "2,$120.00,10115", "3,POA,none");
    bench.sync();
    assertThat(views.add("v", "t", edit("price,zip", ""), null).columns())
        .extracting(ViewReport.Listed::type)
        .containsExactly(ColumnType.DECIMAL, ColumnType.TEXT);
  }

  @Test
  void publishingAgainEditsThePageAndAddsNoColumn() {
    Views.Published first =
        views.publishTable(
            "t", edit("name", ""), PageEdit.at("shop").withUnguessable(true).withDownload(false));
    assertThat(first.slug()).matches("shop-[0-9a-f]{32}");
    Views.Published again =
        views.publishTable("t", ViewEdit.NONE, PageEdit.at("shop").withTitle("Our shop"));
    assertThat(again.view().page())
        .isEqualTo(new Publication(first.slug(), "shop", "Our shop", false, null, PageLook.USUAL));
    assertThat(again.view().labels()).containsExactly("name");
    views.unpublish(first.slug());
    assertThat(views.publishTable("t", ViewEdit.NONE, page("shop"))).isEqualTo(again);

    views.unpublish(first.slug());
    views.publishTable("t", edit("id", ""), page("shop"));
    assertThat(views.all()).singleElement().extracting(ViewReport::labels).isEqualTo(List.of("id"));
  }

  @Test
  void aDraftKeepsItsPagesSettingsThroughAConfigurationFileAndIsNotPublic() {
    views.add(
        "trade",
        "t",
        ViewEdit.NONE,
        page("trade")
            .withTitle("For dealers")
            .withUnguessable(true)
            .withDownload(false)
            .withDraft(true));
    String file = bench.engine.configuration().export();
    assertThat(bench.engine.configuration().apply(file, bench.caller, true).changes()).isEmpty();
    views.remove("trade");
    bench.engine.configuration().apply(file, bench.caller, false);
    assertThat(views.get("trade").page()).isNull();
    assertThat(views.pagesOver(views.table("t"), null)).isEmpty();

    Views.Published published = views.publishView("trade", ViewEdit.NONE, page("trade"));
    assertThat(published.slug()).matches("trade-[0-9a-f]{32}");
    assertThat(published.view().page())
        .isEqualTo(
            new Publication(published.slug(), "trade", "For dealers", false, null, PageLook.USUAL));
  }

  @Test
  void hidingOrRetypingAColumnNamesThePagesThatUseIt() {
    views.publishTable("t", edit("name,cost", ""), page("shop"));
    Columns columns = bench.engine.columns();
    Columns.Edit hide = Columns.Edit.NONE.withVisible(false);

    columns.edit("t", "cost", hide);
    String file = bench.engine.configuration().export();
    columns.edit("t", "cost", Columns.Edit.NONE.withVisible(true));
    assertThat(bench.engine.configuration().apply(file, bench.caller, true).changes())
        .singleElement()
        .asString()
        .contains("/p/shop");

    assertThat(columns.edit("t", "day", hide).warnings()).isEmpty();
    assertThat(columns.edit("t", "cost", hide).warnings().get(0).message())
        .contains("'cost'", "/p/shop");
    assertThat(
            columns
                .edit("t", "cost", Columns.Edit.NONE.withType(ColumnType.DECIMAL))
                .warnings()
                .get(0)
                .message())
        .contains("can change what the published page /p/shop");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aColumnThatAnUndoTookReturnsToItsPlace(boolean bySync) {
    data.set("id,name,stock", "1,lamp,5", "2,desk,6", "3,mat,7");
    bench.sync();
    views.publishTable(
        "t", edit("id,stock,name", "").withLabels(Map.of("stock", "Left")), page("shop"));

    assertThat(undo().warnings().get(0).message()).contains("takes 'stock' off", "/p/shop");
    assertThat(views.get("shop").labels()).containsExactly("id", "name");

    assertThat((bySync ? bench.sync() : undo()).warnings())
        .anyMatch(w -> w.message().contains("'stock' back on the published page /p/shop"));
    assertThat(views.get("shop").labels()).containsExactly("id", "Left", "name");
    assertThat(bench.query("SELECT sum(\"Left\") FROM views.shop")).containsExactly("18");
  }

  @Test
  void anUndoShowsNoHiddenColumnAndNorDoesTheSyncAfterIt() {
    data.set("id,name,cost,margin", "1,lamp,3,7", "2,desk,70,8", "3,mat,4,9");
    bench.sync();
    Columns columns = bench.engine.columns();
    List.of("cost", "margin")
        .forEach(name -> columns.edit("t", name, Columns.Edit.NONE.withVisible(false)));

    undo();
    assertThat(bench.query("SELECT count(margin) FROM raw.t__data")).containsExactly("0");
    bench.sync();

    assertThat(bench.query("SELECT sum(margin) FROM raw.t__data")).containsExactly("24");
    assertThat(columns.list("t"))
        .filteredOn(column -> !column.visible())
        .extracting(Columns.Listed::name)
        .containsExactly("cost", "margin");
  }

  private StreamResult undo() {
    return bench.engine.undos().undo("t", null).streams().get(0);
  }

  @Test
  void nothingThatExistsIsReplacedAndARefusalSavesNothing() {
    bench.byHand("CREATE VIEW views.shop AS SELECT 7 AS mine");
    assertThatThrownBy(() -> views.add("shop", "t", ViewEdit.NONE, null))
        .hasMessageContaining("exists already");
    assertThat(views.publishTable("t", ViewEdit.NONE, page("shop")).view().name())
        .isEqualTo("shop_2");
    assertThat(bench.query("SELECT mine FROM views.shop")).containsExactly("7");
    assertThatThrownBy(() -> views.add("other", "t", ViewEdit.NONE, page("shop")))
        .hasMessageContaining("Something else is published");
    assertThatThrownBy(() -> views.publishTable("t", ViewEdit.NONE, page("a.json")))
        .hasMessageContaining("address");
    assertThatThrownBy(() -> views.add("bad", "t", edit("id", "", "price > cheap"), null))
        .hasMessageContaining("cannot be compared");
    assertThat(views.all()).hasSize(1);
  }

  @Test
  void removalListsAndRemovesPagesButNoViewOfTheUsers() {
    views.publishTable("t", ViewEdit.NONE, page("shop"));
    Removals removals = bench.engine.removals();
    assertThat(removals.preview("t", Removals.Tables.DROP).attachments())
        .contains("the published page /p/shop");
    bench.byHand("CREATE VIEW views.mine AS SELECT id FROM views.shop");
    assertThatThrownBy(() -> removals.remove("t", Removals.Tables.DROP))
        .hasMessageContaining("mine");
    bench.byHand("DROP VIEW views.mine");
    removals.remove("t", Removals.Tables.DROP);
    assertThat(views.all()).isEmpty();
    assertThat(bench.query("SELECT slug FROM rowkeep.publications")).isEmpty();
  }

  @Test
  void aDeletedColumnLeavesItsViewsUnlessARuleNeedsIt() {
    views.add("v", "t", edit("name,price", "", "cost > 3"), null);
    bench.engine.detached().detach("t");
    assertThatThrownBy(() -> bench.engine.detached().deleteColumn("t", "cost"))
        .hasMessageContaining("needs a column");
    bench.engine.detached().deleteColumn("t", "price");
    assertThat(views.get("v").labels()).containsExactly("name");
    assertThat(bench.query("SELECT name FROM views.v")).containsExactly("desk", "mat");
  }

  @Test
  void aStatementPastItsTimeLimitIsStopped() {
    long started = System.nanoTime();
    String endless =
        "SELECT count(*) FROM generate_series(1, 200000) a(x), generate_series(1, 2000000) b(y) WHERE (x + y) % 7 = x % 5";
    assertThatThrownBy(
            () ->
                bench
                    .engine
                    .store()
                    .read(
                        sql -> {
                          sql.limitTime(Duration.ofSeconds(1));
                          return sql.number(endless);
                        }))
        .hasMessageContaining("The store reported");
    assertThat(Duration.ofNanos(System.nanoTime() - started))
        .as("it ran until stopped")
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    assertThat(bench.query("SELECT count(*) FROM raw.t__data")).containsExactly("3");
  }

  @Test
  void theOwnerIsToldOnceWhenAColumnThatAPageUsesStopsArriving() {
    try (LoopbackOrigin receiver = new LoopbackOrigin()) {
      bench
          .engine
          .alertChannels()
          .add(
              "ops",
              new Target(Target.Kind.WEBHOOK, receiver.url("hook"), "", "", List.of()),
              bench.caller);
      views.publishTable("t", edit("name", "", "cost > 3"), page("shop"));
      for (String header :
          List.of("id,name,cost", "id,name,other", "id,name,other", "id,name,cost")) {
        data.set(header, "1,lamp,3", "2,desk,70", "3,mat,4");
        bench.sync(SyncRequest.Flag.FORCE, SyncRequest.Flag.ACCEPT);
      }
      assertThat(bench.query("SELECT alert FROM rowkeep.alert_deliveries"))
          .filteredOn(alert -> alert.contains("views.shop"))
          .satisfiesExactlyInAnyOrder(
              alert -> assertThat(alert).contains("page-stale", "uses 'cost'"),
              alert -> assertThat(alert).contains("recovered"));
    }
  }

  private static PageEdit page(String slug) {
    return PageEdit.at(slug);
  }

  private static ViewEdit edit(String columns, String sort, String... where) {
    return ViewEdit.NONE
        .withColumns(List.of(columns.split(",")))
        .withWhere(List.of(where))
        .withSort(sort);
  }
}
