package dev.rowkeep.app.publish;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.PostgresServer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Publishing as the owner and the operator meet it. */
class PublishingTest {
  private static final String SHOP =
      "sku,name,price,cost\nA1,Lamp,9.50,4\nA2,Desk,120.00,70\nA3,Mat,POA,1\n";

  @TempDir Path folder;

  @Test
  void aPagesLookStaysWhenItIsEditedAndGoesThroughAConfigurationFile() {
    CliRunner cli = new CliRunner(folder);
    cli.write(
        "s.csv", "name,stock,url,pic\nLamp,3,https://example.com/a,https://example.com/a.JPG\n");
    cli.ok("add", "s", "s.csv");
    cli.ok(
        "publish",
        "s",
        "--as=s",
        "--layout=cards",
        "--page-size=12",
        "--accent=B41",
        "--logo=https://example.com/l.png",
        "--facet=name",
        "--button=url=Buy",
        "--highlight=stock < 5: Few left",
        "--highlight=stock = 0: Red");
    String before = cli.ok("publish", "s", "--as=s", "--json").json().get("view").toString();
    assertThat(before)
        .contains("#bb4411", "\"image\"", "Buy", "stock < 5: Few left (amber)", "stock = 0: red");

    cli.write("c.yaml", cli.ok("config", "export").out());
    cli.ok("view", "remove", "s");
    cli.ok("config", "apply", "c.yaml");

    assertThat(cli.ok("view", "show", "s", "--json").json().toString()).isEqualTo(before);
    Map.of(
            "--accent=teal",
            "not a colour",
            "--logo=logo.png",
            "not a web address",
            "--page-size=0",
            "cannot hold",
            "--button=name=Buy",
            "no link",
            "--highlight=stock < 5",
            "not a highlight",
            "--highlight=stock < few: red",
            "cannot be compared")
        .forEach(
            (option, cause) ->
                assertThat(cli.run("publish", "s", "--as=s", option).err()).contains(cause));
  }

  @Test
  void theCommandsMakePublishAndRemoveViewsAndSayWhatIsPublic() {
    CliRunner cli = shop();
    cli.environment().put("ROWKEEP_PUBLIC_URL", "https://data.example.com/");
    CliRunner.Result published =
        cli.ok(
            "publish",
            "shop",
            "--as",
            "prices",
            "--column",
            "name",
            "--column",
            "price",
            "--where",
            "cost < 50",
            "--no-download");
    assertThat(published.out())
        .contains("https://data.example.com/p/prices", "2 rows where cost < 50", "name, price");
    assertThat(published.err()).contains("'sku' and 'cost'", "<iframe");
    cli.ok(
        "view",
        "add",
        "dear",
        "shop",
        "--label",
        "name=Product",
        "--where",
        "price > 9",
        "--sort=-price");
    assertThat(cli.ok("sql", "SELECT \"Product\" FROM views.dear", "--format", "csv").out())
        .isEqualTo("Product\nDesk\nLamp\n");
    assertThat(cli.ok("view", "edit", "dear", "--where", "").out()).doesNotContain("where");
    assertThat(cli.ok("publish", "views.dear", "--as", "dear", "--json").json().get("rows").asInt())
        .isEqualTo(3);
    cli.ok("view", "edit", "dear", "--column", "price", "--column", "sku", "--label", "sku=SKU");
    assertThat(cli.ok("sql", "SELECT * FROM views.dear", "--format", "csv").out())
        .startsWith("price,SKU\n");
    cli.ok("unpublish", "dear");
    JsonNode views = cli.ok("view", "list", "--json").json();
    assertThat(views.at("/0/page/download").asBoolean(true)).isFalse();
    assertThat(views.at("/1/page").isNull()).isTrue();
    assertThat(cli.run("view", "remove", "dear", "--column", "name").exit()).isEqualTo(2);
    assertThat(cli.run("publish", "shop", "--as", "x", "--live", "5s").err()).contains("at most");
    cli.ok("view", "remove", "dear");
    assertThat(cli.ok("remove", "shop", "--yes").out()).contains("/p/prices");
    assertThat(cli.ok("view", "--json").json()).isEmpty();
  }

  @Test
  void aCopiedStoreHasTheViewsAndAnotherProcessUnpublishesAtOnce() {
    CliRunner cli = shop();
    cli.ok("publish", "shop", "--as", "prices", "--where", "name contains m", "--sort", "price");
    String store = PostgresServer.shared().newDatabase().address();
    cli.ok("store", "copy", store);
    cli.environment().put("ROWKEEP_STORE", store);
    assertThat(cli.ok("sql", "SELECT name, price FROM views.prices", "--format", "csv").out())
        .isEqualTo("name,price\nLamp,9.50\nMat,\n");
    try (TestServer server =
        TestServer.withoutUsers(
            folder.resolve("elsewhere"), Map.of("ROWKEEP_STORE", store), Clock.systemUTC())) {
      server.anonymous().get("/p/prices").expect(200);
      server.anonymous().get("/p/prices").expect(200);
      cli.ok("unpublish", "prices");
      server.anonymous().get("/p/prices").expect(404);
    }
  }

  @Test
  void thePublicListenerServesPublishedPagesAndNothingElse() {
    try (TestServer server =
        TestServer.withoutUsers(folder, Map.of("ROWKEEP_PUBLIC_PORT", "0"), Clock.systemUTC())) {
      server.syncCsv("shop", SHOP, "sku");
      server.api().post("/api/tables/shop/data/publish", Map.of("slug", "shop")).expect(200);
      TestClient outside = new TestClient(server.publicListenerUrl(), server.api().headers());
      assertThat(outside.get("/p/shop").expect(200).text())
          .contains("Lamp", PublicRoutes.asset("public.css"));
      outside.get(PublicRoutes.asset("public.css")).expect(200);
      Stream.of("/", "/api/health", "/api/connections", "/sign-in", "/assets/app.js")
          .forEach(path -> outside.get(path).expect(404));
    }
  }

  @Test
  void visitsRefreshALivePageOncePerIntervalAndNeverWaitForTheOrigin() throws Exception {
    AtomicReference<Instant> now = new AtomicReference<>(Instant.now());
    java.time.InstantSource time = now::get;
    try (LoopbackOrigin origin = new LoopbackOrigin();
        TestServer server =
            TestServer.withoutUsers(folder, Map.of(), time.withZone(ZoneOffset.UTC))) {
      origin.serve(SHOP);
      server
          .engine()
          .connections()
          .add(
              new Connections.Addition(
                  "shop",
                  new SourceConfig(origin.url("shop.csv"), Map.of()),
                  "manual",
                  StreamEdit.NONE),
              server.operator(),
              new SyncRequest("shop", null, Set.of(), Map.of(), Progress.NONE));
      server
          .api()
          .post("/api/tables/shop/data/publish", Map.of("slug", "shop", "live", "5m"))
          .expect(200);
      Supplier<String> visit = () -> server.anonymous().get("/p/shop.json").expect(200).text();
      assertThat(visit.get()).contains("Lamp");

      CompletableFuture<Answer> slow = new CompletableFuture<>();
      int before = origin.requests().size();
      origin.answer(request -> slow.join());
      now.set(now.get().plus(Duration.ofMinutes(6)));
      IntStream.range(0, 30).parallel().forEach(i -> assertThat(visit.get()).contains("Lamp"));
      slow.complete(Answer.csv(SHOP.replace("Lamp", "Lantern")));
      until(
          () ->
              visit.get().contains("Lantern")
                  && server.engine().scheduler().progress("shop").isEmpty());
      assertThat(origin.requests()).hasSize(before + 1);

      origin.serve(Answer.status(404));
      now.set(now.get().plus(Duration.ofMinutes(6)));
      until(
          () ->
              visit.get().contains("Lantern")
                  && origin.requests().size() > before + 1
                  && server.engine().scheduler().progress("shop").isEmpty());
      IntStream.range(0, 30).forEach(i -> assertThat(visit.get()).contains("Lantern"));
      assertThat(origin.requests()).hasSize(before + 2);

      // A visit must not bring back what an undo has taken away.
      server.engine().schedules().pause("shop", "A run was undone.");
      now.set(now.get().plus(Duration.ofMinutes(6)));
      visit.get();
      until(
          () ->
              Thread.getAllStackTraces().keySet().stream()
                  .noneMatch(thread -> thread.getName().equals("live-refresh")));
      assertThat(server.engine().scheduler().progress("shop")).isEmpty();
      assertThat(origin.requests()).hasSize(before + 2);
    }
  }

  private CliRunner shop() {
    CliRunner cli = new CliRunner(folder);
    cli.write("shop.csv", SHOP);
    cli.ok("add", "shop", "shop.csv", "--key", "sku");
    return cli;
  }

  private static void until(BooleanSupplier condition) {
    Instant deadline = Instant.now().plusSeconds(60);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).isBefore(deadline);
      Waits.pause(Duration.ofMillis(20), Progress.NONE);
    }
  }
}
