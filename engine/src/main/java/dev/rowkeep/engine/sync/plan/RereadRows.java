package dev.rowkeep.engine.sync.plan;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ReadRequest.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps the ids of rows whose key or cells a new reading rule has changed. Among the rows that
 * "pairs" has left single, it pairs those that differ only in ways that such rules make: by
 * punctuation and leading zeros, by cells that used to be empty, and by the names of columns.
 */
final class RereadRows {
  private static final String GONE = "line IS NULL AND NOT was_orphaned";

  private RereadRows() {}

  static void pair(Sql sql, Table before, Shape shape, StoredRows stored) {
    if (!meetsNewRule(before, shape)
        || sql.number(
                "SELECT least(count_if(_rk_id IS NULL), count_if(%s)) FROM pairs".formatted(GONE))
            == 0) {
      return;
    }
    List<Column> was = new ArrayList<>(shape.shared());
    List<Column> now = new ArrayList<>(was);
    List<Integer> kept = was.stream().map(Column::number).toList();
    List<Column> dropped =
        before.columns().stream()
            .filter(c -> !c.isMissing() && !kept.contains(c.number()))
            .toList();
    List<Column> added = shape.sent().stream().filter(c -> !kept.contains(c.number())).toList();
    if (!dropped.isEmpty()) {
      if (dropped.size() != added.size()) {
        return;
      }
      was.addAll(dropped);
      now.addAll(added);
    }
    sql.run(
        "CREATE TEMP TABLE gone AS SELECT _rk_id, _rk_position AS place%s FROM (SELECT %s FROM %s)"
            .formatted(
                loosely(was.stream().map(Column::textName).toList()),
                stored.asText(was),
                stored.whole("SELECT _rk_id FROM pairs WHERE " + GONE)));
    sql.run(
        "CREATE TEMP TABLE come AS SELECT rowid AS place%s FROM stage WHERE rowid IN (SELECT line FROM pairs WHERE _rk_id IS NULL)"
            .formatted(loosely(shape.cells(now))));
    List<String> telling =
        IntStream.range(0, was.size())
            .mapToObj(i -> "v" + i)
            .filter(cell -> sql.number(moreEmptyBefore(cell)) <= 0)
            .toList();
    if (!telling.isEmpty()) {
      join(sql, RowHashes.ofCells(telling));
    }
  }

  private static boolean meetsNewRule(Table before, Shape shape) {
    return shape.rules().extent() == Extent.ALL
        && ReadNotices.lacked(before, shape.read()).findAny().isPresent();
  }

  private static String loosely(List<String> cells) {
    return IntStream.range(0, cells.size())
        .mapToObj(
            i ->
                ", ltrim(regexp_replace(%s, '[^\\pL\\pN]', '', 'g'), '0') AS v%d"
                    .formatted(cells.get(i), i))
        .collect(joining());
  }

  private static String moreEmptyBefore(String cell) {
    return "SELECT (SELECT count(*) - count(%1$s) FROM gone) - (SELECT count(*) - count(%1$s) FROM come)"
        .formatted(cell);
  }

  /** Rows that are alike pair in their order. */
  private static void join(Sql sql, String likeness) {
    String ranked =
        "(SELECT *, %1$s AS likeness, row_number() OVER (PARTITION BY %1$s ORDER BY place) AS turn FROM %2$s)";
    sql.run(
        """
        CREATE TEMP TABLE reread AS SELECT old._rk_id AS id, old.place AS was_at, new.place AS sent_at
        FROM %s old JOIN %s new USING (likeness, turn)"""
            .formatted(ranked.formatted(likeness, "gone"), ranked.formatted(likeness, "come")));
    sql.run("DELETE FROM pairs WHERE _rk_id IN (SELECT id FROM reread)");
    sql.run(
        """
        UPDATE pairs SET _rk_id = id, old_position = was_at, was_orphaned = FALSE, differs = TRUE
        FROM reread WHERE line = sent_at""");
  }
}
