package dev.rowkeep.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.Lakehouse;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.StreamInfo.Trait;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class IncrementalTest extends StoreContract {
  @BeforeEach
  void connectWithACursor() {
    data.traits.clear();
    data.traits.add(Trait.LISTS_KEYS);
    data.set("id,at,v", "1,10,a", "2,20,b", "3,30,c");
    bench.connect(Workbench.choose(Mode.INCREMENTAL_DEDUP, "at", "id"));
    bench.sync();
    bench.origin.requests().clear();
  }

  @Test
  void theDailyKeyCheckOrphansDeletedRowsWithoutReadingTheRest() {
    data.set("id,at,v", "2,20,b", "3,30,c");
    assertThat(bench.sync().orphaned()).isZero();
    bench.advance(Duration.ofDays(1));
    assertThat(bench.sync().orphaned()).isEqualTo(1);
    bench.sync();
    assertThat(bench.origin.requests())
        .extracting(ReadRequest::extent)
        .containsExactly(Extent.FROM_STATE, Extent.FROM_STATE, Extent.KEYS, Extent.FROM_STATE);
    assertThat(bench.lines(RowsQuery.State.ALL)).containsExactly("2,20,b", "3,30,c", "1,10,a");
  }

  @Test
  void aRowWithoutAKeyIsNoMissedRowToTheKeyCheck() {
    data.set("id,at,v", "1,10,a", "2,20,b", "3,30,c", ",40,keyless");
    bench.advance(Duration.ofDays(1));

    assertThat(bench.sync().rows()).isEqualTo(4);
    assertThat(bench.origin.requests())
        .extracting(ReadRequest::extent)
        .containsExactly(Extent.FROM_STATE, Extent.KEYS);
  }

  @Test
  void aCursorOfDigitsInTextCountsAsANumber() {
    data.types.put("at", ColumnType.TEXT);
    data.set("id,at,v", "1,10,a", "2,20,b", "3,90,c");
    bench.sync();

    data.set("id,at,v", "3,100,edited", "4,1000,newer", "4,999,older");
    bench.sync();

    assertThat(bench.table().column("at").format().type()).isEqualTo(ColumnType.TEXT);
    assertThat(bench.live()).contains("3,100,edited", "4,1000,newer");
  }

  @Test
  void theKeyCheckFetchesRowsThatWereMissed() {
    data.set("id,at,v", "1,10,a", "2,20,b", "3,30,c", "4,5,late");
    assertThat(bench.sync().added()).isZero();
    bench.advance(Duration.ofDays(1));
    assertThat(bench.sync().added()).isEqualTo(1);
    assertThat(bench.live()).contains("4,5,late").hasSize(4);
  }

  @Test
  void aKeyCheckThatWouldEmptyTheTableIsHeld() {
    data.set("id,at,v");
    bench.advance(Duration.ofDays(1));
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.HELD);
    assertThat(bench.live()).hasSize(3);
  }

  @Test
  void aFailedReadLeavesTheCursorWhereItWas() {
    data.set("id,at,v", "1,40,A", "2,50,B", "3,30,c");
    data.failAfterRows = 2;
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.FAILED);
    data.failAfterRows = -1;
    assertThat(bench.sync().updated()).isEqualTo(2);
    assertThat(bench.origin.requests()).extracting(ReadRequest::state).containsExactly("30", "30");
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void aVersionWithALowerCursorDoesNotReplaceAHigherOne() {
    data.set("id,at,v", "1,10,a", "2,20,b", "3,30,c", "3,90,newest");
    bench.sync();
    bench.byHand(
        "UPDATE rowkeep.tables SET record = replace(record, '\"state\":\"90\"', '\"state\":\"30\"')");
    data.set("id,at,v", "3,40,older");
    assertThat(bench.sync().updated()).isZero();
    assertThat(bench.origin.requests().get(1).state()).isEqualTo("30");
    assertThat(bench.live()).contains("3,90,newest");
  }

  @Test
  void theLastOfAKeysChangesCountsAndOnlyIcebergRefusesADeletion() {
    data.traits.add(Trait.CHANGES);
    data.set("id,at,v", "1,40,x", "1,40,y", "2,40,y", "2,40,x");
    bench.sync();
    assertThat(bench.live()).containsExactly("1,40,y", "2,40,x", "3,30,c");

    data.set("id,at,v,_sdc_deleted_at", "1,40,y,", "2,40,x,", "3,50,,now");
    StreamResult result = bench.sync();
    if (bench.isInIceberg()) {
      assertThat(result.error().code()).isEqualTo(ErrorCode.NOT_IN_STORE);
    } else {
      assertThat(result.orphaned()).isOne();
    }
  }
}
