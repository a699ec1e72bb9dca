package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Leaves out the records and fields that a description does not want. */
final class Trimmer {
  private final List<String> skipIf;
  private final List<String> dropped;
  private final List<String[]> droppedBeside;

  Trimmer(Endpoint stream) {
    skipIf = stream.lines("skip-if");
    dropped = stream.lines("drop");
    droppedBeside = stream.lines("drop-beside").stream().map(line -> line.split("=", 2)).toList();
    if (droppedBeside.stream().anyMatch(pair -> pair.length < 2)) {
      throw ApiSettings.invalid("drop-beside", "a field and the fields to drop beside it");
    }
  }

  boolean keeps(ObjectNode record) {
    JsonNode mark = Trees.first(record, skipIf);
    return mark.isMissingNode() || (mark.isBoolean() && !mark.asBoolean());
  }

  void trim(ObjectNode record) {
    for (String path : dropped) {
      int dot = path.lastIndexOf('.');
      if (Trees.at(record, path.substring(0, Math.max(0, dot))) instanceof ObjectNode holder) {
        holder.remove(path.substring(dot + 1));
      }
    }
    for (String[] pair : droppedBeside) {
      for (JsonNode holder : record.findParents(pair[0])) {
        ((ObjectNode) holder).remove(pair[1]);
      }
    }
  }
}
