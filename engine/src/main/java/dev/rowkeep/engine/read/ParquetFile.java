package dev.rowkeep.engine.read;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.sql.StoreFault;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet file as declared columns, with cells spelled as {@link Field} says. */
final class ParquetFile {
  private static final Notice EXACT_INT96 =
      Notice.newRule("exact-int96", "INT96 timestamps keep their nanoseconds and far years");
  private static final String INT96 = "STRUCT(date DATE, \"time\" TIME_NS)";
  private static final Pattern UNSUPPORTED =
      Pattern.compile(
          "(?i)\\w+ encoding is only supported|unsupported (page encoding|compression codec \"\\w+\")");
  private static final String NO_TIME_OF_DAY = "(?s).* (-|2[4-9]:|[3-9]\\d:|\\d{3,}:).*";
  private static final String FINE_OR_FAR = "(?s).*(\\.\\d{7}|\\d{6}-).*";
  private static final int MOST_DIGITS = 38;
  private static final long TRIAL_BYTES = 256 << 20;

  private final Sql work;
  private final String path;
  private final String rows;
  private final ReadContext reading;
  private final List<Field> fields = new ArrayList<>();
  private final List<String> cells = new ArrayList<>();
  private final List<Integer> withInt96 = new ArrayList<>();
  private boolean hasInt96;

  private ParquetFile(Sql work, Path file, ReadContext reading) {
    this.work = work;
    this.path = Sql.path(file);
    this.rows = "read_parquet(%s, hive_partitioning = false, int96_as = 'struct')".formatted(path);
    this.reading = reading;
  }

  static Loaded load(Sql work, Path file, ReadContext reading, TextTable table) {
    ParquetFile parquet = new ParquetFile(work, file, reading);
    try {
      return parquet.into(table);
    } catch (RowkeepException e) {
      throw isAboutTheFile(e) ? parquet.explain(e) : e;
    }
  }

  private static boolean isAboutTheFile(RowkeepException e) {
    return e.problem().code() == ErrorCode.STORE && StoreFault.behind(e) == StoreFault.OTHER;
  }

  private Loaded into(TextTable table) {
    // A page can stand for any number of equal cells, so each cell counts for a byte at least.
    reading
        .limits()
        .checkUnpacked(
            work.number(
                "SELECT least(sum(greatest(total_uncompressed_size, num_values)), 1e18) FROM parquet_metadata(%s)"
                    .formatted(path)));
    inspectSchema();
    work.each("DESCRIBE FROM " + rows, row -> add(row.getString(1), row.getString(2)));
    reading.limits().checkColumns(fields.size());
    if (!withInt96.isEmpty()) {
      tryInt96();
    }
    // A dictionary can stand for any number of copies of a long cell.
    String bytes =
        cells.stream().map("coalesce(sum(strlen(%s)), 0)"::formatted).collect(joining(", "));
    reading
        .limits()
        .checkUnpacked(work.number("SELECT list_sum([%s]) FROM %s".formatted(bytes, rows)));
    return new Loaded(fields, table.loadCells(cells, rows), "Parquet", List.of());
  }

  private void inspectSchema() {
    record Element(String name, int children, boolean isInt96, int digits) {}
    List<Element> elements =
        work.list(
            "SELECT name, num_children, type = 'INT96', precision FROM parquet_schema(%s) OFFSET 1"
                .formatted(path),
            row -> new Element(row.getString(1), row.getInt(2), row.getBoolean(3), row.getInt(4)));
    String column = "";
    long inside = 0;
    for (Element element : elements) {
      column = inside == 0 ? element.name() : column;
      inside = Math.max(0, inside - 1) + element.children();
      hasInt96 |= element.isInt96();
      // DuckDB would pass it through a float.
      if (element.digits() > MOST_DIGITS) {
        throw refusal(
            column,
            "holds decimals of %d digits, and Rowkeep keeps only %d exactly"
                .formatted(element.digits(), MOST_DIGITS),
            "Export that column as text, or as a narrower decimal.",
            null);
      }
    }
  }

  /** DuckDB gives up its whole database on a day below zero, so another one goes first. */
  private void tryInt96() {
    try (DuckDb trial = DuckDb.inMemory(reading.newSpoolFile().get(), TRIAL_BYTES);
        Sql sql = trial.connect()) {
      for (int column : withInt96) {
        try {
          scan(
              sql,
              column,
              "count_if(cell ~ '%s') AS impossible, count_if(cell ~ '%s') AS exacter"
                  .formatted(NO_TIME_OF_DAY, FINE_OR_FAR));
        } catch (RowkeepException e) {
          throw isAboutTheFile(e) ? explain(column, e) : e;
        }
        if (fields.get(column).type() != ColumnType.JSON
            && sql.number("SELECT impossible FROM rowkeep_scan") > 0) {
          throw outOfRange(column, null);
        }
        if (sql.number("SELECT exacter FROM rowkeep_scan") > 0) {
          reading.notice(EXACT_INT96);
        }
      }
    }
  }

  /** Into a table, since a streamed query does not say why it failed. */
  private void scan(Sql sql, int column, String sums) {
    sql.run(
        "CREATE OR REPLACE TEMP TABLE rowkeep_scan AS SELECT %s FROM (SELECT %s AS cell FROM %s)"
            .formatted(sums, cells.get(column), rows));
  }

  /** Names the first column that cannot be read, if the file's outline can. */
  private RowkeepException explain(RowkeepException failure) {
    for (int column = 0; column < cells.size(); column++) {
      try {
        scan(work, column, "max(strlen(cell))");
      } catch (RowkeepException e) {
        return explain(column, e);
      }
    }
    return damaged(failure);
  }

  private RowkeepException explain(int column, RowkeepException failure) {
    String said = String.valueOf(failure.getCause());
    Matcher unsupported = UNSUPPORTED.matcher(said);
    if (unsupported.find()) {
      return refusal(
          fields.get(column).name(),
          "is stored with an encoding or compression that Rowkeep cannot read (%s)"
              .formatted(
                  unsupported
                      .group()
                      .replaceAll("(?i) encoding is only supported|unsupported ", "")),
          "Export it again with the writer's default encodings, and Snappy, gzip or Zstandard compression.",
          failure);
    }
    return said.matches("(?s).*(Could not convert Timestamp|Information loss|out of range).*")
        ? outOfRange(column, failure)
        : damaged(failure);
  }

  private RowkeepException outOfRange(int column, @Nullable Exception cause) {
    return refusal(
        fields.get(column).name(),
        "holds a%s timestamp that is out of range"
            .formatted(withInt96.contains(column) ? "n INT96" : ""),
        "Correct it at the origin, or export that column as text.",
        cause);
  }

  private static RowkeepException refusal(
      String column, String why, String fix, @Nullable Exception cause) {
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        "The Parquet column %s %s.".formatted(Words.quote(column), why),
        fix,
        cause);
  }

  private static RowkeepException damaged(RowkeepException cause) {
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        "The Parquet file is cut short, damaged or encrypted.",
        "Export or download it again.",
        cause);
  }

  private void add(String name, String duckDbType) {
    boolean holdsInt96 = hasInt96 && duckDbType.contains(INT96);
    ColumnType type =
        holdsInt96 && duckDbType.equals(INT96)
            ? ColumnType.TIMESTAMP
            : DuckDbCells.typeOf(duckDbType);
    String value = Sql.name(name);
    String cell = DuckDbCells.text(value, type);
    if (holdsInt96) {
      withInt96.add(fields.size());
      cell =
          type == ColumnType.JSON
              ? "regexp_replace(%s, '\\{\"date\":\"([^\"]*)\",\"time\":\"([^\"]*)\"}', '\"\\1 \\2\"', 'g')"
                  .formatted(cell)
              : "CAST(%1$s['date'] AS VARCHAR) || ' ' || CAST(%1$s['time'] AS VARCHAR)"
                  .formatted(value);
    }
    fields.add(new Field(name, type));
    cells.add(cell);
  }
}
