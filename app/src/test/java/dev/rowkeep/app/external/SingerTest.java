package dev.rowkeep.app.external;

import static dev.rowkeep.app.external.ScriptedProgram.json;
import static dev.rowkeep.app.external.ScriptedProgram.say;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.spi.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Singer taps, through the commands. */
class SingerTest extends ProgramTest {
  private static final String CATALOG =
      """
      Starting discovery
      {
        `streams`: [
          {`tap_stream_id`: `public-users`, `stream`: `users`,
           `schema`: {`properties`: {`id`: {`type`: `integer`}, `v`: {`type`: [`null`, `integer`]}}},
           `metadata`: [
             {`breadcrumb`: [`properties`, `v`], `metadata`: {`inclusion`: `available`}},
             {`breadcrumb`: [], `metadata`: {`table-key-properties`: [`id`], `valid-replication-keys`: [`v`]}}]},
          {`tap_stream_id`: `orders`, `stream`: `orders`, `key_properties`: [`id`], `replication_key`: `v`,
           `schema`: {`properties`: {`id`: {}, `v`: {}, `tags`: {`type`: `object`}}}}
        ]
      }""";

  @BeforeEach
  void offerTwoStreams() {
    program.on("discover", say(CATALOG));
  }

  private static String record(String stream, int id, int version) {
    return "{`type`: `RECORD`, `stream`: `%s`, `record`: {`id`: %d, `v`: %d}}"
        .formatted(stream, id, version);
  }

  private static String state(int mark) {
    return "{`type`: `STATE`, `value`: {`mark`: %d}}".formatted(mark);
  }

  private CliRunner.Result add(String... options) {
    return cli.ok(
        Stream.concat(Stream.of("add", "c", program.address("singer")), Stream.of(options))
            .toArray(String[]::new));
  }

  @Test
  void interleavedStreamsLandFromOneStartOfTheTap() {
    String large = "é".repeat(400_000);
    program.on(
        "read",
        say(
            record("public-users", 1, 1),
            "{`record`: {`id`: 7, `total`: 12345678901234567890.10, `to`: {`city`: `Zoë}`}}, `stream`: `orders`, `type`: `record`}\r",
            "{'a Python': 'dict'}",
            "{`type`: `METRIC`, `value`: 1}",
            record("unasked", 9, 9),
            "{`type`: `RECORD`, `stream`: `orders`, `record`: {`id`: 8, `tags`: {`a`: {`b`: 1.50}}, `note`: `%s`}}"
                .formatted(large),
            record("users", 2, 1)));

    add();

    assertThat(program.takeReads()).hasSize(1);
    assertThat(cells("users", "id")).containsExactlyInAnyOrder("1", "2");
    assertThat(cells("orders", "total")).contains("12345678901234567890.10");
    assertThat(cells("orders", "to.city")).contains("Zoë}");
    assertThat(cells("orders", "tags")).contains(json("{`a`:{`b`:1.50}}"));
    assertThat(cells("orders", "note")).contains(large);
    assertThat(cli.ok("runs", "c", "--log").out()).contains("Starting discovery", "a Python");
  }

  @Test
  void theSameRecordsAtAnotherPaceAreKnownWithoutComparing() {
    String many =
        say(
            IntStream.range(0, 20_000)
                .mapToObj(id -> record("users", id, 1))
                .toArray(String[]::new));
    String last = say(record("users", -1, 1));
    String[] stored = {"sql", "SELECT record FROM rowkeep.tables", "--format", "json"};
    program.on("read", many, last);
    add("--stream", "users");
    String before = cli.ok(stored).out();

    program.on("read", many, "sleep 0.3", last);

    assertThat(sync().get("users").path("rows").asInt()).isEqualTo(20_001);
    assertThat(cli.ok(stored).out()).contains("fingerprint").isEqualTo(before);
  }

  @Test
  void onlyChosenStreamsAreSelected() {
    program.on("read", say(record("users", 1, 1)));

    add("--stream", "users", "--mode", "incremental-dedup", "--properties-option");

    JsonNode streams = program.given("properties").path("streams");
    assertThat(streams.at("/0/metadata/0/metadata/selected").asBoolean()).isTrue();
    assertThat(streams.at("/0/metadata/1/metadata").toString())
        .contains(json("`selected`:true,`replication-method`:`INCREMENTAL`,`replication-key`:`v`"));
    assertThat(streams.at("/1/metadata/0/metadata")).isEqualTo(tree("{`selected`: false}"));
  }

  @Test
  void aTapWithoutDiscoveryIsKnownByItsSchemas() {
    String output =
        say(
            "{`type`: `SCHEMA`, `stream`: `rates`, `key_properties`: [`id`], `schema`: {}}",
            record("rates", 1, 1));
    program.on("discover", output).on("read", output);

    add();

    assertThat(cli.ok("streams", "c", "--json").json().at("/0/key")).isEqualTo(tree("[`id`]"));
    assertThat(cells("rates", "id")).containsExactly("1");
  }

  @Test
  void aCrashAHangOrADamagedLineDeletesNothing() {
    program.on("read", say(record("users", 1, 1), record("users", 2, 1)));
    add("--stream", "users");
    String first = say(record("users", 1, 5));

    program.on("read", first, "echo 'CRITICAL quota spent' >&2; echo '  at line 3' >&2; exit 4");
    assertFailed(sync().get("users"), "connector-failed", "status 4: CRITICAL quota spent.");

    program.on("read", first, "kill -9 $$");
    assertFailed(sync().get("users"), "connector-failed", "status 137");

    program.on("read", first, "printf '%s' '{\"type\": \"RECORD\", \"stream\": \"users\", \"rec'");
    assertFailed(sync().get("users"), "cut-short", "cut short");

    program.on("read", first, say("50% done" + record("users", 2, 1)));
    assertFailed(sync().get("users"), "cut-short", "mixed with other output");

    program.on("read", first, say("{`type`: `BATCH`, `stream`: `users`, `manifest`: []}"));
    assertFailed(sync().get("users"), "connector-failed", "batch files");

    program.on(
        "read",
        first,
        "sleep 600 & echo $! > \"$here/pid\"",
        "while :; do echo retrying >&2; sleep 0.2; done");
    cli.ok("edit", "c", "--silence-limit", "3s");
    assertFailed(sync().get("users"), "timed-out", "no record or state for 3 s");
    assertThat(ProcessHandle.of(Long.parseLong(program.text("pid").strip())))
        .matches(left -> left.flatMap(process -> process.info().command()).isEmpty());

    assertThat(cells("users", "v")).containsExactly("1", "1");
  }

  @Test
  void cancellingARunStopsTheTap() throws InterruptedException {
    add("--no-sync", "--every", "manual");
    program.on("read", "echo $$ > pid; mv pid \"$here\"; exec sleep 600");
    try (TestServer server = TestServer.start(folder)) {
      long run = server.engine().scheduler().queue("c", null, Set.of());
      for (int tries = 0; tries < 3000 && !Files.exists(program.file("pid")); tries++) {
        Thread.sleep(20);
      }
      ProcessHandle tap =
          ProcessHandle.of(Long.parseLong(program.text("pid").strip())).orElseThrow();

      server.engine().scheduler().cancel(run);

      assertThat(server.engine().scheduler().await(run).streams())
          .extracting(result -> requireNonNull(result.error()).code())
          .containsOnly(ErrorCode.CANCELLED);
      assertThat(tap.onExit()).succeedsWithin(Duration.ofMinutes(1));
    }
  }

  @Test
  void aStateIsSavedOnlyWithTheRowsBeforeIt() {
    program.on("read", say(record("users", 1, 1), state(1)));
    add("--stream", "users", "--mode", "incremental-dedup");

    program.on("read", say(record("users", 2, 2), state(2), record("users", 3, 3)), "exit 1");
    assertOutcome(sync().get("users"), "failed");
    assertThat(program.given("state")).isEqualTo(tree("{`mark`: 1}"));
    assertThat(cells("users", "id")).containsExactly("1", "2");

    program.on("read", say(record("users", 3, 3), state(3)));
    assertOutcome(sync("--dry-run").get("users"), "previewed");
    assertOutcome(sync().get("users"), "applied");
    assertThat(program.given("state")).isEqualTo(tree("{`mark`: 2}"));

    program.takeReads();
    assertThat(sync("--force").get("users").path("orphaned").asInt()).isEqualTo(2);
    assertThat(program.takeReads()).singleElement().asString().doesNotContain("--state");
  }

  @Test
  void aStreamThatMissedACommitIsReadFromItsOwnState() {
    program.on("read", say(record("users", 1, 1), record("orders", 1, 1), state(1)));
    add("--mode", "incremental-dedup");
    program.takeReads();

    String keyless = "{`type`: `RECORD`, `stream`: `orders`, `record`: {`v`: 2}}";
    program.on("read", say(record("users", 2, 2), keyless, state(2)));
    Map<String, JsonNode> results = sync();
    assertOutcome(results.get("users"), "applied");
    assertOutcome(results.get("orders"), "failed");
    assertThat(program.takeReads()).hasSize(1);

    program.on("read", "cat state.json >> \"$here/states\"");
    sync();
    assertThat(program.text("states")).isEqualTo(json("{`mark`:2}{`mark`:1}"));
  }

  @Test
  void aTokenThatTheTapWritesBackOutlivesACrashAndAnEditOfOtherValues() {
    cli.write("config.json", json("{`auth`: {`refresh`: `first-token`}, `size`: 1}"));
    program.on(
        "read", "sed -i s/first-token/second-token/ config.json; cat config.json >&2; exit 1");
    cli.run("add", "c", program.address("singer"), "--config", "config.json");
    assertThat(cli.ok("runs", "c", "--log").out()).contains("refresh").doesNotContain("-token");

    program.on("read", say(record("users", 1, 1)));
    cli.write("config.json", json("{`auth`: {`refresh`: `first-token`}, `size`: 2}"));
    cli.ok("edit", "c", "--config", "config.json");
    sync();
    assertThat(program.given("config"))
        .isEqualTo(tree("{`auth`: {`refresh`: `second-token`}, `size`: 2}"));

    cli.write("config.json", json("{`auth`: {`refresh`: `typed-token`}}"));
    cli.ok("edit", "c", "--config", "config.json");
    sync();
    assertThat(program.given("config")).isEqualTo(tree("{`auth`: {`refresh`: `typed-token`}}"));
  }

  @Test
  void theLogIsBoundedAndHoldsNoValueOfTheConfig() throws IOException {
    cli.environment().put("PIN", "from-variable");
    cli.write("config.json", json("{`pin`: `${PIN}`, `pem`: `line one\\nline two`}"));
    program.on(
        "read",
        "ls -ld .. config.json > \"$here/modes\"; pwd > \"$here/folder\"",
        "cat config.json >&2; printf '\\n\\033[31mline two\\n' >&2; seq 5000 >&2",
        "echo 'ERROR from-variable is refused' >&2; exit 1");

    CliRunner.Result added =
        cli.run("add", "c", program.address("singer"), "--config", "config.json");

    assertThat(added.out() + added.err())
        .contains("*** is refused")
        .doesNotContain("from-variable");
    List<String> log = cli.ok("runs", "c", "--log", "1").out().lines().toList();
    assertThat(log).hasSize(501).contains("***", "… 4,504 lines left out …", "5000");
    assertThat(String.join("\n", log)).doesNotContain("from-variable", "line one", "line two");
    assertThat(cli.ok("sql", "SELECT * FROM rowkeep.connections", "--format", "json").out())
        .doesNotContain("line one");
    assertThat(program.text("modes")).contains("drwx------", "-rw-------");
    assertThat(Path.of(program.text("folder").strip())).doesNotExist();
    assertThat(cli.run("runs", "c", "--log", "9").err()).contains("no such run");
  }

  @Test
  void theCommandMeetsNoShellAndWorksFromAnyFolder() throws IOException {
    program.on("read", say(record("users", 1, 1)));

    cli.ok("add", "c", "singer:sh my\\ program/run.sh \"a  b\" '$HOME;*' ''");

    assertThat(program.takeReads().get(0)).startsWith("read a  b $HOME;*  --config /");
    assertThat(cli.ok("status", "c", "--json").out()).contains(program.file("run.sh").toString());
    assertThat(cli.run("add", "d", "singer:tap | tee out").err()).contains("no shell runs it");
    assertThat(cli.run("add", "d", "singer:tap 'open").err()).contains("quote left open");
    assertThat(cli.run("add", "d", "singer:").err()).contains("names no program");
    assertFailed(
        cli.run("add", "d", "singer:./no-such-tap", "--json").stream(), "not-found", "started");
    assertFailed(
        cli.run("add", "d", "singer:true", "--json").stream(), "connector-failed", "no catalog");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKeyedStreamKeepsEachKeysLastRecordWithItsDecimals(boolean tapHasKey) {
    String decimal = "{`type`: [`null`, `string`], `format`: `singer.decimal`}";
    String sent = "{`type`: `RECORD`, `stream`: `s`, `record`: {`id`: %d, %s}}";
    program.on(
        "discover",
        say(
            "{`streams`: [{`stream`: `s`, `key_properties`: [%s], `schema`: {`properties`: {`id`: {}, `code`: {`type`: `string`}, `sum`: %s, `tax`: {`properties`: {`rate`: {`anyOf`: [%2$s]}}}}}}]}"
                .formatted(tapHasKey ? "`id`" : "", decimal)));
    program.on(
        "read",
        say(
            sent.formatted(1, "`sum`: `9`, `code`: `1.50`"),
            sent.formatted(2, "`sum`: `1E+3`, `code`: `2`, `tax`: {`rate`: `0.190`}"),
            sent.formatted(1, "`sum`: `12345678901234567890.250`, `code`: `1.50`"),
            sent.formatted(3, "`sum`: `1`"),
            sent.formatted(3, "`_sdc_deleted_at`: `2027-01-02T00:00:00Z`")));

    add(tapHasKey ? new String[0] : new String[] {"--key", "id"});

    assertThat(cells("s", "sum")).containsExactly("1E+3", "12345678901234567890.250");
    assertThat(cli.ok("columns", "c", "--json").json().findValuesAsText("type"))
        .startsWith("integer", "decimal", "text", "decimal");
  }
}
