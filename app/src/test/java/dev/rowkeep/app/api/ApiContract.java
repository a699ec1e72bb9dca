package dev.rowkeep.app.api;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.server.FailureReplies;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.manage.user.User;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.files.FileStorage;
import dev.rowkeep.engine.store.files.FolderStorage;
import dev.rowkeep.engine.store.files.StoreStorage;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The REST API as a script uses it. A subclass gives the store. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ApiContract {
  private static final String SHOP =
      "sku,price,day,big\nA,4.50,2024-02-29,12345678901234567890\nB,10.25,,1\nC,7.00,2024-03-01,2\n";

  private TestServer server;
  private TestClient api;
  private Path folder;

  abstract TestServer start(Path in);

  @BeforeAll
  void startServer(@TempDir Path temporary) {
    folder = temporary;
    server = start(folder);
    api = server.api();
    server.syncCsv("shop", SHOP, "sku");
  }

  @AfterAll
  void stopServer() {
    server.close();
  }

  @Test
  void anUploadIsConnectedReplacedAndRemovedWithItsConnection() throws IOException {
    String source =
        api.upload("POST", "/api/uploads", "../Café ${X}.csv", "id,v\n1,a\n2,b\n")
            .expect(201)
            .json()
            .get("source")
            .asText();
    assertThat(source).endsWith("/Café __X_.csv");
    Map<String, Object> body =
        Map.of(
            "name",
            "my list",
            "source",
            source,
            "schedule",
            "manual",
            "streams",
            Map.of("key", List.of("id")));
    assertThat(
            api.post("/api/connections?wait=true", body)
                .expect(201)
                .json()
                .at("/run/streams/0/new")
                .asInt())
        .isEqualTo(2);

    String path = "/api/connections/my%20list";
    api.upload("PUT", path + "/file", "new.csv", "id,v\n1,a\n2,changed\n").expect(200);
    assertThat(
            api.post(path + "/sync?wait=true&dryRun=true", "")
                .expect(200)
                .json()
                .at("/streams/0/outcome")
                .asText())
        .isEqualTo("previewed");
    TestClient.Response queued = api.post(path + "/sync", "").expect(202);
    JsonNode run = api.get(queued.header("Location") + "?wait=true").expect(200).json();
    assertThat(run.get("run")).isEqualTo(queued.json().get("run"));
    assertThat(run.at("/streams/0/updated").asInt()).isOne();

    TestClient.Response runs = api.get(path + "/runs?limit=2&page=2").expect(200);
    assertThat(runs.header("X-Total-Count")).isEqualTo("3");
    assertThat(runs.json().findValuesAsText("new")).containsExactly("2");
    assertThat(uploads()).hasSize(1);
    assertThat(api.get(path + "/removal").expect(200).text())
        .contains("the uploaded file", "raw.my_list__data");
    api.send("DELETE", path, "").expect(200);
    api.get(path).expect(404);
    assertThat(uploads()).isEmpty();
  }

  @Test
  void aSlowSyncShowsProgressAndCanBeCancelled() throws InterruptedException {
    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      origin.serve("id\n1\n");
      Map<String, Object> body =
          Map.of(
              "name", "slow", "source", origin.url("a.csv"), "schedule", "manual", "noSync", true);
      assertThat(api.post("/api/connections", body).expect(201).json().get("run").isNull())
          .isTrue();
      CountDownLatch asked = new CountDownLatch(1);
      origin.answer(
          seen -> {
            asked.countDown();
            return Answer.csv("id\n1\n").stall();
          });
      long run = api.post("/api/connections/slow/sync", "").expect(202).json().get("run").asLong();
      assertThat(asked.await(1, TimeUnit.MINUTES)).isTrue();
      assertThat(api.get("/api/connections/slow/progress").json().at("/progress/state").asText())
          .isEqualTo("running");
      assertThat(
              api.post("/api/runs/" + run + "/cancel", "")
                  .expect(200)
                  .json()
                  .at("/runs/0")
                  .asLong())
          .isEqualTo(run);
      assertThat(
              api.get("/api/runs/" + run + "?wait=true")
                  .json()
                  .at("/streams/0/error/code")
                  .asText())
          .isEqualTo("cancelled");
    }
  }

  @Test
  void rowsArePagedSortedFilteredAndExported() {
    TestClient.Response first =
        api.get("/api/tables/shop/data/rows?sort=-price&limit=2").expect(200);
    assertThat(first.json().findValuesAsText("sku")).containsExactly("B", "C");
    assertThat(first.header("X-Total-Count")).isEqualTo("3");
    TestClient.Response last = api.get(first.header("Link").replaceAll("^<|>.*", "")).expect(200);
    assertThat(last.text()).contains("\"day\":\"2024-02-29\"", "12345678901234567890");
    assertThat(last.header("Link")).isEmpty();
    String id = last.json().at("/0/_rk_id").asText();
    assertThat(
            api.get("/api/tables/shop/data/rows/" + id + "?asText").json().get("price").textValue())
        .isEqualTo("4.50");
    assertThat(
            api.get("/api/tables/shop/data/rows?where=price%3E5&where=price%3C8")
                .json()
                .findValuesAsText("sku"))
        .containsExactly("C");

    TestClient.Response csv =
        api.get("/api/tables/shop/data/export?format=csv&asText=true").expect(200);
    assertThat(csv.text())
        .contains("sku,price,day,big", "A,4.50,2024-02-29,12345678901234567890", "C,7.00");
    assertThat(csv.header("Content-Disposition")).endsWith("shop-data.csv");
    assertThat(
            api.get("/api/tables/shop/data/export?where=price%3C8&sort=-price&q=0")
                .json()
                .findValuesAsText("sku"))
        .containsExactly("C", "A");
    assertThat(api.get("/api/tables/shop/data/export?format=parquet").expect(200).text())
        .startsWith("PAR1");
    assertThat(
            api.get("/api/tables/shop/none/export?format=csv").expect(404).header("Content-Type"))
        .startsWith(FailureReplies.MEDIA_TYPE);
  }

  @Test
  void columnsAndStreamsAreEdited() {
    server.syncCsv("odd", "id,a/b 100%\n1,007\n");
    String column = "/api/tables/odd/data/columns/" + Responses.escape("a/b 100%");
    assertThat(
            api.send("PATCH", column, Map.of("name", "Code"))
                .expect(200)
                .json()
                .at("/column/name")
                .asText())
        .isEqualTo("Code");
    assertThat(api.get("/api/tables/odd/data/columns").json().findValuesAsText("name"))
        .containsExactly("id", "Code");

    Map<String, Object> bulk =
        Map.of("match", "dat", "mode", "overwrite-dedup", "key", List.of("id"));
    api.send("PATCH", "/api/connections/odd", Map.of("streams", bulk, "schedule", "7d"))
        .expect(200);
    assertThat(api.get("/api/connections/odd/streams").json().at("/0/mode").asText())
        .isEqualTo("overwrite-dedup");
    assertThat(
            api.post("/api/connections/odd/discover", "")
                .expect(200)
                .json()
                .at("/0/key/0")
                .asText())
        .isEqualTo("id");
    assertThat(api.get("/api/connections/odd").json().get("schedule").asText()).isEqualTo("7d");
  }

  @Test
  void sqlReadsTablesWithTheirTypes() {
    String query =
        "WITH s AS (FROM VIEWS.shop__data) SELECT CAST(sum(s.price) AS VARCHAR) AS total, max(s.day) AS day, max(s.big) AS big"
            + " FROM s JOIN raw.shop__data r USING (sku) WHERE r._rk_added_at < now() AND NOT r._rk_orphaned; -- done?";
    assertThat(sql(query).expect(200).text())
        .contains("\"total\":\"21.75", "\"day\":\"2024-03-01\"", "12345678901234567890");
    assertThat(
            api.post(
                    "/api/sql?format=csv",
                    Map.of("query", "SELECT sku FROM views.shop__data ORDER BY price"))
                .text())
        .isEqualToNormalizingNewlines("sku\nA\nC\nB\n");
    assertThat(sql("SELECT nope FROM views.shop__data").expect(400).text()).contains("nope");
    assertThat(sql("FROM range(2000000)").expect(413).text()).contains("1,000,000 rows");
  }

  @Test
  void sqlInAnAddressGivesTypedParquetAndReadsHistory(@TempDir Path scratch) throws IOException {
    String query =
        "SELECT sku AS \"S K U\", s.day, h.price, sum(9007199254740993) OVER () AS total"
            + " FROM views.shop__data s JOIN history.shop__data h USING (sku)"
            + " WHERE s.day = '2024-02-29' AND _rk_valid_to IS NULL";
    String path = "/api/sql?format=parquet&query=";
    Path file = scratch.resolve("answer.parquet");
    Files.write(file, api.get(path + Responses.escape(query)).expect(200).bytes());
    try (DuckDb reader = DuckDb.inMemory(scratch, 1 << 26);
        Sql sql = reader.connect()) {
      assertThat(
              sql.list(
                  "DESCRIBE FROM " + Sql.text(file), r -> r.getString(1) + " " + r.getString(2)))
          .containsExactly("S K U VARCHAR", "day DATE", "price VARCHAR", "total DECIMAL(38,0)");
      assertThat(sql.list("SELECT total FROM " + Sql.text(file), r -> r.getString(1)))
          .containsExactly("9007199254740993");
    }
    api.get(path + Responses.escape("FROM range(2000000)")).expect(413);
    api.get(path + Responses.escape("FROM rowkeep.users")).expect(400);
    api.get("/api/sql").expect(400);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FROM views.shop__data",
        "SELECT #3 FROM views.shop__data",
        "SELECT t FROM views.shop__data t",
        "SELECT shop__data.to_json() FROM views.shop__data",
        "SELECT c FROM views.shop__data t(a, b, c)",
        "SELECT COLUMNS('d.y') FROM views.shop__data",
        "SELECT t.\"DAY\" FROM views.shop__data t",
        "SELECT CASE count(*) WHEN 2 THEN '2024-02-29' END FROM views.shop__data NATURAL JOIN raw.shop__data"
      })
  void sqlGetsEveryColumnThatItUsesWithoutNamingIt(String query) {
    assertThat(sql(query).expect(200).text()).contains("2024-02-29");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM rowkeep.users",
        "SELECT * FROM store.rowkeep.sessions",
        "FROM query('FROM rowkeep.users')",
        "SELECT query_to_xml('SELECT * FROM rowkeep.users', true, true, '')",
        "SELECT * FROM read_text('FILE')",
        "SELECT * FROM 'FILE'",
        "SELECT * FROM (WITH \"FILE\" AS (SELECT 1) SELECT 1), \"FILE\"",
        "SELECT pg_read_file('FILE')",
        "SELECT current_setting('temp_directory')",
        "SELECT * FROM pg_settings",
        "WITH pg_settings AS (FROM pg_settings) FROM pg_settings",
        "SELECT json_serialize_plan('SELECT 1')",
        "SELECT * FROM duckdb_settings()",
        "SELECT 1; SELECT 2",
        "DELETE FROM raw.shop__data",
        "WITH gone AS (DELETE FROM raw.shop__data RETURNING *) FROM gone",
        "SUMMARIZE rowkeep.users",
        "FROM store.raw.shop__data",
        "COPY (SELECT 1) TO 'FILE'",
        "SELEC 1"
      })
  void sqlReachesNothingElse(String query) throws IOException {
    Path file = Files.writeString(folder.resolve("private.csv"), "word\nclassified\n");
    assertThat(sql(query.replace("FILE", file.toString())).expect(400).text())
        .contains("invalid-query")
        .doesNotContain("classified");
    assertThat(file).content().contains("classified");
  }

  @Test
  void tokensCarryTheirRoleUntilRevoked() {
    JsonNode made =
        server
            .signedIn(Role.ADMIN)
            .post("/api/tokens", Map.of("label", "report", "role", "viewer"))
            .expect(201)
            .json();
    TestClient script =
        server.anonymous().with("Authorization", "Bearer " + made.get("secret").asText());
    script.get("/api/connections").expect(200);
    script.post("/api/connections/shop/sync", "").expect(403);
    assertThat(api.get("/api/tokens").text())
        .contains("report")
        .doesNotContain(made.get("secret").asText());
    api.send("DELETE", "/api/tokens/" + made.at("/token/id"), "").expect(204);
    script.get("/api/connections").expect(401);
  }

  @Test
  void aUsersSessionsAndTokensFollowTheirRights() {
    api.post("/api/users", Map.of("name", "Kim", "password", TestServer.PASSWORD, "role", "admin"))
        .expect(201);
    String cookie =
        server
            .anonymous()
            .postForm("/sign-in", Map.of("name", " KIM", "password", TestServer.PASSWORD))
            .expect(303)
            .header("Set-Cookie");
    TestClient browser = server.anonymous().with("Cookie", cookie.split(";")[0]);
    String secret =
        server.engine().tokens().create("hers", Role.ADMIN, new User("kim", Role.ADMIN)).secret();
    browser.get("/api/users").expect(200);

    api.send("PATCH", "/api/users/kim", Map.of("role", "viewer")).expect(200);
    browser.get("/api/users").expect(403);
    server.anonymous().with("Authorization", "Bearer " + secret).get("/api/me").expect(401);
    api.send("PATCH", "/api/users/kim", Map.of("password", "another long one")).expect(200);
    browser.get("/api/me").expect(401);
    api.send("DELETE", "/api/users/kim", "").expect(204);
    assertThat(api.send("DELETE", "/api/users/admin", "").expect(400).text())
        .contains("the only admin");
  }

  @Test
  void syncsGoOnAfterCachesAreDropped() {
    server.syncCsv("rested", "id\n1\n");
    Store store = server.engine().store();
    while (!store.dropCaches()) {
      Thread.yield();
    }
    String many =
        IntStream.range(1, 50_000).mapToObj(i -> i + "\n").collect(joining("", "id\n", ""));
    assertThat(server.syncCsv("rested", many).streams().get(0).rows()).isEqualTo(49_999);
  }

  @Test
  void metricsDbtSourcesAndTheGoalAreServed() {
    assertThat(api.get("/api/metrics").expect(200).text())
        .contains(
            "rowkeep_table_rows{connection=\"shop\",stream=\"data\"} 3",
            "rowkeep_connection_status{connection=\"shop\",status=\"ok\"} 1");
    assertThat(api.get("/api/dbt/sources").expect(200).text()).contains("shop__data");
    api.send("PUT", "/api/workspace", Map.of("goal", " Churn ")).expect(200);
    assertThat(api.get("/api/workspace").text()).isEqualTo("{\"goal\":\"Churn\"}");
  }

  @Test
  void aTableIsEditedOnlyOnceItIsDetached() {
    server.syncCsv("own", "id,v\n1,a\n2,b\n", "id");
    String table = "/api/tables/own/data";
    Map<String, Object> row = Map.of("cells", Map.of("v", "mine"));
    api.send("PATCH", table + "/rows/1", row).expect(409);
    api.post(table + "/detach", Map.of()).expect(400);
    api.post(table + "/detach", Map.of("yes", true)).expect(200);
    api.send("PATCH", table + "/rows/1", row).expect(200);
    api.send("DELETE", table + "/rows/2", "").expect(200);
    api.post(table + "/rows", row).expect(201);
    api.post(table + "/columns", Map.of("name", "note")).expect(201);
    api.upload("POST", table + "/import", "more.csv", "note,v\nhi,c\n").expect(200);
    api.send("DELETE", table + "/columns/id", "").expect(200);
    assertThat(api.get(table + "/export?format=csv").expect(200).text())
        .isEqualTo("v,note\nmine,\nmine,\nc,hi\n");
    api.send("DELETE", "/api/connections/own", "").expect(200);
  }

  private TestClient.Response sql(String query) {
    return server.signedIn(Role.VIEWER).post("/api/sql", Map.of("query", query));
  }

  private List<FileStorage.Entry> uploads() throws IOException {
    Store store = server.engine().store();
    return (store.workers().areSeveral()
            ? new StoreStorage(store)
            : new FolderStorage(folder.resolve("home/uploads")))
        .list();
  }
}
