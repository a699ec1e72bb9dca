package dev.rowkeep.engine.sync.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Warning;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a read that would make a good key: always filled, never the same twice. */
public final class KeySuggestions {
  private static final int SAMPLE_ROWS = 2000;
  private static final String NO_KEY = "no-key";
  private static final int MOST = 3;
  private static final Pattern SOUNDS_LIKE_A_KEY =
      Pattern.compile("(^|_)(id|key|code|sku|number|no|ref|email|symbol|slug|uuid|isbn)(_|$)");

  private KeySuggestions() {}

  static Warning noKeyWarning(Sql sql, Shape shape) {
    List<String> names = find(sql, shape).stream().map(Column::name).toList();
    return names.isEmpty()
        ? noKeyWarning("No single column is unique, but a key can combine several.", null)
        : noKeyWarning(
            "%s would make a good key."
                .formatted(Words.quoteAll(names).replace("' and '", "' or '")),
            names.get(0));
  }

  public static Warning noKeyWarning(String advice, @Nullable String suggested) {
    return new Warning(
            NO_KEY,
            "This table has no key, so an edited line reads as one orphaned row and one new row. "
                + advice)
        .with(Remedy.stream("key", suggested));
  }

  static Warning lastWarning(Table table) {
    return requireNonNull(table.checkpoint().lastRead()).warnings().stream()
        .filter(warning -> warning.code().equals(NO_KEY))
        .findAny()
        .orElseThrow();
  }

  static List<Column> find(Sql sql, Shape shape) {
    List<Column> likely =
        unique(sql, shape, shape.sent(), "(FROM stage LIMIT %d)".formatted(SAMPLE_ROWS)).stream()
            .sorted(Comparator.comparing(column -> !SOUNDS_LIKE_A_KEY.matcher(column.sql()).find()))
            .limit(MOST)
            .toList();
    return unique(sql, shape, likely, "stage");
  }

  private static List<Column> unique(Sql sql, Shape shape, List<Column> columns, String rows) {
    if (columns.isEmpty()) {
      return columns;
    }
    // One aggregate for all columns: a DISTINCT for each would need a hash table for each.
    String query =
        """
        SELECT place FROM (
          SELECT unnest(range(%d)) AS place, unnest([%s]) AS cell FROM %s)
        GROUP BY place HAVING count(DISTINCT cell) = count(*) ORDER BY place"""
            .formatted(
                columns.size(),
                shape.cells(columns).stream()
                    .map("CASE WHEN %1$s IS NOT NULL THEN hash(%1$s) END"::formatted)
                    .collect(joining(", ")),
                rows);
    return sql.list(query, row -> columns.get(row.getInt(1)));
  }
}
