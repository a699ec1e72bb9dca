package dev.rowkeep.engine.manage.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamChoice.Presence;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.fixture.ScriptedOrigin;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StreamsTest extends StoreContract {
  @BeforeEach
  void offerThreeStreams() {
    bench.origin.drop(StreamInfo.LONE);
    ScriptedOrigin.Sheet orders = bench.origin.sheet("orders").set("id,at", "1,1");
    orders.key = List.of("id");
    orders.cursor = "at";
    bench.origin.sheet("order_lines").set("n,at", "1,1");
    bench.origin.sheet("notes").set("text", "hi").modes = List.of(Mode.OVERWRITE);
  }

  @Test
  void statusGoesFromPendingToTheResultOfRuns() {
    bench.connect(StreamEdit.NONE);
    assertThat(bench.engine.statuses().of("t").status()).isEqualTo(Statuses.State.PENDING);
    bench.origin.sheet("order_lines").failAfterRows = 0;
    assertThat(bench.run(null).streams())
        .extracting(StreamResult::outcome)
        .containsExactly(Outcome.APPLIED, Outcome.FAILED, Outcome.APPLIED);
    assertThat(bench.engine.statuses().of("t").problem().code()).isEqualTo(ErrorCode.CUT_SHORT);
    bench.origin.sheet("order_lines").failAfterRows = -1;
    assertThat(bench.run("order_lines").streams())
        .extracting(StreamResult::table)
        .containsExactly("raw.t__order_lines");
    assertThat(bench.engine.statuses().of("t").status()).isEqualTo(Statuses.State.OK);
  }

  @Test
  void aLaterStreamIsOffAndNewAndOneThatGoesKeepsItsTable() {
    bench.connect(StreamEdit.NONE);
    bench.run(null);
    bench.origin.sheet("later").set("a", "1");
    bench.origin.drop("notes");
    assertThat(bench.run(null).streams())
        .hasSize(3)
        .last()
        .extracting(r -> r.error().code())
        .isEqualTo(ErrorCode.STREAM_GONE);
    List<StreamChoice> streams = bench.engine.connections().discover("t", bench.caller);
    assertThat(streams).extracting(StreamChoice::presence).endsWith(Presence.GONE, Presence.NEW);
    assertThat(streams.get(3).on()).isFalse();
    assertThat(bench.json("t/notes", RowsQuery.State.LIVE)).hasSize(1);
  }

  @Test
  void savingIsRefusedWhileStreamsLackAKeyOrCursorOrNoneIsOn() {
    bench.connect(StreamEdit.NONE);
    assertThatThrownBy(() -> bench.edit(Workbench.choose(Mode.INCREMENTAL_DEDUP, null)))
        .hasMessageContaining("1 stream needs a cursor ('order_lines') and 1 stream needs a key");
    List<String> all = List.of("orders", "order_lines", "notes");
    assertThatThrownBy(() -> bench.edit(StreamEdit.NONE.withTurnOff(all)))
        .isInstanceOfSatisfying(
            RowkeepException.class,
            e -> assertThat(e.problem().fix()).contains("manual", "remove"));
    assertThat(bench.engine.statuses().of("t").streams())
        .extracting(Statuses.StreamStatus::mode)
        .doesNotContain(Mode.INCREMENTAL_DEDUP);
  }

  @Test
  void aBulkSettingGoesWhereItCanAndSaysWhyNotElsewhere() {
    bench.connect(StreamEdit.NONE);
    assertThat(bench.edit(Workbench.choose(Mode.INCREMENTAL, "AT")).sentence())
        .startsWith("2 of 3 streams took all of it; that mode is not offered: 'notes'");
    StreamEdit.Scope lines = new StreamEdit.Scope(List.of(), "LINES");
    StreamRules.Edited edited =
        bench.edit(StreamEdit.NONE.withScope(lines).withMode(Mode.MIRROR).withKey(List.of("n")));
    assertThat(edited.streams())
        .extracting(StreamChoice::mode)
        .containsExactly(Mode.INCREMENTAL, Mode.MIRROR, Mode.OVERWRITE);
  }

  @Test
  void tableNamesThatWouldCollideOrBeTooLongStayDistinctAndStable() {
    String longName = "é".repeat(40);
    List<String> names = List.of("a.b", "A b", longName + "1", longName + "2");
    names.forEach(name -> bench.origin.sheet(name).set("name", name));
    bench.connect(StreamEdit.NONE);
    List<String> tables = bench.run(null).streams().stream().map(StreamResult::table).toList();
    assertThat(tables).doesNotHaveDuplicates().contains("raw.t__a_b", "raw.t__a_b_2");
    bench.origin.drop("a.b");
    assertThat(bench.run(null).streams()).extracting(StreamResult::table).isEqualTo(tables);
    names.forEach(
        name ->
            assertThat(bench.json("t/" + name, RowsQuery.State.LIVE).at("/0/name").asText())
                .isEqualTo(name));
  }

  @Test
  void removingNeverDropsAUsersViewAndCanKeepTheTables() {
    bench.connect(StreamEdit.NONE);
    bench.run(null);
    bench.byHand("CREATE VIEW views.mine AS SELECT * FROM views.t__notes");
    assertThatThrownBy(() -> bench.engine.removals().remove("t", Removals.Tables.DROP))
        .hasMessageContaining("mine");
    bench.engine.removals().remove("t", Removals.Tables.KEEP);
    bench.connect(StreamEdit.NONE);
    bench.run(null);
    assertThat(bench.engine.removals().remove("t", Removals.Tables.DROP).tables())
        .contains("raw.t__notes_2");
    assertThat(bench.query("SELECT * FROM views.mine")).containsExactly("hi");
    assertThat(
            bench.query(
                "SELECT count(*) FROM information_schema.tables WHERE table_schema = 'raw'"))
        .containsExactly("3");
  }
}
