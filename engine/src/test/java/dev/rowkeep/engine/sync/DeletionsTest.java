package dev.rowkeep.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.StreamInfo.Trait;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Streams whose records are changes: which of a key's records counts, and deletions. */
class DeletionsTest extends StoreContract {
  private static final String HEADER = "id,at,v,_sdc_deleted_at";

  @BeforeEach
  void offerChanges() {
    data.traits.clear();
    data.traits.addAll(List.of(Trait.CHANGES, Trait.FIXED_CURSOR));
    data.key = List.of("id");
    data.cursor = "at";
    data.ignoresState = true;
  }

  private StreamResult connect(Mode mode, String... records) {
    data.set(HEADER, records);
    bench.connect(Workbench.choose(mode, null));
    return bench.sync();
  }

  private StreamResult send(String... records) {
    data.set(HEADER, records);
    return bench.sync();
  }

  @ParameterizedTest
  @EnumSource(names = {"MIRROR", "OVERWRITE_DEDUP", "INCREMENTAL_DEDUP"})
  void theHighestCursorAndThenTheLastRecordCounts(Mode mode) {
    StreamResult first =
        connect(
            mode,
            """
            1,5,a, 1,5,b, 2,5,b, 2,5,a, 3,10,new, 3,9,stale,
            4,5,made, 4,5,,now 5,5,,now 5,5,again, 6,5,made, 6,,,now
            7,9,made, 7,,,now 7,3,again, 8,9,kept, 8,7,,now 9,9,,now 9,7,stale, 10,1,,now ,1,,now"""
                .split("\\s"));

    assertThat(bench.lines(RowsQuery.State.ALL))
        .containsExactly("1,5,b,", "2,5,a,", "3,10,new,", "5,5,again,", "7,3,again,", "8,9,kept,");
    assertThat(List.of(first.rows(), first.added(), first.duplicates()))
        .containsExactly(6L, 6L, 3L);
    assertThat(bench.sync(Flag.FORCE).outcome()).isEqualTo(Outcome.UNCHANGED);
  }

  @ParameterizedTest
  @EnumSource(names = {"MIRROR", "OVERWRITE"})
  void aWholeReadLosesTheDeletedRowAsItsModeDoes(Mode mode) {
    connect(mode, "1,1,a,", "2,1,b,", "3,1,c,");

    StreamResult result = send("1,1,a,", "2,1,b,", "2,2,B,", "3,1,c,", "2,3,,now");

    assertThat(bench.live()).containsExactly("1,1,a,", "3,1,c,");
    assertThat(mode == Mode.MIRROR ? result.orphaned() : result.deleted()).isEqualTo(1);
    assertThat(bench.query("SELECT cells FROM rowkeep.row_history"))
        .singleElement()
        .asString()
        .contains("\"b\"");
  }

  @Test
  void aDeletedRowKeepsItsCellsAndComesBackUnderItsId() {
    connect(Mode.INCREMENTAL_DEDUP, "1,1,a,", "2,1,b,", "3,1,c,");
    List<Long> ids = bench.ids();

    StreamResult deleted = send("2,2,,now", "77,2,,now");
    assertThat(List.of(deleted.rows(), deleted.orphaned())).containsExactly(2L, 1L);
    assertThat(bench.lines(RowsQuery.State.ORPHANED)).containsExactly("2,1,b,");
    assertThat(send("2,2,,now").outcome()).isEqualTo(Outcome.UNCHANGED);

    StreamResult back = send("2,3,back,", "3,3,,now", "3,4,C,");
    assertThat(List.of(back.returned(), back.updated(), back.orphaned()))
        .containsExactly(1L, 1L, 0L);
    assertThat(bench.live()).containsExactly("1,1,a,", "2,3,back,", "3,4,C,");
    assertThat(bench.ids()).isEqualTo(ids);
  }

  @Test
  void aLaterReadLosesToAHigherCursorUnlessItsDeletionHasNone() {
    connect(Mode.INCREMENTAL_DEDUP, "1,9,a,", "2,9,b,", "3,9,c,", "4,9,d,", "5,9,e,");

    send("1,8,,now", "2,,,now", "3,9,,now", "4,8,stale,", "5,9,tie,");

    assertThat(bench.live()).containsExactly("1,9,a,", "4,9,d,", "5,9,tie,");
  }

  @ParameterizedTest
  @EnumSource(names = {"APPEND", "INCREMENTAL"})
  void aModeThatKeepsEveryRecordKeepsTheDeletionWithItsMark(Mode mode) {
    connect(mode, "1,1,a,", "1,2,,now");

    assertThat(bench.live()).containsExactly("1,1,a,", "1,2,,now");
  }

  @Test
  void deletionsThatFormat7KeptAsRowsGoAfterOneHold() {
    data.traits.remove(Trait.CHANGES);
    connect(Mode.INCREMENTAL_DEDUP, "1,1,a,", "2,2,,2027-01-02T00:00:00Z", "3,1,c,");
    data.traits.add(Trait.CHANGES);
    bench.byHand(
        "UPDATE rowkeep.tables SET record = replace(record, '\"upgraded\":false', '\"upgraded\":true')");

    StreamResult held = send("4,3,d,");
    assertThat(held.outcome()).isEqualTo(Outcome.HELD);
    assertThat(held.warnings().get(0).message()).contains("a deletion record deletes its row");
    assertThat(bench.sync(Flag.ACCEPT).orphaned()).isEqualTo(1);
    assertThat(send("3,4,,now").outcome()).isEqualTo(Outcome.APPLIED);
    assertThat(bench.live()).containsExactly("1,1,a,", "4,3,d,");

    assertThat(send("1,5,x,", "1,5,y,").warnings().get(0).message())
        .contains("and then the last counts");
  }

  @Test
  void aFreshStartAfterAChangeOfColumnsLosesNoDeletion() {
    connect(Mode.INCREMENTAL_DEDUP, "1,1,a,", "2,1,b,", "3,1,c,");

    data.set(HEADER + ",w", "1,2,a,,x", "3,2,c,,x");

    assertThat(bench.sync().orphaned()).isEqualTo(1);
  }

  @Test
  void inAnyOtherStreamTheMarkIsAColumnLikeAnother() {
    data.traits.remove(Trait.CHANGES);

    connect(Mode.MIRROR, "1,1,a,", "2,2,b,now");

    assertThat(bench.live()).containsExactly("1,1,a,", "2,2,b,now");
  }
}
