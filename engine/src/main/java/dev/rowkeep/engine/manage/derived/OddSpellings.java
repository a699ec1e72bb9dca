package dev.rowkeep.engine.manage.derived;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.manage.derived.ColumnTrace.Use;
import dev.rowkeep.engine.read.cell.SpreadsheetErrors;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query sees values, and most print back as the origin spelled them. This restores the others: by
 * the input's key if the query passes that on, and else where a value has just one spelling.
 */
final class OddSpellings {
  private final WorkArea work;

  /** For each column that has any, the table with its key, its usual text and its real one. */
  private final Map<Use, String> found = new HashMap<>();

  /** Gathers them, in the snapshot of the store that {@code sql} has open. */
  OddSpellings(WorkArea work, Sql sql, ColumnTrace trace) {
    this.work = work;
    for (Use use : trace.copied()) {
      Table table = use.input().table();
      String isOdd = work.dialect().spelling("_rk_spelling", use.column().sql()) + " IS NOT NULL";
      String any =
          "SELECT count(*) FROM (SELECT 1 FROM %s WHERE _rk_spelling IS NOT NULL AND %s LIMIT 1) odd";
      if (!use.column().format().holdsText() && sql.number(any.formatted(table.raw(), isOdd)) > 0) {
        gather(use, table, isOdd);
      }
    }
  }

  /** With the odd cells come the usual ones of the same values. */
  private void gather(Use use, Table table, String isOdd) {
    List<Column> key = keyOf(use);
    List<Slot> slots =
        Stream.concat(
                Stream.concat(key.stream(), Stream.of(use.column())).map(Column::slot).distinct(),
                Stream.of(Loading.SPELLING))
            .toList();
    String value = "CAST(%s AS TEXT)".formatted(Sql.name(use.column().sql()));
    String rows =
        "SELECT %s FROM %s WHERE NOT _rk_orphaned AND (%s OR %s IN (SELECT %4$s FROM %2$s WHERE %3$s))"
            .formatted(Slot.names(slots), table.raw(), isOdd, value);
    String name = "odd_spellings_" + found.size();
    work.sql()
        .run(
            "CREATE OR REPLACE TEMP TABLE %s AS SELECT %s AS usual, %s AS spelled%s FROM %s"
                .formatted(
                    name,
                    usual(use.column()),
                    use.column().spelledSql(),
                    key.stream()
                        .map(part -> ", %s AS key%d".formatted(usual(part), part.number()))
                        .collect(joining()),
                    work.borrow(rows, slots)));
    found.put(use, name);
  }

  /** {@code copies} says which columns of the inputs each column of the stage passes on. */
  void restore(String stage, List<List<Use>> copies) {
    // Keys come last, since the others are found by their usual text.
    IntStream.range(0, copies.size())
        .boxed()
        .sorted(Comparator.comparing(i -> copies.get(i).stream().anyMatch(OddSpellings::isKey)))
        .forEach(
            place ->
                copies.get(place).stream()
                    .filter(found::containsKey)
                    .forEach(use -> restore(stage, "c" + place, use, copies)));
  }

  private void restore(String stage, String cell, Use use, List<List<Use>> copies) {
    List<Column> key = isKey(use) ? List.of() : keyOf(use);
    List<String> sameKey = new ArrayList<>();
    for (Column part : key) {
      IntStream.range(0, copies.size())
          .filter(place -> copies.get(place).contains(new Use(use.input(), part)))
          .findFirst()
          .ifPresent(place -> sameKey.add(" AND c%d = key%d".formatted(place, part.number())));
    }
    boolean byKey = !key.isEmpty() && sameKey.size() == key.size();
    // Any other cell without a value would turn the column into text.
    String fits = "usual IS NOT NULL" + (byKey ? " OR " + SpreadsheetErrors.test("spelled") : "");
    work.sql()
        .run(
            """
            UPDATE %s SET %s = spelled
            FROM (SELECT * EXCLUDE (%s), min(spelled) AS spelled FROM %s WHERE %s
              GROUP BY ALL HAVING count(DISTINCT spelled) = 1)
            WHERE %2$s IS NOT DISTINCT FROM usual%s"""
                .formatted(
                    stage,
                    cell,
                    "spelled"
                        + (byKey
                            ? ""
                            : keyOf(use).stream()
                                .map(c -> ", key" + c.number())
                                .collect(joining())),
                    found.get(use),
                    fits,
                    byKey ? String.join("", sameKey) : ""));
  }

  private static String usual(Column column) {
    return column.format().print(Sql.name(column.sql()));
  }

  private static boolean isKey(Use use) {
    return keyOf(use).contains(use.column());
  }

  private static List<Column> keyOf(Use use) {
    Table table = use.input().table();
    return table.identity().key().stream().map(table::column).toList();
  }
}
