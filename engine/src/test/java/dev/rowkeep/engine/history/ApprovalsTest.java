package dev.rowkeep.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import org.junit.jupiter.api.Test;

class ApprovalsTest extends HistoryContract {
  @Test
  void approvalAppliesWhatWasShownAndAsksAgainIfItGotWorse() {
    first("id", "id,v", numbered(1, 20, "x"));
    long held = hold("id,v", numbered(1, 5, "y"));
    assertThat(changes(null, Change.ORPHANED, null).total()).isEqualTo(15);
    assertThat(changes(held, Change.UPDATED, "v").rows().get(0).after()).containsEntry("v", "y1");

    data.set("id,v", numbered(2, 6, "y"));
    assertThat(approve(held).warnings().get(0).message()).contains("changed since");
    assertRefused(ErrorCode.NOT_HELD, () -> approve(held));
    data.rows.forEach(row -> row.put("v", null));
    assertThat(approve(null).outcome()).isEqualTo(Outcome.HELD);
    assertThat(bench.live()).hasSize(20);

    data.set("id,v", numbered(2, 7, "z"));
    assertThat(approve(null).orphaned()).isEqualTo(14);
    assertThat(bench.live()).hasSize(6);
    assertThat(bench.engine.approvals().waiting(bench.engine.tableSettings().table("t", "data")))
        .isEmpty();
  }

  @Test
  void aHoldEndsByDiscardOrAHealthySyncButNotByAFailedOne() {
    first("id", "id,v", numbered(1, 12, "x"));
    hold("id,v");
    bench.engine.approvals().discard("t", null);
    assertThat(bench.engine.statuses().of("t").status()).isEqualTo(Statuses.State.OK);
    assertRefused(ErrorCode.NOT_HELD, () -> approve(null));

    long held = hold("id,v", "1,x1");
    data.failAfterRows = 0;
    assertThat(approve(held).outcome()).isEqualTo(Outcome.FAILED);
    assertThat(bench.engine.approvals().waiting(bench.engine.tableSettings().table("t", "data")))
        .contains(held);
    data.failAfterRows = -1;
    sync("id,v", numbered(1, 12, "x"));
    assertThat(bench.engine.approvals().waiting(bench.engine.tableSettings().table("t", "data")))
        .isEmpty();

    // The approval that was never used must not let this one through.
    hold("id,v", "1,x1");
    bench.engine.approvals().approve("t", null, Approvals.Reach.ALWAYS);
    data.set("id,v");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
  }

  @Test
  void aTableThatAsksForEverySyncWritesOnlyWhatWasSeen() {
    data.set("id,at", "1,1");
    bench.connect(Workbench.choose(Mode.INCREMENTAL_DEDUP, "at", "id"));
    bench.sync();
    bench.engine.retention().set("t", null, true);
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);

    hold("id,at", "1,2", "2,2");
    assertThat(told(changes(null, null, null).rows()))
        .containsExactly("updated 1 [at]", "new 2 []");
    data.set("id,at", "1,2", "2,2", "3,3");
    assertThat(approve(null).outcome()).isEqualTo(Outcome.HELD);
    assertThat(approve(null).added()).isEqualTo(2);
    assertThat(bench.live()).containsExactly("1,2", "2,2", "3,3");
  }

  @Test
  void aHeldStepKeepsLaterStepsFromMovingTheCursorPastIt() {
    data.set("id,at", "1,1", "9,9");
    bench.connect(Workbench.choose(Mode.INCREMENTAL_DEDUP, "at", "id"));
    bench.sync();
    bench.engine.retention().set("t", null, true);
    data.oneRowAtATime = true;

    hold("id,at", "2,10", "3,11", "9,9");
    assertThat(told(changes(null, null, null).rows())).containsExactly("new 2 []", "new 3 []");
    assertThat(approve(null).outcome()).isEqualTo(Outcome.APPLIED);
    assertThat(bench.live()).containsExactly("1,1", "9,9", "2,10", "3,11");
  }

  private long hold(String header, String... lines) {
    data.set(header, lines);
    Run run = bench.run(null);
    assertThat(run.outcome()).isEqualTo(Outcome.HELD);
    return run.run();
  }

  private StreamResult approve(Long run) {
    bench.engine.approvals().approve("t", run, Approvals.Reach.ONCE);
    return bench.sync();
  }
}
