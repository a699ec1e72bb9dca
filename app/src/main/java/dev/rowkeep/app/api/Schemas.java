package dev.rowkeep.app.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rowkeep.app.server.JsonBodies;
import dev.rowkeep.spi.Slugs;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** JSON Schemas of Java types, as {@code Json} writes them. Each record becomes a named one. */
final class Schemas {
  private final Map<Class<?>, String> names = new HashMap<>();
  private final Map<String, Object> named = new TreeMap<>();

  Map<String, Object> named() {
    return named;
  }

  Map<String, Object> of(Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return generic.getRawType() == Map.class
          ? Map.of("type", "object", "additionalProperties", of(arguments[1]))
          : Map.of("type", "array", "items", of(arguments[0]));
    }
    if (!(type instanceof Class<?> plain)) {
      return Map.of();
    }
    if (plain.isRecord()) {
      return Map.of("$ref", "#/components/schemas/" + define(plain));
    }
    if (plain.isEnum()) {
      return Map.of(
          "type",
          "string",
          "enum",
          Stream.of(plain.getEnumConstants()).map(each -> Slugs.of((Enum<?>) each)).toList());
    }
    return switch (plain.getSimpleName()) {
      case "String" -> Map.of("type", "string");
      case "boolean", "Boolean" -> Map.of("type", "boolean");
      case "int", "Integer", "long", "Long" -> Map.of("type", "integer");
      case "double", "Double", "BigDecimal" -> Map.of("type", "number");
      case "Instant" -> Map.of("type", "string", "format", "date-time");
      default -> Map.of();
    };
  }

  private static String jsonName(RecordComponent field) {
    JsonProperty renamed = field.getAccessor().getAnnotation(JsonProperty.class);
    return renamed == null ? field.getName() : renamed.value();
  }

  private String define(Class<?> record) {
    String known = names.get(record);
    if (known != null) {
      return known;
    }
    String name = record.getSimpleName();
    for (int copy = 2; names.containsValue(name); copy++) {
      name = record.getSimpleName() + copy;
    }
    names.put(record, name);
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (RecordComponent field : JsonBodies.fieldsOf(record)) {
      Map<String, Object> schema = of(field.getGenericType());
      properties.put(
          jsonName(field),
          JsonBodies.isNullable(field)
              ? Map.of("anyOf", List.of(schema, Map.of("type", "null")))
              : schema);
      if (JsonBodies.isRequired(field)) {
        required.add(jsonName(field));
      }
    }
    named.put(name, Map.of("type", "object", "properties", properties, "required", required));
    return name;
  }
}
