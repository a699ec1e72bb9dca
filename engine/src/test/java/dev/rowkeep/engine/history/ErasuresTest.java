package dev.rowkeep.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ErasuresTest extends HistoryContract {
  @Test
  void aGoneColumnIsDroppedWithItsPast() {
    long first = first("id", "id,old,n", "1,01.50,1", "2,7,2");
    long second = sync("id,old,n", "1,secret,1", "2,7,3");
    assertRefused(ErrorCode.INVALID_ARGUMENT, () -> bench.engine.purges().drop("t", "old"));
    sync("id,n", "1,1", "2,3");
    List<Long> ids = bench.ids();

    bench.engine.purges().drop("t", "old");

    assertThat(bench.live()).containsExactly("1,1", "2,3");
    assertThat(bench.ids()).isEqualTo(ids);
    assertThat(asOf(first)).containsExactly("1,1", "2,2");
    assertThat(records()).doesNotContain("secret", "01.50");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);
    assertThat(bench.sync().warnings()).isEmpty();
    bench.engine.undos().undo("t", second);
    assertThat(bench.live()).containsExactly("1,1", "2,2");
  }

  @Test
  void keylessRowsThatBecomeAlikeKeepTheirIdsThroughSyncsAndUndos() {
    first("", "mail,town", "a,Oslo", "b,Oslo", "c,Oslo", "d,Rome");
    long second = sync("mail,town", "b,Oslo", "c,Oslo", "d,Rome");
    List<Long> ids = bench.ids();

    erase("mail", null);

    data.set("town", "Oslo", "Oslo", "Rome");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);
    assertThat(bench.ids()).isEqualTo(ids);
    bench.engine.undos().undo("t", second);
    data.set("town", "Oslo", "Oslo", "Oslo", "Rome");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);
    assertThat(bench.ids()).containsExactly(1L, 2L, 3L, 4L);
  }

  @Test
  void aRewrittenKeyStillPairsAndItsPastIsRewrittenToo() {
    long first = first("id", "id,v", "4711,a", "04712,b");
    sync("id,v", "4711,A");
    List<Long> ids = bench.ids();

    erase("id", cell -> "'x' || reverse(%s)".formatted(cell));

    assertThat(asOf(first)).containsExactly("x1174,a", "x21740,b");
    assertThat(records()).doesNotContain("\"4711\"", "\"04712\"");
    data.set("id,v", "x1174,A", "x21740,b");
    assertThat(bench.sync().returned()).isOne();
    assertThat(bench.ids()).isEqualTo(ids);
  }

  @Test
  void aColumnIsErasedUnderEveryNumberThatItHasHad() {
    first("id", "id,v", "1,a");
    sync("id,v,mail", "1,a,secret");
    bench.engine.undos().undo("t", null);
    sync("id,v,Mail", "1,a,other");

    erase("mail", null);

    assertThat(records()).doesNotContain("secret");
    assertRefused(ErrorCode.INVALID_ARGUMENT, () -> erase("id", null));
  }

  @Test
  void deletedRowsArePurgedFromTheHistoryAndTheFeed() {
    data.set("id,v", "1,a", "2,secret", "3,back");
    bench.connect(Workbench.choose(Mode.OVERWRITE, null, "id"));
    sync("id,v", "1,a", "2,secret", "3,back");
    sync("id,v", "1,a", "3,back");
    sync("id,v", "1,a");
    bench.engine.undos().undo("t", null);

    assertThat(bench.engine.purges().purge("t", List.of()))
        .isEqualTo(new Purges.Purge(1, 1, List.of()));

    assertThat(bench.live()).containsExactly("1,a", "3,back");
    List<ChangeFeed.Event> feed = bench.engine.changeFeed().after("t", null, 100).changes();
    assertThat(feed.toString() + records()).doesNotContain("secret");
    assertThat(feed.get(feed.size() - 1))
        .extracting(ChangeFeed.Event::change, ChangeFeed.Event::id)
        .containsExactly(Change.PURGED, 2L);
  }

  @Test
  void aRowThatOnlyADryRunSawIsPurgedToo() {
    first("id", "id,v", "1,a");
    data.set("id,v", "1,a", "secret,1", "secret,2");
    bench.sync(Flag.DRY_RUN);
    assertThat(records()).contains("secret");

    assertThat(bench.engine.purges().purge("t", List.of()).rows()).isZero();

    assertThat(records()).doesNotContain("secret");
  }

  @Test
  void missingColumnsShareOneWarningAndAreDroppedTogether() {
    first("id", "id,a,b,c", "1,secret,01,x");
    sync("id,a,b,c", "1,other,2,x");
    data.set("id,c", "1,x");
    assertThat(bench.sync().warnings())
        .singleElement()
        .satisfies(warning -> assertThat(warning.message()).contains("columns 'a' and 'b'"));

    assertThat(bench.engine.purges().drop("t", null).columns()).containsExactly("a", "b");

    assertThat(asOf(1)).containsExactly("1,x");
    assertThat(records()).doesNotContain("secret");
  }

  @Test
  void aDetachedTablesHistoryExpires() {
    first("id", "id,v", "1,secret");
    bench.engine.detached().detach("t");
    bench.engine.detached().updateRow("t", 1, Map.of("v", "other"));
    bench.advance(Duration.ofDays(89));
    bench.engine.scheduler().runDue(Map.of());
    assertThat(records()).contains("secret");

    bench.advance(Duration.ofDays(2));
    bench.engine.scheduler().runDue(Map.of());

    assertThat(records()).doesNotContain("secret");
    assertThat(bench.live()).containsExactly("1,other");
  }

  private void erase(String name, UnaryOperator<String> cell) {
    Erasures erasures = bench.engine.erasures();
    LockedTable.on(
        bench.engine.store(),
        "t",
        target ->
            cell == null
                ? erasures.dropColumns(target, List.of(target.table().column(name)), sql -> {})
                : erasures.rewriteColumn(target, target.table().column(name), cell, sql -> {}));
  }

  private String records() {
    return bench
        .query(
            """
            SELECT cells FROM rowkeep.row_history UNION ALL SELECT cells FROM rowkeep.plan_rows
            UNION ALL SELECT record FROM rowkeep.stream_results UNION ALL SELECT record FROM rowkeep.plans
            UNION ALL SELECT record FROM rowkeep.tables UNION ALL SELECT record_before FROM rowkeep.table_history
            UNION ALL SELECT CAST(_rk_spelling AS TEXT) FROM raw.t__data""")
        .toString();
  }
}
