package dev.rowkeep.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.Specimen;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.server.Route;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Takes a marked cell through the features of a running server, erases it, and looks for it. */
class MarkedCellTest {
  private static final String MARK = "quietperson";
  private static final String HEADER = "sku,note,stock\n";
  private static final String OTHERS = "A,lamp,1\nB,chair,2\nC,rug,3\n";
  private static final Pattern PARAMETER = Pattern.compile("[{<](\\w+)[}>]");

  private final LoopbackOrigin origin = new LoopbackOrigin();
  private volatile String sent = "";

  @TempDir Path folder;
  private TestServer server;
  private boolean onPostgres;

  @AfterEach
  void stop() {
    origin.close();
    if (server != null) {
      server.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"false,mirror", "true,overwrite"})
  void aPurgedRowIsNowhere(boolean postgres, String mode) throws IOException {
    plant(postgres, mode, "%1$s,%1$s".formatted(MARK));
    sync(HEADER + OTHERS);

    erase("purge shop --yes");

    assertThat(text("rows shop --format csv")).isEqualToNormalizingNewlines(HEADER + OTHERS);
    assertThat(sync(HEADER + OTHERS + "E,new,5\n")).contains("1 new");
  }

  @ParameterizedTest
  @CsvSource({"false,overwrite,exclude", "true,mirror,exclude", "false,mirror,hash"})
  void anExcludedOrHashedColumnIsNowhere(boolean postgres, String mode, String choice)
      throws IOException {
    plant(postgres, mode, "D," + MARK);

    erase("column shop note --%s --yes".formatted(choice));

    assertThat(sync(sent + "E,%s,5\n".formatted(MARK))).contains("1 new");
    assertThat(sightings()).isEmpty();
  }

  /** The marked row gets the id 4. It is previewed, synced, edited, undone, held and rendered. */
  private void plant(boolean postgres, String mode, String keyAndNote) throws IOException {
    onPostgres = postgres;
    server = postgres ? TestServer.onPostgres(folder) : TestServer.start(folder);
    origin.answer(
        request -> request.path().equals("/shop.csv") ? Answer.csv(sent) : Answer.status(503));
    sent = HEADER + OTHERS;
    Files.writeString(folder.resolve("card.html"), "<p>{{sku}}: {{note}}</p>");
    Stream.of(
            "add shop %s --key sku --mode %s --every manual"
                .formatted(origin.url("shop.csv"), mode),
            "alerts add team --slack " + origin.url("down"),
            "publish shop --as shop",
            "template add cards shop --file card.html")
        .forEach(this::text);
    String marked = HEADER + OTHERS + keyAndNote;
    sync(marked + ",4\n" + keyAndNote + ",5\n", "--dry-run");
    sync(marked + ",4\n" + keyAndNote + ",5\n");
    text("render cards");
    sync(marked + "2,4\n");
    text("undo shop");
    text("policy shop --approve-all on");
    sent = marked + "3,4\n";
    assertThat(run("sync shop").exit()).isEqualTo(Exit.HELD);
    text("policy shop --approve-all off");
    assertThat(server.anonymous().get("/p/shop.csv").text()).contains(MARK);
  }

  private void erase(String command) throws IOException {
    assertThat(String.join("\n", sightings()))
        .contains("route /api/", "route /connections/", "backup", "records", "file outputs")
        .contains(onPostgres ? "relation" : "file store.duckdb");
    text(command);
    assertThat(sightings()).isEmpty();
  }

  private Set<String> sightings() throws IOException {
    Set<String> found = new TreeSet<>();
    TestClient admin = server.signedIn(Role.ADMIN);
    for (String path : paths()) {
      TestClient.Response response = admin.get(path);
      assertThat(response.status()).as(path).isLessThan(500);
      note(found, "route " + path, response.bytes());
    }
    text("backup backup.zip");
    note(found, "backup", Files.readAllBytes(folder.resolve("backup.zip")));
    Files.delete(folder.resolve("backup.zip"));
    note(found, "records", bytes(Specimen.contents(server.engine()).toString()));
    note(found, "history view", bytes(text("sql", "SELECT * FROM history.shop__data")));
    Path home = folder.resolve("home");
    try (Stream<Path> files = Files.walk(home)) {
      // Closing a lock file would release this process's lock on it.
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(f -> !f.toString().endsWith(".lock"))
              .toList()) {
        try {
          note(found, "file " + home.relativize(file), Files.readAllBytes(file));
        } catch (NoSuchFileException goneMeanwhile) {
          // Scratch files of the requests above.
        }
      }
    }
    if (onPostgres) {
      found.addAll(relationsOnDisk());
    }
    return found;
  }

  private List<String> relationsOnDisk() {
    server.engine().store().change(sql -> sql.run("CHECKPOINT"));
    return server
        .engine()
        .store()
        .read(
            sql ->
                sql.list(
                    """
                    SELECT 'relation ' || relname FROM pg_class
                    WHERE relnamespace::regnamespace::text IN ('raw', 'rowkeep', 'pg_toast') AND relkind IN ('r', 't', 'i')
                      AND position(convert_to(?, 'UTF8') IN pg_read_binary_file(pg_relation_filepath(oid))) > 0""",
                    row -> row.getString(1),
                    MARK));
  }

  /** Every GET route, for each run, row and render, and the exports of each run's rows. */
  private List<String> paths() {
    List<String> runs =
        server.engine().syncs().runs("shop", 100).stream().map(run -> "" + run.run()).toList();
    Stream<String> exports =
        Stream.concat(
                runs.stream().map("&asOf="::concat), Stream.of("&format=xlsx", "&format=parquet"))
            .map("/api/tables/shop/data/export?state=all"::concat);
    Stream<String> routes =
        server.routes().stream()
            .filter(route -> route.method().name().equals("GET"))
            .map(Route::path)
            .flatMap(path -> filled(path, runs));
    return Stream.of(routes, exports, Stream.of("/p/shop.json", "/p/shop.csv"))
        .flatMap(paths -> paths)
        .toList();
  }

  private static Stream<String> filled(String path, List<String> runs) {
    Matcher parameter = PARAMETER.matcher(path);
    if (!parameter.find()) {
      return Stream.of(path);
    }
    Stream<String> values =
        switch (parameter.group(1)) {
          case "run" -> runs.stream();
          case "render" -> LongStream.rangeClosed(1, 5).mapToObj(Long::toString);
          case "id", "row" -> Stream.of("4");
          default ->
              Stream.of(
                  Map.of(
                          "stream",
                          "data",
                          "table",
                          "shop__data",
                          "column",
                          "1",
                          "template",
                          "cards")
                      .getOrDefault(
                          parameter.group(1),
                          path.startsWith("/api/templates") ? "cards" : "shop"));
        };
    return values.flatMap(value -> filled(PARAMETER.matcher(path).replaceFirst(value), runs));
  }

  private void note(Set<String> found, String place, byte[] content) throws IOException {
    String text = new String(content, StandardCharsets.ISO_8859_1);
    if ((text.startsWith("PAR1") ? parquetRows(content) : text).contains(MARK)) {
      found.add(place);
    }
    if (text.startsWith("PK")) {
      Path file = Files.write(Files.createTempFile(folder, "", ".zip"), content);
      try (ZipFile zip = new ZipFile(file.toFile())) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          note(found, place, zip.getInputStream(entry).readAllBytes());
        }
      }
    }
  }

  private String parquetRows(byte[] content) throws IOException {
    Path file = Files.write(folder.resolve("part.parquet"), content);
    try (WorkArea work = server.engine().store().openWorkArea()) {
      return work.sql()
          .list(
              "SELECT CAST(r AS TEXT) FROM read_parquet(%s) r".formatted(Sql.path(file)),
              row -> row.getString(1))
          .toString();
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private String sync(String csv, String... options) {
    sent = csv;
    return text(("sync shop " + String.join(" ", options)).strip());
  }

  private String text(String command, String... more) {
    Printed printed = run(command, more);
    assertThat(printed.exit()).as("%s: %s", command, printed.text()).isZero();
    return printed.text();
  }

  private record Printed(int exit, String text) {}

  /** On the server's engine, as a command that is handed to it. */
  private Printed run(String command, String... more) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int exit =
        new Cli(BuiltInConnectors.all(), Clock.systemUTC())
            .runOn(
                server.engine(),
                Stream.concat(Stream.of(command.split(" ")), Stream.of(more)).toList(),
                server.operator(),
                new Terminal(out, out, false, false));
    return new Printed(exit, out.toString(StandardCharsets.UTF_8));
  }
}
