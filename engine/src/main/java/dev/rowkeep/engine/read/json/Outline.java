package dev.rowkeep.engine.read.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The places in a JSON object where records could be. */
final class Outline {
  private static final Set<String> FAILURES = Set.of("error", "errors");
  private static final Set<String> BESIDE_RECORDS =
      Set.of("errors", "warnings", "messages", "links", "_links", "meta", "metadata", "paging");
  private static final int MOST_NAMES = 50;

  private final Set<String> topNames = new LinkedHashSet<>();
  private final List<String> ofObjects = new ArrayList<>();
  private final List<String> ofValues = new ArrayList<>();
  private final List<String> empty = new ArrayList<>();
  private boolean reportsFailure;
  private boolean holdsOnlyObjects = true;

  /** Reads the object that the parser is at. */
  Outline(JsonParser parser) throws IOException {
    walk(parser, "");
  }

  private void walk(JsonParser parser, String prefix) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      boolean filled = token.isStructStart() || token == JsonToken.VALUE_TRUE;
      if (token == JsonToken.START_OBJECT) {
        walk(parser, prefix + name + ".");
      } else if (token == JsonToken.START_ARRAY) {
        filled = noteArray(parser, prefix + name);
      }
      if (prefix.isEmpty()) {
        note(topNames, name);
        holdsOnlyObjects &= token == JsonToken.START_OBJECT;
        filled |= token == JsonToken.VALUE_STRING && parser.getTextLength() > 0;
        reportsFailure |= filled && FAILURES.contains(name);
      }
    }
  }

  private boolean noteArray(JsonParser parser, String path) throws IOException {
    JsonToken first = parser.nextToken();
    boolean filled = first != JsonToken.END_ARRAY;
    note(first == JsonToken.START_OBJECT ? ofObjects : filled ? ofValues : empty, path);
    for (JsonToken item = first; item != JsonToken.END_ARRAY; item = parser.nextToken()) {
      parser.skipChildren();
    }
    return filled;
  }

  private static void note(Collection<String> names, String name) {
    if (names.size() < MOST_NAMES) {
      names.add(name);
    }
  }

  /** The path of the one obvious array; empty when the object holds no array of records. */
  Optional<String> obviousArray() {
    List<String> main = withoutAsides(ofObjects);
    if (main.isEmpty() && reportsFailure) {
      throw failure();
    }
    // Beside an id, an empty list is more likely a record's field than a wrapper's records.
    List<String> unfilled = topNames.contains("id") ? List.of() : withoutAsides(empty);
    List<String> candidates = main.isEmpty() && unfilled.isEmpty() ? ofObjects : main;
    if (candidates.size() > 1) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "The JSON has several lists of records: " + String.join(", ", candidates) + ".",
          "Choose one, such as --records " + candidates.get(0) + ".");
    }
    return (candidates.isEmpty() ? unfilled : candidates).stream().findFirst();
  }

  private static List<String> withoutAsides(List<String> paths) {
    return paths.stream()
        .filter(path -> !BESIDE_RECORDS.contains(path.split("\\.", 2)[0]))
        .toList();
  }

  /** Whether it looks like records filed under their ids, and so not like one record. */
  boolean isIndex() {
    return holdsOnlyObjects && topNames.size() != 1;
  }

  RowkeepException noRecordsAt(@Nullable String path) {
    if (reportsFailure) {
      return failure();
    }
    List<String> arrays = Stream.of(ofObjects, empty, ofValues).flatMap(List::stream).toList();
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        "The JSON has no list of records%s. Its fields are: %s."
            .formatted(path == null ? "" : " at '" + path + "'", String.join(", ", topNames)),
        arrays.isEmpty()
            ? "Check the address. If each field is a record, give --records '*'."
            : "Name the list with --records: " + String.join(", ", arrays) + ".");
  }

  // The reply's own words are left out, since they may repeat a token that was sent.
  private static RowkeepException failure() {
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        "The JSON reports an error in place of records.",
        "Open the address to read the error, and check the credentials and parameters.");
  }
}
