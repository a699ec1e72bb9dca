package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.rowkeep.spi.json.JsonSketch;
import dev.rowkeep.spi.json.JsonTokens;
import dev.rowkeep.spi.json.RecordsPlace;
import dev.rowkeep.spi.json.RecordsPlace.Form;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Sketches a reply and cuts out its records, leaping over them where a parser would crawl. */
final class JsonSkimmer implements JsonTokens {
  static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final byte[] document;
  private final Map<Integer, JsonArray> measured = new HashMap<>();
  private int start;
  private int end;

  JsonSkimmer(byte[] reply) {
    boolean hasUtf16Mark = reply.length > 1 && (reply[0] & 0xfe) == 0xfe;
    this.document =
        hasUtf16Mark
            ? new String(reply, StandardCharsets.UTF_16).getBytes(StandardCharsets.UTF_8)
            : reply;
    this.end = reply.length > 2 && reply[0] == (byte) 0xef ? 3 : 0;
  }

  /** Empty unless the reply is one whole list or object. Whoever takes the records checks those. */
  Optional<JsonSketch> sketch() {
    try {
      JsonSketch root = JsonSketch.read(this);
      if (root.is(Kind.LIST)) {
        end = list(root.place()).end();
      }
      skipSeparators();
      return Optional.of(root)
          .filter(
              whole -> end == document.length && (whole.is(Kind.LIST) || whole.is(Kind.OBJECT)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The records as a list of objects, however they were laid out. */
  JsonArray records(RecordsPlace records) throws IOException {
    if (records.value().is(Kind.NULL)) {
      return JsonArray.EMPTY;
    }
    if (records.form() == Form.ITEMS) {
      return list(records.value().place());
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    end = records.value().place() + 1;
    if (records.hasHeader()) {
      skip(next());
    }
    for (Kind kind = next(); kind != Kind.END; kind = next()) {
      out.write(',');
      if (records.form() == Form.FIELDS) {
        copyMember(out);
      } else if (kind == Kind.LIST) {
        copyRow(records, out);
      } else {
        copy(kind, out);
      }
    }
    out.write(']');
    byte[] list = out.toByteArray();
    list[0] = '[';
    return JsonArray.at(list, 0).orElse(JsonArray.EMPTY);
  }

  private void copyRow(RecordsPlace records, ByteArrayOutputStream out) throws IOException {
    out.write('{');
    int cells = 0;
    for (Kind kind = next(); kind != Kind.END; kind = next()) {
      write(out, cells == 0 ? "\"" : ",\"");
      out.write(JsonStringEncoder.getInstance().quoteAsUTF8(records.column(cells++)));
      write(out, "\":");
      copy(kind, out);
    }
    out.write('}');
  }

  private void copyMember(ByteArrayOutputStream out) throws IOException {
    int nameStart = start;
    int nameEnd = end;
    Kind value = next();
    if (value == Kind.NULL) {
      copy(value, out);
      return;
    }
    write(out, "{\"key\":");
    out.write(document, nameStart, nameEnd - nameStart);
    if (value == Kind.OBJECT) {
      for (Kind name = next(); name != Kind.END; name = next()) {
        out.write(',');
        copy(name, out);
        out.write(':');
        copy(next(), out);
      }
    } else {
      write(out, ",\"value\":");
      copy(value, out);
    }
    out.write('}');
  }

  private void copy(Kind kind, ByteArrayOutputStream out) {
    skip(kind);
    out.write(document, start, end - start);
  }

  private void skip(Kind kind) {
    if (kind == Kind.OBJECT || kind == Kind.LIST) {
      end = Math.min(document.length, JsonArray.afterBrackets(document, start));
    }
  }

  private static void write(ByteArrayOutputStream out, String ascii) {
    out.writeBytes(ascii.getBytes(StandardCharsets.US_ASCII));
  }

  private JsonArray list(int place) throws IOException {
    JsonArray known = measured.get(place);
    if (known == null) {
      known = JsonArray.at(document, place).orElseThrow(() -> new IOException("An open list"));
      measured.put(place, known);
    }
    return known;
  }

  @Override
  public Kind next() throws IOException {
    skipSeparators();
    if (end >= document.length) {
      throw new IOException("The document is cut short.");
    }
    start = end++;
    Kind kind =
        switch (document[start]) {
          case '{' -> Kind.OBJECT;
          case '[' -> Kind.LIST;
          case '}', ']' -> Kind.END;
          case '"' -> Kind.TEXT;
          case 't', 'f' -> Kind.BOOLEAN;
          case 'n' -> Kind.NULL;
          case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'N', 'I' -> Kind.NUMBER;
          default -> throw new IOException("This is not JSON.");
        };
    if (kind == Kind.TEXT) {
      end = Math.min(document.length, JsonArray.afterString(document, start));
    } else if (kind == Kind.BOOLEAN || kind == Kind.NULL || kind == Kind.NUMBER) {
      while (end < document.length && document[end] > ' ' && ",]}".indexOf(document[end]) < 0) {
        end++;
      }
    }
    return kind;
  }

  private void skipSeparators() {
    while (end < document.length && " \t\r\n,:".indexOf(document[end]) >= 0) {
      end++;
    }
  }

  @Override
  public String text() throws IOException {
    String written = new String(document, start, end - start, StandardCharsets.UTF_8);
    if (document[start] != '"' || written.length() < 2) {
      return written;
    }
    if (written.indexOf('\\') < 0) {
      return written.substring(1, written.length() - 1);
    }
    try (JsonParser parser = JSON.createParser(written)) {
      parser.nextToken();
      return parser.getText();
    }
  }

  @Override
  public int place() {
    return start;
  }

  @Override
  public void leave(int place) throws IOException {
    if (document[place] == '[') {
      end = list(place).end();
      return;
    }
    for (Kind kind = next(); kind != Kind.END; kind = next()) {
      skip(kind);
    }
  }
}
