package dev.rowkeep.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.Lakehouse;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.sync.plan.CellChange;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class MirrorTest extends StoreContract {
  @Test
  void hashesArePinnedBecauseStoredRowsAreKnownByThem() {
    data.set("id,v,w", "1,é,");
    bench.mirror("id");
    // The md5 of "1:1" and of "1:12:é:", with the bytes reversed.
    assertThat(bench.query("SELECT concat(_rk_key, ' ', _rk_hash) FROM raw.t__data"))
        .containsExactly(
            "74556c66-c923-f082-3d08-9cc11d57bdd0 16dad24f-d6e3-8225-7e68-ede3f28a7243");
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void oneRowPutAtTheTopWritesOneRow() {
    data.set("id,v", numbered(1, 30, "x"));
    bench.mirror("id");
    String untouched =
        "SELECT concat(_rk_position, ' ', _rk_changed_run) FROM raw.t__data WHERE id > 0 ORDER BY id";
    List<String> before = bench.query(untouched);
    data.set("id,v", numbered(0, 30, "x"));
    assertThat(bench.sync().sentence()).isEqualTo("1 new; the table has 31 rows.");
    assertThat(bench.query(untouched)).isEqualTo(before);
    assertThat(bench.live()).startsWith("0,x0", "1,x1");
    assertThat(bench.sync().sentence()).isEqualTo("Nothing has changed (31 rows).");
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void forceRepairsWhatWasAlteredByHand() {
    data.set("id,n", "1,4.50", "2,4.5", "3,7.25", "4,1.00");
    bench.mirror("id");
    bench.byHand("UPDATE raw.t__data SET n = 9 WHERE id <= 2");
    bench.byHand("DELETE FROM raw.t__data WHERE id = 3");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);
    StreamResult result = bench.sync(Flag.FORCE);
    assertThat(List.of(result.updated(), result.added(), result.rows()))
        .containsExactly(2L, 1L, 4L);
    assertThat(bench.query("SELECT CAST(sum(n) AS VARCHAR) FROM raw.t__data"))
        .containsExactly("17.25");
    assertThat(bench.sync(Flag.FORCE).outcome()).isEqualTo(Outcome.UNCHANGED);
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void forceRepairsARowWithoutAKeyInPlace() {
    data.set("a,b", "x,1", "y,2");
    bench.mirror();
    List<Long> ids = bench.ids();
    bench.byHand("UPDATE raw.t__data SET a = 'z' WHERE b = 1");
    assertThat(bench.sync(Flag.FORCE).updated()).isEqualTo(1);
    assertThat(bench.live()).containsExactly("x,1", "y,2");
    assertThat(bench.ids()).isEqualTo(ids);
  }

  @Test
  void spacesAroundAKeyDoNotMakeItAnother() {
    data.traits.add(StreamInfo.Trait.TYPED_BY_HAND);
    data.set("id,v", "a,1", "a ,2", "a\u00a0,3", "\ta,4", "aé,5", ",6", " ,7");
    assertThat(bench.mirror("id").duplicates()).isEqualTo(3);
    assertThat(bench.live()).containsExactly("a,1", "aé,5", ",6", " ,7");
  }

  @Test
  void duplicatesAreCountedWithExamplesOnEverySync() {
    data.set("id,v", "7,first", "7,second", "8,x");
    for (StreamResult result : List.of(bench.mirror("id"), bench.sync())) {
      assertThat(result.duplicates()).isEqualTo(1);
      assertThat(result.warnings()).singleElement().asString().contains("1 line", "'7'");
    }
    assertThat(bench.live()).containsExactly("7,first", "8,x");
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void aKeyIsSuggestedAndChoosingItKeepsIds() {
    data.set("team,email,note", "red,a@x,", "red,b@x,hi");
    assertThat(bench.mirror().warnings())
        .singleElement()
        .asString()
        .contains("'email' would make a good key");
    List<Long> ids = bench.ids();
    bench.edit(Workbench.choose(null, null, "email"));
    data.set("team,email,note", "blue,a@x,", "red,b@x,hi");
    StreamResult result = bench.sync();
    assertThat(result.updated()).isEqualTo(1);
    assertThat(result.warnings()).isEmpty();
    assertThat(bench.ids()).isEqualTo(ids);
  }

  @Test
  void aNewKeyPairsTheLiveRowNotItsOrphanedPast() {
    data.set("id,v", "1,a", "2,b");
    bench.mirror();
    data.set("id,v", "1,A", "2,b");
    bench.sync();
    List<Long> ids = bench.ids();
    bench.edit(Workbench.choose(null, null, "id"));
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);
    data.set("id,v", "1,AA", "2,b");
    assertThat(bench.sync().updated()).isEqualTo(1);
    assertThat(bench.ids()).isEqualTo(ids);
  }

  @Test
  void aDryRunShowsTheFirstChangedCellsAndWritesNothing() {
    data.set("id,v", "1,a", "2,b");
    bench.mirror("id");
    data.set("id,v", "1,a", "2,B", "3,c");
    StreamResult preview = bench.sync(Flag.DRY_RUN);
    assertThat(preview.changes()).containsExactly(new CellChange("2", "v", "b", "B"));
    assertThat(List.of(preview.added(), preview.updated(), preview.rows()))
        .containsExactly(1L, 1L, 2L);
    assertThat(bench.live()).containsExactly("1,a", "2,b");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void earlierCellsAreKeptWithTheCommit() {
    data.set("id,v", "1,a", "2,b");
    bench.mirror("id");
    data.set("id,v", "1,A", "3,c");
    bench.sync();
    assertThat(
            bench.query(
                "SELECT concat(change, ' ', _rk_id, ' ', cells) FROM rowkeep.row_history ORDER BY _rk_id"))
        .containsExactly(
            "updated 1 {\"1\":\"1\",\"2\":\"a\"}", "orphaned 2 {\"1\":\"2\",\"2\":\"b\"}");
  }

  @Test
  void timesAreStoredAsInstantsWhateverTheZoneOfTheJvm() {
    data.set("id", "1");
    bench.mirror("id");
    assertThat(bench.engine.syncs().runs("t", 1).get(0).startedAt()).isEqualTo(bench.now());
    assertThat(
            bench.query(
                "SELECT id FROM raw.t__data WHERE _rk_added_at = TIMESTAMPTZ '2026-03-01 12:00:00+00'"))
        .hasSize(1);
  }

  @Test
  void anotherPipelinesLoadingColumnsAreLeftBehindUnlessTheyMatter() {
    data.set(
        "_dlt_id,v,_AIRBYTE_RAW_ID,_fivetran_deleted,_rk_id,_rk_orphaned", "k,a,r,true,5,false");
    assertThat(bench.mirror("_dlt_id").warnings())
        .singleElement()
        .asString()
        .contains("2 loading columns");
    assertThat(bench.engine.columns().list("t"))
        .extracting(Columns.Listed::name)
        .containsExactly("_dlt_id", "v", "_fivetran_deleted", "rk_orphaned");
  }
}
