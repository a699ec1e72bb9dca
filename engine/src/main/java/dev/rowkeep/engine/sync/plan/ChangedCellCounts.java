package dev.rowkeep.engine.sync.plan;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.engine.store.table.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How many cells of some columns are filled, in the updated rows and in those without a key. */
final class ChangedCellCounts {
  record Cells(long filled, long blank) {}

  private static final int UPDATED = 0;
  private static final int KEYLESS = 1;

  private final Queries queries;
  private final String relation;
  private final long[] rows = new long[2];
  private final Map<Integer, long[]> filled = new HashMap<>();

  /** {@code relation} is "earlier" or "written". */
  ChangedCellCounts(Queries queries, String relation, List<Column> columns) {
    this.queries = queries;
    this.relation = relation;
    List<String> tests = new ArrayList<>();
    for (Column column : columns) {
      tests.add(column.textName() + " <> ''");
      tests.add("contains(%s, '#')".formatted(column.textName()));
    }
    long[][] counts = count(tests);
    // The pattern for errors is slow to compile, so only columns that could hold one get it.
    List<Column> doubtful = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      filled.put(columns.get(i).number(), counts[2 * i]);
      if (counts[2 * i + 1][UPDATED] + counts[2 * i + 1][KEYLESS] > 0) {
        doubtful.add(columns.get(i));
      }
    }
    long[][] exact = count(doubtful.stream().map(c -> Guard.isFilled(c.textName())).toList());
    for (int i = 0; i < doubtful.size(); i++) {
      filled.put(doubtful.get(i).number(), exact[i]);
    }
  }

  Cells updated(Column column) {
    return cells(column, UPDATED);
  }

  Cells keyless(Column column) {
    return cells(column, KEYLESS);
  }

  boolean hasBlanks(Column column) {
    return updated(column).blank() + keyless(column).blank() > 0;
  }

  private Cells cells(Column column, int group) {
    long count = Objects.requireNonNull(filled.get(column.number()))[group];
    return new Cells(count, rows[group] - count);
  }

  /** The rows of each group that pass each test. */
  private long[][] count(List<String> tests) {
    long[][] counts = new long[tests.size()][2];
    if (tests.isEmpty()) {
      return counts;
    }
    Arrays.fill(rows, 0);
    queries.each(
        "SELECT change = 'updated', count(*)%s FROM %s WHERE NOT _rk_orphaned AND (change = 'updated' OR _rk_key IS NULL) GROUP BY 1"
            .formatted(
                tests.stream().map(", count_if(%s)"::formatted).collect(joining()), relation),
        row -> {
          int group = row.getBoolean(1) ? UPDATED : KEYLESS;
          rows[group] += row.getLong(2);
          for (int i = 0; i < counts.length; i++) {
            counts[i][group] += row.getLong(i + 3);
          }
        });
    return counts;
  }
}
