package dev.rowkeep.engine.query.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as JSON objects, one a line. Numbers keep every digit, and JSON cells nest. */
public final class JsonExport implements RowWriter {
  private final JsonGenerator json;
  private final List<Field> fields;
  private final List<SerializedString> names;
  private final boolean inArray;
  private boolean started;

  private JsonExport(OutputStream out, List<Field> fields, boolean inArray) {
    try {
      this.json = new JsonFactory().setRootValueSeparator(null).createGenerator(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.fields = fields;
    this.names = fields.stream().map(field -> new SerializedString(field.name())).toList();
    this.inArray = inArray;
  }

  static JsonExport array(OutputStream out, List<Field> fields) {
    return new JsonExport(out, fields, true);
  }

  static JsonExport lines(OutputStream out, List<Field> fields) {
    return new JsonExport(out, fields, false);
  }

  @Override
  public void write(@Nullable String[] cells) {
    try {
      json.writeRaw(inArray ? (started ? ",\n" : "[\n") : "");
      started = true;
      json.writeStartObject();
      for (int i = 0; i < cells.length; i++) {
        json.writeFieldName(names.get(i));
        writeValue(json, fields.get(i).type(), cells[i]);
      }
      json.writeEndObject();
      json.writeRaw(inArray ? "" : "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      json.writeRaw(inArray ? (started ? "\n]\n" : "[]\n") : "");
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a cell, given as exports spell its value. */
  public static void writeValue(
      JsonGenerator json, @Nullable ColumnType type, @Nullable String cell) throws IOException {
    if (cell == null) {
      json.writeNull();
    } else if (type == ColumnType.BOOLEAN) {
      json.writeBoolean(cell.startsWith("t"));
    } else if (type == ColumnType.JSON) {
      // In valid JSON a line break can only be white space.
      json.writeRawValue(cell.replace('\n', ' ').replace('\r', ' '));
    } else if (TerminalTable.isNumeric(type) && Character.isDigit(cell.charAt(cell.length() - 1))) {
      json.writeNumber(cell);
    } else {
      // NaN and Infinity end up here, since JSON has no such numbers.
      json.writeString(cell);
    }
  }
}
