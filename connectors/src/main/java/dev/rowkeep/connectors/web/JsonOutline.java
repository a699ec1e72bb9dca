package dev.rowkeep.connectors.web;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** What paging needs to know of a JSON document, found in one pass that skips over its records. */
public final class JsonOutline {
  private static final JsonFactory JSON =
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

  /**
   * An array outside any other array.
   *
   * @param checksum of its bytes, to tell a repeated page
   * @param values for each wanted field, its values in the array's objects, nulls left out
   */
  public record Array(
      long size, boolean holdsObjects, long checksum, Map<String, List<String>> values) {
    public static final Array EMPTY = new Array(0, false, 0, Map.of());

    public List<String> valuesOf(String field) {
      return values.getOrDefault(field, List.of());
    }
  }

  private final byte[] document;
  private final Set<String> wanted;
  private final Map<String, Array> arrays = new LinkedHashMap<>();
  private final Map<String, String> scalars = new LinkedHashMap<>();
  private final Set<String> numbers = new HashSet<>();

  private JsonOutline(byte[] document, Set<String> wanted) {
    this.document = document;
    this.wanted = wanted;
  }

  /** Empty unless the bytes are one whole JSON value. {@code wanted} are dotted record fields. */
  public static Optional<JsonOutline> of(byte[] document, Set<String> wanted) {
    JsonOutline outline = new JsonOutline(document, wanted);
    try (JsonParser parser = JSON.createParser(document)) {
      if (parser.nextToken() == null) {
        return Optional.empty();
      }
      outline.visit(parser, "");
      return parser.nextToken() == null ? Optional.of(outline) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** By dotted path; the path of a document that is itself an array is empty. */
  public Map<String, Array> arrays() {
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
    return arrays.values().stream().anyMatch(Array::holdsObjects);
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

  private void visit(JsonParser parser, String path) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      for (String name; (name = parser.nextFieldName()) != null; ) {
        parser.nextToken();
        visit(parser, path.isEmpty() ? name : path + "." + name);
      }
    } else if (token == JsonToken.START_ARRAY) {
      arrays.put(path, array(parser));
    } else {
      scalars.put(path, token == JsonToken.VALUE_NULL ? "" : parser.getText());
      if (token.isNumeric()) {
        numbers.add(path);
      }
    }
  }

  private Array array(JsonParser parser) throws IOException {
    int start = (int) parser.currentLocation().getByteOffset();
    Map<String, List<String>> values = new HashMap<>();
    long size = 0;
    boolean holdsObjects = false;
    for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; size++) {
      holdsObjects |= token == JsonToken.START_OBJECT;
      if (token == JsonToken.START_OBJECT && !wanted.isEmpty()) {
        collect(parser, "", values);
      } else {
        parser.skipChildren();
      }
    }
    // Offsets are unknown in a document that is not UTF-8.
    int end = start < 0 ? document.length : (int) parser.currentLocation().getByteOffset();
    return new Array(size, holdsObjects, checksum(Math.max(0, start), end), values);
  }

  private void collect(JsonParser parser, String prefix, Map<String, List<String>> values)
      throws IOException {
    for (String name; (name = parser.nextFieldName()) != null; ) {
      String path = prefix.isEmpty() ? name : prefix + name;
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_OBJECT) {
        collect(parser, path + ".", values);
      } else if (token == JsonToken.START_ARRAY) {
        parser.skipChildren();
      } else if (token != JsonToken.VALUE_NULL) {
        for (String field : wanted) {
          if (field.equalsIgnoreCase(path)) {
            values.computeIfAbsent(field, unused -> new ArrayList<>()).add(parser.getText());
          }
        }
      }
    }
  }

  /** Two different 32-bit sums, since one alone would collide within a long read. */
  private long checksum(int start, int end) {
    long both = 0;
    for (Checksum sum : List.of(new CRC32(), new CRC32C())) {
      sum.update(document, start, end - start);
      both = (both << 32) | sum.getValue();
    }
    return both;
  }
}
