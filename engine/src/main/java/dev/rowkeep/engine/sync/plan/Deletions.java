package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.TypeFinder;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.StreamInfo;
import java.time.Instant;
import java.util.Optional;

/**
 * The lines of a read that say "this key was deleted". They leave the stage, with the older lines
 * of their keys, and the work table "deletions" has those keys. The rest of the algorithm then sees
 * rows that were not sent.
 */
public final class Deletions {
  private static final Notice RULE =
      Notice.newRule("deletion-records", "a deletion record deletes its row");

  private final Sql sql;
  private final boolean exist;
  private final long lines;

  private Deletions(Sql sql, boolean exist, long lines) {
    this.sql = sql;
    this.exist = exist;
    this.lines = lines;
  }

  public static boolean areAmong(Queries stage, Shape shape) {
    return shape
        .isDeletion()
        .filter(marked -> stage.total("SELECT count(*) FROM stage WHERE " + marked) > 0)
        .isPresent();
  }

  static Deletions takeFromStage(Sql sql, Shape shape, Table before, StoredRows stored) {
    Optional<String> storedAsRows = storedAsRows(shape, before);
    if (storedAsRows.isEmpty() && !areAmong(sql, shape)) {
      return new Deletions(sql, false, 0);
    }
    Column cursor = shape.cursor();
    String lines =
        "(SELECT rowid AS line, %s AS _rk_key, %s AS deletes, %s AS cell, %s AS cursor_value FROM stage)"
            .formatted(
                shape.keyHash(),
                shape.isDeletion().orElseThrow(),
                cursor == null ? "CAST(NULL AS VARCHAR)" : shape.cell(cursor),
                shape
                    .rankingCursor(sql, SentRows.STAGE)
                    .map(TypeFinder.Typing::value)
                    .orElse("CAST(NULL AS INTEGER)"));
    sql.run(
        """
        CREATE TEMP TABLE deletions AS
        SELECT _rk_key, max(line) AS last_line, max(line) FILTER (cursor_value IS NULL) AS last_without_cursor,
          max((cursor_value, line)) FILTER (cursor_value IS NOT NULL) AS highest, arg_max(cell, cursor_value) AS highest_cell
        FROM %s WHERE deletes AND _rk_key IS NOT NULL GROUP BY _rk_key"""
            .formatted(lines));
    // A deletion often has nothing but its key. Where either side lacks a cursor, order decides.
    long taken =
        sql.run(
            """
            DELETE FROM stage WHERE rowid IN (
              SELECT line FROM %s LEFT JOIN deletions USING (_rk_key)
              WHERE deletes OR line < last_without_cursor
                OR CASE WHEN cursor_value IS NULL THEN line < last_line ELSE (cursor_value, line) < highest END)"""
                .formatted(lines));
    long late =
        storedAsRows
            .map(
                rows ->
                    sql.run(
                        "INSERT INTO deletions BY NAME SELECT _rk_key, -1 AS last_without_cursor FROM "
                            + stored.index(rows)))
            .orElse(0L);
    return new Deletions(sql, taken + late > 0, taken);
  }

  /**
   * A condition for the store, on the deletions that store format 7 kept as live rows. A read from
   * a cursor never sends them again.
   */
  private static Optional<String> storedAsRows(Shape shape, Table before) {
    Checkpoint.Accepted accepted = before.checkpoint().accepted();
    if (!accepted.upgraded()
        || accepted.rules().contains(RULE.id())
        || !shape.rules().takesDeletions()
        || shape.isDeletion().isEmpty()) {
      return Optional.empty();
    }
    return before.columns().stream()
        .filter(column -> StreamInfo.DELETION_MARKS.contains(column.origin()))
        .filter(column -> column.format().progress() != CellFormat.Progress.UNDECIDED)
        .map(
            column ->
                "NOT _rk_orphaned AND CAST(%s AS VARCHAR) <> ''".formatted(Sql.name(column.sql())))
        .reduce("%s OR %s"::formatted);
  }

  Optional<Notice> notice(Rules rules) {
    return Optional.of(RULE).filter(rule -> exist && rules.takesDeletions());
  }

  /** How many lines left the stage. */
  long lines() {
    return lines;
  }

  /** A query for the deleted keys, if there are any. */
  Optional<String> keys() {
    return exist ? Optional.of("SELECT _rk_key FROM deletions") : Optional.empty();
  }

  /** After pairing: forgets the deletions that are older than the stored row. */
  void keepHigherCursors(Column cursor, StoredRows stored, Instant now) {
    if (!exist) {
      return;
    }
    sql.run(
        """
        DELETE FROM deletions WHERE last_without_cursor IS NULL AND _rk_key IN (
          SELECT _rk_key FROM deletions JOIN pairs USING (_rk_key) JOIN (SELECT _rk_id, %s AS kept FROM %s) USING (_rk_id)
          WHERE %s)"""
            .formatted(
                Sql.name(cursor.sql()),
                stored.whole("SELECT _rk_id FROM pairs JOIN deletions USING (_rk_key)"),
                PairingSql.isAhead(
                    cursor, "kept", "highest_cell", cursor.format().parse("highest_cell"), now)));
  }
}
