package dev.rowkeep.bench;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.sync.run.Outcome;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A million records from a Singer tap, against parsing the same lines from a file and no more. */
final class ExternalSuite {
  private static final int RECORDS = 1_000_000;
  private static final String LINE =
      """
      {"type":"RECORD","stream":"items","record":{"id":%1$s,"name":"Product number %1$s",\
      "price":%2$s.5,"active":true,"updated":"2024-03-01T10:00:00Z",\
      "note":"Some longer text about the product"},"time_extracted":"2024-03-01T10:00:00Z"}
      """;
  private static final String TAP =
      """
      case "$*" in
        *--discover*) echo '{"streams":[{"stream":"items","key_properties":["id"],"schema":{}}]}' ;;
        *) exec cat "$1" ;;
      esac
      """;

  private ExternalSuite() {}

  static void records(Lab lab) throws Exception {
    Path lines = lines(lab);
    int records = lab.scaled(RECORDS);
    Path script = Files.writeString(lab.newFolder().resolve("tap.sh"), TAP);
    String tap = "singer:sh '%s' '%s'".formatted(script, lines);
    ObjectMapper json = new ObjectMapper();
    lab.rounds(
        () -> {
          lab.time("parsing to trees", () -> parse(json, lines, records));
          lab.time("tokenizing", () -> tokenize(json, lines, records));
          try (Product product = new Product(lab, "")) {
            lab.time(
                "first load",
                () -> Product.expectRows(records, product.add(tap, Map.of(), StreamEdit.NONE)));
            lab.time("reading, nothing changed", () -> product.sync(Outcome.UNCHANGED));
          }
        });
    lab.report("reading, nothing changed", "parsing to trees", 2);
    lab.report("reading, nothing changed", "tokenizing", 0);
    lab.report("first load", "parsing to trees", 2);

    // The lines are several times the size of this heap, so holding them would fail.
    String home = lab.newFolder().toString();
    lab.time(
        "first load, new process, 48 MB heap",
        () ->
            Lab.exec(
                "env",
                "ROWKEEP_JAVA_OPTS=-Xmx48m",
                System.getProperty("rowkeep.launcher"),
                "add",
                "t",
                tap,
                "--home",
                home));
    lab.report("first load, new process, 48 MB heap", "parsing to trees", 0);
  }

  static Path lines(Lab lab) throws IOException {
    Path file = lab.data("external-" + lab.scaled(RECORDS)).resolve("records.jsonl");
    if (!Files.exists(file)) {
      try (Writer out = Files.newBufferedWriter(file)) {
        for (int id = 0; id < lab.scaled(RECORDS); id++) {
          out.write(LINE.formatted(id, id % 997));
        }
      }
    }
    return file;
  }

  private static void parse(ObjectMapper json, Path lines, int records) throws IOException {
    long fields = 0;
    try (MappingIterator<JsonNode> messages =
        json.readerFor(JsonNode.class).readValues(lines.toFile())) {
      while (messages.hasNext()) {
        fields += messages.next().path("record").size();
      }
    }
    Lab.expect(fields == 6L * records, "parsing", fields);
  }

  private static void tokenize(ObjectMapper json, Path lines, int records) throws IOException {
    long messages = 0;
    try (JsonParser parser = json.createParser(lines.toFile())) {
      for (; parser.nextToken() != null; messages++) {
        parser.skipChildren();
      }
    }
    Lab.expect(messages == records, "tokenizing", messages);
  }
}
