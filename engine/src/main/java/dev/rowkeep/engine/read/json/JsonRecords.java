package dev.rowkeep.engine.read.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.read.staging.Utf8File;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the records of a JSON or JSON Lines file, or of an API's pages one after another. */
public final class JsonRecords implements AutoCloseable {
  private static final int DEEPEST_NESTING = 200;

  /** As a path's last step: each field of the object there is a record. */
  private static final String MEMBERS = "*";

  private final ReadContext reading;
  private final JsonFactory json;
  private final RecordSpool records;
  private String dialect = "JSON";

  /** Opens a parser on some input. */
  interface Input {
    JsonParser open(JsonFactory json) throws IOException;
  }

  /** Objects at the paths in {@code wholePaths} stay JSON. */
  public JsonRecords(ReadContext reading, Set<String> wholePaths) {
    this.reading = reading;
    this.json =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST_NESTING)
                    .maxStringLength(reading.limits().cellBytes())
                    .maxNumberLength(reading.limits().cellBytes())
                    .build())
            .build();
    this.records = new RecordSpool(json, reading, wholePaths);
  }

  /** With {@code lines}, even a lone object is a record and not a wrapper around records. */
  public void addFile(Utf8File file, boolean lines) {
    try {
      String path = reading.config().get(ReadContext.RECORDS).orElse(null);
      path = path == null && !lines ? findRecords(file) : path;
      try (JsonParser parser = json.createParser(file.open())) {
        if (path == null) {
          addTopValues(parser);
        } else if (!addAll(parser, path)) {
          throw noRecordsAt(file, path);
        }
      }
    } catch (JsonProcessingException e) {
      throw explain(e);
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** Null when the records are at the top. */
  private @Nullable String findRecords(Utf8File file) throws IOException {
    try (JsonParser parser = json.createParser(file.open())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      Outline outline = new Outline(parser);
      if (parser.nextToken() != null) {
        return null;
      }
      Optional<String> path = outline.obviousArray();
      if (path.isEmpty() && outline.isIndex()) {
        throw outline.noRecordsAt(null);
      }
      return path.orElse(null);
    }
  }

  private RowkeepException noRecordsAt(Utf8File file, String path) throws IOException {
    try (JsonParser parser = json.createParser(file.open())) {
      parser.nextToken();
      return new Outline(parser).noRecordsAt(path);
    }
  }

  private void addTopValues(JsonParser parser) throws IOException {
    if (parser.nextToken() == JsonToken.START_ARRAY) {
      addItems(parser);
      if (parser.nextToken() != null) {
        throw new RowkeepException(
            ErrorCode.BAD_FORMAT,
            "The JSON goes on after its list ends, on line %d."
                .formatted(parser.currentLocation().getLineNr()),
            "Send one list of records, or one object on each line.");
      }
      return;
    }
    for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
      records.add(parser, null);
    }
    dialect = "JSON Lines";
  }

  /** Takes arrays of records, one after another. */
  void addArrays(Input input) {
    try (JsonParser parser = input.open(json)) {
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        if (token != JsonToken.START_ARRAY) {
          throw new IllegalArgumentException("A source sent JSON records outside an array.");
        }
        addItems(parser);
      }
    } catch (JsonProcessingException e) {
      throw explain(e);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }

  /** Adds the records at a path in each top value, and says whether the path was there. */
  private boolean addAll(JsonParser parser, String path) throws IOException {
    String steps = path.replaceFirst("^\\$?\\.|^\\$$", "");
    boolean found = false;
    while (parser.nextToken() != null) {
      found |= addAt(parser, steps);
    }
    dialect = steps.isEmpty() ? "JSON" : "JSON, records in " + steps;
    return found;
  }

  private boolean addAt(JsonParser parser, String path) throws IOException {
    JsonToken token = parser.currentToken();
    if (path.isEmpty() && token == JsonToken.START_ARRAY) {
      addItems(parser);
      return true;
    }
    if (token != JsonToken.START_OBJECT || path.isEmpty()) {
      parser.skipChildren();
      return false;
    }
    boolean found = path.equals(MEMBERS);
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      if (path.equals(MEMBERS)) {
        records.add(parser, name);
      } else if (path.equals(name) || path.startsWith(name + ".")) {
        // Matching by prefix lets a field's own name hold a dot.
        found |= addAt(parser, path.substring(Math.min(path.length(), name.length() + 1)));
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private void addItems(JsonParser parser) throws IOException {
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      records.add(parser, null);
    }
  }

  private RowkeepException explain(JsonProcessingException failure) {
    String reason = String.valueOf(failure.getOriginalMessage());
    if (failure instanceof StreamConstraintsException && reason.startsWith("Name length")) {
      return Limits.nameTooLong();
    }
    if (failure instanceof StreamConstraintsException) {
      return reason.contains("nesting")
          ? new RowkeepException(
              ErrorCode.TOO_LARGE,
              "The JSON has more than " + DEEPEST_NESTING + " levels of nesting.",
              "Have the origin send flatter records.")
          : reading.limits().cellTooLarge("in record " + (records.count() + 1));
    }
    var at = failure.getLocation();
    String place =
        at == null ? "" : " on line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
    if (reason.contains("end-of-input")) {
      return new RowkeepException(
          ErrorCode.CUT_SHORT,
          "The JSON is cut short: it ends" + place + " with a bracket or quote still open.",
          "Export or download it again.");
    }
    if (reason.startsWith("Unexpected character ('<'")) {
      return new RowkeepException(
          ErrorCode.WEB_PAGE,
          "A web page or XML stands" + place + ", where JSON was expected.",
          "Check the address and the credentials.");
    }
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        "The JSON is not valid" + place + ".",
        "Look there for a missing or extra comma, quote or bracket.");
  }

  public Loaded load(TextTable table) {
    return records.load(table, dialect);
  }

  @Override
  public void close() {
    records.close();
  }
}
