package dev.rowkeep.engine.history;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.SavedPlan;
import dev.rowkeep.engine.sync.plan.BeforeImages;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.spi.Slugs;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sets the rows of two states of a table side by side. It reads the work table "listed", of change
 * and id, and fills "old_rows" and "new_rows".
 */
final class Comparison {
  private final WorkArea work;
  private final PastRows past;
  private final Table from;
  private final Table to;

  /** Fills "new_rows" with these columns of the rows whose ids a query gives. */
  private final BiConsumer<List<Column>, String> gatherNew;

  private Comparison(
      WorkArea work,
      PastRows past,
      Table from,
      Table to,
      String listed,
      BiConsumer<List<Column>, String> gatherNew) {
    this.work = work;
    this.past = past;
    this.from = from;
    this.to = to;
    this.gatherNew = gatherNew;
    work.sql().run("CREATE OR REPLACE TEMP TABLE listed AS SELECT change, _rk_id FROM " + listed);
  }

  static Comparison between(WorkArea work, Table now, Table from, Table to) {
    PastRows past = new PastRows(work, now);
    String listed = past.touched(from, to) + " WHERE change NOT IN ('moved', 'renumbered')";
    return of(work, past, from, to, listed);
  }

  /** Of these rows alone, each listed as updated. */
  static Comparison among(WorkArea work, Table now, Table from, Table to, List<Long> ids) {
    return of(
        work,
        new PastRows(work, now),
        from,
        to,
        "(SELECT 'updated' AS change, unnest(CAST(%s AS BIGINT[])) AS _rk_id)".formatted(ids));
  }

  static Comparison ofStep(WorkArea work, Table now, PastRows.Step step) {
    PastRows past = new PastRows(work, now);
    return of(work, past, step.from(), step.to(), past.touched(step));
  }

  private static Comparison of(WorkArea work, PastRows past, Table from, Table to, String listed) {
    return new Comparison(
        work,
        past,
        from,
        to,
        listed,
        (columns, ids) -> past.gather("new_rows", to.withColumns(columns), ids));
  }

  static Comparison ofPlan(WorkArea work, Table now, Table from, SavedPlan plan) {
    String rows =
        work.borrow(
            "SELECT %s FROM rowkeep.plan_rows WHERE table_id = %d AND run_id = %d"
                .formatted(Slot.names(SavedPlan.ROW), now.id(), plan.run()),
            SavedPlan.ROW);
    // Each step of a run numbers its new rows from the same id, so they are numbered again.
    work.sql()
        .run(
            """
            CREATE TEMP TABLE planned AS SELECT change, cells, if(change = 'new',
              %d + row_number() OVER (PARTITION BY change ORDER BY _rk_id), _rk_id) AS _rk_id
            FROM %s QUALIFY change = 'new' OR row_number() OVER (PARTITION BY _rk_id) = 1"""
                .formatted(from.tally().nextRowId() - 1, rows));
    String written = "(FROM planned WHERE cells IS NOT NULL AND _rk_id IN (%s))";
    return new Comparison(
        work,
        new PastRows(work, now),
        from,
        plan.after(),
        "planned",
        (columns, ids) ->
            work.sql()
                .run(
                    "CREATE OR REPLACE TEMP TABLE new_rows AS FROM "
                        + BeforeImages.unpacked(written.formatted(ids), columns)));
  }

  /** The columns of both states, as the later one names and orders them. */
  List<Column> columns() {
    return Stream.concat(to.arranged().stream(), from.arranged().stream().filter(c -> !has(to, c)))
        .toList();
  }

  void keepOnly(Change change) {
    work.sql().run("DELETE FROM listed WHERE change <> " + change.sql());
  }

  /** Keeps the rows in which this column's cell comes, goes or changes. */
  void keepOnly(Column column) {
    gather("SELECT _rk_id FROM listed", other -> other.number() == column.number());
    work.sql()
        .run(
            """
            DELETE FROM listed WHERE _rk_id IN (
              SELECT _rk_id FROM listed LEFT JOIN old_rows USING (_rk_id) LEFT JOIN new_rows USING (_rk_id)
              WHERE CASE WHEN listed.change <> 'returned' THEN %s END
                IS NOT DISTINCT FROM CASE WHEN listed.change <> 'orphaned' THEN %s END)"""
                .formatted(cell("old_rows", from, column), cell("new_rows", to, column)));
  }

  /** About how many bytes each listed row has in both states, in the order of their ids. */
  List<Long> sizes() {
    return count() == 0 ? List.of() : past.sizes(from, to, "SELECT _rk_id FROM listed");
  }

  long count() {
    return work.sql().number("SELECT count(*) FROM listed");
  }

  /** Some of the listed rows, in the order of their ids. */
  List<RowChange> rows(long offset, int limit) {
    Sql sql = work.sql();
    sql.run(
        "CREATE OR REPLACE TEMP TABLE shown AS FROM listed ORDER BY _rk_id LIMIT %d OFFSET %d"
            .formatted(limit, offset));
    if (sql.number("SELECT count(*) FROM shown") == 0) {
      return List.of();
    }
    gather("SELECT _rk_id FROM shown", column -> true);
    Map<Long, Map<String, @Nullable String>> before = cells("old_rows", from);
    Map<Long, Map<String, @Nullable String>> after = cells("new_rows", to);
    return sql.list(
        "SELECT change, _rk_id FROM shown ORDER BY _rk_id",
        row -> {
          Change change = Slugs.parse(Change.class, row.getString(1), "change");
          long id = row.getLong(2);
          // An orphan keeps its cells, and a plan does not repeat them.
          boolean keeps = change == Change.ORPHANED && !after.containsKey(id);
          return describe(change, id, before.get(id), (keeps ? before : after).get(id));
        });
  }

  private RowChange describe(
      Change change,
      long id,
      @Nullable Map<String, @Nullable String> before,
      @Nullable Map<String, @Nullable String> after) {
    Map<String, @Nullable String> known = after == null ? before : after;
    List<String> key =
        known == null
            ? List.of()
            : (after == null ? from : to)
                .identity().key().stream()
                    .map(number -> Objects.requireNonNullElse(known.get(name(number)), ""))
                    .toList();
    List<String> changed =
        before == null || after == null
            ? List.of()
            : columns().stream()
                .map(Column::name)
                .distinct()
                .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                .toList();
    return new RowChange(change, id, key, before, after, changed);
  }

  private void gather(String ids, Predicate<Column> wanted) {
    past.gather("old_rows", from.withColumns(from.columns().stream().filter(wanted).toList()), ids);
    gatherNew.accept(to.columns().stream().filter(wanted).toList(), ids);
  }

  private Map<Long, Map<String, @Nullable String>> cells(String rows, Table table) {
    List<Column> columns = columns().stream().filter(column -> has(table, column)).toList();
    Map<Long, Map<String, @Nullable String>> found = new HashMap<>();
    work.sql()
        .each(
            "SELECT _rk_id%s FROM %s"
                .formatted(columns.stream().map(c -> ", " + c.textName()).collect(joining()), rows),
            row -> {
              Map<String, @Nullable String> cells = new LinkedHashMap<>();
              for (int i = 0; i < columns.size(); i++) {
                cells.put(columns.get(i).name(), row.getString(i + 2));
              }
              found.put(row.getLong(1), cells);
            });
    return found;
  }

  private String name(int number) {
    return to.findColumn(number).orElseGet(() -> from.column(number)).name();
  }

  private static String cell(String rows, Table table, Column column) {
    return has(table, column) ? rows + "." + column.textName() : "CAST(NULL AS VARCHAR)";
  }

  private static boolean has(Table table, Column column) {
    return table.findColumn(column.number()).isPresent();
  }
}
