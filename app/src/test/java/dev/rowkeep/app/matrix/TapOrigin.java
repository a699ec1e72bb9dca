package dev.rowkeep.app.matrix;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.testkit.TableModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A Singer tap. Given a state, it sends only the records with a higher cursor. */
record TapOrigin(Path folder) implements Origin {
  /** Each line of "records" is a cursor, a space and a message. */
  private static final String TAP =
      """
      cd "$(dirname "$0")"
      from=0
      while [ $# -gt 0 ]; do
        case $1 in
          --about) exit 2 ;;
          --discover) exec cat catalog ;;
          --state) from=$(tr -cd 0-9 < "$2") ;;
        esac
        shift
      done
      highest=$from
      while read -r at message; do
        [ "$at" -le "$from" ] || printf '%s\\n' "$message"
        [ "$at" -le "$highest" ] || highest=$at
      done < records
      echo '{"type": "STATE", "value": {"at": '$highest'}}'
      """;

  @Override
  public List<String> arguments() {
    return List.of("singer:sh '%s'".formatted(folder.resolve("tap.sh")));
  }

  @Override
  public void hold(Content content) throws IOException {
    Map<String, Object> properties = new LinkedHashMap<>();
    content.header().forEach(column -> properties.put(column, Map.of()));
    Map<String, Object> stream =
        Map.of("stream", "data", "schema", Map.of("properties", properties));
    Files.writeString(folder.resolve("tap.sh"), TAP);
    Files.writeString(folder.resolve("catalog"), Json.write(Map.of("streams", List.of(stream))));
    Files.write(
        folder.resolve("records"), content.records().stream().map(TapOrigin::line).toList());
  }

  private static String line(Map<String, Object> record) {
    return "%s {\"type\": \"RECORD\", \"stream\": \"data\", \"record\": %s}"
        .formatted(record.get(TableModel.CURSOR), Json.write(record));
  }
}
