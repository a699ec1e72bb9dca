package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.spi.Notice;
import java.util.List;

/** Leaves out the records and fields that a description does not want. */
final class Trimmer {
  static final Notice VOLATILE =
      Notice.newRule("volatile-fields", "values that differ on each request are left out");

  private final List<String> skipIf;
  private final List<String> dropped;
  private final List<String> volatiles;
  private final List<String[]> droppedBeside;

  Trimmer(Endpoint stream) {
    skipIf = stream.lines("skip-if");
    dropped = stream.lines("drop");
    volatiles = stream.lines("volatile");
    droppedBeside = stream.lines("drop-beside").stream().map(line -> line.split("=", 2)).toList();
    if (droppedBeside.stream().anyMatch(pair -> pair.length < 2)) {
      throw ApiSettings.invalid("drop-beside", "a field and the fields to drop beside it");
    }
  }

  boolean keeps(ObjectNode record) {
    JsonNode mark = Trees.first(record, skipIf);
    return mark.isMissingNode() || (mark.isBoolean() && !mark.asBoolean());
  }

  /** Whether a column's value differs on each request. A name may end in {@code *}. */
  boolean isVolatile(String column) {
    return volatiles.stream().anyMatch(name -> matches(name, column));
  }

  /** Says whether a volatile field was among those left out. */
  boolean trim(ObjectNode record) {
    dropped.forEach(path -> remove(record, path));
    boolean hadVolatile = false;
    for (String path : volatiles) {
      hadVolatile |= remove(record, path);
    }
    for (String[] pair : droppedBeside) {
      for (JsonNode holder : record.findParents(pair[0])) {
        ((ObjectNode) holder).remove(pair[1]);
      }
    }
    return hadVolatile;
  }

  /** A path leads through lists to each of their items. */
  private static boolean remove(JsonNode holder, String path) {
    boolean found = false;
    String[] steps = path.split("\\.", 2);
    if (holder.isArray()) {
      for (JsonNode item : holder) {
        found |= remove(item, path);
      }
    } else if (holder instanceof ObjectNode object) {
      found =
          steps.length == 2
              ? remove(object.path(steps[0]), steps[1])
              : object.properties().removeIf(field -> matches(path, field.getKey()));
    }
    return found;
  }

  private static boolean matches(String pattern, String name) {
    return pattern.endsWith("*")
        ? name.startsWith(pattern.substring(0, pattern.length() - 1))
        : name.equals(pattern);
  }
}
