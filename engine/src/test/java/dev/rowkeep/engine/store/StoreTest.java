package dev.rowkeep.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class StoreTest extends StoreContract {
  @Test
  void declaredValuesComeBackExactly() {
    data.set(
        "id,bytes,day,at,zoned,ratio,doc,text",
        "1,\\x00ff,0044-03-15 BC,0044-03-15 10:00:00 BC,2024-02-29 10:00:00.25+00,NaN,[1.10],a\0b",
        "2,\\x,infinity,2024-02-29 23:59:59.999999,-infinity,1e+30,null,\\.");
    data.types.putAll(
        Map.of(
            "bytes",
            ColumnType.BINARY,
            "day",
            ColumnType.DATE,
            "at",
            ColumnType.TIMESTAMP,
            "zoned",
            ColumnType.TIMESTAMPTZ,
            "ratio",
            ColumnType.FLOAT,
            "doc",
            ColumnType.JSON,
            "text",
            ColumnType.TEXT));
    data.rows.add(new HashMap<>(Map.of("id", "3", "text", "")));
    data.rows.add(new HashMap<>(Map.of("id", "4", "text", "\r\n" + "é".repeat(1_500_000))));
    StreamResult first = bench.mirror("id");
    assertThat(first.warnings())
        .extracting(Warning::code)
        .isEqualTo(kind == StoreKind.POSTGRESQL ? List.of("nul-character") : List.of());
    JsonNode rows = bench.json("t", RowsQuery.State.LIVE, Export.Flag.AS_TEXT);
    for (int i = 0; i < data.rows.size(); i++) {
      for (String column : data.columns) {
        assertThat(rows.get(i).get(column).asText())
            .isEqualTo(data.rows.get(i).getOrDefault(column, ""));
      }
    }
    assertThat(
            bench.query(
                "SELECT id FROM raw.t__data WHERE day < DATE '0001-01-01' OR text = '' ORDER BY id"))
        .containsExactly("1", "3");
    assertThat(bench.sync(Flag.FORCE).outcome()).isEqualTo(Outcome.UNCHANGED);
  }

  @Test
  void aReaderNeverSeesPartOfALargeCommit() throws Exception {
    int rows = kind == StoreKind.EMBEDDED ? 300_000 : 30_000;
    data.set("id,v", numbered(1, rows, "x"));
    bench.mirror("id");
    data.rows.subList(0, rows / 2).forEach(row -> row.put("v", "new"));
    Set<String> seen = new HashSet<>();
    String counts =
        "SELECT concat(count(*), ' ', count(*) FILTER (WHERE v = 'new')) FROM raw.t__data";
    seen.addAll(bench.query(counts));
    CompletableFuture<StreamResult> sync = CompletableFuture.supplyAsync(bench::sync);
    while (!sync.isDone()) {
      seen.addAll(bench.query(counts));
    }
    assertThat(sync.get().updated()).isEqualTo(rows / 2);
    seen.addAll(bench.query(counts));
    assertThat(seen).containsExactlyInAnyOrder(rows + " 0", rows + " " + rows / 2);

    // So many marks at once are written another way.
    data.set("id,v", "1,new");
    assertThat(bench.sync(Flag.ACCEPT).orphaned()).isEqualTo(rows - 1);
    assertThat(bench.query(counts + " WHERE _rk_orphaned"))
        .containsExactly((rows - 1) + " " + (rows / 2 - 1));
  }

  @Test
  void aUsersQueryOnlyReads() {
    data.set("id,v", "1,a");
    bench.mirror("id");
    assertThat(sql("SELECT id, v, id > 0 AS yes FROM views.t__data; "))
        .isEqualTo("{\"id\":1,\"v\":\"a\",\"yes\":true}\n");
    for (String query :
        List.of(
            "DELETE FROM raw.t__data",
            "SELECT 1; COMMIT; DELETE FROM raw.t__data",
            "WITH gone AS (DELETE FROM raw.t__data RETURNING id) SELECT * FROM gone",
            "SELECT nextval('rowkeep.ids')",
            "SELECT nonsense")) {
      assertThatThrownBy(() -> sql(query), query)
          .isInstanceOfSatisfying(
              RowkeepException.class,
              e -> assertThat(e.problem().code()).isEqualTo(ErrorCode.INVALID_QUERY));
    }
    assertThat(bench.live()).containsExactly("1,a");
  }

  private String sql(String query) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    bench.engine.exports().query(query, ExportFormat.JSONL, out);
    return out.toString(StandardCharsets.UTF_8);
  }
}
