package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * An array in a UTF-8 JSON document, measured by matching its brackets. Its items are not parsed or
 * checked here, since whoever takes them does that. Jackson's {@code skipChildren} takes about
 * three times the processor time.
 */
final class JsonArray {
  static final JsonArray EMPTY = at(new byte[] {'[', ']'}, 0).orElseThrow();

  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7f * EACH_BYTE;
  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] document;
  private final int start;
  private int end;
  private int lastItem;
  private long size;
  private long checksum;

  private JsonArray(byte[] document, int start) {
    this.document = document;
    this.start = start;
  }

  /** The array that opens at {@code start}; empty if it never closes. */
  static Optional<JsonArray> at(byte[] document, int start) {
    JsonArray array = new JsonArray(document, start);
    boolean awaitsItem = true;
    for (int i = start + 1; i < document.length; i = afterValueOrByte(document, i)) {
      byte next = document[i];
      if (next == ']') {
        array.end = i + 1;
        return Optional.of(array);
      }
      if (next == ',') {
        awaitsItem = true;
      } else if (awaitsItem && next > ' ') {
        awaitsItem = false;
        array.size++;
        array.lastItem = i;
      }
    }
    return Optional.empty();
  }

  private static int afterValueOrByte(byte[] document, int at) {
    return switch (document[at]) {
      case '"' -> afterString(document, at);
      case '{', '[' -> afterBrackets(document, at);
      default -> at + 1;
    };
  }

  static int afterString(byte[] document, int at) {
    int i = at + 1;
    while (i < document.length && document[i] != '"') {
      i += document[i] == '\\' ? 2 : 1;
    }
    return i + 1;
  }

  static int afterBrackets(byte[] document, int at) {
    int depth = 0;
    int quotes = 0;
    int i = at;
    while (i < document.length) {
      // Up to the next bracket or backslash only quotes matter, so bytes go by eight at a time.
      if (i + Long.BYTES <= document.length) {
        long word = (long) EIGHT_BYTES.get(document, i);
        long folded = word | (0x20 * EACH_BYTE);
        long stops = matches(folded, '{') | matches(folded | EACH_BYTE, '}');
        if (stops == 0) {
          quotes += Long.bitCount(matches(word, '"'));
          i += Long.BYTES;
          continue;
        }
        quotes += Long.bitCount(matches(word, '"') & (Long.lowestOneBit(stops) - 1));
        i += Long.numberOfTrailingZeros(stops) / Byte.SIZE;
      }
      byte next = document[i++];
      if (next == '\\') {
        i++;
      } else if (next == '"') {
        quotes++;
      } else if (quotes % 2 == 0 && (next == '{' || next == '[')) {
        depth++;
      } else if (quotes % 2 == 0 && (next == '}' || next == ']') && --depth == 0) {
        break;
      }
    }
    return i;
  }

  /** The top bit of each byte that is this character. */
  private static long matches(long word, char wanted) {
    long difference = word ^ (wanted * EACH_BYTE);
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
  }

  int end() {
    return end;
  }

  long size() {
    return size;
  }

  byte[] bytes() {
    return end - start == document.length ? document : Arrays.copyOfRange(document, start, end);
  }

  /** Two different 32-bit sums, since one alone would collide within a long read. */
  long checksum() {
    if (checksum == 0) {
      for (Checksum sum : List.of(new CRC32(), new CRC32C())) {
        sum.update(document, start, end - start);
        checksum = (checksum << 32) | sum.getValue();
      }
    }
    return checksum;
  }

  /** A dotted field's values in the items, nulls left out. This parses the items. */
  List<String> valuesOf(String field) {
    return values(start, field);
  }

  /** A dotted field's value in the last item, which alone is parsed. */
  Optional<String> lastValueOf(String field) {
    return size > 0 && document[lastItem] == '{'
        ? values(lastItem, field).stream().findFirst()
        : Optional.empty();
  }

  private List<String> values(int from, String field) {
    List<String> values = new ArrayList<>();
    try (JsonParser parser = JsonSkimmer.JSON.createParser(document, from, end - from)) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        collect(parser, field, values);
      }
      while (from == start && parser.nextToken() != JsonToken.END_ARRAY) {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
          collect(parser, field, values);
        } else {
          parser.skipChildren();
        }
      }
    } catch (IOException e) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT, "The API's records are not valid JSON.", "Sync again later.");
    }
    return values;
  }

  private static void collect(JsonParser parser, String path, List<String> values)
      throws IOException {
    for (String name; (name = parser.nextFieldName()) != null; ) {
      JsonToken token = parser.nextToken();
      int length = name.length();
      boolean leadsThere = path.regionMatches(true, 0, name, 0, length);
      if (leadsThere && token == JsonToken.START_OBJECT && path.startsWith(".", length)) {
        collect(parser, path.substring(length + 1), values);
      } else if (token.isStructStart()) {
        parser.skipChildren();
      } else if (leadsThere && length == path.length() && token != JsonToken.VALUE_NULL) {
        values.add(parser.getText());
      }
    }
  }
}
