package dev.rowkeep.engine.query;

import dev.rowkeep.engine.store.Dialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts the values of some columns among the rows that a query has found. */
public final class Facets {
  public static final int MOST_VALUES = 30;

  private final Dialect dialect;
  private final List<TypedColumn> columns;
  private final List<Map<String, Value>> counted = new ArrayList<>();

  /** A rule that the column equals {@code text} chooses these rows. */
  public record Value(String text, String shown, long count) {
    static Value of(String text, @Nullable String shown, long count) {
      return new Value(
          text.strip(), shown == null || shown.isEmpty() ? text.strip() : shown, count);
    }

    private Value plus(Value other) {
      return new Value(text, shown, count + other.count);
    }
  }

  Facets(Dialect dialect, List<TypedColumn> columns) {
    this.dialect = dialect;
    this.columns = columns;
    columns.forEach(column -> counted.add(new LinkedHashMap<>()));
  }

  /** What each found row must carry, as items of a select list. */
  List<String> cells() {
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      TypedColumn column = columns.get(i);
      cells.add(column.text(dialect) + " AS text" + i);
      cells.add(Objects.requireNonNullElse(column.shown(dialect), "''") + " AS shown" + i);
      cells.add((column.hasOrderedValues() ? column.value(dialect) : "''") + " AS value" + i);
    }
    return cells;
  }

  /** Queries over those rows, each giving its number, a count and three texts for {@link #add}. */
  List<String> queries(String found) {
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                """
                (SELECT %1$d, count(*), text%1$d, min(shown%1$d), CAST(value%1$d AS VARCHAR) FROM %2$s
                WHERE trim(text%1$d) <> '' GROUP BY text%1$d, value%1$d ORDER BY 2 DESC, 3 LIMIT %3$d)"""
                    .formatted(i, found, RowsQuery.MOST_ROWS))
        .toList();
  }

  /** Spellings that a rule takes for one value are counted as one, under the commonest. */
  void add(int facet, Value spelling, String value) {
    // PostgreSQL prints equal numbers with the zeros that each came with.
    String key =
        value.isEmpty()
            ? spelling.text().toLowerCase(Locale.ROOT)
            : value.replaceFirst("(?:[.]0+|([.][0-9]*[1-9])0+)$", "$1");
    counted
        .get(facet)
        .merge(key, spelling, (a, b) -> a.count() >= b.count() ? a.plus(b) : b.plus(a));
  }

  /** For each column, its most frequent values first. */
  List<List<Value>> values() {
    return counted.stream()
        .map(
            values ->
                values.values().stream()
                    .sorted(
                        Comparator.comparingLong(Value::count)
                            .reversed()
                            .thenComparing(Value::text))
                    .limit(MOST_VALUES)
                    .toList())
        .toList();
  }
}
