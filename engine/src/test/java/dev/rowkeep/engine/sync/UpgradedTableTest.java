package dev.rowkeep.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.history.Approvals;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.StreamInfo;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a read says of itself, on tables of this version and of store format 7. */
class UpgradedTableTest extends StoreContract {
  private static final Notice FIRST = Notice.newRule("first", "the first rule");
  private static final Notice SECOND = Notice.newRule("second", "the second rule");

  @Test
  void eachNewRuleHoldsAnOlderTableOnceAndOnlyIfRowsChange() {
    data.set("id,v", "1,a", "2,b");
    bench.mirror("id");
    makeOlder();
    assertThat(edit("c").outcome()).isEqualTo(Outcome.APPLIED);
    data.notices.add(FIRST);
    assertThat(edit("d").warnings().get(0).message()).contains("the first rule");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.HELD);
    bench.engine.approvals().approve("t", null, Approvals.Reach.ONCE);
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
    assertThat(edit("e").outcome()).isEqualTo(Outcome.APPLIED);
    assertThat(bench.ids()).containsExactly(1L, 2L);

    makeOlder();
    data.notices.add(SECOND);
    data.columns.set(0, "renamed");
    assertThat(bench.sync().error().message()).contains("key column", "the second rule");
    data.columns.set(0, "id");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);
    assertThat(edit("f").outcome()).isEqualTo(Outcome.APPLIED);
  }

  @Test
  void aRowKeepsItsIdWhenARuleRespellsOrFillsItsKey() {
    data.set("zip,zone,v", "21341234,North,a", "21349999,,b", "55500000,South,c");
    bench.mirror("zip", "zone");
    makeOlder();
    data.notices.add(FIRST);
    data.set("zip,zone,v", "02134-1234,North,a", "02134-9999,North,b", "77700-0000,South,c");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.HELD);
    assertThat(bench.sync(Flag.ACCEPT).updated()).isEqualTo(2);
    assertThat(bench.ids()).containsExactly(1L, 2L, 4L, 3L);
    assertThat(bench.sync(Flag.FORCE).outcome()).isEqualTo(Outcome.UNCHANGED);
    data.rows.get(0).put("v", "d");
    assertThat(bench.sync().updated()).isEqualTo(1);
  }

  @Test
  void aRowWithoutAKeyKeepsItsIdWhenARuleRenamesItsColumns() {
    data.set("1,Ann", "2,Bob", "3,Cy");
    bench.mirror();
    makeOlder();
    data.notices.add(FIRST);
    data.set("a,b", "1,Ann", "2,Bob", "3,Cy");
    bench.sync(Flag.ACCEPT);
    assertThat(bench.ids()).containsExactly(3L, 1L, 2L);
    assertThat(bench.sync(Flag.FORCE).outcome()).isEqualTo(Outcome.UNCHANGED);
  }

  @Test
  void anApprovalCoversAllTheBatchesOfARead() {
    data.set("id,at", "1,10");
    bench.connect(Workbench.choose(Mode.INCREMENTAL_DEDUP, "at", "id"));
    bench.sync();
    makeOlder();
    data.notices.add(FIRST);
    data.oneRowAtATime = true;
    data.set("id,at", "1,20", "2,30");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.HELD);
    bench.engine.approvals().approve("t", null, Approvals.Reach.ONCE);
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
    assertThat(bench.live()).containsExactly("1,20", "2,30");
  }

  @Test
  void aTableOfThisVersionIsHeldForADoubtButNotForARule() {
    data.set("id,v", "1,a", "2,b");
    bench.mirror("id");
    data.notices.add(FIRST);
    assertThat(edit("c").outcome()).isEqualTo(Outcome.APPLIED);
    data.notices.add(Notice.hold("the tab may be another"));
    assertThat(edit("d").warnings().get(0).message()).contains("because the tab may be another.");
    assertThat(edit("c").outcome()).isEqualTo(Outcome.UNCHANGED);
  }

  @Test
  void theSameBytesAreReadOnceMoreButNotAppendedOnceMore(@TempDir Path folder) throws Exception {
    data.traits.add(StreamInfo.Trait.TYPED_BY_HAND);
    data.file = Files.writeString(folder.resolve("data"), "id,v\n1,a\n");
    bench.mirror("id");
    makeOlder();
    long token = bench.table().checkpoint().lastRead().token();
    bench.sync();
    long again = bench.table().checkpoint().lastRead().token();
    bench.sync();
    assertThat(bench.table().checkpoint().lastRead().token()).isEqualTo(again).isNotEqualTo(token);

    bench.edit(Workbench.choose(Mode.APPEND, null));
    makeOlder();
    assertThat(bench.sync().rows()).isEqualTo(1);
  }

  private StreamResult edit(String value) {
    data.rows.get(1).put("v", value);
    return bench.sync();
  }

  /** Rewrites the table's record as format 7 had it. */
  private void makeOlder() {
    ObjectNode table = Json.read(Json.write(bench.table()), ObjectNode.class);
    table.withObject("/checkpoint").remove("accepted");
    ObjectNode last = table.withObject("/checkpoint/lastRead");
    last.put("settings", last.get("settings").asText().replaceFirst(" \\d+$", ""));
    bench
        .engine
        .store()
        .change(sql -> sql.run("UPDATE rowkeep.tables SET record = ?", table.toString()));
  }
}
