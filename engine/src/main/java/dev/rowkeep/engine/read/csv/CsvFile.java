package dev.rowkeep.engine.read.csv;

import dev.rowkeep.engine.read.staging.Heading;
import dev.rowkeep.engine.read.staging.Line;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.RowSpool;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.read.staging.Utf8File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Loads delimited text. DuckDB reads a regular file by itself; any other file goes through FastCSV,
 * which pads short lines, copes with mixed line ends and names the line of a fault.
 */
public final class CsvFile {
  /** Below this, {@code start} is the whole file. */
  private static final long SMALL_BYTES = 1 << 16;

  private final Utf8File file;
  private final String start;
  private final ReadContext reading;
  private final CsvDialect dialect;
  private @Nullable RawRecords records;
  private long fewestRows;

  /** {@code start} is the file's first text, and {@code known} the names its header may have. */
  public CsvFile(Utf8File file, String start, ReadContext reading, List<String> known) {
    this(file, start, reading, new DialectFinder(file, start, reading, known).find());
  }

  private CsvFile(Utf8File file, String start, ReadContext reading, CsvDialect dialect) {
    this.file = file;
    this.start = start;
    this.reading = reading;
    this.dialect = dialect;
    this.fewestRows = dialect.heading().body().size();
  }

  /** Empty for a small file, or one whose records cannot be told apart without parsing them. */
  public Optional<RawRecords> rawRecords() {
    List<Line> body = dialect.heading().body();
    try {
      if (records == null
          && !body.isEmpty()
          && !dialect.padded()
          && Files.size(file.path()) >= SMALL_BYTES) {
        records =
            RawRecords.of(file.path(), dialect.delimiter(), body.get(0).number() - 1).orElse(null);
      }
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
    return Optional.ofNullable(records);
  }

  /** A copy with only the {@link #rawRecords} at these pairs of offset and length. */
  public CsvFile only(long[] ranges) {
    Path copy = reading.newSpoolFile().get();
    try {
      rawRecords().orElseThrow().copy(ranges, copy);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
    CsvFile some = new CsvFile(new Utf8File(copy, file.sentAs()), start, reading, dialect);
    some.fewestRows = ranges.length / 2;
    return some;
  }

  public boolean hasSemicolons() {
    return dialect.delimiter() == ';';
  }

  public Loaded load(TextTable table) {
    long rows = loadDirectly(table);
    if (rows < 0) {
      rows = loadRewritten(table);
    }
    Heading heading = dialect.heading();
    return new Loaded(
        table.dropUnnamed(table.padded(heading.fields())),
        rows,
        dialect.describe() + ", " + file.sentAs().name(),
        heading.warnings("line", table.row(rows - 1)));
  }

  /** The number of rows, or -1 when this way cannot be trusted with the file. */
  long loadDirectly(TextTable table) {
    List<Line> body = dialect.heading().body();
    int width = dialect.top().span();
    for (Line line : body) {
      width = Math.max(width, line.span());
    }
    reading.limits().checkColumns(width);
    // DuckDB joins "a" "b" into one cell, and sees no quote after more than one space.
    boolean looseQuotes = start.contains("\" \"") || start.contains("  \"");
    if (body.isEmpty() || dialect.padded() || looseQuotes) {
      return -1;
    }
    Line first = body.get(0);
    long rows = table.loadDirectly(file.path(), dialect.delimiter(), first.number() - 1, width);
    // Line breaks in the header make DuckDB skip too much, or misjudge the line ends.
    if (rows < fewestRows || !isSame(first, table.row(0))) {
      return -1;
    }
    if (hasLooseQuotesFurtherOn()) {
      return -1;
    }
    reading.progress().rows(rows);
    return rows;
  }

  private boolean hasLooseQuotesFurtherOn() {
    try {
      Optional<RawRecords> raw = rawRecords();
      return raw.isPresent() ? !raw.get().isRegular() : Files.size(file.path()) >= SMALL_BYTES;
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }

  private static boolean isSame(Line line, List<String> staged) {
    for (int i = 0; i < staged.size(); i++) {
      if (!line.cell(i).equals(staged.get(i))) {
        return false;
      }
    }
    return !staged.isEmpty();
  }

  long loadRewritten(TextTable table) {
    long top = dialect.top().number();
    long header = dialect.heading().header() == null ? 0 : top;
    int named = dialect.heading().fields().size();
    try (RowSpool spool = new RowSpool(reading, reading.progress())) {
      new CsvRows(dialect.delimiter(), dialect.padded(), reading.limits())
          .read(
              file,
              top,
              row -> {
                reading.limits().checkColumns(row.span());
                if (row.line() != header) {
                  spool.write(row.cells(), row.span());
                }
                return true;
              });
      return table.load(spool.finish(), Math.max(named, spool.width()));
    }
  }
}
