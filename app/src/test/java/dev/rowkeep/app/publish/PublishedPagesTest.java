package dev.rowkeep.app.publish;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What visitors can and cannot get, on both stores. Each test has a connection of its own. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class PublishedPagesTest {
  private static final String SHOP =
      """
      sku,name,price,cost,status
      A1,Oak lamp,9.50,secret-1,public
      A2,Desk,120.00,secret-2,public
      A3,Prototype,55.00,secret-3,draft
      A4,=HYPERLINK(1),10.25,secret-4,public
      """;
  private static final AtomicReference<Instant> NOW = new AtomicReference<>();

  private static TestServer server;
  private static TestClient visitor;

  @Parameter boolean onPostgres;

  @BeforeParameterizedClassInvocation
  static void start(boolean onPostgres, @TempDir Path folder) {
    NOW.set(Instant.parse("2026-03-01T12:00:00Z"));
    Map<String, String> settings =
        new HashMap<>(Map.of("ROWKEEP_TRUSTED_PROXIES", "127.0.0.1", "ROWKEEP_PUBLIC_RATE", "40"));
    if (onPostgres) {
      settings.put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
    }
    java.time.InstantSource time = NOW::get;
    server = TestServer.start(folder, settings, time.withZone(ZoneOffset.UTC));
    visitor = server.anonymous();
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @BeforeEach
  void startANewMinute() {
    pass(Duration.ofMinutes(2));
  }

  @Test
  void hiddenColumnsAndRowsCannotBeReadSearchedSortedOrFiltered() {
    publish("hidden", Map.of());
    server.syncCsv("hidden", SHOP.replace("\n", ",later\n"), "sku");
    for (String form : List.of("", ".json", ".csv")) {
      String path = "/p/hidden" + form;
      assertThat(visitor.get(path).expect(200).text())
          .contains("Oak lamp")
          .doesNotContain("secret", "Prototype", "cost", "draft", "later", "A1", "_rk_");
      for (String probe :
          List.of("sort=cost", "sort=-status", "f.cost=secret", "f.later=x", "sort=_rk_id")) {
        assertThat(visitor.get(path + "?" + probe).expect(400).text())
            .isEqualTo(visitor.get(path + "?sort=nothing").text());
      }
      pass(Duration.ofMinutes(2));
    }
    for (String probe :
        List.of("q=secret", "q=proto", "q=public", "f.price=55", "q=%27%20OR%201%3D1%20--")) {
      assertThat(names("hidden.json?" + probe)).as(probe).isEmpty();
    }
  }

  @Test
  void facetsCountTheViewsMatchingRowsAsTheirLinksChooseThem() {
    server.syncCsv(
        "facets",
        """
        sku,name,kind,price,status
        A,Brass desk lamp,Light,"$1,341.50",public
        B,Café table,Table,$80.00,public
        C,Oak lamp,Light,$80.00,public
        D,Wall lamp,light ,$80,public
        E,Odd lamp,,POA,public
        F,Next lamp,Prototype,$5.00,draft
        """,
        "sku");
    Map<String, Object> view =
        new HashMap<>(
            Map.of(
                "columns", List.of("name", "kind", "price"), "where", List.of("status = public")));
    String path = "/api/tables/facets/data/publish";
    for (String kind : List.of("facets", "highlights")) {
      view.put(kind, List.of(kind.equals("facets") ? "status" : "status = public: New"));
      assertThat(server.api().post(path, Map.of("slug", "facets", "view", view)).expect(400).text())
          .contains("not one of the view's columns");
      view.remove(kind);
    }
    view.put("facets", List.of("kind", "price"));
    server.api().post(path, Map.of("slug", "facets", "view", view, "pageSize", 2)).expect(200);

    JsonNode lamps = visitor.get("/p/facets.json?q=lamp").json();
    assertThat(lamps.get("facets").toString().replace('"', '\''))
        .matches(
            "\\{'kind':\\[\\{'value':'Light','count':3}],'price':\\[\\{'value':'\\$80(.00)?','count':2},.*1,341.50.*'POA','count':1}]}");
    assertThat(lamps.get("pages").asInt()).isEqualTo(2);
    assertThat(names("facets.json?f.kind==Light&size=9")).hasSize(3);
    assertThat(names("facets.json?f.price==POA")).containsExactly("Odd lamp");
    assertThat(names("facets.json?from.price=81&to.price=")).containsExactly("Brass desk lamp");
    assertThat(names("facets.json?q=1341+light")).containsExactly("Brass desk lamp");
    assertThat(visitor.get("/p/facets").text()).doesNotContain("Prototype", ">JSON<");
  }

  @Test
  void visitorsSearchSortFilterAndPageByValueThoughAWordArrivesAmongThePrices() {
    publish("sorted", Map.of());
    server.syncCsv("sorted", SHOP.replace("10.25", "POA") + "A5,Mat,10.00,x,public\n", "sku");
    assertThat(visitor.get("/p/sorted.json?sort=price").json().get("rows").findValues("price"))
        .extracting(cell -> cell.isNumber() ? cell.asDouble() : cell.asText())
        .containsExactly(9.5, 10.0, 120.0, "POA");
    assertThat(names("sorted.json?sort=-price&size=2")).containsExactly("Desk", "Mat");
    assertThat(names("sorted.json?sort=-price&size=2&page=2"))
        .containsExactly("Oak lamp", "=HYPERLINK(1)");
    assertThat(names("sorted.json?f.price=9..10&f.name=LAMP")).containsExactly("Oak lamp");
    assertThat(names("sorted.json?f.price=%3E10")).containsExactly("Desk");
    assertThat(visitor.get("/p/sorted.csv?sort=-price").text())
        .isEqualTo("name,price\nDesk,120.00\nMat,10.00\nOak lamp,9.50\n'=HYPERLINK(1),POA\n");
    visitor.get("/p/sorted.json?page=0").expect(400);
    visitor.get("/p/sorted.json?f.price=%3Echeap").expect(400);
  }

  @Test
  void aPageOfTooMuchTextIsRefusedAndASmallerOneIsSent() {
    publish("long", Map.of());
    String text = "x".repeat(4_100_000);
    server.syncCsv("long", SHOP.replace("Oak lamp", text).replace("Desk", text), "sku");
    for (String form : List.of("", ".json")) {
      assertThat(visitor.get("/p/long" + form).expect(413).text()).contains("8,000,000", "size=");
    }
    assertThat(names("long.json?size=1").equals(List.of(text))).isTrue();
  }

  @Test
  void repliesAreTaggedAndCompressedAndEndWithTheirPage() throws IOException {
    visitor.get("/p/tagged").expect(404);
    publish("tagged", Map.of());
    TestClient.Response first = visitor.get("/p/tagged.json");
    assertThat(first.header("Access-Control-Allow-Origin")).isEqualTo("*");
    TestClient again = visitor.with("If-None-Match", first.header("ETag"));
    again.get("/p/tagged.json").expect(304);
    byte[] zipped = visitor.with("Accept-Encoding", "br, gzip").get("/p/tagged.json").bytes();
    assertThat(new GZIPInputStream(new java.io.ByteArrayInputStream(zipped)).readAllBytes())
        .isEqualTo(first.bytes());
    server.syncCsv("tagged", SHOP.replace("Desk", "Table"), "sku");
    assertThat(again.get("/p/tagged.json").expect(200).text()).contains("Table");
    server
        .api()
        .send("PATCH", "/api/views/tagged", Map.of("columns", List.of("price")))
        .expect(200);
    assertThat(visitor.get("/p/tagged.json").text()).doesNotContain("Table");
    server.api().send("DELETE", "/api/pages/tagged", "").expect(204);
    Stream.of("", ".json", ".csv").forEach(form -> again.get("/p/tagged" + form).expect(404));
  }

  @Test
  void anUnguessablePageWithNoDownloadIsReadOnlyAPageAtATime() {
    String slug =
        publish("quiet", Map.of("unguessable", true, "download", false)).get("slug").asText();
    visitor.get("/p/quiet").expect(404);
    TestClient.Response page = visitor.get("/p/" + slug).expect(200);
    assertThat(page.header("X-Robots-Tag")).isEqualTo("noindex");
    assertThat(page.text()).doesNotContain(".csv");
    visitor.get("/p/" + slug + ".csv").expect(403);
    visitor.get("/p/" + slug + ".json?size=1000").expect(403);
  }

  @Test
  void keptValuesShowTheirTrueDate() {
    publish("stale", Map.of());
    pass(Duration.ofDays(1));
    server.syncCsv("stale", SHOP, "sku");
    Instant lastArrival = NOW.get();
    pass(Duration.ofDays(1));
    Run dropped = server.syncCsv("stale", "sku,name\nA1,Oak lamp\nA2,Desk\nA3,x\nA4,y\n", "sku");
    assertThat(dropped.outcome())
        .as("the page chooses rows by that column")
        .isEqualTo(Outcome.HELD);
    server.api().post("/api/connections/stale/sync?wait=true&accept=true", Map.of()).expect(200);
    pass(Duration.ofMinutes(5));
    JsonNode json = visitor.get("/p/stale.json").json();
    assertThat(json.at("/columns/0/asOf").isNull()).isTrue();
    assertThat(json.at("/columns/1/asOf").asText()).isEqualTo(lastArrival.toString());
    assertThat(json.get("rowsAsOf").asText()).isEqualTo(lastArrival.toString());
    assertThat(visitor.get("/p/stale").text())
        .contains("5 minutes ago", "no longer being updated", PublicLook.day(lastArrival));
    pass(Duration.ofMinutes(1));
    assertThat(visitor.get("/p/stale").text()).contains("6 minutes ago");
  }

  @Test
  void oneVisitorsQueriesAreLimitedButNotOthersOrCachedPages() {
    publish("busy", Map.of());
    TestClient eager = visitor.with("X-Forwarded-For", "203.0.113.9");
    eager.get("/p/busy.json").expect(200);
    List<Integer> statuses =
        IntStream.range(0, 42)
            .mapToObj(i -> eager.get(i < 5 ? "/p/busy.json?q=" + i : "/p/guess" + i).status())
            .toList();
    assertThat(statuses).startsWith(200).contains(404).endsWith(429);
    eager.get("/p/busy.json?q=new").expect(429);
    eager.get("/p/busy.json").expect(200);
    visitor.get("/p/busy.json?q=new").expect(200);
    pass(Duration.ofSeconds(61));
    eager.get("/p/busy.json?q=newer").expect(200);
  }

  @Test
  void duringSyncsEachReplyIsWhollyOldOrNew() {
    Function<String, String> table =
        mark ->
            IntStream.range(0, 3000)
                .mapToObj(i -> i + "," + mark + "\n")
                .collect(joining("", "id,v\n", ""));
    server.syncCsv("whole", table.apply("1"), "id");
    server.api().post("/api/tables/whole/data/publish", Map.of("slug", "whole")).expect(200);
    CompletableFuture<Void> syncs =
        CompletableFuture.runAsync(
            () ->
                Stream.of("2", "2.5", "three")
                    .forEach(mark -> server.syncCsv("whole", table.apply(mark), "id")));
    for (int i = 0; !syncs.isDone(); i++) {
      TestClient client = visitor.with("X-Forwarded-For", "198.51.100." + i % 250);
      List<String> cells =
          client
              .get("/p/whole.csv")
              .expect(200)
              .text()
              .lines()
              .skip(1)
              .map(line -> line.split(",", -1)[1])
              .toList();
      assertThat(cells).hasSize(3000).containsOnly(cells.get(0)).doesNotContain("");
    }
    syncs.join();
    assertThat(visitor.get("/p/whole.csv").text()).endsWith("2999,three\n");
  }

  @Test
  void aLargeDownloadIsSentWholeAndCanBeRevalidated() throws IOException {
    String csv =
        IntStream.range(0, 12_000)
            .mapToObj(i -> i + "," + "x".repeat(200) + "\n")
            .collect(joining("", "id,v\n", ""));
    server.syncCsv("large", csv, "id");
    server.api().post("/api/tables/large/data/publish", Map.of("slug", "large")).expect(200);
    for (int i = 0; i < 4; i++) {
      assertThat(visitor.get("/p/large.csv").expect(200).text().equals(csv)).isTrue();
    }
    TestClient.Response zipped =
        visitor.with("Accept-Encoding", "gzip").get("/p/large.csv").expect(200);
    assertThat(new GZIPInputStream(new java.io.ByteArrayInputStream(zipped.bytes())).readAllBytes())
        .hasSize(csv.length());
    visitor.with("If-None-Match", zipped.header("ETag")).get("/p/large.csv").expect(304);
    assertThat(visitor.get("/p/large.json?size=99999").json().get("rows")).hasSize(1000);
  }

  private static JsonNode publish(String name, Map<String, Object> options) {
    server.syncCsv(name, SHOP, "sku");
    Map<String, Object> body = new HashMap<>(options);
    body.put("slug", name);
    body.put(
        "view", Map.of("columns", List.of("name", "price"), "where", List.of("status = public")));
    return server.api().post("/api/tables/" + name + "/data/publish", body).expect(200).json();
  }

  private static List<String> names(String address) {
    return visitor.get("/p/" + address).expect(200).json().get("rows").findValuesAsText("name");
  }

  private static void pass(Duration time) {
    NOW.updateAndGet(now -> now.plus(time));
  }
}
