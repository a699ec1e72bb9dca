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
import java.util.function.BiConsumer;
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
    eachColumn(schema, "", (column, own) -> fields.add(new Field(column, type(own))));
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

  /** Singer's way to keep an amount from a float is to send it as a string with this format. */
  List<Field> decimalsInStrings() {
    List<Field> fields = new ArrayList<>();
    eachColumn(
        entry.path("schema"),
        "",
        (column, own) -> {
          if (isSingerDecimal(own)) {
            fields.add(new Field(column, ColumnType.DECIMAL));
          }
        });
    return fields;
  }

  private static boolean isSingerDecimal(JsonNode schema) {
    return schema.path("format").asText().equals("singer.decimal")
        || schema.path("anyOf").valueStream().anyMatch(OfferedStream::isSingerDecimal);
  }

  /** Nested objects become dotted columns, as their records will. */
  private static void eachColumn(
      JsonNode schema, String prefix, BiConsumer<String, JsonNode> visitor) {
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      if (property.getValue().path("properties").isEmpty()) {
        visitor.accept(prefix + property.getKey(), property.getValue());
      } else {
        eachColumn(property.getValue(), prefix + property.getKey() + ".", visitor);
      }
    }
  }

  private static @Nullable ColumnType type(JsonNode schema) {
    if (isSingerDecimal(schema)) {
      return ColumnType.DECIMAL;
    }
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
