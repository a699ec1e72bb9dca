package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.manage.user.User;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.SeaweedServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two servers and a command line that share a store, a key and a bucket, but no folder. */
class SeparateHomesTest {
  @TempDir static Path folder;
  private static final Map<String, String> SHARED = new HashMap<>();
  private static String bucket;
  private static TestServer first;
  private static TestServer second;
  private static CliRunner cli;

  @BeforeAll
  static void start() throws IOException {
    bucket = SeaweedServer.shared().newBucket();
    SHARED.putAll(SeaweedServer.shared().variables());
    SHARED.put("ROWKEEP_OUTPUTS", "s3://" + bucket + "/outputs");
    SHARED.put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
    SHARED.put("ROWKEEP_SECRET_KEY", "the one key that all of these processes have");
    SHARED.put("ROWKEEP_TRUSTED_PROXIES", "127.0.0.1");
    first = serve(SHARED);
    second = serve(SHARED);
    cli = commandLine(SHARED);
  }

  @AfterAll
  static void stop() {
    Stream.of(first, second).filter(Objects::nonNull).forEach(TestServer::close);
  }

  @Test
  void anUploadASessionAndAPublishedPageAreTheSameOnBoth() {
    String session = first.newSession(Role.VIEWER);
    second
        .anonymous()
        .with("Cookie", Visitor.SESSION_COOKIE + "=" + session)
        .get("/api/connections")
        .expect(200);

    String source =
        first
            .api()
            .upload("POST", "/api/uploads", "a.csv", "id,v\n1,old\n")
            .json()
            .get("source")
            .asText();
    second
        .api()
        .post("/api/connections?wait=true", Map.of("name", "sent", "source", source))
        .expect(201);
    cli.ok("publish", "sent", "--as", "sent");
    assertThat(first.anonymous().get("/p/sent").text()).contains(">old<");

    second.api().upload("PUT", "/api/connections/sent/file", "a.csv", "id,v\n1,new\n").expect(200);
    cli.ok("sync", "sent");
    assertThat(first.anonymous().get("/p/sent").text()).contains(">new<");
    second.api().send("DELETE", "/api/connections/sent", "").expect(200);
    first.anonymous().get("/p/sent").expect(404);
    assertThat(cli.ok("sql", "SELECT name FROM rowkeep.file_parts", "--json").json()).isEmpty();
  }

  @Test
  void aCommandsFirstDownloadIsSeenAndCancelledFromAServer() {
    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      origin.serve(Answer.csv("id,v\n1,a\n2,b\n").stall());
      CompletableFuture<CliRunner.Result> adding =
          CompletableFuture.supplyAsync(
              () -> cli.run("add", "slow", origin.url("d.csv"), "--json"));
      Eventually.until("it is downloading", () -> !origin.requests().isEmpty());
      assertThat(first.api().get("/api/connections/slow/progress").expect(200).text())
          .contains("running");
      second.api().post("/api/connections/slow/cancel", "");

      assertThat(adding.join().stream().at("/error/code").asText()).isEqualTo("cancelled");
      assertThat(adding.join().stream().get("outcome").asText()).isEqualTo("failed");
      assertThat(cli.ok("status", "slow").out())
          .contains("slow: cancelled")
          .doesNotContain("ailed");
      assertThat(first.signedIn(Role.ADMIN).get("/connections/slow").expect(200).text())
          .contains("Cancelled")
          .doesNotContain("Failed");
    }
  }

  @Test
  void outputsInABucketAreServedZippedBackedUpExpiredAndRemoved() throws IOException {
    cli.write("shop.csv", "sku,title\na,0123456789\nb,Desk\n");
    cli.ok("add", "shop", "shop.csv", "--key", "sku", "--every", "manual");
    cli.ok(
        "template",
        "add",
        "clips",
        "shop",
        "--command",
        "printenv ROW_TITLE",
        "--extension",
        "mp4");
    cli.ok("render", "clips");
    assertThat(outputs()).hasSize(2);
    assertThat(cli.ok("renders", "clips", "--json").json().at("/0/output").asText())
        .startsWith("s3://" + bucket + "/outputs/");

    String video = "/api/templates/clips/outputs/1";
    assertThat(first.api().get(video).expect(200).text()).isEqualTo("0123456789\n");
    TestClient.Response part = second.api().with("Range", "bytes=3-5").get(video).expect(206);
    assertThat(part.text() + " " + part.header("Content-Range")).isEqualTo("345 bytes 3-5/11");
    assertThat(first.api().with("Range", "bytes=-3").get(video).expect(206).text())
        .isEqualTo("89\n");
    first.api().with("Range", "bytes=11-").get(video).expect(416);
    try (ZipInputStream zip =
        new ZipInputStream(
            new ByteArrayInputStream(second.api().get("/api/templates/clips/zip").bytes()))) {
      assertThat(zip.getNextEntry().getName()).isEqualTo("a.mp4");
      assertThat(zip).hasContent("0123456789");
    }

    Map<String, String> ownFolder = new HashMap<>(SHARED);
    ownFolder.remove("ROWKEEP_OUTPUTS");
    for (String command : List.of("serve --port 0", "render clips --again", "backup lacking.zip")) {
      assertThat(commandLine(ownFolder).run(command.split(" ")).err())
          .contains("outputs are not in", "ROWKEEP_OUTPUTS");
    }

    String backup = folder.resolve("shop.zip").toString();
    cli.ok("backup", backup);
    CliRunner embedded = commandLine(Map.of());
    embedded.ok("restore", backup);
    assertThat(Path.of(embedded.ok("renders", "clips", "--json").json().at("/1/output").asText()))
        .hasContent("Desk");

    cli.ok("template", "edit", "clips", "--keep", "1d");
    cli.setClock(Clock.offset(Clock.systemUTC(), Duration.ofDays(2)));
    cli.ok("renders", "clips");
    cli.setClock(Clock.systemUTC());
    assertThat(outputs()).isEmpty();
    cli.ok("render", "clips", "--expired");
    assertThat(outputs()).hasSize(2);
    first.api().send("DELETE", "/api/templates/clips", "");
    assertThat(outputs()).isEmpty();
  }

  @Test
  void anEmbeddedStoreMovesWithItsUploadsSecretsAndOutputs() throws IOException {
    CliRunner before = commandLine(Map.of());
    try (TestServer alone = TestServer.start(before.home().getParent())) {
      String source =
          alone
              .api()
              .upload("POST", "/api/uploads", "a.csv", "id,v\n1,kept\n")
              .json()
              .get("source")
              .asText();
      alone
          .api()
          .post("/api/connections?wait=true", Map.of("name", "t", "source", source))
          .expect(201);
    }
    before.write("card.txt", "{{v}}");
    before.ok("template", "add", "cards", "t", "--file", "card.txt");
    before.ok("render", "cards");
    before.ok("alerts", "add", "ops", "--webhook", "https://127.0.0.1/never-called");

    String copy = PostgresServer.shared().newDatabase().address();
    before.ok("store", "copy", copy);
    CliRunner stranger = commandLine(Map.of("ROWKEEP_STORE", copy));
    assertThat(stranger.ok("sync", "t").out()).contains("Nothing has changed");
    assertThat(stranger.run("render", "cards").err()).contains("outputs are not in");
    assertThat(
            stranger
                .run("alerts", "add", "more", "--webhook", "https://127.0.0.1/never-called")
                .err())
        .contains("key that this store's secrets were saved with");
    assertThat(stranger.home().resolve("secret.key")).doesNotExist();

    String backup = folder.resolve("embedded.zip").toString();
    before.ok("backup", backup);
    Map<String, String> target = new HashMap<>(SHARED);
    target.put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
    target.put("ROWKEEP_OUTPUTS", "s3://" + bucket + "/moved");
    target.put("ROWKEEP_SECRET_KEY", Files.readString(before.home().resolve("secret.key")));
    assertThat(commandLine(target).ok("restore", backup).err())
        .contains("The key here opens its secrets");
    try (TestServer moved = serve(target)) {
      assertThat(moved.api().get("/api/templates/cards/outputs/1").expect(200).text())
          .isEqualTo("kept");
      assertThat(moved.api().get("/api/templates/cards/standing").json().get("due").asInt())
          .isZero();
      assertThat(
              moved
                  .api()
                  .post("/api/connections/t/sync?wait=true", "")
                  .json()
                  .at("/streams/0/outcome")
                  .asText())
          .isEqualTo("unchanged");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "another key, of more than thirty-two letters"})
  void aServerWithAnotherKeyOrNoneIsRefused(String key) throws IOException {
    Map<String, String> variables = new HashMap<>(SHARED);
    variables.put("ROWKEEP_SECRET_KEY", key);
    CliRunner.Result refused = commandLine(variables).run("serve", "--port", "0");
    assertThat(refused.exit()).isOne();
    assertThat(refused.err()).contains("does not have the key", "ROWKEEP_SECRET_KEY");
  }

  @Test
  void guessesAtTokensAreCountedAcrossServersByAddress() {
    String made =
        first
            .engine()
            .tokens()
            .create("report", Role.VIEWER, new User("admin", Role.ADMIN))
            .secret();
    for (int i = 0; i < 30; i++) {
      call(first, "10.0.0.1", "revoked").expect(401);
    }
    for (int i = 1; i < 20; i++) {
      call(i % 2 == 0 ? first : second, "10.0.0.1", "guess" + i).expect(401);
    }
    call(second, "10.0.0.1", "one more").expect(429);
    call(first, "10.0.0.1", TestServer.TOKEN).expect(429);
    call(first, "10.0.0.1", made).expect(200);
    call(first, "10.0.0.2", TestServer.TOKEN).expect(200);
  }

  @Test
  void theStoreIsNoSourceOverHttpAndItsRecordsAreNeverStreams() {
    String store = SHARED.get("ROWKEEP_STORE");
    for (String address :
        List.of(
            store, store.replace("127.0.0.1", "localhost").replace("postgresql:", "postgres:"))) {
      assertThat(
              first
                  .api()
                  .post("/api/connections", Map.of("name", "self", "source", address))
                  .expect(403)
                  .text())
          .contains("own store");
    }
    new TestDatabase(store).run("CREATE TABLE public.orders (id int PRIMARY KEY)");
    cli.ok("add", "self", store, "--no-sync", "--every", "manual");
    assertThat(cli.ok("streams", "self").out()).contains("orders").doesNotContain("sessions");
  }

  private static TestClient.Response call(TestServer server, String from, String token) {
    return server
        .anonymous()
        .with("X-Forwarded-For", from)
        .with("Authorization", "Bearer " + token)
        .get("/api/connections");
  }

  private static List<String> outputs() {
    return SeaweedServer.shared().keys(bucket).stream()
        .filter(key -> key.endsWith(".mp4"))
        .toList();
  }

  private static TestServer serve(Map<String, String> variables) throws IOException {
    return TestServer.start(
        Files.createTempDirectory(folder, "server"), variables, Clock.systemUTC());
  }

  private static CliRunner commandLine(Map<String, String> variables) throws IOException {
    CliRunner runner = new CliRunner(Files.createTempDirectory(folder, "cli"));
    runner.environment().putAll(variables);
    return runner;
  }
}
