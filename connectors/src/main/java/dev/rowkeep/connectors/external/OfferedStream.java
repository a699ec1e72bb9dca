package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.StreamInfo;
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
  private static final List<Mode> WHOLE =
      List.of(Mode.OVERWRITE, Mode.MIRROR, Mode.OVERWRITE_DEDUP, Mode.APPEND);
  private static final List<Mode> ALL =
      Stream.concat(WHOLE.stream(), Stream.of(Mode.INCREMENTAL, Mode.INCREMENTAL_DEDUP)).toList();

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
        choice == CursorChoice.NONE ? WHOLE : ALL,
        choice == CursorChoice.NONE ? null : cursor,
        null,
        choice == CursorChoice.SOURCE ? Set.of(StreamInfo.Trait.FIXED_CURSOR) : Set.of());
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
