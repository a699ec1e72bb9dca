package dev.rowkeep.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.testkit.TableModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plays seeded random edit histories in every mode, and holds the table to {@link TableModel}. */
class SyncModelTest extends StoreContract {
  private static final int STEPS = Integer.getInteger("rowkeep.model.steps", 18);
  private static final long SEED = Long.getLong("rowkeep.model.seed", 1);
  private static final List<String> SPARE_COLUMNS = List.of("a", "b", "c", "d");
  private static final List<List<String>> VALUES =
      List.of(
          Arrays.asList("1", "2", "2", null, "2.50", "#N/A", "1.125"),
          Arrays.asList("x", "y", "x", null, "q,\"r\"\ns", "Zoë 東京", "nul\0here"),
          Arrays.asList(
              "2024-02-29", "2024-02-29", "2023-01-05", null, "2023-01-05 10:00:00", "soon"),
          Arrays.asList("true", "false", "TRUE", null, "true", "007"));

  private Random random;
  private long time = 1;
  private long cursorState;
  private Set<String> cursorColumns;

  /**
   * How things stood after a run: in the model, and in every column of the store that undo
   * restores.
   */
  private record Moment(
      long run,
      TableModel model,
      long cursorState,
      Set<String> cursorColumns,
      List<String> stored) {}

  @ParameterizedTest
  @CsvSource({
    "MIRROR,true",
    "MIRROR,false",
    "OVERWRITE,true",
    "OVERWRITE,false",
    "OVERWRITE_DEDUP,true",
    "APPEND,false",
    "INCREMENTAL,false",
    "INCREMENTAL_DEDUP,true"
  })
  void tableFollowsTheModel(Mode mode, boolean keyed) {
    random = new Random(SEED * 100 + mode.ordinal() * 2 + (keyed ? 1 : 0));
    TableModel model = new TableModel(mode, keyed);
    data.set("id,at,a,b");
    data.traits.add(StreamInfo.Trait.LISTS_KEYS);
    cursorColumns = Set.copyOf(data.columns);
    IntStream.range(0, 8).forEach(i -> data.rows.add(newRow()));
    String[] key = keyed ? new String[] {TableModel.KEY} : new String[0];
    bench.connect(Workbench.choose(mode, mode.usesCursor() ? TableModel.CURSOR : null, key));
    Set<Long> everSeen = new HashSet<>();
    List<Moment> moments = new ArrayList<>();
    for (int step = 0; step < STEPS; step++) {
      String where = "step %d, header %s, rows %s".formatted(step, data.columns, data.rows);
      if (step % 5 == 4 && !bench.isInIceberg()) {
        model = playUndo(moments, where).orElse(model);
      } else {
        playSync(mode, model, step > 0 ? random.nextInt(8) : -1, where);
      }
      check(model, everSeen, null, where);
      long run = bench.engine.syncs().runs("t", 1).get(0).run();
      if (!bench.isInIceberg()
          && (moments.isEmpty() || run > moments.get(moments.size() - 1).run())) {
        moments.add(new Moment(run, model.copy(), cursorState, cursorColumns, stored()));
      }
      for (int edits = random.nextInt(5); edits > 0; edits--) {
        edit();
      }
    }
    moments.forEach(past -> check(past.model(), everSeen, past.run(), "as of run " + past.run()));
  }

  /** Undoes a random earlier run, which may be an undo. Later syncs then go on from that state. */
  private Optional<TableModel> playUndo(List<Moment> moments, String where) {
    List<String> now = stored();
    int[] different =
        IntStream.range(0, moments.size() - 1)
            .filter(
                i ->
                    !moments
                        .get(i)
                        .stored()
                        .subList(1, moments.get(i).stored().size())
                        .equals(now.subList(1, now.size())))
            .toArray();
    if (different.length == 0) {
      return Optional.empty();
    }
    int chosen = different[random.nextInt(different.length)];
    Moment then = moments.get(chosen);
    bench.engine.undos().undo("t", moments.get(chosen + 1).run());
    assertThat(stored()).as(where).isEqualTo(then.stored());
    cursorState = then.cursorState();
    cursorColumns = then.cursorColumns();
    return Optional.of(then.model().copy());
  }

  /** The cursor, then the columns and counts, then each row. */
  private List<String> stored() {
    Table table = bench.table();
    List<String> stored = new ArrayList<>();
    stored.add(String.valueOf(table.checkpoint().cursor()));
    stored.add(table.columns() + " " + table.tally().live() + " " + table.tally().orphaned());
    // An appended row's hash is never compared, so a change of columns leaves it as it was.
    Set<Slot> unrestored =
        table.identity().mode() == Mode.APPEND
            ? Set.of(Loading.CHANGED_AT, Loading.CHANGED_RUN, Loading.HASH)
            : Set.of(Loading.CHANGED_AT, Loading.CHANGED_RUN);
    String cells =
        Slot.names(table.slots().stream().filter(slot -> !unrestored.contains(slot)).toList());
    stored.addAll(
        bench.query(
            "SELECT CAST(ROW(%s) AS VARCHAR) FROM %s ORDER BY _rk_id"
                .formatted(cells, table.raw())));
    return stored;
  }

  private void playSync(Mode mode, TableModel model, int roll, String where) {
    if (roll == 0 && !data.rows.isEmpty()) {
      data.failAfterRows = random.nextInt(data.rows.size());
      assertThat(bench.sync(Flag.ACCEPT).outcome()).as(where).isEqualTo(Outcome.FAILED);
      data.failAfterRows = -1;
      return;
    }
    if (roll == 1) {
      assertThat(bench.sync(Flag.DRY_RUN).outcome()).as(where).isEqualTo(Outcome.PREVIEWED);
      return;
    }
    boolean force = roll == 2;
    boolean drifted = mode.needsCursor() && !cursorColumns.equals(Set.copyOf(data.columns));
    long from = mode.needsCursor() && !force && !drifted ? cursorState : 0;
    List<Map<String, String>> read =
        data.rows.stream().filter(row -> TableModel.cursor(row) >= from).toList();
    cursorState = Math.max(from, read.stream().mapToLong(TableModel::cursor).max().orElse(0));
    List<Long> expected =
        drifted
            ? model.syncChangedColumns(data.columns, read, data.columns.containsAll(cursorColumns))
            : model.sync(data.columns, read, force || !mode.needsCursor());
    cursorColumns = Set.copyOf(data.columns);
    StreamResult result = force ? bench.sync(Flag.ACCEPT, Flag.FORCE) : bench.sync(Flag.ACCEPT);
    assertThat(result.error()).as(where).isNull();
    assertThat(
            List.of(
                result.added(),
                result.updated(),
                result.orphaned(),
                result.returned(),
                result.deleted()))
        .as(where)
        .isEqualTo(expected);
    assertThat(result.rows()).as(where).isEqualTo(model.liveCount());
  }

  private void check(TableModel model, Set<Long> everSeen, Long asOf, String where) {
    JsonNode all =
        bench.json(
            Export.of("t", RowsQuery.State.ALL, Export.Flag.AS_TEXT, Export.Flag.META).after(asOf));
    List<Long> order = model.check(all, everSeen, where);
    // In an incremental mode, and in Iceberg, a row keeps its first place, which is by id.
    boolean byArrival =
        bench.isInIceberg()
            || bench.engine.statuses().of("t").streams().get(0).mode().needsCursor();
    Stream<Long> expected = model.liveIds().stream();
    assertThat(order).as(where).isEqualTo((byArrival ? expected.sorted() : expected).toList());
  }

  private void edit() {
    List<Map<String, String>> rows = data.rows;
    time += random.nextInt(2);
    int place = random.nextInt(Math.max(1, rows.size()));
    String column = SPARE_COLUMNS.get(random.nextInt(SPARE_COLUMNS.size()));
    switch (rows.isEmpty() ? 0 : random.nextInt(9)) {
      case 0, 1 -> rows.add(place, newRow());
      case 2, 3 -> rows.get(place).putAll(Map.of(TableModel.CURSOR, Long.toString(time)));
      case 4 -> rows.remove(place);
      case 5 -> rows.add(random.nextInt(rows.size()), rows.remove(place));
      case 6 -> rows.add(random.nextInt(rows.size()), new HashMap<>(rows.get(place)));
      case 7 -> Collections.shuffle(random.nextBoolean() ? rows : data.columns, random);
      default -> {
        if (!data.columns.remove(column)) {
          data.columns.add(column);
        }
      }
    }
    if (place < rows.size() && TableModel.cursor(rows.get(place)) == time) {
      rows.get(place).put(column, value(column));
    }
  }

  private Map<String, String> newRow() {
    Map<String, String> row = new HashMap<>();
    row.put(TableModel.KEY, random.nextInt(8) == 0 ? null : Integer.toString(random.nextInt(12)));
    row.put(TableModel.CURSOR, Long.toString(time));
    SPARE_COLUMNS.forEach(column -> row.put(column, value(column)));
    return row;
  }

  /** The values that change a column's type are last in each list, and come later in a history. */
  private String value(String column) {
    List<String> values = VALUES.get(SPARE_COLUMNS.indexOf(column));
    return values.get(random.nextInt((int) Math.min(values.size(), 3 + time)));
  }
}
