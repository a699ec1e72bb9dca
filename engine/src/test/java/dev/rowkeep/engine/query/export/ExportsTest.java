package dev.rowkeep.engine.query.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.fixture.StoreContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExportsTest extends StoreContract {
  @Test
  void anyTextComesOutAsItWentIn() {
    List<String> texts =
        List.of("\u001f", "\u001f,", "\u001f0", "a\u001f!b", "\u001f\u001f!,", "0", "東京\n\"x\"");
    data.set("id,a,b");
    for (String text : texts) {
      data.rows.add(Map.of("id", "" + data.rows.size(), "a", text, "b", "after " + text));
    }
    data.rows.add(Map.of("id", "99", "b", "alone"));
    bench.mirror("id");

    JsonNode rows = bench.json("t", RowsQuery.State.LIVE);
    for (int i = 0; i < texts.size(); i++) {
      assertThat(rows.get(i).get("a").asText()).isEqualTo(texts.get(i));
      assertThat(rows.get(i).get("b").asText()).isEqualTo("after " + texts.get(i));
    }
    assertThat(rows.get(texts.size())).hasToString("{\"id\":99,\"a\":null,\"b\":\"alone\"}");
  }
}
