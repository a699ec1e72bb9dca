package dev.rowkeep.connectors.database;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.util.RawValue;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Spells a JDBC array of any depth as JSON. */
final class JdbcArrays {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private JdbcArrays() {}

  static @Nullable String read(ResultSet row, int column) throws SQLException {
    Array array = row.getArray(column);
    return array == null ? null : json(array).toString();
  }

  private static JsonNode json(@Nullable Object value) throws SQLException {
    if (value instanceof Array array) {
      return json(array.getArray());
    }
    if (value != null && value.getClass().isArray() && !(value instanceof byte[])) {
      ArrayNode items = JSON.arrayNode();
      for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
        items.add(json(java.lang.reflect.Array.get(value, i)));
      }
      return items;
    }
    String text = Cells.spell(value);
    if (text == null) {
      return JSON.nullNode();
    }
    boolean bare = value instanceof Boolean || (value instanceof Number && text.matches("-?\\d.*"));
    return bare ? JSON.rawValueNode(new RawValue(text)) : JSON.textNode(text);
  }
}
