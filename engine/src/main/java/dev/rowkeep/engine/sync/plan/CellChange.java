package dev.rowkeep.engine.sync.plan;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.engine.store.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One cell that a sync would change.
 *
 * @param row the row's key
 */
public record CellChange(
    String row, String column, @Nullable String before, @Nullable String after) {
  private static final int MOST = 10;

  /** The first changed cells, in the origin's order. */
  public static List<CellChange> firstIn(Queries sql, Plan plan) {
    List<CellChange> changes = new ArrayList<>();
    if (plan.counts().updated() == 0) {
      return changes;
    }
    List<Column> columns = plan.shape().sent();
    String key = plan.shape().key().stream().map(c -> ", new." + c.textName()).collect(joining());
    String cells =
        columns.stream()
            .map(c -> ", old.%1$s, new.%1$s".formatted(c.textName()))
            .collect(joining());
    sql.each(
        """
        SELECT coalesce(nullif(concat_ws(', ', NULL%s), ''), 'id ' || _rk_id)%s
        FROM (FROM written WHERE change = 'updated' ORDER BY _rk_position LIMIT %d) new
        JOIN earlier old USING (_rk_id) ORDER BY new._rk_position"""
            .formatted(key, cells, MOST),
        row -> {
          for (int i = 0; i < columns.size() && changes.size() < MOST; i++) {
            String before = row.getString(2 * i + 2);
            String after = row.getString(2 * i + 3);
            if (!Objects.equals(before, after)) {
              changes.add(new CellChange(row.getString(1), columns.get(i).name(), before, after));
            }
          }
        });
    return changes;
  }
}
