package dev.rowkeep.engine.store;

import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import java.util.List;

/** The history of where rows stood, for those that a sync only moved. */
public final class RowMoves {
  /** Few enough that PostgreSQL keeps a record in its page, and does not compress it. */
  private static final int IDS_PER_RECORD = 64;

  private static final List<Slot> RECORD =
      List.of(
          new Slot("table_id", "BIGINT"),
          new Slot("version", "BIGINT"),
          new Slot("places", "VARCHAR"));

  private RowMoves() {}

  /** {@code places} is a work area query for each row's id and its position in {@code before}. */
  static void save(WorkArea work, Table before, String places) {
    work.insert(
        "rowkeep.row_moves",
        "SELECT %d, %d, string_agg(id || ':' || place, ',') FROM (%s) AS moved(id, place) GROUP BY id // %d"
            .formatted(before.id(), before.version() + 1, places, IDS_PER_RECORD),
        RECORD);
  }

  /**
   * A work area query for each row's first move after a table stood so: its _rk_id, the version
   * that the move made, and the _rk_position that it left.
   */
  public static String firstAfter(WorkArea work, Table then) {
    String records =
        work.borrow(
            "SELECT %s FROM rowkeep.row_moves WHERE table_id = %d AND version > %d"
                .formatted(Slot.names(RECORD), then.id(), then.version()),
            RECORD);
    return """
        SELECT CAST(split_part(move, ':', 1) AS BIGINT) AS _rk_id, min(version) AS version,
          arg_min(CAST(split_part(move, ':', 2) AS BIGINT), version) AS _rk_position
        FROM (SELECT version, unnest(string_split(places, ',')) AS move FROM %s) GROUP BY 1"""
        .formatted(records);
  }
}
