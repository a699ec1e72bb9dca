package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import java.sql.SQLException;
import java.util.BitSet;
import org.duckdb.DuckDBAppender;

/** Puts rows in the origin's order: fills the work table "places" with each new position. */
final class Placement {
  private final Sql sql;
  private final Layout layout;
  private final StoredRows stored;

  Placement(Sql sql, Layout layout, StoredRows stored) {
    this.sql = sql;
    this.layout = layout;
    this.stored = stored;
  }

  /** Updates the layout too. A known line that has to move is added to "pairs". */
  void place() {
    long[] byLine = layout.positions();
    BitSet kept = new BitSet();
    for (int row = 0; row < layout.stagedLines(); row++) {
      byLine[layout.line(row)] = Positions.NONE;
    }
    for (int line = 0; line < byLine.length; line++) {
      if (byLine[line] != Positions.NONE) {
        kept.set(line);
      }
    }
    sql.each(
        "SELECT line, CASE WHEN NOT was_orphaned THEN old_position ELSE %d END FROM pairs WHERE line IS NOT NULL"
            .formatted(Positions.NONE),
        row -> {
          int line = layout.line((int) row.getLong(1));
          byLine[line] = row.getLong(2);
          kept.set(line);
        });
    boolean allKept = kept.cardinality() == byLine.length;
    long[] placed =
        Positions.arrange(
            allKept ? byLine : kept.stream().mapToLong(line -> byLine[line]).toArray());
    long knownMoves = 0;
    sql.run("CREATE TEMP TABLE places (line BIGINT, place BIGINT, earlier_place BIGINT)");
    try (DuckDBAppender places = sql.appender("places")) {
      int line = -1;
      for (long position : placed) {
        line = kept.nextSetBit(line + 1);
        if (position != byLine[line]) {
          // Known lines have no row in the stage, so they get numbers below it.
          long row = layout.stageRow(line) < 0 ? -1 - line : layout.stageRow(line);
          places.beginRow().append(row).append(position).append(byLine[line]).endRow();
          byLine[line] = position;
          knownMoves += row < 0 ? 1 : 0;
        }
      }
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
    if (knownMoves > 0) {
      // Naming most of the rows to the store costs more than fetching the rest.
      String moving =
          knownMoves > byLine.length / 4
              ? "NOT _rk_orphaned"
              : stored.liveAt("SELECT earlier_place FROM places WHERE line < 0");
      sql.run(
          """
          INSERT INTO pairs BY NAME
          SELECT line, _rk_id, earlier_place AS old_position, FALSE AS was_orphaned, FALSE AS differs, FALSE AS stale
          FROM places JOIN %s ON _rk_position = earlier_place WHERE line < 0"""
              .formatted(stored.index(moving)));
    }
  }
}
