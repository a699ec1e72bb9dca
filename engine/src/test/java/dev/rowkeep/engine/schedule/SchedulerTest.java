package dev.rowkeep.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.sync.Outcome;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SchedulerTest extends StoreContract {
  @Test
  void aQueuedSyncRunsAndSetsTheNextOne() {
    data.set("id,v", "1,a");
    bench.connect(StreamEdit.NONE);
    Scheduler scheduler = bench.engine.scheduler();
    long run = scheduler.queue("t", null, Set.of());
    assertThat(scheduler.progress("t").orElseThrow().state()).isEqualTo(RunProgress.State.QUEUED);
    scheduler.start(Map.of());
    assertThat(scheduler.await(run).outcome()).isEqualTo(Outcome.APPLIED);
    assertThat(bench.engine.statuses().of("t").timing().nextSync())
        .isEqualTo(bench.now().plusSeconds(3600));
    scheduler.close();
    bench.advance(Duration.ofHours(5));
    assertThat(scheduler.runDue(Map.of())).hasSize(1);
    assertThat(scheduler.runDue(Map.of())).isEmpty();
  }
}
