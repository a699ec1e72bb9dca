package dev.rowkeep.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.output.view.ViewEdit;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Warning;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenamesTest extends HistoryContract {
  private static final String HASHES =
      "SELECT _rk_hash FROM raw.t__data WHERE NOT _rk_orphaned ORDER BY _rk_id";

  @ParameterizedTest
  @ValueSource(strings = {"id", ""})
  void aRepairedColumnKeepsItsNameTypeAndHashes(String key) {
    first(key, "id,zip,town", "1,10,a", "2,20,b", "3,30,c", "4,40,d");
    bench
        .engine
        .columns()
        .edit("t", "zip", Columns.Edit.NONE.withName("Post code").withType(ColumnType.TEXT));
    sync("id,zip,town", "1,10,a", "2,20,b", "3,30,c");
    List<String> hashes = bench.query(HASHES);

    data.set("id,plz,town,other", "1,10,a,7", "2,20,b,8", "3,30,c,9");
    assertThat(bench.sync(Flag.DRY_RUN).warnings())
        .extracting(Warning::code)
        .containsOnlyOnce("column-renamed");
    sync("id,plz,town", "1,10,a", "2,20,b", "3,30,c");
    assertThat(bench.engine.renames().suggestions("t"))
        .extracting(each -> each.column() + ">" + each.header())
        .containsExactly("Post code>plz");
    assertThat(bench.engine.columns().list("t")).hasSize(4);

    bench.engine.renames().repair("t", "Post code", "plz");
    assertThat(bench.engine.columns().list("t").get(1))
        .isEqualTo(new Columns.Listed("plz", "Post code", "zip", ColumnType.TEXT, false, true));
    assertThat(bench.lines(RowsQuery.State.ALL))
        .containsExactly("1,10,a", "2,20,b", "3,30,c", "4,40,d");
    assertThat(bench.query(HASHES)).isEqualTo(hashes);
    assertThat(bench.engine.rowStories().byId("t", 1).timeline().events()).hasSize(1);
    assertThat(bench.engine.renames().suggestions("t")).isEmpty();
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);

    bench.engine.undos().undo("t", null);
    assertThat(bench.live()).containsExactly("1,10,a,10", "2,20,b,20", "3,30,c,30");
  }

  @Test
  void viewsOfEitherColumnFollowTheRepairedOne() {
    first("id", "id,price", "1,5", "2,20");
    bench.engine.views().add("older", "t", dearer("price"), null);
    sync("id,cost", "1,5", "2,20");
    bench.engine.views().add("newer", "t", dearer("cost"), null);
    bench.engine.renames().repair("t", "price", "cost");
    sync("id,cost", "1,30", "2,20", "3,1");

    assertThat(bench.query("SELECT price FROM views.older")).containsExactly("20", "30");
    assertThat(bench.query("SELECT cost FROM views.newer")).containsExactly("20", "30");
  }

  private static ViewEdit dearer(String column) {
    return ViewEdit.NONE
        .withColumns(List.of(column))
        .withWhere(List.of(column + " > 10"))
        .withSort(column);
  }

  @Test
  void aRenamedKeyIsSuggestedByTheFailedSyncAndKeepsTheIds() {
    first("sku", "sku,v", "a,1", "b,2", "c,3");
    data.set("note,code,v", "x,c,3", "y,a,9", "z,d,4");
    assertThat(bench.sync().error().fix()).contains("'sku' was renamed to 'code'");
    assertThat(bench.engine.renames().suggestions("t")).hasSize(1);
    assertRefused(
        ErrorCode.INVALID_ARGUMENT, () -> bench.engine.renames().repair("t", "v", "typo"));

    bench.engine.renames().repair("t", "sku", "code");
    assertThat(bench.sync().added()).isOne();
    assertThat(bench.ids()).containsExactly(3L, 1L, 4L, 2L);
    assertThat(bench.engine.statuses().of("t").streams().get(0).key()).containsExactly("code");
  }

  @Test
  void theSameValuesInOtherRowsAreNoRenameAndChoosingAKeyKeepsIds() {
    first("", "id,sold", "1,yes", "2,no", "3,yes", "4,no");
    sync("id,featured", "1,no", "2,yes", "3,yes", "4,yes");
    assertThat(bench.engine.renames().suggestions("t")).isEmpty();
    assertRefused(
        ErrorCode.INVALID_ARGUMENT, () -> bench.engine.renames().repair("t", "id", "featured"));

    bench.edit(Workbench.choose(null, null, "id"));
    sync("id,featured", "4,no", "1,no", "2,yes", "3,yes");
    assertThat(bench.ids()).containsExactly(4L, 1L, 2L, 3L);
  }
}
