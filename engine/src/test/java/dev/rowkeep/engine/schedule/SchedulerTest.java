package dev.rowkeep.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.Deployment;
import dev.rowkeep.engine.fixture.OnBothStores;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

@OnBothStores
class SchedulerTest {
  private final HeldOrigin held = new HeldOrigin();
  @Parameter StoreKind kind;
  @TempDir Path home;
  private Deployment site;
  private Engine engine;
  private Scheduler scheduler;

  @BeforeEach
  void open() {
    site = new Deployment(kind, home, held);
    engine = site.open();
    scheduler = engine.scheduler();
    site.connect("slow", "held:", "manual", Workbench.choose(Mode.APPEND, null));
    scheduler.start(Map.of());
  }

  @AfterEach
  void close() {
    held.holds = false;
    site.close();
  }

  @Test
  void aSlowRunShowsItsProgressAndBlocksOnlyItsOwnConnection() {
    long slow = startHeld();
    long behind = scheduler.queue("slow", null, Set.of());
    assertThat(scheduler.queue("slow", null, Set.of())).isEqualTo(behind);
    assertThat(scheduler.progress("slow").orElseThrow())
        .extracting("run", "state", "bytes")
        .containsExactly(slow, RunProgress.State.RUNNING, 7L);

    site.origin.data().set("v", "1");
    site.connect("quick", "scripted:", "5m", StreamEdit.NONE);
    site.advance(Duration.ofMinutes(5));
    Eventually.until("the due sync has run", () -> engine.statuses().of("quick").rows() == 1);
    assertThat(engine.statuses().of("slow").timing().running()).isTrue();
    assertThat(held.reads).containsExactly("a", "b");

    held.holds = false;
    assertThat(scheduler.await(behind).streams())
        .extracting(StreamResult::rows)
        .containsExactly(2L, 2L);
    assertThat(scheduler.progress("slow")).isEmpty();
  }

  @Test
  void cancellingEndsTheRunningAndTheQueuedAndIsNoFailure() {
    long running = startHeld();
    long queued = scheduler.queue("slow", null, Set.of());
    assertThat(scheduler.cancel("slow")).containsExactly(running, queued);
    assertThat(lastError(running)).isEqualTo(ErrorCode.CANCELLED);
    assertThat(lastError(queued)).isEqualTo(ErrorCode.CANCELLED);
    assertThat(scheduler.timing("slow").failures()).isZero();
    assertThat(scheduler.cancel(running)).isFalse();
  }

  @Test
  void aRunIsStoppedAtItsTimeLimitEvenIfItsConnectorNeverListens() {
    held.ignoresProgress = kind == StoreKind.POSTGRESQL;
    long run = startHeld();
    site.advance(Duration.ofHours(7));
    assertThat(lastError(run)).isEqualTo(ErrorCode.TIMED_OUT);
  }

  @Test
  void removingAConnectionCancelsItsRunAndLeavesNothing() {
    engine.triggers().create("slow");
    long run = startHeld();
    engine.removals().remove("slow", Removals.Tables.DROP);
    assertThatThrownBy(() -> scheduler.await(run)).hasMessageContaining("no run");
    for (String table : List.of("jobs", "schedules", "triggers", "runs")) {
      long left = engine.store().read(sql -> sql.number("SELECT count(*) FROM rowkeep." + table));
      assertThat(left).as(table).isZero();
    }
  }

  @Test
  void afterARestartTheRunCarriesOnWithItsDownloadAndRepeatsNoStream() {
    try (LoopbackOrigin web = new LoopbackOrigin()) {
      web.serve("v,w\n1,2\n");
      held.url = web.url("data.csv");
      long run = startHeld();
      engine = site.restart();
      assertThat(engine.scheduler().progress("slow").orElseThrow().state())
          .isEqualTo(RunProgress.State.QUEUED);

      held.holds = false;
      List<Run> ended = engine.scheduler().runDue(Map.of());
      assertThat(ended).extracting(Run::run).containsExactly(run);
      assertThat(ended.get(0).streams()).extracting(StreamResult::rows).containsExactly(1L, 1L);
      assertThat(held.reads).containsExactly("a", "b", "b");
      assertThat(web.requests()).hasSize(1);
      assertThat(home.resolve("downloads")).isEmptyDirectory();
    }
  }

  private long startHeld() {
    held.holds = true;
    long run = scheduler.queue("slow", null, Set.of());
    Eventually.until("the read is held", () -> held.holding.get() == 1);
    return run;
  }

  private ErrorCode lastError(long run) {
    List<StreamResult> results = scheduler.await(run).streams();
    return results.get(results.size() - 1).error().code();
  }
}
