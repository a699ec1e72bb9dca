package dev.rowkeep.engine.read.staging;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link TextTable} that is filled from several files, and says which each row is from. */
public final class JoinedTable {
  private final TextTable table;
  private final Sql work;
  private int width = -1;
  private boolean hasGaps;
  private long rows;

  public JoinedTable(TextTable table) {
    this.table = table;
    this.work = table.work();
  }

  /** Where one file is staged, for {@link #addRows}. */
  public TextTable forOneFile() {
    return table.another("one_file").keepingPlaces();
  }

  /** {@code places} has the column here of each column there. */
  public void addRows(TextTable part, String name, List<Integer> places, Path file) {
    widenFor(places);
    long added = work.run(insert(places, "?") + " FROM " + part.name(), name);
    part.discard();
    count(List.of(file), added);
  }

  /** Adds delimited files at once. If that does not give so many rows, it adds none. */
  public boolean addFiles(
      List<Path> files,
      List<String> names,
      char delimiter,
      long linesAbove,
      List<Integer> places,
      long expected) {
    widenFor(places);
    String list = names.stream().map(Sql::text).collect(joining(", ", "[", "]"));
    long added =
        table.attempt(
            insert(places, list + "[CAST(file_index AS BIGINT) + 1]")
                + table.filledRows(
                    files.stream().map(Sql::path).collect(joining(", ", "[", "]")),
                    delimiter,
                    linesAbove,
                    places.size()));
    if (added == expected) {
      count(files, added);
      return true;
    }
    work.run("DELETE FROM %s WHERE file IN %s".formatted(table.name(), list));
    hasGaps = true;
    return false;
  }

  /** With {@code namesRows}, the files' names become one more column after so many. */
  public void finish(int columns, boolean namesRows) {
    widen(columns);
    if (hasGaps) {
      table.closeUp();
    }
    work.run("ALTER TABLE %s RENAME file TO c%d".formatted(table.name(), columns));
    if (!namesRows && columns > 0) {
      work.run("ALTER TABLE %s DROP c%d".formatted(table.name(), columns));
    }
    table.checkPlaces(rows);
  }

  private void count(List<Path> files, long added) {
    // Once is enough for many small files.
    if (added > rows / 4) {
      long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
      Headroom.make(work, width + 1, bytes / added);
    }
    rows += added;
  }

  private String insert(List<Integer> places, String name) {
    return "INSERT INTO %s (%sfile) SELECT %s%s"
        .formatted(
            table.name(),
            columns(places.stream(), "c%d, "),
            columns(IntStream.range(0, places.size()).boxed(), "c%d, "),
            name);
  }

  private void widenFor(List<Integer> places) {
    widen(places.stream().mapToInt(place -> place + 1).max().orElse(0));
  }

  private void widen(int columns) {
    if (width < columns) {
      Headroom.make(work, columns + 1, 0);
    }
    if (width < 0) {
      width = columns;
      work.run(
          "CREATE OR REPLACE TEMP TABLE %s (%sfile VARCHAR)"
              .formatted(
                  table.name(), columns(IntStream.range(0, width).boxed(), "c%d VARCHAR, ")));
    }
    while (width < columns) {
      work.run("ALTER TABLE %s ADD c%d VARCHAR".formatted(table.name(), width++));
    }
  }

  private static String columns(Stream<Integer> places, String template) {
    return places.map(template::formatted).collect(joining());
  }
}
