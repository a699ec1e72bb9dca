package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The columns that an API declares for a stream, and where each record holds their cells. */
final class ColumnList {
  /**
   * @param holder the dotted path of the object with the cell
   * @param absent the cell of a record that leaves the field out
   */
  private record Column(Field field, String holder, String id, @Nullable String absent) {}

  private final List<Column> columns;

  private ColumnList(List<Column> columns) {
    this.columns = columns;
  }

  /** {@code listed} holds one record for each column. */
  static ColumnList of(Endpoint block, List<ObjectNode> listed) {
    List<Column> columns = new ArrayList<>();
    Map<String, String> own = block.pairs("own");
    own.forEach(
        (name, type) -> columns.add(new Column(new Field(name, type(type)), "", name, null)));
    Map<String, String> types = block.pairs("types");
    Map<String, String> absent = block.pairs("absent");
    String holder = block.get("values").orElse("");
    String nameField = block.get("name").orElse("name");
    for (ObjectNode column : listed) {
      String name = Trees.at(column, nameField).asText();
      String kind = Trees.at(column, block.get("type").orElse("type")).asText();
      String type = types.get(kind);
      columns.add(
          new Column(
              new Field(
                  own.containsKey(name) ? holder + "." + name : name,
                  type == null ? null : type(type)),
              holder,
              Trees.at(column, block.get("id").orElse(nameField)).asText(),
              absent.get(kind)));
    }
    return new ColumnList(columns);
  }

  private static ColumnType type(String slug) {
    return Slugs.parse(ColumnType.class, slug, "column type");
  }

  ColumnList only(Predicate<String> name) {
    return new ColumnList(columns.stream().filter(c -> name.test(c.field().name())).toList());
  }

  List<Field> fields() {
    return columns.stream().map(Column::field).toList();
  }

  /** What the API calls the listed columns, for a request that must name them. */
  ArrayNode ids() {
    ArrayNode ids = Trees.MAPPER.createArrayNode();
    columns.stream().filter(c -> !c.holder().isEmpty()).forEach(c -> ids.add(c.id()));
    return ids;
  }

  @Nullable String[] cells(ObjectNode record) {
    @Nullable String[] cells = new String[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      Column column = columns.get(i);
      cells[i] = cell(column, Trees.at(record, column.holder()).path(column.id()));
    }
    return cells;
  }

  /** The cells that are not NULL, by their columns' names. */
  ObjectNode filledCells(ObjectNode record) {
    ObjectNode filled = Trees.MAPPER.createObjectNode();
    @Nullable String[] cells = cells(record);
    for (int i = 0; i < cells.length; i++) {
      if (cells[i] != null) {
        filled.put(columns.get(i).field().name(), cells[i]);
      }
    }
    return filled;
  }

  private static @Nullable String cell(Column column, JsonNode value) {
    ColumnType type = column.field().type();
    if (!Trees.isFilled(value)) {
      return column.absent();
    }
    if (type == ColumnType.JSON) {
      return value.toString();
    }
    // A failed formula comes wrapped, as in {"error": "#ERROR!"}.
    JsonNode plain = value.isObject() && value.size() == 1 ? value.elements().next() : value;
    if (plain.isContainerNode()) {
      return value.toString();
    }
    return type != ColumnType.TEXT && plain.equals(TextNode.valueOf("")) ? null : plain.asText();
  }
}
