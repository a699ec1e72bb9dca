package dev.rowkeep.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.Deployment;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.schedule.alert.Target;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeveralWorkersTest {
  private final HeldOrigin held = new HeldOrigin();
  private Deployment site;
  private Engine first;
  private Engine second;

  @BeforeEach
  void open(@TempDir Path home) {
    site = new Deployment(StoreKind.POSTGRESQL, home, held);
    // Long, so that only a test ends one.
    site.settings.put(Option.WORKER_LEASE, "1h");
    first = site.open();
    second = site.open();
    first.scheduler().start(Map.of());
  }

  @AfterEach
  void close() {
    held.holds = false;
    site.close();
  }

  @Test
  void eachDueSyncRunsOnce() {
    second.scheduler().start(Map.of());
    IntStream.range(0, 8).forEach(i -> site.connect("c" + i, "held:", "5m", StreamEdit.NONE));
    for (int round = 1; round <= 3; round++) {
      site.advance(Duration.ofMinutes(5));
      List.of(first, second).forEach(engine -> engine.scheduler().wake());
      Eventually.until(
          "all have run",
          () ->
              first.statuses().all().stream()
                  .allMatch(each -> each.timing().nextSync().isAfter(site.now())));
      assertThat(held.reads).hasSize(round * 8 * 2);
    }
  }

  @Test
  void anotherProcessSeesProgressAndCancels() {
    long run = startHeld();
    Eventually.until(
        "the progress is shared",
        () -> second.scheduler().progress("t").orElseThrow().bytes() == 7);
    assertThat(second.scheduler().timing("t").schedulerRunning()).isTrue();
    assertThat(second.scheduler().cancel(run)).isTrue();
    assertThat(second.scheduler().await(run).streams().get(1).error().code())
        .isEqualTo(ErrorCode.CANCELLED);
  }

  @Test
  void aThreadThatHasLostItsTurnWritesNothing() {
    site.connect("t", "held:", "manual", StreamEdit.NONE);
    held.holds = true;
    SyncRequest request = new SyncRequest("t", null, Set.of(), Map.of(), Progress.NONE);
    CompletableFuture<Run> stalled =
        CompletableFuture.supplyAsync(() -> second.syncs().sync(request, opened -> {}));
    Eventually.until("the read is held", () -> held.holding.get() == 1);
    Eventually.until("the stream before it has landed", () -> first.statuses().of("t").rows() == 1);
    first
        .store()
        .read(
            sql ->
                sql.run(
                    "SELECT pg_terminate_backend(pid, 60000) FROM pg_locks JOIN pg_database ON database = pg_database.oid"
                        + " WHERE locktype = 'advisory' AND objid > 0 AND datname = current_database()"));
    held.holds = false;
    assertThatThrownBy(stalled::join).hasCauseInstanceOf(RowkeepException.class);
    assertThat(first.statuses().of("t").streams())
        .extracting(Statuses.StreamStatus::rows)
        .containsExactly(1L, 0L);
  }

  @Test
  void aDeadCommandsSyncIsEndedAndNotCarriedOut() {
    site.connect("t", "held:", "manual", StreamEdit.NONE);
    SyncRequest request = new SyncRequest("t", null, Set.of(), Map.of(), Progress.NONE);
    QueuedRun job =
        second
            .store()
            .write(
                sql ->
                    RunQueue.add(
                        sql,
                        ConnectionRecords.get(sql, "t").id(),
                        QueuedRun.Request.of(request, true),
                        RunQueue.AT_ONCE,
                        "dead"));
    assertThat(second.scheduler().progress("t")).isEmpty();
    assertThat(second.scheduler().await(job.run()).wasCancelled()).isTrue();
    assertThat(held.reads).isEmpty();
  }

  @Test
  void anAlertThatADeadProcessWasSendingIsSentAgainAtOnce() {
    first.scheduler().close();
    try (LoopbackOrigin receiver = new LoopbackOrigin()) {
      receiver.serve(Answer.status(204));
      first
          .alertChannels()
          .add(
              "ops",
              new Target(Target.Kind.WEBHOOK, receiver.url("hook"), "", "", List.of()),
              site.caller);
      site.origin.data().set("id", "1").failAfterRows = 0;
      site.connect("t", "scripted:", "manual", StreamEdit.NONE);
      first.scheduler().sync(new SyncRequest("t", null, Set.of(), Map.of(), Progress.NONE));
      String claim =
          "UPDATE rowkeep.alert_deliveries SET due_at = due_at + interval '5 minutes', worker = ?";
      first.store().change(sql -> sql.run(claim, first.store().workers().self()));
      Deployment.deliverAlerts(second);
      assertThat(receiver.requests()).isEmpty();
      first.close();
      Deployment.deliverAlerts(second);
      assertThat(receiver.requests()).hasSize(1);
    }
  }

  private long startHeld() {
    site.connect("t", "held:", "manual", StreamEdit.NONE);
    held.holds = true;
    long run = second.scheduler().queue("t", null, Set.of());
    Eventually.until("the read is held", () -> held.holding.get() == 1);
    return run;
  }
}
