package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.StreamInfo.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stream in a program's catalog.
 *
 * @param entry as the program wrote it, to be handed back for a read
 * @param labels the names that its messages may carry
 */
record OfferedStream(
    StreamInfo info, JsonNode entry, Set<String> labels, @Nullable String namespace) {
  /** Whether a stream can be read from a cursor, and who chooses it. */
  enum CursorChoice {
    NONE,
    USER,
    SOURCE
  }

  static StreamInfo describe(
      String name,
      JsonNode schema,
      List<String> key,
      CursorChoice choice,
      @Nullable String cursor) {
    List<Field> fields = new ArrayList<>();
    addFields(schema, "", fields);
    return new StreamInfo(
        name,
        fields,
        key,
        modes(key, choice),
        cursor,
        null,
        choice == CursorChoice.SOURCE
            ? Set.of(Trait.CHANGES, Trait.FIXED_CURSOR)
            : Set.of(Trait.CHANGES));
  }

  /** A program may send a record again when it changes during the read. */
  private static List<Mode> modes(List<String> key, CursorChoice choice) {
    Mode first = key.isEmpty() ? Mode.OVERWRITE : Mode.OVERWRITE_DEDUP;
    return Stream.of(
            first,
            Mode.OVERWRITE,
            Mode.MIRROR,
            Mode.OVERWRITE_DEDUP,
            Mode.APPEND,
            Mode.INCREMENTAL,
            Mode.INCREMENTAL_DEDUP)
        .distinct()
        .filter(mode -> choice != CursorChoice.NONE || !mode.needsCursor())
        .toList();
  }

  /** Objects whose fields the schema leaves open. Flattened, they could make endless columns. */
  Set<String> freeObjects() {
    return info.fields().stream()
        .filter(field -> field.type() == ColumnType.JSON)
        .map(Field::name)
        .filter(
            name ->
                Stream.concat(info.key().stream(), Stream.ofNullable(info.cursor()))
                    .noneMatch(used -> used.startsWith(name + ".")))
        .collect(Collectors.toSet());
  }

  /** Nested objects become dotted columns, as their records will. */
  private static void addFields(JsonNode schema, String prefix, List<Field> fields) {
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      if (property.getValue().path("properties").isEmpty()) {
        fields.add(new Field(prefix + property.getKey(), type(property.getValue())));
      } else {
        addFields(property.getValue(), prefix + property.getKey() + ".", fields);
      }
    }
  }

  private static @Nullable ColumnType type(JsonNode schema) {
    Set<String> types = Documents.types(schema);
    return switch (types.size() == 1 ? types.iterator().next() : "") {
      case "integer" -> ColumnType.INTEGER;
      case "number" -> ColumnType.DECIMAL;
      case "boolean" -> ColumnType.BOOLEAN;
      case "array", "object" -> ColumnType.JSON;
      case "string" ->
          switch (schema.path("format").asText()) {
            case "date-time" -> ColumnType.TIMESTAMPTZ;
            case "date" -> ColumnType.DATE;
            default -> ColumnType.TEXT;
          };
      default -> null;
    };
  }
}
