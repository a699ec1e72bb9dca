package dev.rowkeep.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.Mode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a table must hold, worked out with lists and loops from the documented rules. */
public final class TableModel {
  public static final String KEY = "id";
  public static final String CURSOR = "at";

  private final List<String> columns = new ArrayList<>();
  private final List<Row> live = new ArrayList<>();
  private final List<Row> orphans = new ArrayList<>();

  private final Mode mode;
  private final boolean keyed;
  private List<String> lastSent = List.of();

  /** A stored row; its id is learned from the table when it first shows there. */
  private static final class Row {
    final Map<String, String> cells = new HashMap<>();
    @Nullable Long id;
    boolean retired;

    Row copy() {
      Row copy = new Row();
      copy.cells.putAll(cells);
      copy.id = id;
      copy.retired = retired;
      return copy;
    }
  }

  public TableModel(Mode mode, boolean keyed) {
    this.mode = mode;
    this.keyed = keyed && mode.usesKey();
  }

  /** An independent model in the same state. */
  public TableModel copy() {
    TableModel copy = new TableModel(mode, keyed);
    copy.columns.addAll(columns);
    copy.lastSent = lastSent;
    live.forEach(row -> copy.live.add(row.copy()));
    orphans.forEach(row -> copy.orphans.add(row.copy()));
    return copy;
  }

  /** Gives the counts of new, updated, orphaned, returned and deleted rows. */
  public List<Long> sync(List<String> header, List<Map<String, String>> read, boolean complete) {
    return sync(
        header,
        read,
        complete,
        mode == Mode.OVERWRITE || mode == Mode.OVERWRITE_DEDUP || mode == Mode.LOG);
  }

  /** The whole read that a cursor mode makes once the source's columns have changed. */
  public List<Long> syncChangedColumns(
      List<String> header, List<Map<String, String>> read, boolean onlyAdded) {
    return sync(header, read, true, mode == Mode.INCREMENTAL && !onlyAdded);
  }

  private List<Long> sync(
      List<String> header, List<Map<String, String>> read, boolean complete, boolean deletes) {
    List<Map<String, String>> sent = withoutDuplicates(read);
    List<String> shared = header.stream().filter(lastSent::contains).toList();
    List<Row> free = new ArrayList<>(mode == Mode.APPEND ? List.of() : live);
    free.addAll(orphans);
    Set<Row> unsure = header.containsAll(lastSent) ? Set.of() : cannotBeToldApart(shared);
    List<Row> next = new ArrayList<>();
    long[] counts = new long[5];
    for (Map<String, String> line : sent) {
      boolean pairable =
          key(line) != null
              || header.containsAll(lastSent)
              || sent.stream()
                  .filter(other -> sameRow(line, other, shared))
                  .allMatch(other -> same(line, other, header));
      Row row =
          free.stream()
              .filter(
                  old ->
                      pairable
                          && !old.retired
                          && !unsure.contains(old)
                          && sameRow(old.cells, line, shared))
              .findFirst()
              .orElseGet(Row::new);
      if (!free.remove(row)) {
        counts[0]++;
      } else if (orphans.remove(row)) {
        counts[3]++;
      } else if (!same(row.cells, line, header)) {
        counts[1]++;
      }
      header.forEach(column -> row.cells.put(column, line.get(column)));
      next.add(row);
    }
    unsure.forEach(row -> row.retired = true);
    settle(next, free, complete, deletes, counts);
    header.stream().filter(column -> !columns.contains(column)).forEach(columns::add);
    lastSent = List.copyOf(header);
    return Arrays.stream(counts).boxed().toList();
  }

  public List<String> columns() {
    return List.copyOf(columns);
  }

  public int liveCount() {
    return live.size();
  }

  /** In the origin's order. They are known after {@link #check}. */
  public List<Long> liveIds() {
    return live.stream().map(row -> requireNonNull(row.id)).toList();
  }

  /**
   * Holds a table to the model: each row has its cells and its state, and keeps its id.
   *
   * @param stored all its rows as text, with their ids and states
   * @param everSeen the ids that the table has had, which no new row may have; it is added to
   * @return the ids of the live rows, in the table's order
   */
  public List<Long> check(JsonNode stored, Set<Long> everSeen, String where) {
    List<Long> ids = stored.valueStream().map(row -> row.path("_rk_id").asLong()).toList();
    List<Map<String, String>> rows = stored.valueStream().map(TableModel::texts).toList();
    assertThat(rows).as(where).hasSize(live.size() + orphans.size());
    for (Row row : Stream.concat(live.stream(), orphans.stream()).toList()) {
      Map<String, String> expected = new HashMap<>();
      columns.forEach(column -> expected.put(column, Objects.toString(row.cells.get(column), "")));
      expected.put("_rk_orphaned", Boolean.toString(orphans.contains(row)));
      for (int i = 0; i < rows.size() && row.id == null; i++) {
        if (rows.get(i).equals(expected) && everSeen.add(ids.get(i))) {
          row.id = ids.get(i);
        }
      }
      assertThat(ids).as("%s: the id of %s among %s", where, expected, stored).contains(row.id);
      assertThat(rows.get(ids.indexOf(row.id))).as(where).isEqualTo(expected);
    }
    return ids.subList(0, live.size());
  }

  private static Map<String, String> texts(JsonNode row) {
    Map<String, String> texts = new HashMap<>();
    row.forEachEntry((column, cell) -> texts.put(column, cell.asText()));
    texts.remove("_rk_id");
    return texts;
  }

  private void settle(
      List<Row> sent, List<Row> unsent, boolean complete, boolean deletes, long[] counts) {
    unsent.removeAll(orphans);
    if (complete && (mode == Mode.MIRROR || mode == Mode.INCREMENTAL_DEDUP)) {
      orphans.addAll(0, unsent);
      live.removeAll(unsent);
      counts[2] = unsent.size();
    } else if (deletes) {
      live.removeAll(unsent);
      counts[4] = unsent.size();
    }
    if (mode != Mode.APPEND && !mode.needsCursor()) {
      live.clear();
    }
    sent.stream().filter(row -> !live.contains(row)).forEach(live::add);
  }

  private List<Map<String, String>> withoutDuplicates(List<Map<String, String>> read) {
    if (!keyed || mode == Mode.OVERWRITE) {
      return read;
    }
    Map<String, Map<String, String>> winners = new HashMap<>();
    for (Map<String, String> line : read) {
      winners.merge(key(line), line, (first, later) -> beats(later, first) ? later : first);
    }
    return read.stream()
        .filter(line -> key(line) == null || winners.get(key(line)) == line)
        .toList();
  }

  private boolean beats(Map<String, String> later, Map<String, String> first) {
    int order = Long.compare(cursor(later), cursor(first));
    return mode.usesCursor() && (order > 0 || (order == 0 && mode.needsCursor()));
  }

  public static long cursor(Map<String, String> line) {
    return Long.parseLong(requireNonNull(line.get(CURSOR)));
  }

  private Set<Row> cannotBeToldApart(List<String> shared) {
    Set<Row> unsure = new HashSet<>();
    List<Row> all =
        Stream.concat(live.stream(), orphans.stream()).filter(row -> !row.retired).toList();
    for (Row row : all) {
      for (Row other : live.contains(row) ? live : all) {
        if (key(row.cells) == null
            && !other.retired
            && sameRow(row.cells, other.cells, shared)
            && !same(row.cells, other.cells, lastSent)) {
          unsure.add(row);
        }
      }
    }
    return unsure;
  }

  private boolean sameRow(Map<String, String> one, Map<String, String> other, List<String> on) {
    return Objects.equals(key(one), key(other)) && (key(one) != null || same(one, other, on));
  }

  private static boolean same(Map<String, String> one, Map<String, String> other, List<String> on) {
    return on.stream().allMatch(column -> Objects.equals(one.get(column), other.get(column)));
  }

  private @Nullable String key(Map<String, String> cells) {
    return keyed ? cells.get(KEY) : null;
  }
}
