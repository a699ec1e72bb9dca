package dev.rowkeep.engine.manage.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Warning;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ColumnsTest extends StoreContract {
  @BeforeEach
  void mirrorThreeColumns() {
    data.set("id,price,note", "1,4.50,a", "2,POA,b");
    bench.mirror("id");
  }

  @Test
  void nameTypePlaceAndVisibilityOutliveSyncs() {
    Columns.Edited edited =
        edit(
            "price",
            Columns.Edit.NONE.withName("Cost?").withType(ColumnType.DECIMAL).withAfter(""));
    assertThat(edited.warnings()).singleElement().asString().contains("Cost?", "POA");
    edit("note", Columns.Edit.NONE.withVisible(false));
    data.set("note,id,price", "a,1,5.25", "b,2,POA");
    assertThat(bench.sync().updated()).isEqualTo(1);
    assertThat(bench.json("t", RowsQuery.State.LIVE))
        .hasToString("[{\"Cost?\":5.25,\"id\":1},{\"Cost?\":null,\"id\":2}]");
    assertThat(bench.live()).containsExactly("5.25,1", "POA,2");
    assertThat(bench.query("SELECT \"Cost?\" FROM views.t__data")).containsExactly("5.25", null);
  }

  @Test
  void aMissingColumnWarnsUntilItIsDismissedAndAgainWhenItGoesAgain() {
    data.set("id,note", "1,a", "2,b");
    assertThat(bench.sync().warnings()).extracting(Warning::code).containsExactly("column-missing");
    assertThat(bench.sync().warnings()).extracting(Warning::code).containsExactly("column-missing");
    edit("price", Columns.Edit.NONE.withDismiss(true));
    assertThat(bench.sync().warnings()).isEmpty();
    assertThat(bench.live()).containsExactly("1,4.50,a", "2,POA,b");
    data.set("id,price,note", "1,4.50,a", "2,POA,b");
    assertThat(bench.sync().updated()).isZero();
    data.set("id,note", "1,a", "2,b");
    assertThat(bench.sync().warnings()).hasSize(1);
  }

  @Test
  void aKeyChosenByItsUsersNameSurvivesAnotherRename() {
    edit("note", Columns.Edit.NONE.withName("Code"));
    bench.edit(Workbench.choose(null, null, "Code"));
    edit("Code", Columns.Edit.NONE.withName("Label"));
    data.set("id,price,note", "7,4.50,a", "2,POA,b");
    assertThat(bench.sync().updated()).isEqualTo(1);
  }

  @Test
  void twoColumnsCannotShareAName() {
    assertThatThrownBy(() -> edit("price", Columns.Edit.NONE.withName("NOTE")))
        .hasMessageContaining("Another column is named");
  }

  @Test
  void aUsersViewSurvivesAChangeOfTypeOrFailsTheSyncByName() {
    bench.byHand("CREATE VIEW views.mine AS SELECT id FROM views.t__data");
    bench.byHand("CREATE VIEW views.sums AS SELECT sum(id) AS total FROM raw.t__data");
    data.set("id,price,note", "1,4.50,a", "2,POA,b", "x,1,c");
    Problem error = bench.sync().error();
    assertThat(error.code()).isEqualTo(ErrorCode.DEPENDENT_VIEW);
    assertThat(error.message()).contains("sums");
    assertThat(bench.query("SELECT total FROM views.sums")).containsExactly("3");
    bench.byHand("DROP VIEW views.sums");
    assertThat(bench.sync().added()).isEqualTo(1);
    assertThat(bench.query("SELECT id FROM views.mine")).containsExactly("1", "2", "x");
  }

  private Columns.Edited edit(String column, Columns.Edit edit) {
    return bench.engine.columns().edit("t", column, edit);
  }
}
