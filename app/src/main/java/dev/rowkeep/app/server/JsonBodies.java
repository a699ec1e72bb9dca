package dev.rowkeep.app.server;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.UncheckedIOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a request's JSON as a record, so that no null gets where the record allows none. */
public final class JsonBodies {
  private JsonBodies() {}

  /** A record's fields as JSON has them, where those of an unwrapped part stand among its own. */
  public static List<RecordComponent> fieldsOf(Class<?> record) {
    return Stream.of(record.getRecordComponents())
        .flatMap(
            field ->
                field.getAccessor().isAnnotationPresent(JsonUnwrapped.class)
                    ? fieldsOf(field.getType()).stream()
                    : Stream.of(field))
        .toList();
  }

  public static boolean isNullable(RecordComponent field) {
    return field.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  /** Whether a request must give this field. */
  public static boolean isRequired(RecordComponent field) {
    return !isNullable(field)
        && !List.of(List.class, Set.class, Map.class, boolean.class).contains(field.getType());
  }

  /** Errors name fields and never quote values, which may be secrets. */
  static <T> T read(byte[] body, Class<T> type) {
    try {
      JsonNode tree =
          Json.read(
              body.length == 0 ? "{}" : new String(body, StandardCharsets.UTF_8), JsonNode.class);
      complete(tree, type, "body");
      return Json.read(tree.toString(), type);
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof JsonMappingException wrong && !wrong.getPath().isEmpty()) {
        if (wrong.getCause() instanceof RowkeepException refusal) {
          throw refusal;
        }
        throw invalid(
            wrong.getPath().stream()
                .map(
                    step ->
                        step.getFieldName() == null
                            ? "[" + step.getIndex() + "]"
                            : "." + step.getFieldName())
                .collect(joining("", "body", " has a value that it cannot take.")));
      }
      throw invalid("The request's body is not the JSON that this route takes.");
    }
  }

  private static void complete(JsonNode node, Type type, String place) {
    if (node.isNull()) {
      throw invalid(place + " cannot be null.");
    }
    if (type instanceof ParameterizedType container) {
      Type[] arguments = container.getActualTypeArguments();
      node.forEach(item -> complete(item, arguments[arguments.length - 1], "An item of " + place));
    } else if (type instanceof Class<?> record
        && record.isRecord()
        && node instanceof ObjectNode object) {
      completeRecord(object, fieldsOf(record), place);
    }
  }

  private static void completeRecord(
      ObjectNode object, List<RecordComponent> fields, String place) {
    List<String> names = fields.stream().map(RecordComponent::getName).toList();
    for (Map.Entry<String, JsonNode> given : object.properties()) {
      if (!names.contains(given.getKey())) {
        throw invalid(
            "%s has no field %s; it takes %s."
                .formatted(place, Words.quote(given.getKey()), Words.and(names)));
      }
    }
    for (RecordComponent field : fields) {
      String name = field.getName();
      if (object.hasNonNull(name)) {
        complete(object.get(name), field.getGenericType(), place + "." + name);
      } else if (isRequired(field)) {
        throw invalid("%s.%s is missing.".formatted(place, name));
      } else if (!isNullable(field) && field.getType() == Map.class) {
        object.putObject(name);
      } else if (!isNullable(field) && field.getType() != boolean.class) {
        object.putArray(name);
      }
    }
  }

  private static RowkeepException invalid(String message) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT, message, "/api/openapi.json describes each route's body.");
  }
}
