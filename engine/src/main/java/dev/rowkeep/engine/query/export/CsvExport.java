package dev.rowkeep.engine.query.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV, with NULL as an empty cell and empty text as a quoted one. */
public final class CsvExport implements RowWriter {
  private static final Pattern FORMULA_START = Pattern.compile("[\\t\\r]|\\s*[=+\\-@]");
  private static final Pattern HARMLESS =
      Pattern.compile("[+-](\\p{Sc}?[\\d .,\u00a0]*([eE][+-]?\\d+|[%\\p{Sc}])?|Infinity|infinity)");

  private final CsvWriter csv;
  private final UnaryOperator<String> guard;

  CsvExport(OutputStream out, List<Field> fields, UnaryOperator<String> guard) {
    this.csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .build(out);
    this.guard = guard;
    csv.writeRecord(fields.stream().map(Field::name).map(guard).toList());
  }

  /** Without this, Excel reads the file in the machine's own encoding. */
  static void markAsUtf8(OutputStream out) {
    try {
      out.write("\uFEFF".getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A spreadsheet would run text that starts like a formula; a signed number is no such text. */
  public static String keptAsText(String text) {
    boolean mayStartFormula = !text.isEmpty() && !Character.isLetterOrDigit(text.charAt(0));
    return mayStartFormula
            && FORMULA_START.matcher(text).lookingAt()
            && !HARMLESS.matcher(text).matches()
        ? "'" + text
        : text;
  }

  @Override
  public void write(@Nullable String[] cells) {
    CsvWriter.CsvWriterRecord record = csv.writeRecord();
    for (String cell : cells) {
      record.writeField(cell == null ? null : guard.apply(cell));
    }
    record.endRecord();
  }

  @Override
  public void close() {
    try {
      csv.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
