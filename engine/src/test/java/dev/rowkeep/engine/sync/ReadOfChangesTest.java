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
import org.junit.jupiter.api.Test;

/** A source that keeps a whole copy by sending only what changed. */
class ReadOfChangesTest extends StoreContract {
  private void connect(Mode mode, String... rows) {
    data.traits.clear();
    data.traits.add(Trait.TRACKS_CHANGES);
    data.key = List.of("id");
    data.set("id,v", rows);
    bench.connect(Workbench.choose(mode, null));
    bench.sync();
    reads();
  }

  private StreamResult send(String... lines) {
    data.changes = List.of(lines);
    return bench.sync();
  }

  /** What was asked for since the last call. */
  private List<String> reads() {
    List<String> reads =
        bench.origin.requests().stream().map(read -> read.extent() + " " + read.state()).toList();
    bench.origin.requests().clear();
    return reads;
  }

  @Test
  void aLineDeletesItsKeyUnlessItsRowFollows() {
    connect(Mode.OVERWRITE, "1,a", "2,b", "3,c", "4,d");

    StreamResult result = send("2,,x", "3,,x", "9,,x", "3,C", "5,e", "4,d");
    assertThat(bench.live()).containsExactly("1,a", "3,C", "4,d", "5,e");
    assertThat(List.of(result.rows(), result.added(), result.updated(), result.deleted()))
        .containsExactly(4L, 1L, 1L, 1L);
    assertThat(send().outcome()).isEqualTo(Outcome.UNCHANGED);

    assertThat(bench.sync(Flag.FORCE).deleted()).isEqualTo(1);
    assertThat(reads()).containsExactly("CHANGES 0", "CHANGES 1", "CHANGES null");
  }

  @Test
  void keysAreListedOnlyIfTheCountIsOffAndAllIsReadIfThatFails() {
    connect(Mode.MIRROR, "1,a", "2,b", "3,c");
    data.counts = true;

    data.set("id,v", "1,a", "3,c", "4,d");
    assertThat(send("4,d").orphaned()).isEqualTo(1);
    assertThat(bench.lines(RowsQuery.State.ORPHANED)).containsExactly("2,b");
    assertThat(reads()).containsExactly("CHANGES 0", "KEYS null");

    data.set("id,v", "1,A", "2,b", "3,c", "4,d");
    assertThat(send("1,A", "2,b").returned()).isEqualTo(1);
    assertThat(reads()).containsExactly("CHANGES 1");

    data.set("id,v", "1,A", "2,b", "7,untold");
    assertThat(send().rows()).isEqualTo(3);
    assertThat(bench.live()).containsExactly("1,A", "2,b", "7,untold");
    assertThat(reads()).containsExactly("CHANGES 2", "KEYS null", "CHANGES null");
  }

  @Test
  void theGuardJudgesChangesAndAHeldOrDryRunKeepsItsState() {
    connect(Mode.OVERWRITE, numbered(1, 12, "v"));

    assertThat(send(numbered(1, 8, ",x")).outcome()).isEqualTo(Outcome.HELD);
    assertThat(bench.sync(Flag.DRY_RUN).deleted()).isEqualTo(8);
    assertThat(bench.sync(Flag.ACCEPT).rows()).isEqualTo(4);
    assertThat(reads()).containsExactly("CHANGES 0", "CHANGES 0", "CHANGES 0");
  }
}
