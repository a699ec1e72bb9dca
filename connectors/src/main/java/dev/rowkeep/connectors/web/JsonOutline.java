package dev.rowkeep.connectors.web;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What paging needs to know of a JSON document, found without parsing its records. */
public final class JsonOutline {
  static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private static final Pattern MORE_FLAG =
      Pattern.compile("(?i)(?:.*\\.)?has_?(?:more|next)(?:_?pages?)?");
  private static final Pattern NEXT_POINTER =
      Pattern.compile(
          "(?i)(?:.*\\.)?(?:next_?(?:page_?)?(?:url|link|token|cursor)|next_?page"
              + "|next\\.(?:after|href))");

  private final Map<String, JsonArray> arrays = new LinkedHashMap<>();
  private final Map<String, String> scalars = new LinkedHashMap<>();
  private final Set<String> numbers = new HashSet<>();

  private JsonOutline() {}

  /** Empty unless the bytes are one whole JSON value, as far as can be told outside its arrays. */
  public static Optional<JsonOutline> of(byte[] reply) {
    byte[] document = asUtf8(reply);
    Deque<JsonArray> found = new ArrayDeque<>();
    ByteArrayOutputStream hollowed = new ByteArrayOutputStream();
    int copied = 0;
    for (int i = 0; i < document.length; ) {
      if (document[i] != '[') {
        i = document[i] == '"' ? JsonArray.afterString(document, i) : i + 1;
        continue;
      }
      Optional<JsonArray> array = JsonArray.at(document, i);
      if (array.isEmpty()) {
        return Optional.empty();
      }
      found.add(array.get());
      hollowed.write(document, copied, i + 1 - copied);
      i = array.get().end();
      copied = i - 1;
    }
    hollowed.write(document, copied, document.length - copied);
    JsonOutline outline = new JsonOutline();
    try (JsonParser parser = JSON.createParser(hollowed.toByteArray())) {
      if (parser.nextToken() == null) {
        return Optional.empty();
      }
      outline.visit(parser, "", found);
      return parser.nextToken() == null ? Optional.of(outline) : Optional.empty();
    } catch (StreamConstraintsException e) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The reply has too many levels of nesting, or a name or number of thousands of characters.",
          "Check the address, or have the origin send flatter replies.",
          e);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static byte[] asUtf8(byte[] document) {
    boolean hasUtf16Mark = document.length > 1 && (document[0] & 0xfe) == 0xfe;
    return hasUtf16Mark
        ? new String(document, StandardCharsets.UTF_16).getBytes(StandardCharsets.UTF_8)
        : document;
  }

  /** Those outside any other array, by dotted path; that of a document which is one is empty. */
  public Map<String, JsonArray> arrays() {
    return arrays;
  }

  /** The text at a dotted path outside the arrays, unless it is absent, null or empty. */
  public Optional<String> text(String path) {
    return Optional.ofNullable(scalars.get(path)).filter(text -> !text.isEmpty());
  }

  public boolean isNumber(String path) {
    return numbers.contains(path);
  }

  public boolean isNull(String path) {
    return "".equals(scalars.get(path));
  }

  public boolean holdsRecords() {
    return arrays.values().stream().anyMatch(JsonArray::holdsObjects);
  }

  public boolean isBare() {
    return arrays.isEmpty() && scalars.isEmpty();
  }

  /** The path of a field which, by its common name, says that another page follows. */
  public Optional<String> signOfMorePages() {
    List<Map.Entry<String, String>> flags =
        scalars.entrySet().stream().filter(f -> MORE_FLAG.matcher(f.getKey()).matches()).toList();
    Stream<Map.Entry<String, String>> signs =
        flags.isEmpty()
            ? scalars.entrySet().stream().filter(f -> pointsOnward(f.getKey(), f.getValue()))
            : flags.stream().filter(flag -> flag.getValue().equals("true"));
    return signs.map(Map.Entry::getKey).findFirst();
  }

  private static boolean pointsOnward(String path, String value) {
    if (path.equals("next") || path.endsWith(".next") || path.equals("@odata.nextLink")) {
      return value.matches("(?s)(?:https?://|/|.*\\?.*=).*");
    }
    return NEXT_POINTER.matcher(path).matches() && !value.matches("|0|-1|false");
  }

  private void visit(JsonParser parser, String path, Deque<JsonArray> found) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      for (String name; (name = parser.nextFieldName()) != null; ) {
        parser.nextToken();
        visit(parser, path.isEmpty() ? name : path + "." + name, found);
      }
    } else if (token == JsonToken.START_ARRAY) {
      arrays.put(path, found.remove());
      parser.skipChildren();
    } else {
      scalars.put(path, token == JsonToken.VALUE_NULL ? "" : parser.getText());
      if (token.isNumeric()) {
        numbers.add(path);
      }
    }
  }
}
