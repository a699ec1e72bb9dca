package dev.rowkeep.engine.read.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.Line;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.Utf8File;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads delimited text with FastCSV, one row that is not blank at a time. */
final class CsvRows extends AbstractBaseCsvCallbackHandler<CsvRows> {
  /** Looks at the current row, and says whether to go on. */
  interface Visitor {
    boolean visit(CsvRows row);
  }

  private final char delimiter;
  private final boolean padded;
  private final Quoting quoting;
  private final @Nullable EscapeMask mask;
  private final Limits limits;
  private @Nullable String[] cells = new String[16];
  private long linesSkipped;
  private int span;
  private long characters;
  private boolean blank;
  private boolean afterGap;

  /** In padded text, the spaces that follow a separator belong to the separator. */
  CsvRows(char delimiter, boolean padded, Quoting quoting, Limits limits) {
    this.delimiter = delimiter;
    this.padded = padded;
    this.quoting = quoting;
    this.mask = quoting.hasEscape() ? new EscapeMask(quoting, delimiter) : null;
    this.limits = limits;
  }

  void read(Utf8File file, long firstLine, Visitor visitor) {
    try (BufferedReader text = file.open()) {
      while (linesSkipped + 1 < firstLine && skipLine(text, 0) != null) {
        linesSkipped++;
      }
      for (CsvRows row : parser().build(this, mask == null ? text : mask.hideIn(text))) {
        if (!blank && !visitor.visit(row)) {
          return;
        }
        afterGap = blank;
      }
    } catch (IOException e) {
      throw file.failure(e);
    } catch (UncheckedIOException e) {
      throw file.failure(Objects.requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw explain(e);
    }
  }

  /** Like readLine, but it holds and gives only so many characters. */
  static @Nullable String skipLine(BufferedReader text, int most) throws IOException {
    StringBuilder start = new StringBuilder();
    int c = text.read();
    if (c < 0) {
      return null;
    }
    for (; c >= 0 && c != '\n' && c != '\r'; c = text.read()) {
      if (start.length() < most) {
        start.append((char) c);
      }
    }
    text.mark(1);
    if (c == '\r' && text.read() != '\n') {
      text.reset();
    }
    return start.toString();
  }

  private CsvReader.CsvReaderBuilder parser() {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .quoteCharacter(quoting.quote())
        // It reads no comments, but refuses a comment character that has another job.
        .commentCharacter('\uDFFE')
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowUnclosedQuote(false)
        .trimWhitespacesAroundQuotes(true)
        .maxBufferSize(limits.cellBytes() + (1 << 16));
  }

  private RowkeepException explain(CsvParseException failure) {
    Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
    if (cause instanceof RowkeepException refusal) {
      return refusal;
    }
    if (String.valueOf(cause.getMessage()).contains("buffer size")) {
      return limits.cellTooLarge("on line " + line() + ", perhaps after an unclosed quote,");
    }
    return new RowkeepException(
            ErrorCode.BAD_QUOTE,
            "A quote on line "
                + line()
                + " opens a cell, but no quote closes it at the cell's end.",
            "Get the file again if it was cut off there, or close the quote. If it is part of the text, put the whole cell in quotes and write each"
                + " quote inside it twice. If the file has no quoting, or escapes its quotes, say so.")
        .with(Remedy.set(ReadContext.QUOTE, "none"), Remedy.set(ReadContext.ESCAPE, "\\"));
  }

  @Override
  protected void handleBegin(long startingLine) {
    span = 0;
    blank = true;
    characters = 0;
  }

  @Override
  protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
    int end = offset + length;
    int start = offset;
    while (padded && !quoted && index > 0 && start < end && text[start] == ' ') {
      start++;
    }
    // One cell past the limit is enough for the caller to refuse the row.
    int column = Math.min(index, limits.columns());
    if (start == end) {
      return;
    }
    characters += length;
    if (limits.isRowTooLarge(characters)) {
      throw limits.rowTooLarge("on line " + line());
    }
    if (column >= cells.length) {
      cells = Arrays.copyOf(cells, 2 * column);
    }
    while (span < column) {
      cells[span++] = null;
    }
    if (mask != null) {
      mask.reveal(text, start, end);
    }
    cells[column] = new String(text, start, end - start);
    span = column + 1;
    for (int i = start; blank && i < end; i++) {
      blank = text[i] == ' ' || text[i] == '\t';
    }
  }

  @Override
  protected CsvRows buildRecord() {
    return this;
  }

  long line() {
    return linesSkipped + getStartingLineNumber();
  }

  /** The number of cells up to the last that is not empty. */
  int span() {
    return span;
  }

  /** The number of cells, empty ones too. */
  int width() {
    return getFieldCount();
  }

  String cell(int column) {
    return Objects.requireNonNullElse(cells[column], "");
  }

  /** Null for an empty cell; only the first {@link #span} belong to this row. */
  @Nullable String[] cells() {
    return cells;
  }

  Line toLine() {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < Math.min(getFieldCount(), limits.columns() + 1); i++) {
      texts.add(i < span ? cell(i) : "");
    }
    return new Line(line(), texts, afterGap);
  }
}
