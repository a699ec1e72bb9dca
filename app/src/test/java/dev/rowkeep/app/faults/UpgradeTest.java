package dev.rowkeep.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.Specimen;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.schedule.Triggers;
import dev.rowkeep.engine.store.Migrations;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens the stores that this and earlier versions wrote. docs/reliability.md says how to add one.
 */
class UpgradeTest {
  private static final List<String> STORES = List.of("embedded", "postgres");

  /** The embedded store has one process, and keeps its uploads as files. */
  private static final Set<String> POSTGRES_ONLY = Set.of("rowkeep.workers", "rowkeep.file_parts");

  @TempDir Path folder;

  @BeforeAll
  static void writeThisFormatIfAsked(@TempDir Path scratch) throws IOException {
    for (String store : Boolean.getBoolean("rowkeep.fixture.write") ? STORES : List.<String>of()) {
      StoreFixture.write(StoreFixture.of(Migrations.format(), store), scratch.resolve(store));
    }
  }

  static List<Path> fixtures() throws IOException {
    try (Stream<Path> files = Files.list(StoreFixture.FOLDER)) {
      return files.sorted().toList();
    }
  }

  static Stream<Path> ofThisFormat() {
    return STORES.stream().map(store -> StoreFixture.of(Migrations.format(), store));
  }

  @ParameterizedTest
  @MethodSource("ofThisFormat")
  void thisFormatHasAFixtureWithEveryKindOfRecord(Path zip) throws IOException {
    try (Specimen specimen = new Specimen(folder)) {
      StoreFixture.unpack(zip, specimen);
      try (Engine engine = specimen.open()) {
        Map<String, List<String>> contents = Specimen.contents(engine);
        assertThat(contents.keySet().stream().filter(table -> contents.get(table).isEmpty()))
            .as("empty tables")
            .containsExactlyInAnyOrderElementsOf(
                StoreFixture.isPostgres(zip) ? Set.of() : POSTGRES_ONLY);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void itOpensWholeAndCarriesOn(Path zip) throws IOException {
    try (Specimen specimen = new Specimen(folder)) {
      StoreFixture.Notes notes = StoreFixture.unpack(zip, specimen);
      assertPrintsAsThen(specimen, notes);
      CliRunner fresh = new CliRunner(Files.createDirectory(folder.resolve("fresh")));
      if (StoreFixture.isPostgres(zip)) {
        fresh.environment().put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
      }
      assertThat(layout(specimen.cli)).as("Was a migration edited?").isEqualTo(layout(fresh));
      syncOn(specimen);
      serve(specimen, notes.credentials());
    }
  }

  @ParameterizedTest
  @MethodSource("ofThisFormat")
  @Timeout(120)
  void aStoreFromANewerVersionIsRefusedAndUntouched(Path zip) throws IOException {
    try (Specimen specimen = new Specimen(folder)) {
      StoreFixture.unpack(zip, specimen);
      try (Engine engine = specimen.open()) {
        engine.store().change(sql -> sql.run("UPDATE rowkeep.format SET version = version + 1"));
      }
      byte[] before = stored(specimen.cli);
      for (String command : List.of("sync", "status", "serve --port 0")) {
        CliRunner.Result result = specimen.cli.run(command.split(" "));
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("Use the newer Rowkeep");
      }
      assertThat(Arrays.mismatch(stored(specimen.cli), before))
          .as("first changed byte")
          .isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBackupOfTheFirstReleaseIsRestoredWhole(boolean intoPostgres) throws IOException {
    try (Specimen specimen = new Specimen(folder)) {
      StoreFixture.Notes notes = StoreFixture.unpack(StoreFixture.of(7, "embedded"), specimen);
      for (String backedUp : List.of("store.duckdb", "secret.key", "outputs", "uploads")) {
        Folders.delete(specimen.cli.home().resolve(backedUp));
      }
      if (intoPostgres) {
        specimen
            .cli
            .environment()
            .put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
      }
      specimen.cli.ok(
          "restore",
          StoreFixture.FOLDER.resolveSibling("backups/format-7.zip").toAbsolutePath().toString());
      if (!intoPostgres) {
        assertPrintsAsThen(specimen, notes);
      }
      syncOn(specimen);
    }
  }

  private static void assertPrintsAsThen(Specimen specimen, StoreFixture.Notes notes) {
    for (StoreFixture.Reading reading : notes.readings()) {
      JsonNode printed = StoreFixture.print(specimen.cli, reading.command());
      boolean isFeed = reading.command().get(0).equals("feed");
      if (isFeed) {
        // The first release did not send rows again when a column was renamed.
        Stream.of(printed, reading.printed())
            .forEach(
                feed ->
                    feed.withArrayProperty("changes").removeIf(each -> each.get("run").isNull()));
      }
      assertHolds(printed, reading.printed(), reading.command().toString());
      if (isFeed) {
        String cursor = reading.printed().get("cursor").asText();
        assertThat(specimen.cli.ok("feed", "shop", "--after", cursor).json().get("changes"))
            .isEmpty();
      }
    }
  }

  private static void syncOn(Specimen specimen) {
    CliRunner cli = specimen.cli;
    List<String> lines = new ArrayList<>(Specimen.LINES);
    specimen.offer("shop", Specimen.HEADER, lines);
    assertThat(cli.ok("sync", "shop", "--force", "--json").stream().get("outcome").asText())
        .isEqualTo("unchanged");
    assertThat(specimen.origin.requests().get(0).header("x-key")).isEqualTo(Specimen.SECRET);
    assertThat(cli.ok("render", "cards", "--json").json().get("rendered").asInt()).isZero();

    lines.set(0, lines.get(0).replace("Lampe", "Lamp"));
    lines.addAll(List.of(Specimen.ORPHAN, "E-5,Stool,$5.00,13.01.2026,No"));
    specimen.offer("shop", Specimen.HEADER, lines);
    String counts =
        "{\"new\": 1, \"updated\": 1, \"returned\": 1, \"orphaned\": 0, \"toRender\": 1}";
    assertHolds(
        cli.ok("sync", "shop", "--json").stream(), Json.read(counts, JsonNode.class), "sync");
    assertThat(cli.ok("rows", "shop", "--meta", "--json").json())
        .extracting(row -> row.get("sku").asText() + " " + row.get("_rk_id"))
        .containsExactly("A-1 1", "C-3 3", "D-4 4", "B-2 2", "E-5 5");
    cli.ok("undo", "shop");

    specimen.offer("stock", "id,shelf", List.of("0,moved"));
    assertThat(cli.ok("approve", "stock", "--json").stream().get("orphaned").asInt()).isEqualTo(11);
    assertThat(cli.ok("sync", "tap", "--json").stream().get("outcome").asText())
        .isEqualTo("unchanged");
    cli.ok("table", "notes", "set", "2", "note=third");
  }

  private void serve(Specimen specimen, Specimen.Credentials credentials) {
    try (TestServer server = TestServer.start(folder, specimen.cli.environment(), Specimen.CLOCK)) {
      TestClient stranger = server.anonymous();
      TestClient viewer = stranger.with("Authorization", "Bearer " + credentials.token());
      assertThat(viewer.get("/api/workspace").expect(200).text()).contains("Sell lamps.");
      assertThat(Zips.texts(viewer.get("/api/templates/cards/zip").expect(200).bytes()))
          .containsEntry("C-3.html", "<h1>東京 mug</h1>");
      stranger
          .with("Cookie", Visitor.SESSION_COOKIE + "=" + credentials.session())
          .get("/settings/users")
          .expect(200);
      assertThat(
              server.engine().sessions().verify("viewer", TestServer.PASSWORD, "192.0.2.1").role())
          .isEqualTo(Role.VIEWER);
      assertThat(stranger.get("/p/cheap").expect(200).text()).contains("Bargains", "$9.75");
      Eventually.until(
          "the queued run has read the upload",
          () ->
              viewer
                  .get("/api/connections/sent/runs")
                  .json()
                  .at("/0/streams/0/outcome")
                  .asText()
                  .equals("unchanged"));
      stranger.post(Triggers.PATH + credentials.trigger(), "").expect(202);
    }
  }

  /**
   * A later version may print more fields than the one that wrote the fixture, and other advice.
   */
  private static void assertHolds(JsonNode actual, JsonNode expected, String place) {
    if (expected.isObject()) {
      expected.forEachEntry(
          (name, value) -> assertHolds(actual.path(name), value, place + "." + name));
    } else if (expected.isArray()) {
      assertThat(actual.size()).as(place).isEqualTo(expected.size());
      IntStream.range(0, expected.size())
          .forEach(i -> assertHolds(actual.path(i), expected.get(i), place + "[" + i + "]"));
    } else if (place.matches("\\[feed,.*\\.cursor")) {
      assertThat(actual.asText()).as(place).startsWith(expected.asText());
    } else if (place.endsWith(".message")) {
      assertThat(actual.asText()).as(place).startsWith(expected.asText().split("\\. ")[0]);
    } else {
      assertThat(actual.toString()).as(place).isEqualTo(expected.toString());
    }
  }

  private static String layout(CliRunner cli) {
    return cli.ok(
            "sql",
            "SELECT table_name, column_name, data_type, is_nullable FROM information_schema.columns"
                + " WHERE table_schema = 'rowkeep' ORDER BY table_name, ordinal_position",
            "--format",
            "csv")
        .out();
  }

  private static byte[] stored(CliRunner cli) throws IOException {
    String address = cli.environment().get("ROWKEEP_STORE");
    return address == null
        ? Files.readAllBytes(cli.home().resolve("store.duckdb"))
        : PostgresServer.shared().dump(new TestDatabase(address)).getBytes(StandardCharsets.UTF_8);
  }
}
