package dev.rowkeep.engine.history;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LookingBackTest extends HistoryContract {
  @Test
  void aRunItsRowsAndTheSqlViewTellTheSameStory() {
    first("id", "id,name,price", "1,a,$1.50", "2,b,$2.00", "3,c,$3.00");
    long second = sync("id,name,price", "1,a,$1.75", "2,B,$2.00", "4,d,$4.00");
    long idle = sync("id,name,price", "1,a,$1.75", "2,B,$2.00", "4,d,$4.00");
    long last = sync("id,name,price", "3,c,ask", "1,a,$1.75", "2,B,$2.00");

    assertThat(told(changes(second, null, null).rows()))
        .containsExactly("updated 1 [price]", "updated 2 [name]", "orphaned 3 []", "new 4 []");
    RowChange repriced = changes(second, Change.UPDATED, "price").rows().get(0);
    assertThat(changes(second, Change.UPDATED, "price").total()).isOne();
    assertThat(List.of(repriced.before().get("price"), repriced.after().get("price")))
        .containsExactly("$1.50", "$1.75");
    assertThat(told(changes(null, null, null).rows()))
        .containsExactly("returned 3 [price]", "orphaned 4 []");
    assertThat(changes(idle, null, null).rows()).isEmpty();
    assertThat(bench.engine.runChanges().runs("t", 0, 10).entries())
        .extracting(RunChanges.Entry::run)
        .containsExactly(last, second, 1L);

    assertThat(timeline("3"))
        .containsExactly(
            "1 new [id=3, name=c, price=$3.00]", "2 orphaned []", "4 returned [price=ask]");
    assertThat(asOf(idle)).containsExactly("1,a,$1.75", "2,B,$2.00", "4,d,$4.00");
    assertThat(
            bench
                .json(new Export("t", table -> RowsQuery.EVERY_ROW.limitedTo(1L), Set.of(), 1L))
                .toString())
        .isEqualTo("[{\"id\":1,\"name\":\"a\",\"price\":1.5}]");
    assertThat(
            bench.query(
                "SELECT concat_ws(' ', _rk_run, price, extract(hour FROM _rk_valid_from), extract(hour FROM _rk_valid_to))"
                    + " FROM history.t__data WHERE id = '1' ORDER BY _rk_valid_from"))
        .containsExactly("1 $1.50 13 14", "2 $1.75 14");
    assertRefused(ErrorCode.NOT_FOUND, () -> asOf(99));
    assertRefused(ErrorCode.NOT_FOUND, () -> timeline("x' OR 1=1"));
  }

  @Test
  void aFollowerOfTheFeedEndsUpWithTheTable() {
    Map<Long, String> copy = new TreeMap<>();
    first("id", "id,v", numbered(1, 7, "x"));
    sync("id,v", numbered(3, 9, "y"));
    String cursor = follow(copy, null);
    assertThat(copy.values()).containsExactlyElementsOf(bench.live());

    sync("id,v,w", "1,z,1", "3,y3,");
    bench.engine.undos().undo("t", null);
    bench.engine.undos().undo("t", null);
    bench.engine.purges().purge("t", List.of());
    assertThat(follow(copy, cursor))
        .isEqualTo(bench.engine.changeFeed().after("t", "latest", 1).cursor());
    assertThat(copy.values()).containsExactly("1,z,1", "3,y3");
    assertRefused(ErrorCode.INVALID_ARGUMENT, () -> follow(copy, "77"));
  }

  @Test
  void aCursorIsRefusedByAnyOtherTable() {
    first("id", "id,v", "1,a", "2,b");
    String whole = follow(new TreeMap<>(), null);
    String part = bench.engine.changeFeed().after("t", null, 1).cursor();
    bench.engine.removals().remove("t", Removals.Tables.DROP);
    first("id", "id,v", "7,a", "8,b", "9,c");
    for (String cursor : List.of(whole, part, "1", "0-1-1")) {
      assertRefused(ErrorCode.NOT_KEPT, () -> follow(new TreeMap<>(), cursor));
    }
  }

  @Test
  void aCopyHasOneSetOfNamesWhateverBecomesOfTheColumns() {
    Map<Long, Map<String, String>> copy = new TreeMap<>();
    first("id", "id,v", numbered(1, 5, "x"));
    sync("id,v", numbered(2, 5, "x"));
    String cursor = followNames(copy, null, "id", "v");
    bench.engine.columns().edit("t", "v", Columns.Edit.NONE.withName("Value"));
    sync("id,v", "2,y", "3,x3", "4,x4", "5,x5");
    cursor = followNames(copy, cursor, "id", "Value");
    bench.engine.columns().edit("t", "v", Columns.Edit.NONE.withVisible(false));
    sync("id,v,w", "2,y,1", "3,x3,", "4,x4,", "5,x5,");
    cursor = followNames(copy, cursor, "id", "Value", "w");
    bench.engine.undos().undo("t", null);
    cursor = followNames(copy, cursor, "id", "Value");
    sync("id,v,w", "2,y,1", "3,x3,", "4,x4,", "5,x5,");
    sync("id,v", "2,y", "3,x3", "4,x4", "5,x5");
    ChangeFeed.Batch part = bench.engine.changeFeed().after("t", cursor, 2);
    Map<Long, Map<String, String>> behind = new TreeMap<>(copy);
    part.changes().forEach(event -> behind.put(event.id(), event.after()));
    cursor = followNames(copy, cursor, "id", "Value", "w");
    LockedTable.on(
        bench.engine.store(),
        "t",
        target ->
            bench
                .engine
                .erasures()
                .dropColumns(target, List.of(target.table().column("w")), sql -> {}));
    cursor = followNames(copy, cursor, "id", "Value");
    followNames(behind, part.cursor(), "id", "Value");
    assertThat(behind).isEqualTo(copy);
    LockedTable.on(
        bench.engine.store(),
        "t",
        target ->
            bench
                .engine
                .erasures()
                .rewriteColumn(
                    target, target.table().column("v"), "upper(%s)"::formatted, sql -> {}));
    followNames(copy, cursor, "id", "Value");

    Map<Long, Map<String, String>> fresh = new TreeMap<>();
    followNames(fresh, null, "id", "Value");
    assertThat(fresh).isEqualTo(copy);
    assertThat(copy.values())
        .extracting(row -> row.get("Value"))
        .containsExactly("X1", "Y", "X3", "X4", "X5");
  }

  @Test
  void aPageOfLargeCellsEndsEarlyAndLosesNothing() {
    first("id", "id,v", numbered(1, 30, "x ".repeat(170_000)));
    sync("id,v", numbered(1, 30, "y"));
    List<Long> ids = new ArrayList<>();
    ChangeFeed.Batch batch = new ChangeFeed.Batch(List.of(), "", true);
    while (batch.more()) {
      batch = bench.engine.changeFeed().after("t", batch.cursor(), 1000);
      assertThat(Json.write(batch).length()).isLessThan(9_000_000);
      batch.changes().forEach(event -> ids.add(event.id()));
    }
    assertThat(ids).isEqualTo(LongStream.range(0, 60).map(i -> i % 30 + 1).boxed().toList());
  }

  @Test
  void oldHistoryExpiresButOrphansStay() {
    first("id", "id,v", "1,a", "2,b");
    String early = follow(new TreeMap<>(), null);
    long second = sync("id,v", "1,A");
    bench.advance(Duration.ofDays(89));
    long third = sync("id,v", "1,AA");
    assertThat(asOf(1)).containsExactly("1,a", "2,b");
    bench.advance(Duration.ofDays(2));
    bench.sync();

    assertRefused(ErrorCode.NOT_KEPT, () -> asOf(1));
    assertRefused(ErrorCode.NOT_KEPT, () -> bench.engine.undos().undo("t", second));
    assertRefused(ErrorCode.NOT_KEPT, () -> follow(new TreeMap<>(), early));
    assertThat(changes(second, null, null).note()).contains("90 days");
    assertThat(asOf(second)).containsExactly("1,A");
    assertThat(told(changes(third, null, null).rows())).containsExactly("updated 1 [v]");
    assertThat(bench.lines(RowsQuery.State.ORPHANED)).containsExactly("2,b");
    Map<Long, String> copy = new TreeMap<>();
    follow(copy, null);
    assertThat(copy.values()).containsExactly("1,AA");

    bench.engine.retention().set("t", 1, null);
    assertThat(bench.query("SELECT cells FROM rowkeep.row_history")).isEmpty();
    assertThat(bench.engine.rowStories().byId("t", 1).timeline().complete()).isFalse();
  }

  @Test
  void aPurgedRowLeavesNoTraceAndNoUndoBringsItBack() {
    first("id", "id,v", "1,a", "2,secret", "3,c");
    data.set("id,v", "1,a", "2,secret too", "3,c");
    bench.sync(Flag.DRY_RUN);
    long second = sync("id,v", "1,a", "2,secret too", "3,c");
    sync("id,v", "1,a");
    assertRefused(ErrorCode.INVALID_ARGUMENT, () -> bench.engine.purges().purge("t", List.of(1L)));
    assertThat(bench.engine.purges().purge("t", List.of(2L)))
        .isEqualTo(new Purges.Purge(1, 2, List.of()));

    for (String records :
        List.of(
            "cells FROM rowkeep.row_history",
            "cells FROM rowkeep.plan_rows",
            "record FROM rowkeep.stream_results")) {
      assertThat(String.join("", bench.query("SELECT " + records))).doesNotContain("secret");
    }
    assertThat(asOf(1)).containsExactly("1,a", "3,c");
    assertThat(bench.engine.undos().undo("t", second).streams().get(0).rows()).isEqualTo(2);
    assertThat(bench.lines(RowsQuery.State.ALL)).containsExactly("1,a", "3,c");
  }

  @Test
  void undoTakesColumnsAndTypesBackAndPausesTheSchedule() {
    first("id", "id,n", "1,10", "2,20");
    assertRefused(ErrorCode.INVALID_ARGUMENT, () -> bench.engine.undos().undo("t", null));
    bench.byHand("CREATE VIEW views.mine AS SELECT _rk_id, n FROM history.t__data");
    sync("id,n,extra", "3,30,x", "1,ten,y");
    bench.sync();

    StreamResult undone = bench.engine.undos().undo("t", null).streams().get(0);
    assertThat(undone.warnings().get(0).message()).contains("before run 2", "paused");
    assertThat(bench.engine.statuses().of("t").timing().paused()).contains("undone");
    assertThat(bench.query("SELECT n + 1 FROM views.t__data")).containsExactly("11", "21");
    assertThat(bench.query("SELECT n FROM views.mine")).contains("ten");
    assertThat(timeline("3")).containsExactly("2 new [id=3, n=30, extra=x]", "4 deleted []");

    bench.engine.undos().undo("t", null);
    assertThat(bench.live()).containsExactly("3,30,x", "1,ten,y");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);

    bench.byHand("CREATE VIEW views.needy AS SELECT extra FROM raw.t__data");
    assertRefused(ErrorCode.DEPENDENT_VIEW, () -> bench.engine.undos().undo("t", 2L));
    assertThat(bench.live()).containsExactly("3,30,x", "1,ten,y");
  }

  /** Reads through JSON, a few changes at a time, as another program would. */
  private String follow(Map<Long, String> copy, String after) {
    JsonNode batch =
        Json.read(Json.write(bench.engine.changeFeed().after("t", after, 3)), JsonNode.class);
    for (JsonNode event : batch.get("changes")) {
      if (event.get("after").isNull() || event.get("orphaned").asBoolean()) {
        copy.remove(event.get("id").asLong());
      } else {
        copy.put(
            event.get("id").asLong(),
            event
                .get("after")
                .valueStream()
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .collect(joining(",")));
      }
    }
    String cursor = batch.get("cursor").asText();
    return batch.get("more").asBoolean() ? follow(copy, cursor) : cursor;
  }

  /** Keeps whole rows, orphans too, and expects each to end up with these fields. */
  private String followNames(Map<Long, Map<String, String>> copy, String after, String... names) {
    ChangeFeed.Batch batch = bench.engine.changeFeed().after("t", after, 2);
    batch.changes().forEach(event -> copy.compute(event.id(), (id, old) -> event.after()));
    if (batch.more()) {
      return followNames(copy, batch.cursor(), names);
    }
    assertThat(copy.values())
        .isNotEmpty()
        .allSatisfy(row -> assertThat(row).containsOnlyKeys(names));
    return batch.cursor();
  }
}
