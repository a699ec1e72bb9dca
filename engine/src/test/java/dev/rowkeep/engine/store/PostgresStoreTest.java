package dev.rowkeep.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.edit.Columns;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the other users of a PostgreSQL store can rely on. */
class PostgresStoreTest {
  @TempDir Path home;

  private Workbench bench;
  private String role;

  @BeforeEach
  void mirrorATableForABiRole() {
    bench = new Workbench(StoreKind.POSTGRESQL, home);
    bench.origin.data().set("id,size,note", "1,8,a", "2,10,b");
    bench.mirror("id");
    role = "bi_" + bench.query("SELECT current_database()").get(0);
    bench.byHand(
        "CREATE ROLE %1$s; GRANT USAGE ON SCHEMA raw, views TO %1$s; GRANT SELECT ON ALL TABLES IN SCHEMA raw, views TO %1$s"
            .formatted(role));
  }

  @AfterEach
  void close() {
    if (bench != null) {
      bench.close();
    }
  }

  @Test
  void viewsGrantsAndIndexesSurviveAChangeOfType() {
    bench.byHand(
        """
        CREATE UNIQUE INDEX by_size ON raw.t__data (size);
        ALTER TABLE raw.t__data ADD CONSTRAINT sized CHECK (size IS NOT NULL);
        CREATE VIEW public.first WITH (security_barrier) AS SELECT id, size FROM views.t__data;
        CREATE MATERIALIZED VIEW public.second AS SELECT size FROM public.first;
        COMMENT ON VIEW public.first IS 'mine';
        GRANT SELECT (size) ON public.first TO %1$s;
        ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO %1$s"""
            .formatted(role));
    bench.origin.data().set("id,size,note", "1,8,a", "2,10,b", "3,XL,c");
    assertThat(bench.sync().error()).isNull();
    assertThat(asBi("SELECT size FROM public.first")).containsExactly("8", "10", "XL");
    assertThat(asBi("SELECT size FROM views.t__data")).hasSize(3);
    assertThatThrownBy(() -> asBi("SELECT id FROM public.first"))
        .hasMessageContaining("permission denied");
    assertThat(bench.query("SELECT size FROM public.second")).hasSize(3);
    assertThat(
            bench.query(
                "SELECT concat(obj_description(oid), reloptions) FROM pg_class WHERE relname IN ('first', 'by_size') ORDER BY relname"))
        .containsExactly("", "mine{security_barrier=true}");
    assertThat(bench.query("SELECT conname FROM pg_constraint WHERE conname = 'sized'")).hasSize(1);
  }

  @Test
  void aViewOverTheDefaultViewSurvivesRenamingAndMovingColumns() {
    bench.byHand("CREATE VIEW public.mine AS SELECT size FROM views.t__data");
    bench.engine.columns().edit("t", "size", Columns.Edit.NONE.withName("Größe").withAfter(""));
    assertThat(bench.query("SELECT size FROM public.mine")).containsExactly("8", "10");
    assertThat(asBi("SELECT * FROM views.t__data")).containsExactly("8", "10");
  }

  @Test
  void aRepeatableReadReaderNeverFindsTheTableEmpty() throws SQLException {
    try (Connection connection = bench.database.connect()) {
      Sql reader = new Sql(connection);
      reader.run("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
      bench.origin.data().set("id,size,note", "1,8,a", "2,10,b", "3,XL,c");
      assertThat(bench.sync().added()).isEqualTo(1);
      assertThat(reader.list("SELECT note FROM views.t__data", row -> row.getString(1)))
          .containsExactly("a", "b");
    }
  }

  @Test
  void rowkeepsOwnReadersStartAgainAfterAChangeOfType() {
    List<List<String>> attempts = new ArrayList<>();
    try (WorkArea work = bench.engine.store().openWorkArea()) {
      work.snapshot(
          sql -> {
            work.sql().run("CREATE TEMP TABLE made_once (n INTEGER)");
            if (attempts.isEmpty()) {
              bench.origin.data().set("id,size,note", "1,8,a", "2,XL,b");
              CompletableFuture.runAsync(bench::sync).join();
            }
            return attempts.add(
                sql.list(
                    "SELECT coalesce(size, 'lost') FROM raw.t__data ORDER BY id",
                    row -> row.getString(1)));
          });
    }
    assertThat(attempts).containsExactly(List.of("lost", "lost"), List.of("8", "XL"));
  }

  @Test
  void onlyChangedRowsAreWritten() {
    String versions = "SELECT xmin FROM raw.t__data ORDER BY id";
    List<String> before = bench.query(versions);
    bench.origin.data().set("id,size,note", "1,8,a", "2,12,b");
    bench.sync();
    assertThat(bench.query(versions))
        .startsWith(before.get(0))
        .doesNotContain((String) null)
        .isNotEqualTo(before);
  }

  @Test
  void aBiRoleSeesTablesAndTheirFreshnessButNotRowkeepsRecords() throws IOException {
    com.fasterxml.jackson.databind.JsonNode table =
        new com.fasterxml.jackson.dataformat.yaml.YAMLMapper()
            .readTree(bench.engine.dbtSources().yaml())
            .at("/sources/0/tables/0");
    assertThat(table.at("/config/freshness/warn_after"))
        .hasToString("{\"count\":120,\"period\":\"minute\"}");
    bench.advance(Duration.ofHours(1));
    bench.sync();
    String freshness =
        "SELECT max(%s) FROM raw.%s"
            .formatted(
                table.at("/config/loaded_at_field").asText(), table.get("identifier").asText());
    assertThat(asBi(freshness)).containsExactly("2026-03-01 13:00:00+00");
    assertThatThrownBy(() -> asBi("SELECT record FROM rowkeep.connections"))
        .hasMessageContaining("permission denied");
  }

  private List<String> asBi(String query) {
    return bench
        .engine
        .store()
        .read(
            sql -> {
              sql.run("SET LOCAL ROLE " + role);
              return sql.list(query, row -> row.getString(1));
            });
  }
}
