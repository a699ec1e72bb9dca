package dev.rowkeep.engine.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.rowkeep.engine.format.grid.Fingerprint;
import dev.rowkeep.engine.format.grid.Limits;
import dev.rowkeep.engine.format.grid.Loaded;
import dev.rowkeep.engine.format.grid.Reading;
import dev.rowkeep.engine.format.grid.RowSpool;
import dev.rowkeep.engine.format.grid.Segment;
import dev.rowkeep.engine.format.grid.TextTable;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Flattens JSON records into rows, collecting their fields as they appear. */
final class RecordSpool implements AutoCloseable {
  private static final Pattern DATE_OR_TIME =
      Pattern.compile(
          "\\d{1,4}([-/.])\\d\\d?\\1\\d|\\d\\d?:\\d\\d|(\\d\\d?[ -])?\\p{L}{3,9}[ -]\\d");

  /** A path into the records. It becomes a column once it holds something other than an object. */
  private static final class Node {
    final String path;
    final Map<String, Node> children = new HashMap<>();
    int column = -1;
    boolean staysWhole;
    boolean hasArrays;
    boolean hasLiterals;
    @Nullable String firstString;

    Node(String path) {
      this.path = path;
    }

    boolean isUnused() {
      return !hasArrays && !hasLiterals && firstString == null;
    }

    /** A string stays text even if it spells a number; JSON has no other way to send a date. */
    @Nullable ColumnType type() {
      if (hasArrays) {
        return hasLiterals || firstString != null ? ColumnType.TEXT : ColumnType.JSON;
      }
      boolean inferred =
          firstString == null || (!hasLiterals && DATE_OR_TIME.matcher(firstString).lookingAt());
      return inferred ? null : ColumnType.TEXT;
    }
  }

  private final JsonFactory json;
  private final Limits limits;
  private final RowSpool spool;
  private final Node root = new Node("value");
  private final Node memberName = new Node("key");
  private final List<Node> columns = new ArrayList<>();
  private @Nullable String[] cells = new String[16];
  private @Nullable String repeatedField;
  private Set<String> wholePaths = Set.of();

  RecordSpool(JsonFactory json, Reading reading) {
    this.json = json;
    this.limits = reading.limits();
    this.spool = new RowSpool(reading, reading.progress());
  }

  void keepWhole(Set<String> paths) {
    wholePaths = paths;
  }

  /** Takes the value that the parser is at. {@code key} is its name if an object holds it. */
  void add(JsonParser parser, @Nullable String key) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NULL) {
      return;
    }
    Arrays.fill(cells, 0, columns.size(), null);
    if (key != null) {
      setString(memberName, key);
    }
    read(parser, parser.currentToken(), root);
    spool.write(cells, columns.size());
  }

  private void read(JsonParser parser, JsonToken token, Node node) throws IOException {
    switch (node.staysWhole && token.isStructStart() ? JsonToken.START_ARRAY : token) {
      case START_OBJECT -> {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          read(parser, parser.nextToken(), child(node, name));
        }
      }
      case START_ARRAY -> {
        node.hasArrays = true;
        set(node, compact(parser));
      }
      case VALUE_STRING -> setString(node, parser.getText());
      case VALUE_NULL -> set(node, null);
      default -> {
        node.hasLiterals = true;
        set(node, parser.getText());
      }
    }
  }

  private Node child(Node parent, String name) {
    Node child = parent.children.get(name);
    if (child == null) {
      limits.checkColumns(parent.children.size() + 1);
      child = new Node(parent.equals(root) ? name : parent.path + "." + name);
      child.staysWhole = wholePaths.contains(child.path);
      parent.children.put(name, child);
    }
    return child;
  }

  private void setString(Node node, String text) {
    if (node.firstString == null || node.firstString.isEmpty()) {
      node.firstString = text;
    }
    set(node, text);
  }

  private void set(Node node, @Nullable String text) {
    if (node.column < 0) {
      node.column = columns.size();
      columns.add(node);
      limits.checkColumns(columns.size());
      cells = columns.size() > cells.length ? Arrays.copyOf(cells, 2 * cells.length) : cells;
    }
    if (cells[node.column] != null) {
      repeatedField = node.path;
    }
    cells[node.column] = text;
  }

  /** Copies an array or object without spaces, and with its numbers as they were spelled. */
  private String compact(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = json.createGenerator(text)) {
      do {
        if (parser.currentToken().isNumeric() && !parser.isNaN()) {
          copy.writeNumber(parser.getText());
        } else {
          copy.copyCurrentEvent(parser);
        }
        if (text.getBuffer().length() > limits.cellBytes()) {
          throw limits.cellTooLarge("in record " + (spool.rows() + 1));
        }
      } while (!copy.getOutputContext().inRoot() && parser.nextToken() != null);
    }
    return text.toString();
  }

  long count() {
    return spool.rows();
  }

  private List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    for (Node column : columns) {
      fields.add(new Field(column.path, column.type()));
    }
    return fields;
  }

  void addTo(Fingerprint fingerprint) {
    fingerprint.add(fields());
    for (Segment segment : spool.finish()) {
      fingerprint.add(segment.path());
    }
  }

  Loaded load(TextTable table, String dialect) {
    long rows = table.load(spool.finish(), columns.size());
    BitSet nullObjects = new BitSet();
    for (Node column : columns) {
      nullObjects.set(column.column, column.isUnused() && !column.children.isEmpty());
    }
    List<Warning> warnings = new ArrayList<>();
    if (repeatedField != null) {
      warnings.add(
          new Warning(
              "field-repeated",
              "A record has the field '%s' twice; the later value was kept."
                  .formatted(repeatedField)));
    }
    return new Loaded(table.drop(fields(), nullObjects), rows, dialect, warnings);
  }

  @Override
  public void close() {
    spool.close();
  }
}
