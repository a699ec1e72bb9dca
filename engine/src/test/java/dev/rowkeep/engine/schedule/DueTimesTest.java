package dev.rowkeep.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.Deployment;
import dev.rowkeep.engine.fixture.OnBothStores;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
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
class DueTimesTest {
  @Parameter StoreKind kind;
  private Deployment site;
  private Engine engine;

  @BeforeEach
  void open(@TempDir Path home) {
    site = new Deployment(kind, home);
    site.origin.data().set("id,v", "1,a");
    engine = site.open();
    site.connect("t", "scripted:", "1h", StreamEdit.NONE);
  }

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void anOverdueSyncRunsOnceAndFailuresBackOffUntilOneSucceeds() {
    assertThat(timing().lacksScheduler()).isTrue();
    assertThat(dueAfter(Duration.ofMinutes(59))).isEmpty();
    assertThat(dueAfter(Duration.ofDays(3)))
        .extracting(Run::cause)
        .containsExactly(Run.Cause.SCHEDULE);
    assertThat(dueAfter(Duration.ZERO)).isEmpty();

    site.origin.data().failAfterRows = 0;
    assertThat(dueAfter(Duration.ofMinutes(60).minusSeconds(2)))
        .as("cron a moment early")
        .hasSize(1);
    assertThat(dueAfter(Duration.ofHours(1))).isEmpty();
    assertThat(dueAfter(Duration.ofHours(1))).hasSize(1);
    assertThat(timing().failures()).isEqualTo(2);
    assertThat(timing().nextSync()).isEqualTo(site.now().plus(Duration.ofHours(4)));

    site.origin.data().failAfterRows = -1;
    syncNow(SyncRequest.Flag.DRY_RUN);
    assertThat(timing().failures()).isEqualTo(2);
    syncNow();
    assertThat(timing().failures()).isZero();
    assertThat(timing().nextSync()).isEqualTo(site.now().plus(Duration.ofHours(1)));
  }

  @Test
  void aPauseStopsScheduleAndTriggerButNotSyncNow() {
    String token = engine.triggers().create("t");
    engine.schedules().pause("t", "After an undo");
    assertThat(dueAfter(Duration.ofDays(1))).isEmpty();
    assertThatThrownBy(() -> engine.triggers().fire(token)).hasMessageContaining("paused");
    assertThat(syncNow().outcome()).isEqualTo(Outcome.APPLIED);
    assertThat(timing().paused()).isEqualTo("After an undo");
    assertThat(timing().nextSync()).isNull();
    engine.schedules().resume("t");
    assertThat(dueAfter(Duration.ofHours(1))).hasSize(1);
  }

  @Test
  void theOperatorsLimitsLeaveAConnectionManualUntilTheyAreLifted() {
    site.connect("slow", "scripted:", "0 9 * * *", StreamEdit.NONE);
    site.settings.put(Option.SHORTEST_INTERVAL, "6h");
    engine = site.restart();
    assertThat(timing().label()).isEqualTo("Manual only");
    assertThat(engine.schedules().limits().presets())
        .extracting(Schedule::text)
        .containsExactly("manual", "6h", "12h", "24h", "7d");
    assertThat(dueAfter(Duration.ofDays(1))).extracting(Run::connection).containsExactly("slow");

    site.settings.put(Option.SCHEDULING, "off");
    engine = site.restart();
    assertThat(dueAfter(Duration.ofDays(1))).isEmpty();
    engine.scheduler().queue("t", null, Set.of());
    assertThat(dueAfter(Duration.ZERO)).extracting(Run::outcome).containsExactly(Outcome.APPLIED);

    site.settings.keySet().removeAll(Set.of(Option.SCHEDULING, Option.SHORTEST_INTERVAL));
    engine = site.restart();
    assertThat(dueAfter(Duration.ofHours(1))).hasSize(2);
  }

  @Test
  void aBurstOfTriggersMakesOneSyncAtOnceAndOneAfterTheShortestInterval() {
    String replaced = engine.triggers().create("t");
    String token = engine.triggers().create("t");
    assertThatThrownBy(() -> engine.triggers().fire(replaced))
        .hasMessageContaining("no such trigger");
    engine.triggers().fire(token);
    assertThat(dueAfter(Duration.ZERO)).hasSize(1);

    Triggers.Triggered later = engine.triggers().fire(token);
    assertThat(engine.triggers().fire(token)).isEqualTo(later);
    assertThat(dueAfter(Duration.ofSeconds(59))).isEmpty();
    site.origin.data().set("id,v", "1,a", "2,last edit");
    assertThat(dueAfter(Duration.ofSeconds(1)))
        .extracting(Run::outcome)
        .containsExactly(Outcome.APPLIED);

    long delayed = engine.triggers().fire(token).run();
    assertThat(engine.scheduler().queue("t", null, Set.of()))
        .as("Sync now need not wait")
        .isEqualTo(delayed);
    assertThat(dueAfter(Duration.ZERO)).hasSize(1);
  }

  @Test
  void oldRunsThatChangedNothingAreForgotten() {
    long first = syncNow().run();
    long quiet = syncNow().run();
    engine
        .store()
        .change(
            sql -> {
              String copies =
                  " FROM %s, generate_series(1000, 1299) AS copies(n) WHERE %s = " + quiet;
              sql.run(
                  "INSERT INTO rowkeep.runs SELECT n, connection_id, cause, started_at, ended_at"
                      + copies.formatted("rowkeep.runs", "id"));
              sql.run(
                  "INSERT INTO rowkeep.stream_results SELECT n, stream_id, outcome, record"
                      + copies.formatted("rowkeep.stream_results", "run_id"));
            });
    dueAfter(Duration.ZERO);
    assertThat(engine.syncs().runs("t", 1000))
        .hasSize(RunPruning.KEPT + 1)
        .extracting(Run::run)
        .contains(first, 1299L);
    long results =
        engine.store().read(sql -> sql.number("SELECT count(*) FROM rowkeep.stream_results"));
    assertThat(results).isEqualTo(RunPruning.KEPT + 1);
  }

  @Test
  void detachingTheLastTableEndsTheSchedule() {
    syncNow();
    engine.detached().detach("t");
    assertThat(dueAfter(Duration.ofDays(1))).isEmpty();
    assertThat(timing().nextSync()).isNull();
  }

  private Timing timing() {
    return engine.statuses().of("t").timing();
  }

  private Run syncNow(SyncRequest.Flag... flags) {
    return engine
        .scheduler()
        .sync(new SyncRequest("t", null, Set.of(flags), Map.of(), Progress.NONE));
  }

  private List<Run> dueAfter(Duration time) {
    site.advance(time);
    return engine.scheduler().runDue(Map.of());
  }
}
