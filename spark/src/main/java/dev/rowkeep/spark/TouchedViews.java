package dev.rowkeep.spark;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.plan.Shape;
import dev.rowkeep.engine.sync.plan.StoredRows;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * DuckDB's views of a piece of changed rows. Such a piece has, for each, its {@link #FATE}, the row
 * as it is stored, and the cells of its line as _rk_c0, _rk_c1, …
 */
record TouchedViews(Table before, Shape shape, Stamp stamp, int fields) {
  /** The columns of the view "changes", under names that no user's column can have. */
  static final Map<String, Slot> FATE = fate();

  private static Map<String, Slot> fate() {
    Map<String, Slot> fate = new LinkedHashMap<>();
    fate.put(
        "coalesce(change, %s)".formatted(Change.RENUMBERED.sql()),
        new Slot("_rk_change", "VARCHAR"));
    fate.put("line", new Slot("_rk_line", "BIGINT"));
    fate.put("stale", new Slot("_rk_stale", "BOOLEAN"));
    for (Slot slot :
        List.of(Loading.ID, Loading.POSITION, Loading.KEY, Loading.HASH, Loading.OCCURRENCE)) {
      fate.put(slot.name(), new Slot(slot.name() + "_now", slot.type()));
    }
    return Collections.unmodifiableMap(fate);
  }

  /** The query that makes such a piece, from the rows that arrived and their part's stage. */
  String pieceQuery() {
    return "SELECT arrived.*%s FROM arrived LEFT JOIN stage ON stage.line = _rk_line"
        .formatted(eachField(", stage.c%1$d AS _rk_c%1$d"));
  }

  /**
   * "earlier" and "written" hold rows as text, as they were and as they will be. "marked" has the
   * rows whose cells stay, as stored, and "rewritten" all that stay in the table, as text.
   */
  String definitions() {
    String cells = StoredRows.asText(before, shape.columns());
    return """
        CREATE TEMP VIEW texts AS SELECT _rk_change AS change, COLUMNS('^_rk_(line|.*_now)$')%1$s, %2$s FROM piece;
        CREATE TEMP VIEW earlier AS FROM texts WHERE %3$s;
        CREATE TEMP VIEW written AS
          SELECT change, _rk_id_now AS _rk_id, _rk_position_now AS _rk_position, FALSE AS _rk_orphaned,
            coalesce(_rk_added_at, %5$s) AS _rk_added_at, coalesce(_rk_added_run, %6$s) AS _rk_added_run,
            %5$s AS _rk_changed_at, %6$s AS _rk_changed_run,
            _rk_key_now AS _rk_key, _rk_hash_now AS _rk_hash, _rk_occurrence_now AS _rk_occurrence%7$s
          FROM texts WHERE %4$s;
        CREATE TEMP VIEW marked AS
          SELECT * REPLACE (_rk_orphaned OR _rk_change = 'orphaned' AS _rk_orphaned,
            if(_rk_change = 'orphaned', %5$s, _rk_changed_at) AS _rk_changed_at,
            if(_rk_change = 'orphaned', %6$s, _rk_changed_run) AS _rk_changed_run,
            if(_rk_stale, _rk_key_now, _rk_key) AS _rk_key, if(_rk_stale, _rk_hash_now, _rk_hash) AS _rk_hash,
            if(_rk_stale, _rk_occurrence_now, _rk_occurrence) AS _rk_occurrence)
          FROM piece WHERE _rk_change IN ('orphaned', 'deleted', 'renumbered');
        CREATE TEMP VIEW rewritten AS
          FROM written UNION ALL BY NAME SELECT %2$s FROM marked WHERE _rk_change <> 'deleted'"""
        .formatted(
            eachField(", _rk_c%1$d AS c%1$d"),
            cells,
            Change.OUTGOING,
            Change.INCOMING,
            stamp.timeSql(),
            stamp.runSql(),
            shape.columns().stream().map(this::newCell).collect(joining()));
  }

  /** The view "rewritten" of a piece of stored rows that the read leaves alone. */
  String ofUntouched() {
    return "CREATE TEMP VIEW rewritten AS SELECT %s FROM piece"
        .formatted(StoredRows.asText(before, shape.columns()));
  }

  /** A column that has stopped arriving keeps the cell it had. */
  private String newCell(Column column) {
    return ", %s AS %s"
        .formatted(column.isMissing() ? column.textName() : shape.cell(column), column.textName());
  }

  private String eachField(String template) {
    return IntStream.range(0, fields).mapToObj(template::formatted).collect(joining());
  }
}
