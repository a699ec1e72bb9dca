package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.connectors.BuiltInRenderers;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.manage.user.User;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Fills a small store with every kind of record. A new kind of record gets a line here. */
public final class Specimen implements AutoCloseable {
  public static final Clock CLOCK =
      Clock.fixed(Instant.parse("2027-01-02T09:00:00Z"), ZoneOffset.UTC);

  /** Stored for the connections "shop" and "stock", and for the alert channel. */
  public static final String SECRET = "specimen-secret-for-tests";

  public static final String HEADER = "sku,name,price,added,sold";

  /** The rows of "shop", whose ids are 1, 3 and 4. Row 2 is the orphan {@link #ORPHAN}. */
  public static final List<String> LINES =
      List.of(
          "A-1,Lampe à huile,$9.75,31.12.2024,Yes",
          "C-3,東京 mug,#N/A,15.06.2023,Yes",
          "D-4,Rug,$120.25,02.01.2025,No");

  public static final String ORPHAN = "B-2,Chair,$10.00,01.02.2025,No";

  private static final String TAP =
      """
      singer:sh -c 'case $* in *about*) ;; *discover*) echo "$CATALOG" ;; \
      *) echo "INFO reading" >&2; echo "$MESSAGES" ;; esac' tap"""
          .replace(
              "$CATALOG",
              quoted(
                  "{`streams`:[{`stream`:`events`,`schema`:{},`key_properties`:[`id`],`replication_key`:`id`}]}"))
          .replace(
              "$MESSAGES",
              quoted(
                  "{`type`:`RECORD`,`stream`:`events`,`record`:{`id`:1,`tags`:[1.10]}}\"; echo \"{`type`:`STATE`,`value`:{`id`:1}}"));

  public final CliRunner cli;
  public final LoopbackOrigin origin = new LoopbackOrigin();
  private final Map<String, String> files = new ConcurrentHashMap<>();

  /** What is shown only once. */
  public record Credentials(String session, String token, String trigger) {}

  /** Only this origin may be fetched from, whatever addresses the store holds. */
  public Specimen(Path folder) {
    cli = new CliRunner(folder);
    cli.setClock(CLOCK);
    cli.environment().put("ROWKEEP_ALLOW_HOSTS", "127.0.0.1:" + origin.port());
    cli.environment().put("ROWKEEP_VAR_PORT", Integer.toString(origin.port()));
    origin.answer(
        request ->
            files.containsKey(request.path())
                ? Answer.csv(files.get(request.path()))
                : Answer.status(404));
  }

  public void offer(String name, String header, List<String> lines) {
    files.put("/" + name + ".csv", header + "\n" + String.join("\n", lines));
  }

  public Engine open() {
    return Engine.open(
        Settings.load(Map.of(), cli.environment()),
        BuiltInConnectors.all(),
        BuiltInRenderers.all(),
        CLOCK,
        () -> {});
  }

  /** {@code whileOpen} sees the records that last only while a process has the store open. */
  public Credentials fill(Runnable whileOpen) {

    shop();
    heldSync();
    otherSources();
    madeFromDeliveries();
    try (Engine engine = open()) {
      engine.users().newSetupCode();
      User admin = engine.users().add("admin", TestServer.PASSWORD, Role.ADMIN);
      engine.users().add("viewer", TestServer.PASSWORD, Role.VIEWER);
      assertThatThrownBy(() -> engine.sessions().verify("admin", "a wrong password", "192.0.2.1"))
          .isInstanceOf(RowkeepException.class);
      engine.workspace().setGoal("Sell lamps.");
      engine.scheduler().queue("sent", null, Set.of());
      // A crash between giving an output up and deleting it leaves such a record.
      engine
          .store()
          .change(sql -> sql.run("INSERT INTO rowkeep.discarded_outputs VALUES ('0/0/0.html')"));
      Credentials credentials =
          new Credentials(
              engine.sessions().open(admin),
              engine.tokens().create("Reports", Role.VIEWER, admin).secret(),
              engine.triggers().create("sent").replaceFirst(".*/", ""));
      whileOpen.run();
      return credentials;
    }
  }

  /** Every row of the tables and of Rowkeep's records, by table. */
  public static Map<String, List<String>> contents(Engine engine) {
    Map<String, List<String>> contents = new TreeMap<>();
    return engine
        .store()
        .read(
            sql -> {
              for (String table :
                  sql.list(
                      "SELECT concat(table_schema, '.', table_name) FROM information_schema.tables"
                          + " WHERE table_schema IN ('raw', 'rowkeep') AND table_type = 'BASE TABLE'",
                      row -> row.getString(1))) {
                contents.put(
                    table,
                    sql.list(
                        "SELECT CAST(r AS TEXT) FROM %s r ORDER BY 1".formatted(table),
                        row -> row.getString(1)));
              }
              return contents;
            });
  }

  private void shop() {
    offer("shop", HEADER, List.of(LINES.get(0).replace("9.75", "9.50"), ORPHAN, LINES.get(1)));
    add("shop", "--key", "sku", "--header", "X-Key: " + SECRET);
    cli.write(
        "config.yaml",
        "connections: {shop: {source: '%s', settings: {header: '${SHOP_HEADER}'}}}\ntemplates: {cards: {table: shop, settings: {file: '<h1>{{name}}</h1>', type: html}}}"
            .formatted(address("shop")));
    run("config apply config.yaml", "render cards");
    offer("shop", HEADER, LINES);
    run(
        "sync shop",
        "template edit cards --leave-out D-4",
        "render cards",
        "column shop added --rename Released --after sku",
        "policy shop --keep-days 365",
        "edit shop --title Kim's",
        "template edit cards --title Kim's",
        "view add cheap shop --column name --column price --where price<100",
        "publish views.cheap --as cheap --title Bargains");
  }

  /** With a likely rename before it, and a failure whose alert has not got through. */
  private void heldSync() {
    List<String> lines = IntStream.range(0, 12).mapToObj(id -> id + ",shelf " + id).toList();
    offer("stock", "id,place", lines);
    add("stock", "--key", "id", "--bearer", SECRET);
    offer("stock", "id,place", lines.stream().sorted().toList());
    run("sync stock");
    offer("stock", "id,shelf", lines);
    run("sync stock --accept");
    cli.ok("alerts", "add", "team", "--slack", origin.url("hook?token=" + SECRET));
    offer("stock", "id,shelf", List.of("0,moved"));
    assertThat(cli.run("sync", "stock").exit()).isEqualTo(3);
    cli.ok("pause", "stock", "--reason", "Stock-taking");
  }

  private void otherSources() {
    offer("notes", "who,note", List.of("Ann,first"));
    cli.write(
        "notes.yaml",
        "connections: {notes: {source: '%s', streams: {data: {mode: append}}}}"
            .formatted(address("notes")));
    run(
        "config apply notes.yaml",
        "sync notes",
        "detach notes --yes",
        "table notes add-row who=Ben note=second");
    cli.ok("connector", "add", "tap", TAP);
    run("add tap connector:tap --stream events --mode incremental-dedup --every 7d");
    String upload =
        upload(
            "sent.json",
            "[{\"id\": 1, \"at\": \"2024-02-29T10:00:00+01:00\"}]"
                .getBytes(StandardCharsets.UTF_8));
    cli.ok("add", "sent", upload, "--mode", "overwrite", "--every", "0 9 * * 1-5 Europe/Berlin");
  }

  /** Appended files, a table made from them, and its page with public outputs. */
  private void madeFromDeliveries() {
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(zip)) {
      for (String day : List.of("monday", "tuesday")) {
        out.putNextEntry(new ZipEntry(day + ".csv"));
        out.write("item,sold\n%s soup,3\n".formatted(day).getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    cli.ok("add", "till", upload("till.zip", zip.toByteArray()), "--mode=append", "--every=manual");
    cli.ok(
        "add",
        "totals",
        "sql:SELECT item, sum(sold) AS sold FROM views.till__data GROUP BY 1 ORDER BY 1",
        "--key=item");
    cli.write(
        "slips.yaml",
        "templates: {slips: {table: totals, public-outputs: true, settings: {file: '{{item}}', type: text}}}");
    run("config apply slips.yaml", "render slips");
    cli.ok(
        "publish",
        "totals",
        "--as=totals",
        "--layout=cards",
        "--facet=item",
        "--highlight=sold < 5: Slow",
        "--output=slips");
  }

  private String upload(String name, byte[] file) {
    try (Engine engine = open()) {
      return engine.uploads().save(name, new ByteArrayInputStream(file)).source();
    }
  }

  private void add(String name, String... options) {
    cli.ok(
        Stream.concat(Stream.of("add", name, address(name)), Stream.of(options))
            .toArray(String[]::new));
  }

  private static String address(String name) {
    return "http://127.0.0.1:${ROWKEEP_VAR_PORT}/" + name + ".csv";
  }

  private void run(String... commands) {
    Stream.of(commands).forEach(command -> cli.ok(command.split(" ")));
  }

  private static String quoted(String json) {
    return json.replace("`", "\\\"");
  }

  @Override
  public void close() {
    origin.close();
  }
}
