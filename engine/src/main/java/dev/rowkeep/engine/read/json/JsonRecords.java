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
import dev.rowkeep.spi.Warning;
import dev.rowkeep.spi.json.JsonSketch;
import dev.rowkeep.spi.json.JsonTokens.Kind;
import dev.rowkeep.spi.json.PageFacts;
import dev.rowkeep.spi.json.RecordsFinder;
import dev.rowkeep.spi.json.RecordsPlace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the records of a JSON or JSON Lines file, or of an API's pages one after another. */
public final class JsonRecords implements AutoCloseable {
  private static final int DEEPEST_NESTING = 200;

  /** A file whose records' path is given is sketched only if it is small, or holds rows. */
  private static final long SMALL_BYTES = 1 << 20;

  private final ReadContext reading;
  private final JsonFactory json;
  private final RecordSpool records;
  private final List<Warning> warnings = new ArrayList<>();
  private String dialect = "JSON";

  /** Opens a parser on some input. */
  interface Input {
    JsonParser open(JsonFactory json) throws IOException;
  }

  /** Finds out how the records are laid out, which matters only if they are lists. */
  private interface Layout {
    @Nullable RecordsPlace get() throws IOException;
  }

  /** Objects at the paths in {@code wholePaths} stay JSON. */
  public JsonRecords(ReadContext reading, Set<String> wholePaths) {
    this.reading = reading;
    this.json =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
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
      boolean isSketched = path == null ? !lines : Files.size(file.path()) <= SMALL_BYTES;
      JsonSketch root = isSketched ? sketch(file, true) : JsonSketch.NULL;
      RecordsPlace place = root.is(Kind.OBJECT) || root.is(Kind.LIST) ? find(root, path) : null;
      if (place != null && place.path().isEmpty() && place.value().is(Kind.NULL)) {
        return;
      }
      try (JsonParser parser = json.createParser(file.open())) {
        if (place == null ? path == null : place.path().isEmpty()) {
          addTopValues(parser, place);
        } else if (place != null) {
          addAll(parser, place.path(), () -> place);
        } else if (path != null && !addAll(parser, path, () -> find(sketch(file, false), path))) {
          throw finder(sketch(file, false)).nothingAt(path);
        }
      }
      if (place != null) {
        account(root, place);
      }
    } catch (JsonProcessingException e) {
      throw explain(e);
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** The first value. With {@code ifAlone}, an object that others follow is left undrawn. */
  private JsonSketch sketch(Utf8File file, boolean ifAlone) throws IOException {
    try (JsonParser parser = json.createParser(file.open())) {
      JsonSketch first = JsonSketch.read(new ParserTokens(parser));
      boolean isOneOfMany = first.is(Kind.OBJECT) && parser.nextToken() != null;
      return ifAlone && isOneOfMany ? JsonSketch.NULL : first;
    }
  }

  private RecordsFinder finder(JsonSketch root) {
    return new RecordsFinder(root, !reading.config().isOn(ReadContext.NO_HEADER));
  }

  private RecordsPlace find(JsonSketch root, @Nullable String path) {
    RecordsFinder finder = finder(root);
    RecordsPlace place =
        path == null
            ? finder.find()
            : finder
                .at(path, null)
                .filter(found -> found.path().isEmpty() || !found.value().is(Kind.NULL))
                .orElseThrow(() -> finder.nothingAt(path));
    if (place.isNewReading()) {
      reading.notice(RecordsPlace.NEW_READING);
    }
    return place;
  }

  private void account(JsonSketch root, RecordsPlace place) {
    if (isReply(reading) && root.reportsError() && !place.path().equals("errors")) {
      throw RecordsFinder.failure();
    }
    PageFacts.of(Map.of(), root, place)
        .signOfMore(records.count())
        .flatMap(sign -> accountForMore(sign.describe(), reading))
        .ifPresent(warnings::add);
  }

  private static boolean isReply(ReadContext reading) {
    return reading.config().address().regionMatches(true, 0, "http", 0, 4);
  }

  /** A file is all that there is, whatever it says, but an address has the rest to give. */
  public static Optional<Warning> accountForMore(String sign, ReadContext reading) {
    if (reading.config().get("paging").isPresent()) {
      return Optional.empty();
    }
    if (isReply(reading)) {
      throw PageFacts.onlyOnePage(sign);
    }
    return Optional.of(
        new Warning(
            "one-page",
            "The file is one page of a longer list, as %s shows. For all pages, connect the API's address."
                .formatted(sign)));
  }

  private void addTopValues(JsonParser parser, @Nullable RecordsPlace place) throws IOException {
    if (parser.nextToken() == JsonToken.START_ARRAY) {
      addItems(parser, () -> place);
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
        addItems(parser, () -> null);
      }
    } catch (JsonProcessingException e) {
      throw explain(e);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }

  /** Adds the records at a path in each top value, and says whether the path was there. */
  private boolean addAll(JsonParser parser, String path, Layout layout) throws IOException {
    String steps = RecordsPlace.steps(path);
    boolean found = false;
    while (parser.nextToken() != null) {
      found |= addAt(parser, steps, layout);
    }
    dialect = steps.isEmpty() ? "JSON" : "JSON, records in " + steps;
    return found;
  }

  private boolean addAt(JsonParser parser, String path, Layout layout) throws IOException {
    JsonToken token = parser.currentToken();
    if (path.isEmpty() && token == JsonToken.START_ARRAY) {
      addItems(parser, layout);
      return true;
    }
    if (path.isEmpty()
        && token == JsonToken.START_OBJECT
        && parser.getParsingContext().getParent().inRoot()) {
      records.add(parser, null);
      return true;
    }
    if (!token.isStructStart() || path.isEmpty()) {
      parser.skipChildren();
      return false;
    }
    boolean takesEach = token == JsonToken.START_OBJECT && path.equals(RecordsPlace.EACH_FIELD);
    boolean found = takesEach;
    for (long index = 0; !parser.nextToken().isStructEnd(); index++) {
      String name = token == JsonToken.START_ARRAY ? Long.toString(index) : parser.currentName();
      if (token == JsonToken.START_OBJECT) {
        parser.nextToken();
      }
      if (takesEach) {
        records.add(parser, name);
      } else if (path.equals(name) || path.startsWith(name + ".")) {
        // Matching by prefix lets a field's own name hold a dot.
        found |= addAt(parser, path.substring(Math.min(path.length(), name.length() + 1)), layout);
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private void addItems(JsonParser parser, Layout layout) throws IOException {
    RecordsPlace rows = null;
    boolean isFirst = true;
    for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
      rows = isFirst && token == JsonToken.START_ARRAY ? layout.get() : rows;
      if (rows == null || token != JsonToken.START_ARRAY) {
        records.add(parser, null);
      } else if (isFirst && rows.hasHeader()) {
        parser.skipChildren();
      } else {
        records.addRow(parser, rows::column);
      }
      isFirst &= token == JsonToken.VALUE_NULL;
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
    Loaded loaded = records.load(table, dialect);
    warnings.addAll(loaded.warnings());
    return new Loaded(loaded.fields(), loaded.rows(), loaded.dialect(), warnings, loaded.gaps());
  }

  @Override
  public void close() {
    records.close();
  }
}
