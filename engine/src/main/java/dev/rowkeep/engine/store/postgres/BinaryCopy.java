package dev.rowkeep.engine.store.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Slot;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.postgresql.copy.CopyIn;

/**
 * Sends a work area's rows in COPY's binary format, which PostgreSQL loads over twice as fast as
 * CSV. The columns that take them must have exactly the slots' types.
 */
final class BinaryCopy {
  private static final byte[] SIGNATURE =
      "PGCOPY\n\377\r\n\0".getBytes(StandardCharsets.ISO_8859_1);
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int LONGEST_FIXED_FIELD = 64;
  private static final int NULL = -1;

  /** PostgreSQL counts time from the year 2000. */
  private static final long EPOCH_MICROS = 946_684_800_000_000L;

  private static final int DIGITS_PER_GROUP = 4;
  private static final short NEGATIVE = 0x4000;

  private enum Form {
    TEXT,
    NUMERIC,
    BYTES,
    BOOLEAN,
    INT4,
    INT8,
    FLOAT8,
    UUID
  }

  /** {@code sql} gives the value in that form; for text and numerics, as text. */
  private record Field(Form form, String sql) {
    boolean isPacked() {
      return form == Form.TEXT || form == Form.NUMERIC;
    }
  }

  private final CopyIn copy;
  private final List<Slot> slots;
  private final List<Field> fields;
  private final ByteBuffer out = ByteBuffer.allocate(BUFFER_BYTES);

  BinaryCopy(CopyIn copy, List<Slot> slots) {
    this.copy = copy;
    this.slots = slots;
    this.fields = slots.stream().map(BinaryCopy::field).toList();
  }

  /** DuckDB makes the rows while PostgreSQL loads the earlier ones. */
  void send(Sql work, String query) throws SQLException {
    out.put(SIGNATURE).putInt(0).putInt(0);
    work.each(packed(query), this::writeRow);
    makeRoom(Short.BYTES);
    out.putShort((short) NULL);
    flush();
    copy.endCopy();
  }

  /** Each text is costly to fetch, so a row's come as one, and their fields give their lengths. */
  private String packed(String query) {
    StringJoiner texts = new StringJoiner(", ").setEmptyValue("''");
    fields.stream().filter(Field::isPacked).forEach(field -> texts.add(field.sql()));
    return "SELECT %s, encode(concat(%s)) FROM (%s) AS given(%s)"
        .formatted(
            fields.stream()
                .map(field -> field.isPacked() ? "strlen(" + field.sql() + ")" : field.sql())
                .collect(joining(", ")),
            texts,
            query,
            Slot.names(slots));
  }

  private static Field field(Slot slot) {
    String value = "CAST(%s AS %s)".formatted(Sql.name(slot.name()), slot.type());
    String text = "CAST(%s AS VARCHAR)".formatted(Sql.name(slot.name()));
    return switch (slot.type().replaceFirst("\\(.*", "")) {
      case "VARCHAR" -> new Field(Form.TEXT, text);
      // The text of jsonb follows the number of its format.
      case "JSON" -> new Field(Form.TEXT, "chr(1) || " + text);
      case "DECIMAL" -> new Field(Form.NUMERIC, "CAST(%s AS VARCHAR)".formatted(value));
      case "BLOB" -> new Field(Form.BYTES, value);
      case "BOOLEAN" -> new Field(Form.BOOLEAN, value);
      case "INTEGER" -> new Field(Form.INT4, value);
      case "BIGINT" -> new Field(Form.INT8, value);
      case "DOUBLE" -> new Field(Form.FLOAT8, value);
      case "UUID" -> new Field(Form.UUID, value);
      case "TIME" -> new Field(Form.INT8, "epoch_us(%s)".formatted(value));
      case "DATE" ->
          new Field(
              Form.INT4,
              orInfinite(
                  value,
                  "CAST(%s - DATE '2000-01-01' AS INTEGER)".formatted(value),
                  Integer.MAX_VALUE));
      case "TIMESTAMP", "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" ->
          new Field(
              Form.INT8,
              orInfinite(
                  value, "epoch_us(%s) - %d".formatted(value, EPOCH_MICROS), Long.MAX_VALUE));
      default -> throw new IllegalArgumentException("No binary form for " + slot.type());
    };
  }

  private static String orInfinite(String moment, String finite, long largest) {
    return "CASE WHEN isfinite(%1$s) THEN %2$s WHEN %1$s = 'infinity' THEN %3$d WHEN %1$s = '-infinity' THEN -%3$d - 1 END"
        .formatted(moment, finite, largest);
  }

  private void writeRow(ResultSet row) throws SQLException {
    byte[] texts = row.getBytes(fields.size() + 1);
    int at = 0;
    makeRoom(Short.BYTES);
    out.putShort((short) fields.size());
    for (int column = 1; column <= fields.size(); column++) {
      makeRoom(LONGEST_FIXED_FIELD);
      Field field = fields.get(column - 1);
      if (!field.isPacked()) {
        writeValue(field.form(), row, column);
        continue;
      }
      int length = (int) row.getLong(column);
      if (row.wasNull()) {
        out.putInt(NULL);
      } else if (field.form() == Form.TEXT) {
        writeBytes(texts, at, length);
      } else {
        writeNumeric(texts, at, at + length);
      }
      at += length;
    }
  }

  private void writeValue(Form form, ResultSet row, int column) throws SQLException {
    int start = out.position();
    switch (form) {
      case BOOLEAN -> out.putInt(1).put((byte) (row.getBoolean(column) ? 1 : 0));
      case INT4 -> out.putInt(Integer.BYTES).putInt(row.getInt(column));
      case INT8 -> out.putInt(Long.BYTES).putLong(row.getLong(column));
      case FLOAT8 -> out.putInt(Double.BYTES).putDouble(row.getDouble(column));
      default -> {
        if (form == Form.UUID && row.getObject(column) instanceof UUID id) {
          out.putInt(2 * Long.BYTES)
              .putLong(id.getMostSignificantBits())
              .putLong(id.getLeastSignificantBits());
        } else if (form == Form.BYTES && row.getObject(column) != null) {
          byte[] bytes = row.getBytes(column);
          writeBytes(bytes, 0, bytes.length);
        }
      }
    }
    if (row.wasNull()) {
      out.position(start).putInt(NULL);
    }
  }

  private void writeBytes(byte[] bytes, int from, int length) throws SQLException {
    out.putInt(length);
    makeRoom(length);
    if (length > out.remaining()) {
      copy.writeToCopy(bytes, from, length);
    } else {
      out.put(bytes, from, length);
    }
  }

  /** The count of groups, the first one's power of 10,000, the sign, the scale, then the groups. */
  private void writeNumeric(byte[] text, int from, int end) {
    boolean negative = text[from] == '-';
    int first = negative ? from + 1 : from;
    int point = first;
    while (point < end && text[point] != '.') {
      point++;
    }
    int scale = Math.max(0, end - point - 1);
    int whole = (point - first + DIGITS_PER_GROUP - 1) / DIGITS_PER_GROUP;
    int groups = whole + (scale + DIGITS_PER_GROUP - 1) / DIGITS_PER_GROUP;
    out.putInt(Short.BYTES * (4 + groups)).putShort((short) groups).putShort((short) (whole - 1));
    out.putShort(negative ? NEGATIVE : 0).putShort((short) scale);
    for (int group = 0; group < groups; group++) {
      int start = point + (group - whole) * DIGITS_PER_GROUP + (group < whole ? 0 : 1);
      int value = 0;
      for (int i = start; i < start + DIGITS_PER_GROUP; i++) {
        value = 10 * value + (i >= first && i < end ? text[i] - '0' : 0);
      }
      out.putShort((short) value);
    }
  }

  private void makeRoom(int bytes) throws SQLException {
    if (out.remaining() < bytes) {
      flush();
    }
  }

  private void flush() throws SQLException {
    copy.writeToCopy(out.array(), 0, out.position());
    out.clear();
  }
}
