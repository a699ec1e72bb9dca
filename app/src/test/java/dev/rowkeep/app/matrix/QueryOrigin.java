package dev.rowkeep.app.matrix;

import dev.rowkeep.app.cli.KeptEngine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A query over another table, which mirrors a file with each row's line in a column. */
final class QueryOrigin implements Origin {
  private final FileOrigin file;
  private KeptEngine rowkeep;
  private String made;
  private List<String> header = List.of();

  QueryOrigin(Path folder) {
    file = new FileOrigin(folder.resolve("a.csv"), FileOrigin.delimited(","));
  }

  @Override
  public void serve(KeptEngine engine, String connection) {
    rowkeep = engine;
    made = connection;
  }

  @Override
  public List<String> arguments() {
    return List.of(
        "sql:SELECT * EXCLUDE (line) FROM views.in_%s__data ORDER BY line".formatted(made));
  }

  @Override
  public void hold(Content content) throws Exception {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Map<String, String> row : content.rows()) {
      rows.add(new HashMap<>(row));
      rows.get(rows.size() - 1).put("line", Integer.toString(rows.size()));
    }
    file.hold(
        new Content(Stream.concat(content.header().stream(), Stream.of("line")).toList(), rows));
    String input = "in_" + made;
    if (header.isEmpty()) {
      rowkeep.json(List.of("add", input, file.file().toString(), "--json"));
    } else {
      // The matrix runs each sync itself.
      rowkeep.engine().schedules().pause(made, "");
      rowkeep.json(List.of("sync", input, "--json", "--accept"));
    }
    if (!content.header().containsAll(header)) {
      rowkeep.json(List.of("purge", input, "--missing-columns", "--yes", "--json"));
    }
    header = List.copyOf(content.header());
  }
}
