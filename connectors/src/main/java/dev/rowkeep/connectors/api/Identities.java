package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Knows a page's records when they come again, though a field may change with each request. */
final class Identities {
  private static final List<String> ID_FIELDS = List.of("id", "_id", "uuid", "objectID", "key");

  private Identities() {}

  /** The records' ids, if each has its own. */
  static Optional<List<String>> ids(ApiPage page) {
    return ID_FIELDS.stream()
        .filter(field -> page.records().lastValueOf(field).isPresent())
        .map(page.records()::valuesOf)
        .filter(ids -> Set.copyOf(ids).size() == page.size())
        .findFirst();
  }

  /** Their ids, or else all their text. */
  static List<String> of(ApiPage page) {
    return ids(page).orElseGet(() -> tree(page).valueStream().map(JsonNode::toString).toList());
  }

  /** Parses no more than two records, unless the pages are likely to be the same. */
  static boolean areSame(ApiPage one, ApiPage other) {
    if (one.size() != other.size() || one.size() == 0) {
      return one.size() == other.size();
    }
    if (one.records().checksum() == other.records().checksum()) {
      return true;
    }
    Optional<String> lastId = one.records().lastValueOf("id");
    return lastId.isPresent()
        && lastId.equals(other.records().lastValueOf("id"))
        && of(one).equals(of(other))
        && areNearlyEqual(tree(one).path(0), tree(other).path(0));
  }

  /** Readings of one station at two times share an id too, but little else. */
  private static boolean areNearlyEqual(JsonNode one, JsonNode other) {
    long differing =
        one.propertyStream().filter(f -> !f.getValue().equals(other.get(f.getKey()))).count();
    return differing <= Math.max(1, one.size() / 4);
  }

  private static JsonNode tree(ApiPage page) {
    return Trees.of(page.records().bytes(), page.reply());
  }
}
