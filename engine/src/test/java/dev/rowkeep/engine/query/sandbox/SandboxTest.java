package dev.rowkeep.engine.query.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.testkit.Eventually;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SandboxTest extends StoreContract {
  @BeforeEach
  void mirror() {
    data.set("id,v", "1,a", "2,b", "3,c");
    bench.mirror("id");
  }

  @Test
  void fillsAWorkAreaInOrderAndSeesNothingElseOfIt() {
    Sandbox sandbox = bench.engine.sandbox();
    String query = "SELECT v, sum(id) OVER () * 10000000000000000001 AS v FROM views.t__data";
    try (WorkArea work = bench.engine.store().openWorkArea()) {
      List<Slot> columns =
          sandbox.fill(work, "stage", 3, sql -> query + " ORDER BY id DESC", slots -> "*");

      assertThat(columns)
          .containsExactly(new Slot("v", "VARCHAR"), new Slot("v_1", "HUGEINT"))
          .isEqualTo(sandbox.columns(query));
      assertThat(work.sql().list("SELECT v || v_1 FROM stage", row -> row.getString(1)))
          .containsExactly(
              "c60000000000000000006", "b60000000000000000006", "a60000000000000000006");
      assertThatThrownBy(() -> sandbox.fill(work, "more", 2, sql -> query, slots -> "*"))
          .hasMessageContaining("more than 2 rows");
      String outOfScope = "FROM (WITH stage AS (SELECT 1) SELECT 1), stage";
      assertThatThrownBy(() -> sandbox.fill(work, "more", 9, sql -> outOfScope, slots -> "*"))
          .hasMessageContaining("stage does not exist");
    }
  }

  @Test
  void onlyHarmlessQueriesRunInTheStore() {
    // Without brackets it is no call, and names the DuckDB that the query runs in.
    String place = "SELECT current_catalog AS place FROM views.t__data WHERE ";
    assertThat(ask(place + "upper(v) = 'A'"))
        .isEqualTo(kind == StoreKind.EMBEDDED ? "place\nstore\n" : "place\nmemory\n");
    assertThat(ask(place + "repeat(v, 2) = 'aa'")).isEqualTo("place\nmemory\n");
    assertThat(ask("SHOW ALL TABLES")).doesNotContain("rowkeep");
    assertThat(ask("SELECT max(pg_get_viewdef(range)) FROM range(30000)")).doesNotContain("_rk_");
  }

  @Test
  void aSlowQueryHoldsUpNoCommit() throws InterruptedException {
    String tables =
        ", views.t__data t%d"
            .repeat(24)
            .formatted(Stream.iterate(1, n -> n + 1).limit(24).toArray());
    FutureTask<String> slow =
        new FutureTask<>(() -> ask("SELECT sum(random()) FROM views.t__data" + tables));
    Thread thread = new Thread(slow);
    thread.start();
    Eventually.until(
        "it runs",
        () ->
            Stream.of(thread.getStackTrace()).anyMatch(at -> at.getMethodName().equals("workOut")));

    data.set("id,v,added", "1,a,x", "2,b,y", "3,c,z");
    assertThat(bench.sync().error()).isNull();

    assertThat(slow).isNotDone();
    Eventually.until(
        "it has ended",
        () -> {
          Sql.cancelStatementOf(thread);
          return slow.isDone();
        });
    thread.join();
  }

  private String ask(String query) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    bench.engine.remoteQueries().run(query, ExportFormat.CSV, out);
    return out.toString().replace("\r", "");
  }
}
