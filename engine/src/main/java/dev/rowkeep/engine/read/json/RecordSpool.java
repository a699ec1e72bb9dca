package dev.rowkeep.engine.read.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.rowkeep.engine.read.staging.FieldGaps;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.RowSpool;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Flattens the records of JSON or XML into rows, collecting their fields as they appear. */
public final class RecordSpool implements AutoCloseable {
  private static final Pattern DATE_OR_TIME =
      Pattern.compile(
          "\\d{1,4}([-/.])\\d\\d?\\1\\d|\\d\\d?:\\d\\d|(\\d\\d?[ -])?\\p{L}{3,9}[ -]\\d");

  /** Objects that never hold a value take memory too, though they make no column. */
  private static final int PATHS_PER_COLUMN = 5;

  /** A path into the records. It becomes a column once it holds something other than an object. */
  public static final class Node {
    final String path;
    final @Nullable SerializedString name;
    final Map<String, Node> children = new HashMap<>();
    @Nullable Node firstChild;
    @Nullable Node nextSibling;
    int column = -1;
    long records;
    boolean staysWhole;
    boolean hasJson;
    boolean hasLiterals;
    @Nullable String firstString;

    Node(String path, String name) {
      this.path = path;
      // Half a surrogate pair cannot be encoded for the comparison.
      this.name =
          StandardCharsets.UTF_8.newEncoder().canEncode(name) ? new SerializedString(name) : null;
    }

    boolean isUnused() {
      return !hasJson && !hasLiterals && firstString == null;
    }

    /** A string stays text even if it spells a number; JSON has no other way to send a date. */
    @Nullable ColumnType type() {
      if (hasJson) {
        return hasLiterals || firstString != null ? ColumnType.TEXT : ColumnType.JSON;
      }
      boolean inferred =
          firstString == null || (!hasLiterals && DATE_OR_TIME.matcher(firstString).lookingAt());
      return inferred ? null : ColumnType.TEXT;
    }
  }

  private final JsonFactory json;
  private final Limits limits;
  private final Set<String> wholePaths;
  private final RowSpool spool;
  private final Node root = new Node("value", "");
  private final Node memberName = new Node("key", "");
  private final List<Node> columns = new ArrayList<>();
  private @Nullable String[] cells = new String[16];
  private @Nullable String repeatedField;
  private final Set<String> emptyObjects = new HashSet<>();
  private int paths;
  private long characters;

  public RecordSpool(JsonFactory json, ReadContext reading, Set<String> wholePaths) {
    this.wholePaths = wholePaths;
    this.json = json;
    this.limits = reading.limits();
    this.spool = new RowSpool(reading, reading.progress());
  }

  /** Takes the value that the parser is at. {@code key} is its name if an object holds it. */
  void add(JsonParser parser, @Nullable String key) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NULL) {
      return;
    }
    startRecord();
    if (key != null) {
      setString(memberName, key);
    }
    read(parser, parser.currentToken(), root);
    endRecord();
  }

  /** Takes the list that the parser is at as one record, with these names for its cells. */
  void addRow(JsonParser parser, IntFunction<String> names) throws IOException {
    startRecord();
    for (int cell = 0; parser.nextToken() != JsonToken.END_ARRAY; cell++) {
      read(parser, parser.currentToken(), child(root, names.apply(cell)));
    }
    endRecord();
  }

  public void startRecord() {
    Arrays.fill(cells, 0, columns.size(), null);
    characters = 0;
  }

  public void endRecord() {
    spool.write(cells, columns.size());
  }

  /** The record itself, whose children are its fields. */
  public Node root() {
    return root;
  }

  /** Sets a cell whose type is to be inferred from its text. */
  public void setUntyped(Node node, @Nullable String text) {
    node.hasLiterals |= text != null;
    set(node, text);
  }

  public void setJson(Node node, @Nullable String text) {
    node.hasJson = true;
    set(node, text);
  }

  private void read(JsonParser parser, JsonToken token, Node node) throws IOException {
    switch (token) {
      case START_OBJECT, START_ARRAY -> {
        if (token == JsonToken.START_ARRAY || node.staysWhole) {
          setJson(node, compact(parser));
        } else {
          readFields(parser, node);
        }
      }
      case VALUE_STRING -> setString(node, parser.getText());
      case VALUE_NULL -> set(node, null);
      default -> setUntyped(node, parser.getText());
    }
  }

  /**
   * Fields mostly come in the same order as last time, and a name is quicker to check than find.
   */
  private void readFields(JsonParser parser, Node parent) throws IOException {
    Node field = nextField(parser, parent, parent.firstChild);
    parent.firstChild = field;
    if (field == null) {
      emptyObjects.add(parent.path);
    }
    while (field != null) {
      read(parser, parser.nextToken(), field);
      field.nextSibling = nextField(parser, parent, field.nextSibling);
      field = field.nextSibling;
    }
  }

  private @Nullable Node nextField(JsonParser parser, Node parent, @Nullable Node expected)
      throws IOException {
    if (expected == null || expected.name == null) {
      parser.nextToken();
    } else if (parser.nextFieldName(expected.name)) {
      return expected;
    }
    return parser.hasToken(JsonToken.FIELD_NAME) ? child(parent, parser.currentName()) : null;
  }

  public Node child(Node parent, String name) {
    Node child = parent.children.get(name);
    if (child == null) {
      limits.checkColumns(Math.max(parent.children.size() + 1, ++paths / PATHS_PER_COLUMN));
      child = new Node(parent.equals(root) ? name : parent.path + "." + name, name);
      Limits.checkName(child.path);
      child.staysWhole =
          wholePaths.contains(child.path)
              || (!parent.equals(root) && wholePaths.contains("*." + name));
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

  /** Gives it the next column, if it has none yet. */
  public void place(Node node) {
    if (node.column < 0) {
      node.column = columns.size();
      columns.add(node);
      limits.checkColumns(columns.size());
      cells = columns.size() > cells.length ? Arrays.copyOf(cells, 2 * cells.length) : cells;
    }
  }

  private void set(Node node, @Nullable String text) {
    place(node);
    characters += text == null ? 0 : text.length();
    if (limits.isRowTooLarge(characters)) {
      throw limits.rowTooLarge("in record " + (spool.rows() + 1));
    }
    if (cells[node.column] != null) {
      repeatedField = node.path;
    }
    cells[node.column] = text;
    node.records++;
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

  public long count() {
    return spool.rows();
  }

  private List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    for (Node column : columns) {
      fields.add(new Field(column.path, column.type()));
    }
    return fields;
  }

  public Loaded load(TextTable table, String dialect) {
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
    return new Loaded(table.drop(fields(), nullObjects), rows, dialect, warnings, gaps(rows));
  }

  private FieldGaps gaps(long rows) {
    FieldGaps gaps = new FieldGaps(new HashSet<>(), new HashSet<>(emptyObjects), new HashSet<>());
    for (Node column : columns) {
      gaps.hollow().add(column.path);
      if (column.records < rows) {
        gaps.optional().add(column.path);
      }
      if (column.isUnused()) {
        gaps.nulls().add(column.path);
      }
    }
    return gaps;
  }

  @Override
  public void close() {
    spool.close();
  }
}
