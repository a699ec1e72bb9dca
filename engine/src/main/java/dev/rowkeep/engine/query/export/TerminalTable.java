package dev.rowkeep.engine.query.export;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes rows in aligned columns, for a person at a terminal. */
public final class TerminalTable implements RowWriter {
  /** Widths are taken from this many rows, so that memory does not grow with the table. */
  private static final int MEASURED_ROWS = 1000;

  private static final int LONGEST_CELL = 80;

  /** A cell must not be able to send commands to the terminal. */
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final Writer out;
  private final List<Field> fields;
  private final int[] widths;
  private final List<String[]> waiting = new ArrayList<>();
  private boolean measured;

  TerminalTable(OutputStream out, List<Field> fields) {
    this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
    this.fields = fields;
    this.widths = new int[fields.size()];
    write(fields.stream().map(Field::name).toArray(String[]::new));
  }

  /** The text with line breaks and other control characters made visible. */
  public static String printable(String text) {
    return CONTROL
        .matcher(text.replace("\r\n", "↵").replace('\n', '↵').replace('\t', ' '))
        .replaceAll("�");
  }

  static boolean isNumeric(@Nullable ColumnType type) {
    return type == ColumnType.INTEGER || type == ColumnType.DECIMAL || type == ColumnType.FLOAT;
  }

  @Override
  public void write(@Nullable String[] cells) {
    String[] shown = new String[cells.length];
    for (int i = 0; i < cells.length; i++) {
      shown[i] = printable(Words.shorten(Objects.requireNonNullElse(cells[i], ""), LONGEST_CELL));
      widths[i] = measured ? widths[i] : Math.max(widths[i], width(shown[i]));
    }
    waiting.add(shown);
    if (waiting.size() >= MEASURED_ROWS) {
      close();
    }
  }

  /** Writes out the rows so far. */
  @Override
  public void close() {
    if (!measured) {
      waiting.add(1, Arrays.stream(widths).mapToObj("─"::repeat).toArray(String[]::new));
      measured = true;
    }
    try {
      for (String[] row : waiting) {
        out.write(line(row));
      }
      waiting.clear();
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String line(String[] row) {
    StringJoiner line = new StringJoiner("  ");
    for (int i = 0; i < row.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - width(row[i])));
      line.add(isNumeric(fields.get(i).type()) ? padding + row[i] : row[i] + padding);
    }
    return line.toString().stripTrailing() + "\n";
  }

  private static int width(String text) {
    return text.codePoints().map(TerminalTable::width).sum();
  }

  /** East Asian scripts and emoji take two places on a terminal, and accents none. */
  private static int width(int character) {
    if (Character.getType(character) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean wide =
        (character >= 0x2E80 && character <= 0xD7A3)
            || (character >= 0xFF01 && character <= 0xFF60)
            || character >= 0x1F300;
    return wide ? 2 : 1;
  }
}
