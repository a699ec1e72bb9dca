package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Looks in a read for a table's vanished columns under new headers. It needs no plan, since there
 * is none when the key is what vanished.
 */
public final class RenameFinder {
  private static final int MOST_ROWS = 2000;

  /** Fewer rows are compared when many columns vanish at once. */
  private static final int MOST_COMPARISONS = 20_000_000;

  private final Table table;
  private final List<Field> fields;
  private final Map<String, Integer> fieldByHeader = new HashMap<>();
  private final List<Column> gone;
  private final List<Integer> fresh;

  public RenameFinder(Table table, List<Field> fields) {
    this.table = table;
    this.fields = fields;
    for (int i = 0; i < fields.size(); i++) {
      fieldByHeader.putIfAbsent(Names.fold(fields.get(i).name()), i);
    }
    fieldByHeader.remove("");
    gone = table.columns().stream().filter(c -> !c.origin().isBlank() && !isSent(c)).toList();
    Map<String, Integer> unknown = new HashMap<>(fieldByHeader);
    table.columns().forEach(column -> unknown.remove(Names.fold(column.origin())));
    fresh =
        unknown.values().stream()
            .filter(field -> !fields.get(field).name().contains("\0"))
            .sorted()
            .toList();
  }

  /** The best matches first; no column and no header is in two of them. */
  public List<RenameHint> find(WorkArea work, long run) {
    List<RenameHint> hints = new ArrayList<>();
    if (gone.isEmpty() || fresh.isEmpty()) {
      return hints;
    }
    work.sql()
        .each(
            query(work),
            row -> {
              RenameHint hint =
                  new RenameHint(
                      run, row.getInt(1), fields.get(row.getInt(2)).name(), row.getInt(3));
              if (hints.stream()
                  .noneMatch(
                      h -> h.column() == hint.column() || h.header().equals(hint.header()))) {
                hints.add(hint);
              }
            });
    return hints;
  }

  /** Rows are told apart by what is left of the key or, without a key, of the columns. */
  private String query(WorkArea work) {
    List<Integer> key = table.identity().key();
    List<Column> anchors =
        table.columns().stream()
            .filter(c -> isSent(c) && !c.isMissing() && (key.isEmpty() || key.contains(c.number())))
            .toList();
    long pairs = (long) gone.size() * fresh.size();
    return """
        WITH sent AS (
          SELECT %s AS anchor, unnest(%s) AS field, unnest(%s) AS cell FROM (FROM stage LIMIT %d)),
        kept AS (
          SELECT DISTINCT anchor, unnest(%s) AS number, unnest(cells) AS cell
          FROM (SELECT %s AS anchor, %s AS cells FROM %s WHERE NOT _rk_orphaned)
          WHERE anchor IN (SELECT anchor FROM sent)),
        compared AS (
          SELECT field, count(*) AS cells FROM sent WHERE anchor IN (SELECT anchor FROM kept) GROUP BY field),
        alike AS (
          SELECT number, field, count(sent.cell) AS same, count(*) - count(sent.cell) AS blank
          FROM sent JOIN kept ON sent.anchor = kept.anchor AND sent.cell IS NOT DISTINCT FROM kept.cell
          GROUP BY number, field)
        SELECT number, field, 100 * same // (cells - blank) AS share FROM alike JOIN compared USING (field)
        WHERE 2 * same > cells - blank ORDER BY share DESC, number, field"""
        .formatted(
            RowHashes.ofCells(
                anchors.stream()
                    .map(c -> "c" + fieldByHeader.get(Names.fold(c.origin())))
                    .toList()),
            fresh,
            fresh.stream().map(field -> "c" + field).toList(),
            Math.min(MOST_ROWS, Math.max(10, MOST_COMPARISONS / pairs)),
            gone.stream().map(Column::number).toList(),
            RowHashes.ofCells(anchors.stream().map(Column::spelledSql).toList()),
            gone.stream().map(Column::spelledSql).toList(),
            new StoredRows(work, table).whole());
  }

  private boolean isSent(Column column) {
    return fieldByHeader.containsKey(Names.fold(column.origin()));
  }
}
