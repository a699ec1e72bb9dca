package dev.rowkeep.connectors.api;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.spi.json.JsonSketch;
import dev.rowkeep.spi.json.RecordsPlace;
import dev.rowkeep.spi.json.RecordsPlace.Form;
import dev.rowkeep.testkit.Fuzz;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonSkimmerTest {
  private static final String TRICKY = "\"\\[]{}|, \né東yZ_";

  private final ObjectMapper json = new ObjectMapper();
  private final Random random = Fuzz.random();

  private String text() {
    return random
        .ints(random.nextInt(20), 0, TRICKY.length())
        .mapToObj(at -> TRICKY.substring(at, at + 1))
        .collect(joining());
  }

  private ArrayNode array(int depth) {
    ArrayNode array = json.createArrayNode();
    IntStream.range(0, random.nextInt(4)).forEach(i -> array.add(value(depth - 1)));
    return array;
  }

  private JsonNode value(int depth) {
    return switch (random.nextInt(depth > 0 ? 5 : 2)) {
      case 0 -> new IntNode(random.nextInt());
      case 1 -> new TextNode(text());
      case 2 -> array(depth);
      default -> json.createObjectNode().put("id", text()).set(text(), value(depth - 1));
    };
  }

  @Test
  void matchingBracketsAgreesWithParsing() throws Exception {
    for (int round = 0; round < Fuzz.rounds(3000); round++) {
      ArrayNode records = array(4);
      String next = "x" + text();
      ObjectNode page = json.createObjectNode().put("before", text());
      page.set("data", records);
      page.set("other", array(2));
      page.putObject("paging").put("next", next);
      String sent = round % 2 == 0 ? page.toString() : page.toPrettyString();
      byte[] bytes =
          sent.getBytes(round % 10 == 0 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);

      JsonSkimmer skimmer = new JsonSkimmer(bytes);
      JsonSketch sketch = skimmer.sketch().orElseThrow();

      JsonSketch data = sketch.at("data").orElseThrow();
      JsonArray found =
          skimmer.records(new RecordsPlace("data", Form.ITEMS, data, List.of(), false, false));
      assertThat(json.readTree(found.bytes())).isEqualTo(records);
      assertThat(found.size()).isEqualTo(records.size());
      assertThat(found.valuesOf("id"))
          .isEqualTo(
              records
                  .valueStream()
                  .filter(r -> r.has("id"))
                  .map(r -> r.get("id").asText())
                  .toList());
      assertThat(found.lastValueOf("id").orElse(null))
          .isEqualTo(records.path(records.size() - 1).path("id").asText(null));
      assertThat(sketch.at("paging.next").map(JsonSketch::text)).contains(next);
      assertThat(new JsonSkimmer(Arrays.copyOf(bytes, random.nextInt(bytes.length))).sketch())
          .isEmpty();
    }
  }
}
