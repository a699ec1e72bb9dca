package dev.rowkeep.connectors.database;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spells the values that drivers give as {@link Field} asks. */
final class Cells {
  /** Gives one cell of the current row. */
  interface Reader {
    @Nullable String read(ResultSet row, int column) throws SQLException;
  }

  static final Reader TEXT = ResultSet::getString;
  static final Reader BYTES = (row, column) -> spell(row.getBytes(column));
  static final Reader OBJECT = (row, column) -> spell(row.getObject(column));
  static final Reader DOUBLE =
      (row, column) -> {
        double value = row.getDouble(column);
        return row.wasNull() ? null : spell(value);
      };
  static final Reader FLOAT =
      (row, column) -> {
        float value = (float) row.getDouble(column);
        return row.wasNull() ? null : spell(value);
      };

  private Cells() {}

  static @Nullable String spell(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return "\\x" + HexFormat.of().formatHex(bytes);
    }
    // The JDK's digits for a float differ between its versions, which would look like edits.
    if (value instanceof Double number) {
      return floating(NumberOutput.toString(number, true), 15);
    }
    if (value instanceof Float number) {
      return floating(NumberOutput.toString(number, true), 6);
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof LocalDateTime time) {
      return timestamp(time);
    }
    if (value instanceof OffsetDateTime time) {
      return timestamp(time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()) + "+00";
    }
    return value == null ? null : value.toString();
  }

  static String timestamp(LocalDateTime time) {
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
  }

  /** Drops the zeros that pad a fraction of a second. */
  static String withoutPadding(String time) {
    int point = time.indexOf('.');
    if (point < 0) {
      return time;
    }
    int end = time.length();
    while (time.charAt(end - 1) == '0') {
      end--;
    }
    return time.substring(0, end == point + 1 ? point : end);
  }

  private static String floating(String digits, int plainDigits) {
    if (digits.endsWith("Infinity") || digits.equals("NaN")) {
      return digits;
    }
    if (digits.equals("-0.0")) {
      return "-0";
    }
    BigDecimal number = new BigDecimal(digits).stripTrailingZeros();
    int exponent = number.precision() - number.scale() - 1;
    if (exponent >= -4 && exponent < plainDigits) {
      return number.toPlainString();
    }
    return number.movePointLeft(exponent).toPlainString()
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }
}
