package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A message's type and, for a record, where its data lies in the line, found without a tree. */
final class Envelope {
  String type = "";
  @Nullable String stream;
  @Nullable String namespace;
  int dataOffset = -1;
  int dataLength;

  private Envelope() {}

  /** Null when the line is not one whole JSON object. */
  static @Nullable Envelope of(byte[] line, int offset, int length, boolean nestsRecords) {
    Envelope envelope = new Envelope();
    try (JsonParser parser = Documents.SKIMMER.createParser(line, offset, length)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        JsonToken value = parser.nextToken();
        if (name.equals("type") && value == JsonToken.VALUE_STRING) {
          envelope.type = parser.getText().toUpperCase(Locale.ROOT);
        } else if (nestsRecords && name.equals("record") && value == JsonToken.START_OBJECT) {
          for (name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            envelope.note(name, "data", parser, offset);
          }
        } else {
          envelope.note(name, nestsRecords ? "" : "record", parser, offset);
        }
      }
      return parser.nextToken() == null ? envelope : null;
    } catch (StreamConstraintsException e) {
      throw Documents.tooLarge();
    } catch (IOException notJson) {
      return null;
    }
  }

  private void note(String name, String dataName, JsonParser parser, int offset)
      throws IOException {
    JsonToken value = parser.currentToken();
    if (value == JsonToken.START_OBJECT && name.equals(dataName)) {
      int start = (int) parser.currentTokenLocation().getByteOffset();
      parser.skipChildren();
      dataOffset = start < 0 ? -1 : offset + start;
      dataLength = (int) parser.currentLocation().getByteOffset() - start;
    } else if (value == JsonToken.VALUE_STRING && name.equals("stream")) {
      stream = parser.getText();
    } else if (value == JsonToken.VALUE_STRING && name.equals("namespace")) {
      namespace = parser.getText();
    } else {
      parser.skipChildren();
    }
  }
}
