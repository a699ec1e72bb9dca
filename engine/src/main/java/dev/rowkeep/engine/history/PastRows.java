package dev.rowkeep.engine.history;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Slices;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.RowMoves;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.BeforeImages;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.engine.sync.plan.TypedRows;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rebuilds a table's rows as they stood at an earlier version, from its rows and before-images. */
public final class PastRows {
  private static final String LOADING =
      "_rk_id, _rk_position, _rk_orphaned, _rk_occurrence, _rk_added_at, _rk_added_run, _rk_changed_at, _rk_changed_run";

  /** Joins of whole rows stay within the memory limit at this size. */
  private static final long ROWS_AT_A_TIME = 100_000;

  private static final int BYTES_PER_CELL = 16;

  private final WorkArea work;
  private final Table now;
  private boolean knowsMoves;

  /** A table as it stood, and a relation in the work area with its {@link Table#slots()}. */
  public record Past(Table table, String rows) {}

  /**
   * The first {@code limit} rows after an id that one commit touched, or else that the first kept
   * version has.
   *
   * @param everyRow whether the rows that it left alone count as updated
   */
  record Step(Table from, Table to, boolean everyRow, long afterId, int limit) {}

  PastRows(WorkArea work, Table now) {
    this.work = work;
    this.now = now;
  }

  /**
   * For one version, whose rows are wanted in their places too. It makes the work table "moved", as
   * {@link RowMoves#firstAfter} gives it. Otherwise a row may get a later position.
   */
  static PastRows inOrder(WorkArea work, Table now, Table then) {
    work.sql().run("CREATE TEMP TABLE moved AS " + RowMoves.firstAfter(work, then));
    PastRows past = new PastRows(work, now);
    past.knowsMoves = true;
    return past;
  }

  /** The table after a run. Call it inside the work area's snapshot. */
  public static Past after(WorkArea work, Sql sql, TableRef target, long run) {
    Commits commits = new Commits(sql, target);
    Table then = commits.at(commits.around(run).to());
    if (!then.exists()) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND,
          "The table did not exist yet after run %d.".formatted(run),
          "Choose a later run.");
    }
    PastRows past = inOrder(work, target.table(), then);
    return past.byPatching(then).orElseGet(() -> past.byRetyping(then));
  }

  /** Rows that no later commit touched are taken as stored, if their columns still store alike. */
  private Optional<Past> byPatching(Table then) {
    if (!then.columns().stream().allMatch(this::isStoredAsThen)) {
      return Optional.empty();
    }
    String later =
        "SELECT DISTINCT _rk_id FROM rowkeep.row_history WHERE table_id = %d AND version > %d"
            .formatted(now.id(), then.version());
    work.sql()
        .run(
            "CREATE TEMP TABLE patched AS SELECT _rk_id FROM moved UNION FROM "
                + work.borrow(later, List.of(Loading.ID)));
    if (work.sql().number("SELECT count(*) FROM patched") > now.tally().live() / 2) {
      return Optional.empty();
    }
    gather("past", then, "FROM patched");
    TypedRows typed = TypedRows.keepingTypes(work, "past", then.columns());
    if (!typed.suits(then)) {
      return Optional.empty();
    }
    String stored =
        "SELECT %s FROM %s WHERE _rk_id < %d"
            .formatted(Slot.names(then.slots()), now.raw(), then.tally().nextRowId());
    String rows =
        "(%s UNION ALL FROM %s ANTI JOIN patched USING (_rk_id))"
            .formatted(typed.from("past"), work.borrow(stored, then.slots()));
    return Optional.of(new Past(then, rows));
  }

  private boolean isStoredAsThen(Column then) {
    return now.findColumn(then.number())
        .filter(
            column -> column.sql().equals(then.sql()) && column.format().storesLike(then.format()))
        .isPresent();
  }

  private Past byRetyping(Table then) {
    gather("past", then, null);
    TypedRows typed = TypedRows.keepingTypes(work, "past", then.columns());
    return new Past(then.withColumns(typed.columns()), "(" + typed.from("past") + ")");
  }

  /**
   * Fills a work table with the columns of {@link StoredRows#asText}. Keys and hashes are NULL.
   *
   * @param ids a work area query for the rows that are wanted, or null for all
   */
  void gather(String name, Table then, @Nullable String ids) {
    String all =
        "SELECT _rk_id FROM %s UNION ALL SELECT _rk_id FROM rowkeep.row_history WHERE table_id = %d AND version > %d AND change = 'deleted'"
            .formatted(now.raw(), now.id(), then.version());
    String wanted = ids == null ? work.borrow(all, List.of(Loading.ID)) : "(" + ids + ")";
    Slices.fill(
        work.sql(),
        name,
        Slices.of(work.sql(), wanted, Loading.ID.name(), ROWS_AT_A_TIME),
        slice -> {
          if (ids == null) {
            return rowsAt(
                then,
                slice,
                slice,
                "%s AND version > %d AND %s".formatted(entries(), then.version(), slice));
          }
          String lent = lend("FROM %s WHERE %s".formatted(wanted, slice));
          String among = "%s AND _rk_id IN (SELECT wanted FROM %s lent)".formatted(slice, lent);
          return rowsAt(then, slice, among, firstAfter(then, lent));
        });
  }

  private String lend(String ids) {
    return work.lend(ids, List.of(new Slot("wanted", Loading.ID.type())));
  }

  /**
   * A store query for each lent row's first entry after a version, and its first with cells. An
   * index finds those however much history follows.
   */
  private String firstAfter(Table then, String lent) {
    String first =
        "SELECT wanted, (SELECT min(version) FROM rowkeep.row_history WHERE table_id = %d AND _rk_id = wanted AND version > %d"
            .formatted(now.id(), then.version());
    String pairs =
        "%1$s) FROM %2$s lent UNION %1$s AND _rk_changed_at IS NOT NULL) FROM %2$s lent"
            .formatted(first, lent);
    return work.dialect().lookUp(entries(), "_rk_id, version", pairs);
  }

  /** About the bytes of each wanted row at two versions together, by id. No cell is fetched. */
  List<Long> sizes(Table from, Table to, String ids) {
    String lent = lend(ids);
    List<String> lengths =
        now.slots().stream()
            .filter(slot -> slot.type().matches("VARCHAR|JSON|BLOB"))
            .map(slot -> bytes(Sql.name(slot.name())))
            .toList();
    String image = "SELECT _rk_id, %d, %s FROM (%s) entries WHERE cells IS NOT NULL";
    String found =
        work.borrow(
            String.join(
                " UNION ALL ",
                "SELECT _rk_id, 0, %s FROM %s WHERE _rk_id IN (SELECT wanted FROM %s lent)"
                    .formatted(sum(lengths), now.raw(), lent),
                image.formatted(1, bytes("cells"), firstAfter(from, lent)),
                image.formatted(2, bytes("cells"), firstAfter(to, lent))),
            List.of(Loading.ID, new Slot("state", "INTEGER"), new Slot("bytes", "BIGINT")));
    long namesAndNumbers =
        Stream.concat(from.columns().stream(), to.columns().stream())
            .mapToLong(column -> column.name().length() + BYTES_PER_CELL)
            .sum();
    return work.sql()
        .list(
            """
            SELECT if(_rk_id < %d, coalesce(max(bytes) FILTER (state = 1), max(bytes) FILTER (state = 0), 0), 0)
              + coalesce(max(bytes) FILTER (state = 2), max(bytes) FILTER (state = 0), 0)
            FROM (%s) LEFT JOIN %s USING (_rk_id) GROUP BY _rk_id ORDER BY _rk_id"""
                .formatted(from.tally().nextRowId(), ids, found),
            row -> row.getLong(1) + namesAndNumbers);
  }

  /** Both stores have this measure, and PostgreSQL knows it without unpacking the text. */
  private static String bytes(String cell) {
    return "coalesce(CAST(bit_length(CAST(%s AS VARCHAR)) / 8 AS BIGINT), 0)".formatted(cell);
  }

  /** In halves, since DuckDB limits how deep an expression goes. */
  private static String sum(List<String> terms) {
    int half = terms.size() / 2;
    return half == 0
        ? terms.get(0)
        : "(%s + %s)"
            .formatted(sum(terms.subList(0, half)), sum(terms.subList(half, terms.size())));
  }

  /** A query for the rows that meet a condition, given a store query for their later entries. */
  private String rowsAt(Table then, String slice, String condition, String later) {
    StoredRows stored = new StoredRows(work, now);
    String entries = work.borrow(later, RowWrites.BEFORE_IMAGE);
    Sql sql = work.sql();
    // The first later entry says where a row stood, and the first with cells says what it held.
    sql.run(
        """
        CREATE OR REPLACE TEMP TABLE firsts AS
        SELECT _rk_id, arg_min(change, version) IN ('new', 'purged') AS absent,
          arg_min(_rk_position, version) AS place, arg_min(_rk_orphaned, version) AS orphaned,
          arg_min(_rk_occurrence, version) AS occurrence,
          min(version) FILTER (_rk_changed_at IS NOT NULL) AS version
        FROM %s GROUP BY _rk_id"""
            .formatted(
                knowsMoves
                    ? "(FROM %s UNION ALL BY NAME SELECT 'moved' AS change, * FROM moved WHERE %s)"
                        .formatted(entries, slice)
                    : entries));
    String texts = then.columns().stream().map(c -> ", " + c.textName()).collect(joining());
    String images =
        BeforeImages.unpacked(
            "(FROM %s SEMI JOIN firsts USING (_rk_id, version) WHERE cells IS NOT NULL)"
                .formatted(entries),
            then.columns());
    return """
        SELECT found.* REPLACE (coalesce(place, _rk_position) AS _rk_position,
            coalesce(orphaned, _rk_orphaned) AS _rk_orphaned, coalesce(occurrence, _rk_occurrence) AS _rk_occurrence),
          CAST(NULL AS UUID) AS _rk_key, CAST(NULL AS UUID) AS _rk_hash
        FROM (
          SELECT %1$s%2$s FROM (SELECT %3$s FROM %4$s)
          WHERE _rk_id NOT IN (SELECT _rk_id FROM firsts WHERE version IS NOT NULL)
          UNION ALL SELECT %1$s%2$s FROM %5$s) found
        LEFT JOIN firsts USING (_rk_id) WHERE absent IS NOT TRUE AND _rk_id < %6$d"""
        .formatted(
            LOADING,
            texts,
            stored.asText(then.columns()),
            stored.where(condition),
            images,
            then.tally().nextRowId());
  }

  /**
   * A relation of the change and id of each row that the commits between two versions touched. A
   * row that came and went between them is listed as new.
   */
  String touched(Table from, Table to) {
    String added =
        "_rk_id >= %d AND _rk_id < %d".formatted(from.tally().nextRowId(), to.tally().nextRowId());
    String later =
        "FROM rowkeep.row_history WHERE table_id = %d AND version > %d"
            .formatted(now.id(), from.version());
    String events =
        work.borrow(
            """
            SELECT version, change, _rk_id %1$s AND version <= %2$d AND _rk_id < %3$d
            UNION ALL SELECT %2$d, 'new', _rk_id %1$s AND %4$s AND change = 'deleted'
            UNION ALL SELECT %2$d, 'new', _rk_id FROM %5$s WHERE %4$s"""
                .formatted(later, to.version(), from.tally().nextRowId(), added, now.raw()),
            List.of(new Slot("version", "BIGINT"), new Slot("change", "VARCHAR"), Loading.ID));
    return """
        (SELECT arg_max(change, CASE WHEN change IN ('moved', 'renumbered') THEN -1
          WHEN change = 'updated' THEN 0 ELSE version END) AS change, _rk_id FROM %s GROUP BY _rk_id)"""
        .formatted(events);
  }

  /** The same for one step of the feed, without rows that only moved. Each part reads an index. */
  String touched(Step step) {
    long firstNew = step.from().tally().nextRowId();
    String first = "_rk_id > %d ORDER BY _rk_id LIMIT %d".formatted(step.afterId(), step.limit());
    String present =
        "_rk_id >= %d AND _rk_id < %d AND %s"
            .formatted(step.everyRow() ? 0 : firstNew, step.to().tally().nextRowId(), first);
    String events =
        work.borrow(
            """
            (SELECT change, _rk_id FROM rowkeep.row_history WHERE table_id = %1$d AND version = %2$d
              AND change NOT IN ('moved', 'renumbered') AND _rk_id < %3$d AND %4$s)
            UNION ALL (SELECT DISTINCT '', _rk_id FROM rowkeep.row_history
              WHERE table_id = %1$d AND change = 'deleted' AND version > %2$d AND %5$s)
            UNION ALL (SELECT '', _rk_id FROM %6$s WHERE %5$s)"""
                .formatted(now.id(), step.to().version(), firstNew, first, present, now.raw()),
            List.of(new Slot("change", "VARCHAR"), Loading.ID));
    return """
        (SELECT coalesce(nullif(max(change), ''), if(_rk_id < %d, 'updated', 'new')) AS change, _rk_id
        FROM %s GROUP BY _rk_id HAVING %s)"""
        .formatted(firstNew, events, first);
  }

  /** A store query for the table's entries in row_history. It ends in its condition. */
  private String entries() {
    return "SELECT %s FROM rowkeep.row_history WHERE table_id = %d"
        .formatted(Slot.names(RowWrites.BEFORE_IMAGE), now.id());
  }
}
