package dev.rowkeep.engine.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the story of single rows: each value that they had, and the run that brought it. */
public final class Timelines {
  private static final int MOST_ROWS = 100;

  private final Store store;

  /** A cell that an event changed; null is an empty cell. */
  public record Cell(String column, @Nullable String before, @Nullable String after) {}

  /**
   * @param run null for a change that a user made by hand
   * @param row all cells afterwards, by column name; null if the row is gone
   */
  public record Event(
      @Nullable Long run,
      Instant at,
      Change change,
      List<Cell> cells,
      @Nullable Map<String, @Nullable String> row) {}

  /**
   * @param label the row's key, or else its id
   * @param complete false if its first events have expired
   * @param live false for an orphan or a deleted row
   * @param events oldest first
   */
  public record Timeline(
      long id, String label, boolean complete, boolean live, List<Event> events) {}

  /** A row between two events; no cells means that it was absent. */
  private record State(
      @Nullable Map<String, @Nullable String> cells,
      @Nullable Instant addedAt,
      @Nullable Instant changedAt,
      @Nullable Long changedRun) {
    static final State ABSENT = new State(null, null, null, null);
  }

  private record Step(State before, Change change, @Nullable Long run, Instant at) {}

  public Timelines(Store store) {
    this.store = store;
  }

  /** Every row that has or had this key, given as the cells of its columns. */
  public List<Timeline> byKey(String table, List<String> key) {
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(
          sql -> {
            TableRef target = TableRef.find(sql, table);
            return idsOf(work, sql, target, key).stream()
                .map(id -> timeline(work, sql, target.table(), id))
                .toList();
          });
    }
  }

  public Timeline byId(String table, long id) {
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(sql -> timeline(work, sql, TableRef.find(sql, table).table(), id));
    }
  }

  private static List<Long> idsOf(WorkArea work, Sql sql, TableRef target, List<String> key) {
    Table table = target.table();
    List<Column> columns = table.identity().key().stream().map(table::column).toList();
    if (columns.size() != key.size()) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              columns.isEmpty()
                  ? "This table has no key."
                  : "Its key is %s."
                      .formatted(Words.quoteAll(columns.stream().map(Column::name).toList())),
              "Give one value for each key column, or the row's id.")
          .with(Remedy.repeatWith("id", null), Remedy.to(Action.SHOW_ROW_IDS))
          .about(target.subject());
    }
    Dialect dialect = work.dialect();
    StringJoiner cells = new StringJoiner(", ");
    StringJoiner wasDeleted = new StringJoiner(" AND ");
    for (int i = 0; i < key.size(); i++) {
      cells.add("nullif(CAST(? AS VARCHAR), '') AS " + columns.get(i).textName());
      wasDeleted.add(
          "trim(coalesce(%s, '')) = %s"
              .formatted(
                  dialect.member("cells", Integer.toString(columns.get(i).number())),
                  dialect.literal(key.get(i).strip())));
    }
    List<String> hash =
        work.sql()
            .list(
                "SELECT coalesce(CAST(%s AS VARCHAR), '%s') FROM (SELECT %s)"
                    .formatted(
                        Rewrite.keyHash(table, target.stream().info()), new UUID(0, 0), cells),
                row -> row.getString(1),
                key.toArray());
    List<Long> ids =
        sql.list(
            """
            SELECT _rk_id FROM %s WHERE _rk_key = CAST(%s AS UUID) UNION
            SELECT _rk_id FROM rowkeep.row_history WHERE table_id = %d AND change = 'deleted' AND %s
            ORDER BY 1 LIMIT %d"""
                .formatted(table.raw(), Sql.text(hash.get(0)), table.id(), wasDeleted, MOST_ROWS),
            row -> row.getLong(1));
    if (ids.isEmpty()) {
      throw noSuchRow("the key " + Words.quote(String.join(", ", key)));
    }
    return ids;
  }

  private static Timeline timeline(WorkArea work, Sql sql, Table table, long id) {
    List<Step> steps = steps(sql, table, id);
    List<State> states = new ArrayList<>(steps.stream().map(Step::before).toList());
    states.add(current(work, table, id));
    List<Event> events = new ArrayList<>();
    State first = states.get(0);
    boolean complete = first.cells() != null && Objects.equals(first.addedAt(), first.changedAt());
    if (first.changedAt() != null) {
      Change change = complete ? Change.NEW : Change.UPDATED;
      events.add(event(first.changedRun(), first.changedAt(), change, State.ABSENT, first));
    }
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      Event event = event(step.run(), step.at(), step.change(), step.before(), states.get(i + 1));
      // A rename and its repair change no value.
      if (event.change() != Change.UPDATED || !event.cells().isEmpty()) {
        events.add(event);
      }
    }
    Map<String, @Nullable String> last =
        states.stream()
            .flatMap(state -> Stream.ofNullable(state.cells()))
            .reduce((earlier, later) -> later)
            .orElseThrow(() -> noSuchRow("the id " + id));
    List<String> key =
        table.identity().key().stream()
            .map(number -> Objects.requireNonNullElse(last.get(table.column(number).name()), ""))
            .toList();
    boolean live =
        sql.number(
                "SELECT count(*) FROM %s WHERE _rk_id = %d AND NOT _rk_orphaned"
                    .formatted(table.raw(), id))
            > 0;
    return new Timeline(id, RowChange.label(id, key), complete, live, events);
  }

  private static List<Step> steps(Sql sql, Table table, long id) {
    return sql.list(
        """
        SELECT _rk_added_at, _rk_changed_at, _rk_changed_run, cells, record_before, change, run_id, committed_at
        FROM rowkeep.row_history JOIN rowkeep.table_history USING (table_id, version)
        WHERE table_id = ? AND _rk_id = ? AND change NOT IN ('moved', 'renumbered') ORDER BY version""",
        row -> {
          State before = State.ABSENT;
          if (row.getString(4) != null) {
            JsonNode cells = Json.read(row.getString(4), JsonNode.class);
            Table then = Json.read(row.getString(5), Table.class);
            before = state(row, named(table, then, c -> cells.path("" + c.number()).textValue()));
          }
          return new Step(
              before,
              Slugs.parse(Change.class, row.getString(6), "change"),
              row.getObject(7, Long.class),
              row.getObject(8, OffsetDateTime.class).toInstant());
        },
        table.id(),
        id);
  }

  private static State current(WorkArea work, Table table, long id) {
    StoredRows stored = new StoredRows(work, table);
    return work.sql()
        .first(
            "SELECT _rk_added_at, _rk_changed_at, _rk_changed_run, %s FROM %s"
                .formatted(stored.asText(table.columns()), stored.whole("SELECT " + id)),
            row -> {
              Map<String, @Nullable String> cells = new LinkedHashMap<>();
              for (Column column : table.arranged()) {
                cells.put(column.name(), row.getString(column.textName()));
              }
              return state(row, cells);
            })
        .orElse(State.ABSENT);
  }

  private static State state(ResultSet row, Map<String, @Nullable String> cells)
      throws SQLException {
    return new State(
        cells,
        row.getObject(1, OffsetDateTime.class).toInstant(),
        row.getObject(2, OffsetDateTime.class).toInstant(),
        row.getObject(3, Long.class));
  }

  /** Earlier cells under today's names. A column that a repair merged counts as its survivor. */
  private static Map<String, @Nullable String> named(
      Table now, Table then, Function<Column, @Nullable String> cell) {
    Map<String, @Nullable String> cells = new LinkedHashMap<>();
    now.arranged().forEach(column -> cells.put(column.name(), null));
    for (Column column : then.columns()) {
      String name =
          now.findColumn(column.number())
              .or(
                  () ->
                      now.columns().stream()
                          .filter(c -> c.origin().equals(column.origin()))
                          .findFirst())
              .orElse(column)
              .name();
      if (cell.apply(column) != null) {
        cells.put(name, cell.apply(column));
      }
    }
    return cells;
  }

  private static Event event(@Nullable Long run, Instant at, Change change, State from, State to) {
    Map<String, @Nullable String> before = from.cells() == null ? new HashMap<>() : from.cells();
    Map<String, @Nullable String> after = to.cells();
    List<Cell> cells =
        after == null
            ? List.of()
            : Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .map(name -> new Cell(name, before.get(name), after.get(name)))
                .filter(cell -> !Objects.equals(cell.before(), cell.after()))
                .toList();
    return new Event(run, at, change, cells, after);
  }

  private static RowkeepException noSuchRow(String what) {
    return new RowkeepException(
        ErrorCode.NOT_FOUND,
        "The table and its kept history have no row with %s.".formatted(what),
        "Give a key as the source spells it; letter case counts.");
  }
}
