package dev.rowkeep.app.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.Served;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Input past each limit in docs/reliability.md, against one server with a 512 MB heap that ends if
 * it runs out. Commands are forwarded to it.
 */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
  private static final String MEGABYTE = "x".repeat(1 << 20);
  private static final String TABLE = "/api/tables/small/data";
  private static final AtomicInteger NAMES = new AtomicInteger();

  @TempDir static Path folder;
  private static CliRunner cli;
  private static Served server;
  private static TestClient api;
  private static LoopbackOrigin origin;

  @BeforeAll
  static void serve() throws IOException {
    origin = new LoopbackOrigin();
    cli = new CliRunner(folder);
    cli.environment().put("ROWKEEP_TOKEN", TestServer.TOKEN);
    cli.environment().put("ROWKEEP_JAVA_OPTS", "-Xmx512m -XX:+ExitOnOutOfMemoryError");
    // More than the heap, and less to write than the usual 2 GB.
    cli.environment().put("ROWKEEP_MAX_DOWNLOAD", "550MB");
    cli.write("small.csv", "id,v\n1," + "x".repeat(40_000));
    cli.ok("add", "small", "small.csv", "--every", "manual");
    cli.ok("publish", "small", "--as", "small");
    start();
  }

  private static void start() throws IOException {
    server = new Served(cli.environment(), folder);
    api = server.api();
  }

  @AfterEach
  void theServerCarriesOn() throws IOException {
    if (ProcessHandle.of(server.pid()).isEmpty()) {
      String log = server.log();
      start();
      throw new AssertionError("The server ended: " + log);
    }
    api.get(TABLE + "/rows").expect(200);
  }

  @AfterAll
  static void stop() {
    server.close();
    origin.close();
  }

  @Test
  void downloads() {
    origin.serve(Answer.csv(MEGABYTE).endless());
    assertThat(failure(origin.url("a.csv"))).contains("too-large", "ROWKEEP_MAX_DOWNLOAD");
    origin.answer(request -> Answer.redirect(302, request.path() + "x"));
    assertThat(failure(origin.url("a.csv"))).contains("more than 10 times");
    assertThat(failure(origin.url("a?" + "x".repeat(20_000)))).contains("address is longer");
  }

  @Test
  void pages() {
    origin.serve(Answer.json("[" + " ".repeat(1 << 20)).endless());
    assertThat(failure(origin.url("a"), "--paging", "page")).contains("too-large", "64MB");
    origin.serve(Answer.json("[{\"id\": 1}]"));
    assertThat(failure(origin.url("a"), "--paging", "page")).contains("would never end");
    origin.answer(
        request ->
            Answer.json("{\"data\": [], \"next\": \"%d\"}".formatted(NAMES.incrementAndGet())));
    assertThat(failure(origin.url("a"), "--paging", "token", "--next", "next", "--page-param", "p"))
        .contains("would never end");
    origin.serve(Answer.json("{\"a\":".repeat(100_000)));
    assertThat(failure(origin.url("a"), "--paging", "page")).contains("levels of nesting");
  }

  static Stream<Object[]> files() {
    String wide = "x".repeat(15 << 20);
    return Stream.of(
        new Object[][] {
          {"unpacks to more", Repeated.of("a\n", MEGABYTE, 600)},
          {"1000 columns", Repeated.of("a,".repeat(1 << 19), 20)},
          {"1000 columns", Repeated.of("a,b\n", "1,2\n".repeat(100), "1,".repeat(1001))},
          {"larger than 16 MB", Repeated.of("a\n", MEGABYTE, 17)},
          {"unclosed quote", Repeated.of("a,b\n1,\"", MEGABYTE + "\n", 40)},
          {"A row on line 2 is larger", Repeated.of("a,b\n", wide + ",", 35)},
          {"name is longer", Repeated.of("a,", MEGABYTE, "\n1,2")},
          {"levels of nesting", Repeated.of("[".repeat(1 << 20))},
          {"levels of nesting", Repeated.of("{\"a\":".repeat(1 << 20))},
          {"larger than 16 MB", Repeated.of("[{\"a\":\"", MEGABYTE, 17, "\"}]")},
          {"larger than 16 MB", Repeated.of("[{\"a\":[", "1,".repeat(1 << 19), 17, "1]}]")},
          {"name is longer", Repeated.of("[{\"", MEGABYTE, "\":1}]")},
          {
            "name is longer",
            Repeated.of("[", "{\"" + "x".repeat(9000) + "\":", 150, "1", "}", 150, "]")
          },
          {"1000 columns", Repeated.of("[{" + numbered("\"f%d\":1,", 1001) + "}]")},
          {
            "1000 columns",
            Repeated.of(
                "[{" + numbered("\"f%d\":{" + numbered("\"g%d\":{},", 100) + "},", 100) + "}]")
          },
          {"A row in record 1 is larger", wideRecord(wide)}
        });
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("files")
  void textFiles(String cause, Repeated content) throws IOException {
    assertThat(failure(content.gzip(folder.resolve("big.gz")).toString()))
        .contains("too-large", cause);
  }

  @Test
  void aHugeLineAboveTheHeaderIsSkipped() throws IOException {
    Path file = Repeated.of(MEGABYTE, 300, "\nid\n1").gzip(folder.resolve("title.gz"));
    JsonNode run = cli.ok("add", "titled", file.toString(), "--header-row", "2", "--json").stream();
    assertThat(run.get("rows").asInt()).isEqualTo(1);
  }

  static Stream<Object[]> workbooks() {
    Repeated longString = Repeated.of("<si><t>", MEGABYTE, 15, "</t></si>");
    String cell = "<c t='s'><v>0</v></c>";
    String first = "<row><c><v>1</v></c></row>";
    String link = "<Relationship Id='%s' Type='x/hyperlink' TargetMode='External' Target='%s'/>";
    return Stream.of(
        new Object[][] {
          {
            "1000 columns", Map.of("sheet", Repeated.of("<row>", "<c><v>1</v></c>", 1001, "</row>"))
          },
          {"damaged", Map.of("sheet", Repeated.of("<a>".repeat(100_000)))},
          {"larger than 16 MB", Map.of("strings", Repeated.of("<si><t>", MEGABYTE, 40))},
          {
            "A row in",
            Map.of("strings", longString, "sheet", Repeated.of("<row>", cell, 999, "</row>"))
          },
          {
            "unpacks to more",
            Map.of("strings", longString, "sheet", Repeated.of("<row>" + cell + "</row>", 9999))
          },
          {
            "styles, links",
            Map.of("styles", Repeated.of("<cellXfs>", "<xf/>".repeat(100_000), 200))
          },
          {
            "styles, links",
            Map.of(
                "sheet",
                Repeated.of(first, "<hyperlinks/>"),
                "links",
                Repeated.of(numbered(link.formatted("%d", ""), 1 << 20)))
          },
          {
            "unpacks to more",
            Map.of(
                "sheet",
                Repeated.of(
                    first, 9999, "<hyperlinks><hyperlink ref='A1:A9999' id='h'/></hyperlinks>"),
                "links",
                Repeated.of(link.formatted("h", MEGABYTE)))
          }
        });
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("workbooks")
  void workbooks(String cause, Map<String, Repeated> parts) throws IOException {
    assertThat(failure(Repeated.workbook(folder.resolve("big.xlsx"), parts).toString()))
        .contains(cause);
  }

  static Stream<Object[]> messages() {
    String record = "{\"type\":\"RECORD\",\"stream\":\"s\",\"record\":";
    return Stream.of(
        new Object[][] {
          {"more than 64 MB", Repeated.of(record, MEGABYTE, 600)},
          {"larger than 16 MB", Repeated.of(record + "{\"a\":\"", MEGABYTE, 60, "\"}}")},
          {"levels of nesting", Repeated.of(record, "{\"a\":", 100_000)},
          {
            "million values",
            Repeated.of("{\"type\":\"STATE\",\"value\":[", "{},".repeat(1 << 20), 20, "1]}")
          }
        });
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("messages")
  void connectorMessages(String cause, Repeated output) throws IOException {
    output.gzip(folder.resolve("output.gz"));
    cli.write("catalog", "{\"streams\": [{\"stream\": \"s\", \"schema\": {}}]}");
    assertThat(failure(tap("cat catalog", "gzip -dc output.gz"))).contains("too-large", cause);
  }

  @Test
  void anEndlessCatalog() {
    assertThat(failure(tap("echo {; yes " + "1,".repeat(500), "true")))
        .contains("too-large", "64 MB");
  }

  @Test
  void requests() throws IOException {
    assertThat(announce("/api/connections", 3 << 20)).contains("413");
    assertThat(announce("/api/uploads", 201 << 20)).contains("413");
    assertThat(announce("/api/sql?" + "x".repeat(10_000), 1)).contains("414");
    refused(api.post("/api/connections", "[".repeat(1 << 20)), "not the JSON");
    refused(api.post("/api/config", Map.of("yaml", "a: " + "[".repeat(1 << 20))), "YAML");
    Map<String, String> description = Map.of("description", "a: " + "[".repeat(1 << 20));
    refused(
        api.post("/api/previews", Map.of("source", origin.url("a"), "settings", description)),
        "YAML");
    refused(api.send("PUT", "/api/workspace", Map.of("goal", "x".repeat(2001))), "2,000");
  }

  @Test
  void filtersAndPagesOfRows() {
    refused(
        api.post(TABLE + "/views/preview", Map.of("where", Collections.nCopies(100_000, "id > 1"))),
        "100 rules");
    refused(
        api.post(TABLE + "/views/preview", Map.of("where", List.of("v = 1 or ".repeat(200_000)))),
        "2,000 characters");
    refused(api.get(TABLE + "/rows?q=" + "x".repeat(501)), "500 characters");
    refused(api.get(TABLE + "/rows?limit=1001"), "1,000");
    refused(api.get("/p/small.json?" + numbered("f.c%d=1&", 21)), "up to 20");
    refused(api.get(TABLE + "/export?format=xlsx"), "32,767");
  }

  @Test
  void queries() {
    refused(query("SELECT 1" + ",1".repeat(50_000)), "100,000 characters");
    refused(query("SELECT " + "(".repeat(40_000)), "1,000 brackets");
    refused(query("SELECT " + "- ".repeat(40_000)), "1,000 brackets");
    refused(query("SELECT 1" + "+1".repeat(40_000)), "expression depth");
    refused(query("FROM range(2000000000)"), "1,000,000 rows");
  }

  @Test
  void templates() {
    refused(template(MEGABYTE + "x"), "over 1 MB");
    refused(template("{{#if v}}".repeat(50_000) + "{{/if}}".repeat(50_000)), "nested too deeply");
  }

  private static TestClient.Response query(String text) {
    return api.post("/api/sql", Map.of("query", text));
  }

  private static TestClient.Response template(String text) {
    Map<String, Object> edit = Map.of("settings", Map.of("file", text));
    return api.post("/api/templates", Map.of("name", "big", "table", "small", "template", edit));
  }

  private static void refused(TestClient.Response response, String cause) {
    assertThat(response.text()).hasSizeLessThan(2000).contains(cause);
    assertThat(response.status()).isBetween(400, 499);
  }

  /** Sends only the head of a request, and gives the reply's first line. */
  private static String announce(String path, long length) throws IOException {
    URI address = URI.create(api.url());
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      String head =
          "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n-"
              .formatted(path, TestServer.TOKEN, length);
      socket.getOutputStream().write(head.getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8);
    }
  }

  private static String tap(String discovering, String reading) {
    cli.write(
        "tap.sh",
        "cd \"$(dirname \"$0\")\"; case $* in *about*) ;; *discover*) %s ;; *) %s ;; esac"
            .formatted(discovering, reading));
    return "singer:sh '%s'".formatted(folder.resolve("tap.sh"));
  }

  /** The error with which adding a source fails. */
  private static String failure(String... source) {
    List<String> line = new ArrayList<>(List.of("add", "c" + NAMES.incrementAndGet()));
    line.addAll(List.of(source));
    line.addAll(List.of("--every", "manual", "--json"));
    CliRunner.Result result = cli.run(line.toArray(String[]::new));
    assertThat(result.exit()).as(result.err()).isNotZero();
    String error = result.json().findValue("error").toString();
    assertThat(error).hasSizeLessThan(2000);
    return error;
  }

  private static Repeated wideRecord(String cell) {
    List<Object> pieces = new ArrayList<>(List.of("[{"));
    for (int i = 0; i < 4; i++) {
      pieces.addAll(List.of("\"f" + i + "\":\"", cell, "\","));
    }
    pieces.add("}]");
    return Repeated.of(pieces.toArray());
  }

  private static String numbered(String pattern, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> pattern.replace("%d", Integer.toString(i)))
        .collect(joining());
  }
}
