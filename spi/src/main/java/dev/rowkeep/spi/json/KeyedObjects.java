package dev.rowkeep.spi.json;

import dev.rowkeep.spi.json.JsonTokens.Kind;
import java.util.List;
import java.util.Map;

/** Tells an object that files records under their ids from one record with objects in it. */
final class KeyedObjects {
  /** So many objects that look alike are records, whatever they are filed under. */
  private static final int MANY = 10;

  private KeyedObjects() {}

  static boolean isKeyed(JsonSketch object) {
    List<JsonSketch> members = objectsIn(object);
    if (members.isEmpty()
        || !object.fields().values().stream().allMatch(v -> v.is(Kind.OBJECT) || v.is(Kind.NULL))) {
      return false;
    }
    if (hasIdsForNames(object)) {
      return members.size() > 1
          || members.get(0).fields().keySet().stream().noneMatch(FieldNames::holdsRecords);
    }
    return members.size() > 1
        && members.stream().allMatch(member -> areAlike(members.get(0), member))
        && (members.size() >= MANY || members.stream().noneMatch(KeyedObjects::holdsObjectLists));
  }

  static boolean hasIdsForNames(JsonSketch object) {
    return object.fields().entrySet().stream().allMatch(KeyedObjects::isFiledUnderItsId);
  }

  private static boolean isFiledUnderItsId(Map.Entry<String, JsonSketch> member) {
    String name = member.getKey();
    return name.startsWith("-")
        || name.chars().anyMatch(Character::isDigit)
        || member.getValue().fields().values().stream().anyMatch(v -> v.text().equals(name));
  }

  /** Whether the member has a twin, which makes it one record of several. */
  @SuppressWarnings("ReferenceEquality") // An equal member is the best of twins.
  static boolean hasTwin(JsonSketch object, JsonSketch member) {
    return objectsIn(object).stream()
        .filter(other -> other != member)
        .limit(MANY)
        .anyMatch(other -> areAlike(member, other));
  }

  private static List<JsonSketch> objectsIn(JsonSketch object) {
    return object.fields().values().stream().filter(value -> value.is(Kind.OBJECT)).toList();
  }

  private static boolean areAlike(JsonSketch one, JsonSketch other) {
    List<String> shared =
        one.fields().keySet().stream().filter(other.fields()::containsKey).toList();
    return 2 * shared.size() >= Math.min(one.fields().size(), other.fields().size())
        && !shared.stream().allMatch(FieldNames::isEnvelope);
  }

  private static boolean holdsObjectLists(JsonSketch object) {
    return object.fields().values().stream()
        .anyMatch(value -> value.isListOf(Kind.OBJECT) || holdsObjectLists(value));
  }
}
