package dev.rowkeep.engine.read.csv;

import dev.rowkeep.engine.read.staging.Heading;
import dev.rowkeep.engine.read.staging.Line;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.OpenEnd;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.RowSpool;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.read.staging.TotalsLines;
import dev.rowkeep.engine.read.staging.Utf8File;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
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
  private final @Nullable DialectChoice choice;
  private CsvDialect dialect;
  private @Nullable RawRecords records;
  private long fewestRows;

  /** {@code start} is the file's first text, and {@code known} the names its header may have. */
  public CsvFile(Utf8File file, String start, ReadContext reading, List<String> known) {
    this.file = file;
    this.start = start;
    this.reading = reading;
    this.choice = new DialectChoice(file, start, reading, known);
    this.dialect = choice.first();
    this.fewestRows = dialect.heading().body().size();
  }

  /** Some of another file's records, which have no say in how they are read. */
  private CsvFile(CsvFile whole, Path part, long records) {
    this.file = new Utf8File(part, whole.file.sentAs());
    this.start = whole.start;
    this.reading = whole.reading;
    this.choice = null;
    this.dialect = whole.dialect;
    this.fewestRows = records;
  }

  /** Empty for a small file, or one whose records cannot be told apart without parsing them. */
  public Optional<RawRecords> rawRecords() {
    List<Line> body = dialect.heading().body();
    try {
      if (records == null
          && !body.isEmpty()
          && dialect.isPlain()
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
    return new CsvFile(this, copy, ranges.length / 2);
  }

  /** For a table that was loaded from this file, or from some of its records and the last. */
  public Optional<OpenEnd> openEnd(TextTable table, Loaded loaded) {
    return FileTail.openEnd(file.path(), dialect, () -> table.row(loaded.rows() - 1), loaded);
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
    List<Warning> warnings = new ArrayList<>(heading.review("line", reading));
    TotalsLines totals = new TotalsLines(table, rows - 1, heading, reading);
    if (totals.mayOccur() && choice == null) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT, "Some records cannot tell a totals line.", "Read the whole file.");
    }
    if (totals.mayOccur() && records != null) {
      records.dependOnEachOther();
    }
    int leftOut = totals.leaveOut();
    if (leftOut > 0) {
      table.closeUp();
    }
    warnings.addAll(totals.warnings());
    return new Loaded(
        table.dropUnnamed(table.padded(heading.fields())), rows - leftOut, describe(), warnings);
  }

  private String describe() {
    return dialect.describe() + ", " + file.sentAs().name();
  }

  /** Empty unless a scan shows that {@link #load} would make a row of each record, and no more. */
  public Optional<RegularCsv> regular() {
    Heading heading = dialect.heading();
    int linesAbove = heading.header() == null ? 0 : 1;
    if (!suitsDuckDb() || heading.body().get(0).number() != linesAbove + 1) {
      return Optional.empty();
    }
    List<Field> fields =
        linesAbove == 0 ? Collections.nCopies(width(), Field.untyped("")) : heading.fields();
    if (linesAbove > 0
        && (fields.size() < width() || fields.stream().anyMatch(f -> f.name().isBlank()))) {
      return Optional.empty();
    }
    try {
      RawRecords raw = RawRecords.of(file.path(), dialect.delimiter(), linesAbove).orElse(null);
      RawRecords.Ending ending = raw == null ? null : raw.ending(TotalsLines.LAST_ROWS);
      if (raw == null || ending == null) {
        return Optional.empty();
      }
      List<Line> last = lines(raw, ending);
      List<Warning> warnings = heading.review("line", reading);
      if (last.size() * 2 != ending.ranges().length
          || TotalsLines.mayOccur(last, heading, reading)
          || !reading.notices().isEmpty()) {
        return Optional.empty();
      }
      Loaded loaded = new Loaded(fields, ending.records(), describe(), warnings);
      return Optional.of(
          new RegularCsv(
              file.path(),
              new RegularCsv.Form(dialect.delimiter(), linesAbove, start.contains("\r\n"), fields),
              loaded,
              FileTail.openEnd(
                  file.path(), dialect, () -> last.get(last.size() - 1).cells(), loaded)));
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }

  /** The last records that are not blank. */
  private List<Line> lines(RawRecords raw, RawRecords.Ending ending) throws IOException {
    Path copy = reading.newSpoolFile().get();
    raw.copy(ending.ranges(), copy);
    long header = dialect.heading().header() == null ? 0 : dialect.top().number();
    List<Line> lines = new ArrayList<>();
    dialect.read(
        new Utf8File(copy, file.sentAs()),
        reading.limits(),
        row -> row.line() == header || lines.add(row.toLine()));
    Files.delete(copy);
    return lines;
  }

  private int width() {
    int width = dialect.top().span();
    for (Line line : dialect.heading().body()) {
      width = Math.max(width, line.span());
    }
    reading.limits().checkColumns(width);
    return width;
  }

  private boolean suitsDuckDb() {
    // DuckDB joins "a" "b" into one cell, and sees no quote after more than one space.
    boolean looseQuotes = start.contains("\" \"") || start.contains("  \"");
    return !dialect.heading().body().isEmpty()
        && dialect.isPlain()
        && !looseQuotes
        && !isSmallAndMayBeQuotedOtherwise();
  }

  /** The number of rows, or -1 when this way cannot be trusted with the file. */
  long loadDirectly(TextTable table) {
    int width = width();
    if (!suitsDuckDb()) {
      return -1;
    }
    Line first = dialect.heading().body().get(0);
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

  /** In a larger file, the scan of its records tells. */
  private boolean isSmallAndMayBeQuotedOtherwise() {
    return file.path().toFile().length() < SMALL_BYTES
        && start.contains(dialect.delimiter() == '\t' ? "\"" : "\\\"");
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
    try {
      return rewrite(table);
    } catch (RowkeepException e) {
      if (choice == null) {
        throw e;
      }
      dialect = choice.after(e);
      return rewrite(table);
    }
  }

  private long rewrite(TextTable table) {
    long header = dialect.heading().header() == null ? 0 : dialect.top().number();
    int named = dialect.heading().fields().size();
    QuotingEvidence evidence = new QuotingEvidence(dialect);
    boolean isChecked = choice != null && choice.isOpen();
    try (RowSpool spool = new RowSpool(reading, reading.progress())) {
      dialect.read(
          file,
          reading.limits(),
          row -> {
            reading.limits().checkColumns(row.span());
            if (isChecked && !evidence.allows(row)) {
              throw DialectChoice.doubt(row.line());
            }
            if (row.line() != header) {
              spool.write(row.cells(), row.span());
            }
            return true;
          });
      return table.load(spool.finish(), Math.max(named, spool.width()));
    }
  }

  /** Refuses a delimiter, quote or escape that cannot be one. */
  public static void check(SourceConfig config) {
    config.get(ReadContext.DELIMITER).ifPresent(DialectFinder::parse);
    Quoting.chosenIn(config);
  }
}
