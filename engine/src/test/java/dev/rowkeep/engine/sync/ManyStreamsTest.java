package dev.rowkeep.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.ReadRequest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ManyStreamsTest extends StoreContract {
  @Test
  void newTablesAreReadOnceInOrderAndOneFailureStopsNoOther() {
    bench.origin.drop("data");
    List<String> names = IntStream.range(0, 8).mapToObj(i -> "s" + i).toList();
    for (int i = 0; i < names.size(); i++) {
      bench.origin.sheet(names.get(i)).set("id,v", numbered(0, i, "x"));
    }
    bench.origin.sheet("s3").failAfterRows = 1;
    bench.connect(Workbench.choose(Mode.MIRROR, null, "id"));

    Run run = bench.run(null);

    assertThat(bench.origin.requests()).extracting(ReadRequest::stream).isEqualTo(names);
    assertThat(run.streams()).extracting(StreamResult::stream).isEqualTo(names);
    assertThat(run.streams())
        .extracting(StreamResult::rows)
        .containsExactly(1L, 2L, 3L, 0L, 5L, 6L, 7L, 8L);
    assertThat(run.streams().get(3).error().code()).isEqualTo(ErrorCode.CUT_SHORT);
    assertThat(bench.query("SELECT max(v) FROM raw.t__s7")).containsExactly("x7");
    assertThat(bench.engine.syncs().runs("t", 1).get(0).streams()).isEqualTo(run.streams());
  }
}
