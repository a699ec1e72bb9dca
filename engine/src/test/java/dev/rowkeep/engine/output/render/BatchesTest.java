package dev.rowkeep.engine.output.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.testkit.Eventually;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

class BatchesTest extends RenderFixture {
  @Test
  void aPaidBatchAsksFirst() {
    assertThatThrownBy(() -> batches.start("cards", Selection.DUE, 2))
        .hasMessageContaining("billed for 3 renders");
    assertThat(states()).containsExactly("a ready", "b ready", "c ready");

    batches.start("cards", Selection.DUE, 3);
    assertThat(states()).containsExactly("a queued", "b queued", "c queued");
    assertThat(render().rendered()).isEqualTo(3);
    assertThat(batches.list("cards", 9)).hasSize(1);
  }

  @Test
  void aSyncLeavesTheRenderInFlightAloneAndBringsTheQueueUpToDate() throws IOException {
    AtomicLong due = new AtomicLong();
    once(job -> due.set(sync("a,Lamp XL,1", "b,Table,2").toRender()));

    assertThat(render().sentence()).isEqualTo("2 rendered.");
    assertThat(renderer.made).containsExactly("Lamp", "Table");
    assertThat(due).hasValue(1);
    assertThat(states()).containsExactly("a not-checked", "b done");
    assertThat(output("a")).isEqualTo("Lamp");
  }

  @Test
  void aRetryTakesTheFailedRowsAloneUnderTheSameIdAndNote() {
    edit("{'settings': {'key': 'very-secret'}}");
    List<String> attempts = new ArrayList<>();
    once(
        job -> {
          job.remember("project 1");
          attempts.add(job.id() + job.remembered());
          throw new RowkeepException(
              ErrorCode.RENDER_FAILED, "No ink for very-secret.", "Buy some.");
        });
    assertThat(render().sentence()).isEqualTo("2 rendered and 1 failed.");
    assertThat(row("a").reason()).isEqualTo("No ink for ***. Buy some.");
    assertThat(render().total()).isZero();

    once(job -> attempts.add(job.id() + job.remembered()));
    render(Selection.Rows.FAILED);
    assertThat(renderer.made).containsExactly("Lamp");
    assertThat(attempts.get(1)).isEqualTo(attempts.get(0));
    assertThat(renders.history("cards", id("a")))
        .extracting(Render::state)
        .containsExactly(Render.State.DONE, Render.State.FAILED);
  }

  @Test
  void aBadKeyPausesTheBatchAndFailsNoRow() {
    once(
        job -> {
          throw new RowkeepException(ErrorCode.RENDERER_UNAVAILABLE, "Bad key.", "Fix it.");
        });
    Batch paused = render();
    assertThat(paused.state()).isEqualTo(Batch.State.PAUSED);
    assertThat(paused.problem().message()).isEqualTo("Bad key.");
    assertThat(states()).containsExactly("a queued", "b queued", "c queued");

    edit("{'settings': {'key': 'right'}}");
    assertThat(render()).extracting(Batch::id, Batch::rendered).containsExactly(paused.id(), 3L);
  }

  @Test
  void cancellingLetsTheRenderInFlightFinish() {
    once(job -> batches.cancel("cards"));

    assertThat(render().sentence()).isEqualTo("Cancelled after 1 rendered.");
    assertThat(states()).containsExactly("a done", "b ready", "c ready");
    assertThat(render().rendered()).isEqualTo(2);
  }

  @Test
  void anOwnerThatLostItsLeaseSendsNothingMore() {
    AtomicBoolean wentOn = new AtomicBoolean();
    once(
        job -> {
          job.remember("sent");
          bench.byHand("UPDATE rowkeep.batches SET owner = 'gone/1'");
          once(resumed -> assertThat(resumed.remembered()).isEqualTo("sent"));
          render();
          job.remember("late");
          wentOn.set(true);
        });

    assertThat(render().sentence()).isEqualTo("3 rendered.");
    assertThat(wentOn).isFalse();
    assertThat(bench.query("SELECT note FROM rowkeep.renders"))
        .containsExactlyInAnyOrder("sent", "", "");
  }

  @Test
  void anOwnerThatFinishesLateLeavesItsSuccessorsOutputAlone() throws IOException {
    once(
        job -> {
          bench.byHand("UPDATE rowkeep.batches SET owner = 'gone/1'");
          render();
          job.values().put("title", "Late");
        });
    assertThat(render().sentence()).isEqualTo("3 rendered.");
    assertThat(output("a")).isEqualTo("Lamp");
    assertThat(bench.engine.rendering().outputs().storage().list())
        .filteredOn(file -> file.name().endsWith(".txt"))
        .hasSize(3);
    assertThat(renders.zip("cards", OutputStream.nullOutputStream()).outputs()).isEqualTo(3);
  }

  @Test
  void theZipHoldsCurrentOutputsOnlyAndCountsTheRest() throws IOException {
    sync("a,Lamp,1", "b,Desk,2", "c,Mat,3", "d,Rug,4", "e,Vase,5");
    render();
    sync("a,Lamp,1", "b,Table,2", "c,Mat,30", "d,Rug,4");
    edit("{'where': ['title != Rug']}");

    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ZipContents contents = renders.zip("cards", bytes);

    List<String> names = new ArrayList<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        names.add(entry.getName());
      }
    }
    assertThat(names).containsExactly("a.txt", "c.txt");
    assertThat(contents).isEqualTo(renders.standing("cards").inZip());
    assertThat(contents.omissions())
        .isEqualTo(
            "The zip leaves out 3 rows: 1 out of date or not rendered, 1 filtered out and 1 orphaned.");
  }

  @Test
  void losingItsSessionsNeitherPausesABatchNorRepeatsARender() {
    if (bench.database != null) {
      once(
          job ->
              bench.database.run(
                  "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                      + " WHERE datname = current_database() AND application_name LIKE 'rowkeep %'"));
    }
    assertThat(render().sentence()).isEqualTo("3 rendered.");
    assertThat(renderer.made).containsExactly("Lamp", "Desk", "Sofa");
  }

  @Test
  void rendersRunAtOnceOnlyUpToTheLimitAndNoFasterThanTheRate() {
    edit("{'concurrency': 2}");
    AtomicInteger running = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    CompletableFuture<Boolean> together = new CompletableFuture<>();
    renderer.during =
        job -> {
          if (most.accumulateAndGet(running.incrementAndGet(), Math::max) == 2) {
            together.complete(true);
          }
          together.orTimeout(1, TimeUnit.MINUTES).join();
          running.decrementAndGet();
        };
    assertThat(render().rendered()).isEqualTo(3);
    assertThat(most).hasValue(2);

    edit("{'perMinute': 1}");
    renderer.made.clear();
    batches.start("cards", new Selection(Selection.Rows.ALL, null), 3);
    RenderWorker worker = bench.engine.rendering().startWorker(Map.of());
    try (worker) {
      Eventually.until("one row is done", () -> batches.list("cards", 1).get(0).rendered() > 0);
    }
    assertThat(states()).containsExactly("a done", "b queued", "c queued");
  }

  @Test
  void renderingAfterASyncIsOptInAndWaitsAboveItsCap() {
    bench.sync();
    assertThat(batches.renderAfterSyncs(Map.of())).isEmpty();

    edit("{'auto': true, 'cap': 2}");
    bench.sync();
    assertThat(batches.renderAfterSyncs(Map.of()))
        .extracting(Batch::sentence)
        .containsExactly("Waiting for approval to render 3 rows.");
    assertThat(renderer.made).isEmpty();
    render();

    sync("a,Lamp XL,1", "b,Desk,5", "c,Sofa,3", "d,Rug,1");
    assertThat(batches.renderAfterSyncs(Map.of()))
        .extracting(Batch::sentence)
        .containsExactly("2 rendered and 1 reused.");
    bench.sync();
    assertThat(batches.renderAfterSyncs(Map.of())).isEmpty();
    assertThat(batches.lastByConnection().get("t").rendered()).isEqualTo(2);
  }
}
