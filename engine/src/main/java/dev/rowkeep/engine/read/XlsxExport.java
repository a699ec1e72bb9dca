package dev.rowkeep.engine.read;

import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/**
 * Writes a header and rows as an Excel workbook. A value that Excel would change is written as
 * text, and text is never a formula. Closing it finishes the workbook and leaves the stream open.
 */
public final class XlsxExport implements RowWriter {
  private static final int MOST_CHARS = 32_767;
  private static final int MOST_DIGITS = 15;
  private static final int DIGITS_SHOWN_PLAIN = 11;
  private static final int ROWS_PER_FLUSH = 1000;
  private static final int COLUMN_WIDTH = 20;
  private static final double MILLIS_PER_DAY = 86_400_000;
  private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);

  /** Before this, Excel counts a 29 February that never was. */
  private static final LocalDateTime FIRST_SAFE_DAY = LocalDateTime.of(1900, 3, 1, 0, 0);

  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d\\d?)?");
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");
  private static final Map<ColumnType, String> FORMATS =
      Map.of(
          ColumnType.INTEGER, "0",
          ColumnType.DATE, "yyyy-mm-dd",
          ColumnType.TIME, "hh:mm:ss",
          ColumnType.TIMESTAMP, "yyyy-mm-dd hh:mm:ss");

  private final Workbook workbook;
  private final Worksheet sheet;
  private final List<Field> columns;
  private final List<ExcelFormat> shownAs;
  private int row;
  private boolean refused;

  public XlsxExport(OutputStream out, List<Field> columns) {
    this(out, columns, List.of());
  }

  /**
   * For rows that have their cells as they are shown, and then a value for each of these formats.
   */
  public XlsxExport(OutputStream out, List<Field> columns, List<CellFormat> formats) {
    this.shownAs = formats.stream().map(ExcelFormat::new).toList();
    this.columns = List.copyOf(columns);
    if (columns.size() > Worksheet.MAX_COLS) {
      throw tooLarge("An Excel sheet holds " + Worksheet.MAX_COLS + " columns at most.");
    }
    workbook = new Workbook(out, "Rowkeep", null);
    workbook.setCompressionLevel(1);
    sheet = workbook.newWorksheet("data");
    sheet.freezePane(0, 1);
    for (int i = 0; i < columns.size(); i++) {
      sheet.width(i, COLUMN_WIDTH);

      writeText(i, columns.get(i).name());
      sheet.style(0, i).bold().set();
    }
  }

  @Override
  public void write(@Nullable String[] cells) {
    if (++row >= Worksheet.MAX_ROWS) {
      throw tooLarge("An Excel sheet holds 1,048,575 rows at most, and there are more.");
    }
    for (int i = 0; i < columns.size(); i++) {
      String cell = cells[i];
      if (cell != null && i < shownAs.size()) {
        writeShown(i, cell, cells[columns.size() + i]);
      } else if (cell != null) {
        writeCell(i, cell);
      }
    }
    if (row % ROWS_PER_FLUSH == 0) {
      try {
        sheet.flush();
      } catch (IOException e) {
        throw ReadContext.diskFailure(e);
      }
    }
  }

  /** As a number where a format makes Excel show the same, and otherwise as text. */
  private void writeShown(int column, String shown, @Nullable String value) {
    ExcelFormat format = shownAs.get(column);
    Number number = value == null ? null : exactNumber(format.type(), value);
    Optional<ExcelFormat.Formatted> formatted =
        number == null ? Optional.empty() : format.of(number, shown);
    if (formatted.isEmpty()) {
      writeText(column, shown);
      return;
    }
    sheet.value(row, column, formatted.get().number());
    if (!formatted.get().code().equals("0") || shown.length() > DIGITS_SHOWN_PLAIN) {
      sheet.style(row, column).format(formatted.get().code()).set();
    }
  }

  private void writeCell(int column, String cell) {
    ColumnType type = Objects.requireNonNullElse(columns.get(column).type(), ColumnType.TEXT);
    Number number = exactNumber(type, cell);
    if (number != null) {
      sheet.value(row, column, number);
      String format = FORMATS.get(type);
      // Styling is slow, and only a long integer needs it, to keep Excel from showing 1.2E+11.
      if (format != null && (type != ColumnType.INTEGER || cell.length() > DIGITS_SHOWN_PLAIN)) {
        sheet.style(row, column).format(format).set();
      }
    } else if (type == ColumnType.BOOLEAN && Set.of("t", "true", "f", "false").contains(cell)) {
      sheet.value(row, column, cell.startsWith("t"));
    } else {
      writeText(column, cell);
    }
  }

  /** The number that Excel keeps for the cell, or null if there is none that loses nothing. */
  private static @Nullable Number exactNumber(ColumnType type, String cell) {
    try {
      return switch (type) {
        case INTEGER, DECIMAL, FLOAT -> {
          BigDecimal number = NUMBER.matcher(cell).matches() ? new BigDecimal(cell) : null;
          yield number != null && number.stripTrailingZeros().precision() <= MOST_DIGITS
              ? number
              : null;
        }
        case DATE -> serial(LocalDate.parse(cell).atStartOfDay());
        case TIMESTAMP -> serial(LocalDateTime.parse(cell.replace(' ', 'T')));
        case TIME -> days(LocalTime.parse(cell).atDate(DAY_ZERO.toLocalDate()));
        case TEXT, BOOLEAN, TIMESTAMPTZ, JSON, BINARY, LINK, IMAGE -> null;
      };
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  private static @Nullable Double serial(LocalDateTime moment) {
    return moment.isBefore(FIRST_SAFE_DAY) || moment.getYear() > 9999 ? null : days(moment);
  }

  private static @Nullable Double days(LocalDateTime moment) {
    if (!moment.truncatedTo(ChronoUnit.MILLIS).equals(moment)) {
      return null;
    }
    return ChronoUnit.MILLIS.between(DAY_ZERO, moment) / MILLIS_PER_DAY;
  }

  private void writeText(int column, String text) {
    if (text.length() > MOST_CHARS) {
      throw tooLarge(
          "An Excel cell holds 32,767 characters at most, and row %d has more under '%s'."
              .formatted(row, columns.get(column).name()));
    }
    String escaped =
        NEEDS_ESCAPE
            .matcher(text)
            .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)));
    if (escaped.strip().length() == escaped.length()) {
      sheet.inlineString(row, column, escaped);
    } else {
      // Only shared strings are marked to keep outer spaces, but they all stay in memory.
      sheet.value(row, column, escaped);
    }
  }

  private RowkeepException tooLarge(String message) {
    refused = true;
    return new RowkeepException(ErrorCode.TOO_LARGE, message, "Export as CSV or Parquet.")
        .with(Remedy.repeatWith("format", "csv"), Remedy.repeatWith("format", "parquet"));
  }

  /** After a refusal the file is left unfinished, so that it cannot pass for the whole table. */
  @Override
  public void close() {
    try {
      if (!refused) {
        workbook.finish();
      }
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }
}
