package dev.rowkeep.engine.store;

import static dev.rowkeep.spi.ColumnType.INTEGER;
import static dev.rowkeep.spi.ColumnType.TEXT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      CREATE INDEX by_size ON raw.t__data (size) | SELECT count(*) FROM raw.t__data WHERE size = 2
      ALTER TABLE raw.t__data ADD mine int; UPDATE raw.t__data SET mine = 1 | SELECT sum(mine) FROM raw.t__data
      CREATE TABLE notes (row bigint REFERENCES raw.t__data (_rk_id) ON DELETE CASCADE); INSERT INTO notes SELECT _rk_id FROM raw.t__data | SELECT count(*) FROM notes
      CREATE TABLE edits (row bigint); CREATE RULE told AS ON UPDATE TO raw.t__data DO ALSO INSERT INTO edits VALUES (new._rk_id) | SELECT count(*) FROM edits
      """)
  void aChangeOfEveryRowIsAnEditToWhatUsersHaveAdded(String added, String count) {
    IntFunction<String[]> sized =
        size ->
            IntStream.rangeClosed(1, 3000)
                .mapToObj(id -> id + "," + size + ",a")
                .toArray(String[]::new);
    bench.origin.data().set("id,size,note", sized.apply(1));
    bench.sync();
    List<Long> ids = bench.ids();
    bench.byHand(added);

    bench.origin.data().set("id,size,note", sized.apply(2));
    assertThat(bench.sync().updated()).isEqualTo(3000);

    assertThat(bench.live()).containsExactly(sized.apply(2));
    assertThat(bench.ids()).isEqualTo(ids);
    assertThat(bench.query(count)).containsExactly("3000");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1586})
  void viewsGrantsAndIndexesSurviveAChangeOfType(int placesSpent) {
    spendPlaces(placesSpent);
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
  void changesOfTypeStopSpendingPlacesForColumns() {
    spendPlaces(198);
    for (ColumnType type : List.of(TEXT, INTEGER, TEXT, INTEGER, TEXT)) {
      bench.engine.columns().edit("t", "size", Columns.Edit.NONE.withType(type));
    }
    assertThat(
            bench.query(
                "SELECT count(*) FROM pg_attribute WHERE attisdropped AND attrelid = 'raw.t__data'::regclass"))
        .containsExactly("200");
    assertThat(bench.live()).containsExactly("1,8,a", "2,10,b");
  }

  @Test
  void aTableWithNoPlaceForANewColumnSaysWhy() {
    spendPlaces(1586);
    bench.origin.data().set("id,size,note,more", "1,8,a,x", "2,10,b,y");
    assertThat(bench.sync().error().fix()).contains("Dropped ones count");
  }

  @Test
  void aViewOfAnotherRoleIsNamedWithTheGrantThatCuresIt(@TempDir Path otherHome) {
    String keeper = "keeper_" + role;
    TestDatabase database = PostgresServer.shared().newDatabase();
    try (Connection connection = database.connect();
        Workbench own = asOwner(new Sql(connection), database, keeper, otherHome)) {
      Sql admin = new Sql(connection);
      own.origin.data().set("id,size,price", "1,4,1.5");
      own.mirror("id");
      admin.run(
          """
          GRANT USAGE ON SCHEMA views TO %1$s; GRANT SELECT ON views.t__data TO %1$s;
          CREATE SCHEMA analytics AUTHORIZATION %1$s; SET ROLE %1$s;
          CREATE VIEW analytics.stg AS SELECT size, price FROM views.t__data; RESET ROLE"""
              .formatted(role));
      own.origin.data().set("id,size,price", "1,4,12345678901234567890.125");
      assertThat(own.sync().error()).isNull();

      own.origin.data().set("id,size,price", "1,4.50,1.5");
      Problem problem = own.sync().error();
      assertThat(problem.code()).isEqualTo(ErrorCode.DEPENDENT_VIEW);
      assertThat(problem.message()).contains("analytics.stg", role);
      admin.run(problem.fix().substring(problem.fix().indexOf("GRANT")));
      assertThat(own.sync().error()).isNull();
      admin.run("SET ROLE " + role);
      assertThat(admin.list("SELECT size FROM analytics.stg", row -> row.getString(1)))
          .containsExactly("4.50");
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  private static Workbench asOwner(Sql admin, TestDatabase database, String owner, Path home) {
    admin.run(
        "CREATE ROLE %1$s LOGIN PASSWORD 'pw'; ALTER DATABASE %2$s OWNER TO %1$s"
            .formatted(owner, admin.list("SELECT current_database()", r -> r.getString(1)).get(0)));
    return new Workbench(
        new TestDatabase(database.address().replaceFirst("//[^@]*@", "//" + owner + ":pw@")), home);
  }

  private void spendPlaces(int places) {
    for (String change : places == 0 ? List.<String>of() : List.of("ADD x%d int", "DROP x%d")) {
      bench.byHand(
          IntStream.range(0, places)
              .mapToObj(change::formatted)
              .collect(joining(", ", "ALTER TABLE raw.t__data ", "")));
    }
  }

  @Test
  void dbtSourcesGiveLiveRowsUnderTheUsersNames() throws IOException {
    bench.origin.data().set("id,size,note", "1,8,a");
    bench.sync();
    bench.engine.columns().edit("t", "size", Columns.Edit.NONE.withName("Shoe size"));
    bench.engine.columns().edit("t", "note", Columns.Edit.NONE.withName("{{ run() }}"));
    JsonNode source = new YAMLMapper().readTree(bench.engine.dbtSources().yaml()).at("/sources/0");
    assertThat(source.at("/tables/0/columns").findValuesAsText("name"))
        .containsExactly("id", "Shoe size");
    assertThat(
            asBi(
                "SELECT \"Shoe size\" FROM %s.%s"
                    .formatted(
                        source.get("schema").asText(), source.at("/tables/0/identifier").asText())))
        .containsExactly("8");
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
    JsonNode table =
        new YAMLMapper().readTree(bench.engine.dbtSources().yaml()).at("/sources/0/tables/0");
    assertThat(table.at("/config/freshness/warn_after"))
        .hasToString("{\"count\":120,\"period\":\"minute\"}");
    bench.advance(Duration.ofHours(1));
    bench.sync();
    String freshness =
        "SELECT max(%s) FROM views.%s"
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
