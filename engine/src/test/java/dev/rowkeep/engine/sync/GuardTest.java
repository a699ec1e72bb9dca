package dev.rowkeep.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamSettings;
import dev.rowkeep.engine.fixture.Lakehouse;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardTest extends StoreContract {
  @Test
  void losingHalfPassesAndLosingMoreIsHeldUntilAccepted() {
    data.set("id,v", numbered(1, 40, "x"));
    bench.mirror("id");
    data.set("id,v", numbered(1, 20, "x"));
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
    data.set("id,v", numbered(1, 9, "x"));
    assertHeld("leave only 9 of 20 rows");
    assertHeld("leave only 9 of 20 rows");
    assertThat(bench.engine.statuses().of("t").status()).isEqualTo(Statuses.State.HELD);
    assertThat(bench.sync(Flag.ACCEPT).orphaned()).isEqualTo(11);
    data.set("id,v");
    assertHeld("leave none");
  }

  @Test
  void newKeysForMostRowsAreHeldUnlessTheGuardIsOff() {
    data.set("id,v", numbered(1, 10, "x"));
    bench.mirror("id");
    data.set("id,v", numbered(7, 20, "x"));
    assertHeld("orphan 6 of 10 rows");
    bench.edit(StreamEdit.NONE.withSettings(StreamSettings.NONE.withGuard(false)));
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
  }

  @ParameterizedTest
  @CsvSource({"MIRROR,id,#REF!", "MIRROR,id,''", "OVERWRITE,'',''"})
  void aWipedColumnIsHeld(Mode mode, String key, String cell) {
    data.set("id,v", numbered(1, 20, "x"));
    bench.connect(Workbench.choose(mode, null, key.isEmpty() ? new String[0] : new String[] {key}));
    bench.sync();
    data.rows.subList(0, 11).forEach(row -> row.put("v", cell.isEmpty() ? null : cell));
    assertHeld("turn 11 of the 20 filled cells in 'v'");
    data.rows.get(0).put("v", "x1");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void emptyingFewerThanTenCellsIsNoAccident() {
    data.set("id,v", numbered(1, 12, "x"));
    bench.mirror("id");
    data.rows.subList(0, 9).forEach(row -> row.put("v", null));
    assertThat(bench.sync().updated()).isEqualTo(9);
    assertThat(bench.live()).contains("9,");
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void deletingMostRowsIsHeldOnlyIfTheyHaveKeys() {
    data.set("id,v", numbered(1, 10, "x"));
    bench.connect(Workbench.choose(Mode.OVERWRITE, null));
    bench.sync();
    data.set("id,v", numbered(11, 20, "x"));
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
    bench.edit(Workbench.choose(Mode.OVERWRITE, null, "id"));
    bench.sync();
    data.set("id,v", numbered(17, 30, "x"));
    assertHeld("delete 6 of 10 rows");
  }

  @Test
  void aReadThatSharesNoColumnIsHeldAtAnySize() {
    data.set("name,price", "a,1");
    bench.mirror();
    data.set("Service unavailable", "Try later");
    assertHeld("shares no column with the table: it has 'Service unavailable'");
    data.set("Name,cost", "a,1");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void aFileIsAppendedOnceUnlessItIsForced() {
    data.traits.add(StreamInfo.Trait.TYPED_BY_HAND);
    data.set("day,n", "1,5");
    bench.connect(Workbench.choose(Mode.APPEND, null));
    bench.sync();
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);
    bench.edit(Workbench.choose(Mode.MIRROR, null));
    bench.edit(Workbench.choose(Mode.APPEND, null));
    assertThat(bench.sync().rows()).isEqualTo(1);
    assertThat(bench.sync(Flag.FORCE).rows()).isEqualTo(2);
    data.set("day,n", "2,5");
    assertThat(bench.sync().rows()).isEqualTo(3);
  }

  @Test
  void aChangeOfModeNeverDeletesRowsUnasked() {
    data.set("id,v", "1,a", "2,b");
    bench.connect(Workbench.choose(Mode.APPEND, null));
    bench.sync();
    assertThat(bench.sync().rows()).isEqualTo(4);
    bench.edit(Workbench.choose(Mode.OVERWRITE_DEDUP, null, "id"));
    assertHeld("delete 2 rows after a change of mode or key");
    assertThat(bench.sync(Flag.ACCEPT).deleted()).isEqualTo(2);
    assertThat(bench.ids()).containsExactly(1L, 2L);
  }

  private void assertHeld(String reason) {
    List<String> before = bench.live();
    StreamResult result = bench.sync();
    assertThat(result.outcome()).isEqualTo(Outcome.HELD);
    assertThat(result.warnings().get(0).message()).contains(reason);
    assertThat(result.warnings().get(0).remedies()).contains(Remedy.to(Remedy.Action.ACCEPT));
    assertThat(bench.live()).isEqualTo(before);
  }
}
