package dev.rowkeep.engine.query.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.store.WorkArea;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

  @Test
  void rulesSearchSortAndLimitApplyNowAndAsOfARun(@TempDir Path folder) throws IOException {
    data.set(
        "id,name,stock", "1,oak desk,$4", "2,oak lamp,$30", "3,elm,$2", "4,Oak bed,$7", "5,oak,");
    bench.mirror("id");
    data.set("id,name,stock", "1,oak desk,$8", "2,oak lamp,$3", "3,elm,$2", "5,oak,");
    bench.sync();
    RowsQuery oak = RowsQuery.EVERY_ROW.searching("OAK");
    Export few = typed(oak, "-stock", "stock < 10");

    assertThat(ids(few)).containsExactly("1", "2");
    assertThat(ids(few.after(1L))).containsExactly("4", "1");
    assertThat(ids(typed(oak.in(RowsQuery.State.ALL), "stock")))
        .containsExactly("2", "4", "1", "5");
    assertThat(ids(typed(oak.limitedTo(2L), "-stock").after(1L))).containsExactly("2", "4");
    assertThat(ids(typed(oak.limitedTo(1L), "", "id > 1"))).containsExactly("2");
    assertThat(ids(typed(RowsQuery.EVERY_ROW.searching("$3"), "").after(1L))).containsExactly("2");

    Path file = folder.resolve("rows.parquet");
    try (OutputStream out = Files.newOutputStream(file);
        WorkArea work = bench.engine.store().openWorkArea()) {
      bench.engine.exports().rows(typed(oak.limitedTo(2L), "stock"), ExportFormat.PARQUET, out);
      assertThat(work.sql().list("FROM " + Sql.path(file), row -> row.getString("name")))
          .containsExactly("oak lamp", "oak desk");
    }
  }

  private static Export typed(RowsQuery query, String sort, String... rules) {
    return new Export("t", table -> query.asTyped(table, List.of(rules), sort), Set.of(), null);
  }

  private List<String> ids(Export export) {
    return bench.json(export).findValuesAsText("id");
  }
}
