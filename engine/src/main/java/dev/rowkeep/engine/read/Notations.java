package dev.rowkeep.engine.read;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.spi.Notation;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What a source has said of its unclear cells; see {@link dev.rowkeep.spi.Sink#notation}. */
final class Notations {
  private final Map<String, Notation> byCell = new TreeMap<>();

  void add(String cell, Notation notation) {
    byCell.put(cell, notation);
  }

  boolean isEmpty() {
    return byCell.isEmpty();
  }

  void addTo(Fingerprint fingerprint) {
    byCell.forEach((cell, notation) -> fingerprint.add(cell).add(notation.name()));
  }

  /** The notation of each of the table's columns that has such a cell, by its place. */
  Map<Integer, Notation> ofColumns(TextTable table, int columns) {
    if (byCell.isEmpty() || columns == 0) {
      return Map.of();
    }
    String cells = byCell.keySet().stream().map(Sql::text).collect(joining(", "));
    String all = IntStream.range(0, columns).mapToObj(i -> "c" + i).collect(joining(", "));
    Map<Integer, Notation> found = new HashMap<>();
    table
        .work()
        .each(
            """
            SELECT name, min(cell) FROM (SELECT %1$s FROM %2$s) UNPIVOT (cell FOR name IN (%1$s))
            WHERE cell IN (%3$s) GROUP BY name"""
                .formatted(all, table.name(), cells),
            row ->
                found.put(
                    Integer.valueOf(row.getString(1).substring(1)), byCell.get(row.getString(2))));
    return found;
  }
}
