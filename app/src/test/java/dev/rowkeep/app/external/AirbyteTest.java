package dev.rowkeep.app.external;

import static dev.rowkeep.app.external.ScriptedProgram.json;
import static dev.rowkeep.app.external.ScriptedProgram.say;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Airbyte sources, through the commands. */
class AirbyteTest extends ProgramTest {
  private static final String STREAM =
      "{`name`: `%s`, `namespace`: `%s`, `json_schema`: {}, `source_defined_primary_key`: [[`id`]],"
          + " `supported_sync_modes`: [`full_refresh`, `incremental`], `source_defined_cursor`: true,"
          + " `default_cursor_field`: [`v`]}";

  @BeforeEach
  void offerTwoStreams() {
    program.on("discover", say(catalog(STREAM.formatted("a", "n"), STREAM.formatted("b", "n"))));
  }

  private static String catalog(String... streams) {
    return "{`type`: `CATALOG`, `catalog`: {`streams`: [%s]}}".formatted(String.join(",", streams));
  }

  private static String record(String stream, int id) {
    return "{`type`:`RECORD`,`record`:{`stream`:`%s`,`data`:{`id`:%d,`v`:1},`emitted_at`:1}}"
        .formatted(stream, id);
  }

  private static String status(String stream, String status) {
    return "{`type`:`TRACE`,`trace`:{`type`:`STREAM_STATUS`,`stream_status`:{`stream_descriptor`:{`name`:`%s`},`status`:`%s`}}}"
        .formatted(stream, status);
  }

  private static String stateOf(String stream, int mark) {
    return "{`type`:`STREAM`,`stream`:{`stream_descriptor`:{`name`:`%s`},`stream_state`:{`mark`:%d}}}"
        .formatted(stream, mark);
  }

  private static String state(String state) {
    return "{`type`:`STATE`,`state`:%s}".formatted(state);
  }

  private static String rotation(String token) {
    return "{`type`:`CONTROL`,`control`:{`type`:`CONNECTOR_CONFIG`,`connectorConfig`:{`config`:{`t`:`%s`}}}}"
        .formatted(token);
  }

  @Test
  void aStreamMustSayThatItIsCompleteOnceTheSourceReportsOnStreams() {
    program.on("read", say(record("a", 1), record("b", 1), record("b", 2)));
    cli.ok("add", "c", program.address("airbyte"));
    String wholeA = say(status("a", "STARTED"), record("a", 2), status("a", "COMPLETE"));
    String partOfB = say(status("b", "STARTED"), record("b", 1));
    String error =
        "{`type`:`TRACE`,`trace`:{`type`:`ERROR`,`error`:{`message`:`No scope for b`,`stream_descriptor`:{`name`:`b`}}}}";

    program.on("read", wholeA, partOfB, say(error, status("b", "INCOMPLETE")), "exit 1");
    Map<String, JsonNode> results = sync();
    assertOutcome(results.get("a"), "applied");
    assertFailed(results.get("b"), "connector-failed", "No scope for b");

    for (String b : List.of(partOfB, say(record("b", 1), status("b", "INCOMPLETE")), "")) {
      program.on("read", wholeA, b);
      assertFailed(sync().get("b"), "cut-short", "without finishing");
    }

    program.on("read", wholeA, partOfB, say(status("b", "COMPLETE")), "exit 2");
    assertFailed(sync().get("b"), "connector-failed", "status 2");

    program.on("read", say(record("b", 1), error.replace(",`stream_descriptor`:{`name`:`b`}", "")));
    assertFailed(sync().get("b"), "connector-failed", "No scope for b");

    assertThat(cells("b", "id")).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void eachKindOfStateComesBackInTheFormThatTheProtocolGivesIt() {
    program.on(
        "read",
        say(record("a", 1), state(stateOf("a", 1)), record("b", 1), state(stateOf("b", 2))));
    cli.ok("add", "c", program.address("airbyte"), "--mode", "incremental-dedup");
    assertThat(program.given("catalog").at("/streams/1").toString())
        .contains(
            json("`sync_mode`:`incremental`"), json("`cursor_field`:[`v`],`primary_key`:[[`id`]]"));

    String global = "{`type`:`GLOBAL`,`global`:{`shared_state`:{`lsn`:12345678901234567890.10}}}";
    program.on("read", say(state(global)));
    sync();
    assertThat(program.given("state"))
        .isEqualTo(tree("[%s,%s]".formatted(stateOf("a", 1), stateOf("b", 2))));

    program.on("read", say(state("{`data`:{`page`:3}}")));
    sync();
    assertThat(program.text("state.json")).isEqualTo(json("[" + global + "]"));

    sync();
    assertThat(program.given("state")).isEqualTo(tree("{`page`:3}"));
    assertThat(program.takeReads()).hasSize(4);
  }

  @Test
  void streamsOfOneNameStayApart() {
    program.on("discover", say(catalog(STREAM.formatted("a", "x"), STREAM.formatted("a", "y"))));
    program.on(
        "read",
        say(
            record("a", 1).replace("`emitted_at`", "`namespace`:`x`,`emitted_at`"),
            record("a", 2).replace("`emitted_at`", "`namespace`:`y`,`emitted_at`")));

    cli.ok("add", "c", program.address("airbyte"));

    assertThat(cells("x.a", "id")).containsExactly("1");
    assertThat(cells("y.a", "id")).containsExactly("2");
  }

  @Test
  void credentialsRotatedBeforeTheConnectionIsSavedAreKept() {
    cli.write("config.json", json("{`t`: `token-0`, `other`: 1}"));
    program.on("check", say(rotation("token-${1}")));
    cli.ok("add", "c", program.address("airbyte"), "--config", "config.json", "--no-sync");
    assertThat(program.given("config")).isEqualTo(tree("{`t`: `token-${1}`, `other`: 1}"));

    program.on("read", "echo got token-2 >&2", say(rotation("token-2")), "exit 1");
    sync();
    assertThat(program.given("config").path("t").asText()).isEqualTo("token-${1}");
    assertThat(cli.ok("runs", "c", "--log").out()).isEqualTo("got ***\n");

    sync();
    assertThat(program.given("config").path("t").asText()).isEqualTo("token-2");
  }

  @Test
  void aVariablesValueStaysTextInsideTheConfig() {
    String password = "a\\b\",\"admin\":\"\n";
    cli.environment().putAll(Map.of("PASSWORD", password, "PORT", "5432"));
    cli.write(
        "config.json", json("\uFEFF{`q`: `\\``, `password`: `${PASSWORD}`, `port`: ${PORT}}"));

    cli.ok("add", "c", program.address("airbyte"), "--config", "config.json", "--no-sync");

    assertThat(program.given("config"))
        .isEqualTo(tree(Json.write(Map.of("q", "\"", "password", password, "port", 5432))));
  }

  @Test
  void aContainerGetsItsFilesMountedAndIsRemovedWhenItHangs() throws IOException {
    // Stands in for the real client: it runs the script on the files of the mounted folder.
    program.write(
        "docker",
        """
        #!/bin/sh
        here=$(dirname "$0")
        echo "$*" >> "$here/docker-calls"
        [ "$1" = run ] || exit 0
        echo container-7 > "$4"
        cd "${6%:/rowkeep}"
        ls -ld .. config.json > "$here/modes"
        shift 9
        exec sh "$here/run.sh" $(echo "$*" | sed "s#/rowkeep/##g")
        """);
    assertThat(program.file("docker").toFile().setExecutable(true)).isTrue();
    program.on("read", "test -s catalog.json || exit 1", say(record("a", 1)));

    cli.ok("add", "c", "airbyte:'my program/docker' run -e A=b acme/source:1.0");

    assertThat(cells("a", "id")).containsExactly("1");
    assertThat(program.text("docker-calls"))
        .contains(
            ":/rowkeep -e A=b acme/source:1.0 read --config /rowkeep/config.json --catalog /rowkeep/catalog.json")
        .doesNotContain("--force");
    assertThat(program.text("modes")).contains("drwx------", "-rw-rw-rw-");

    program.on("read", "exec sleep 600");
    cli.ok("edit", "c", "--silence-limit", "3s");
    assertFailed(sync().get("a"), "timed-out", "stopped");
    assertThat(program.text("docker-calls")).endsWith("rm --force container-7\n");
  }

  @Test
  void aChangeLogsDeletionOrphansTheRowAsItWas() {
    String sent = "{`type`:`RECORD`,`record`:{`stream`:`a`,`data`:{`id`:%d,%s}}}";
    String reached = state(stateOf("a", 1));
    program.on(
        "read",
        say(
            sent.formatted(1, "`name`:`Ann`,`v`:1"),
            sent.formatted(2, "`name`:`Bo`,`v`:1"),
            reached));
    cli.ok("add", "c", program.address("airbyte"), "--stream", "a", "--mode", "incremental-dedup");

    program.on(
        "read", say(sent.formatted(2, "`_ab_cdc_deleted_at`:`2027-01-02T00:00:00Z`"), reached));

    assertThat(sync().get("a").path("orphaned").asInt()).isOne();
    assertThat(cells("a", "name")).containsExactly("Ann");
    assertThat(cli.ok("rows", "c/a", "--state", "orphaned").out()).contains("Bo");
  }

  @Test
  void aWholeReadNeedsNoCursorInItsRecords() {
    program.on("read", say("{`type`:`RECORD`,`record`:{`stream`:`a`,`data`:{`id`:1}}}"));

    cli.ok("add", "c", program.address("airbyte"), "--stream", "a");

    assertThat(cells("a", "id")).containsExactly("1");
  }
}
