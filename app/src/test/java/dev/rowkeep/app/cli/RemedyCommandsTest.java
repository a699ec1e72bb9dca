package dev.rowkeep.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.RemedySamples;
import dev.rowkeep.app.remedy.RemedyCommands;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Subject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.ParseResult;

/** Commands in messages go through a real shell and the real parser. */
class RemedyCommandsTest {
  private static final Subject AWKWARD = new Subject("my shop", "it's $(here)", "-a\t\"b\" \\ é");

  @TempDir Path folder;

  @Test
  void everyKindOfRemedyIsACommandThatParses() throws IOException {
    RemedyCommands commands = new RemedyCommands(List.of("--home", "my home", "remove", "my shop"));
    for (Remedy remedy : RemedySamples.all("poster")) {
      assertThat(commands.lines(List.of(remedy), AWKWARD)).as("%s", remedy).hasSize(1);
      ParseResult parsed = parse(commands.lines(List.of(remedy), AWKWARD).get(0));
      assertThat(parsed.matchedOptionValue("--home", "")).isEqualTo("my home");
    }
  }

  @Test
  void namesAndValuesArriveAsTheyAre() throws IOException {
    ParseResult column = parse(line(Remedy.column("rename", "-*")));
    assertThat(column.matchedPositionalValue(0, "")).isEqualTo("my shop/it's $(here)");
    assertThat(column.matchedPositionalValue(1, "")).isEqualTo(AWKWARD.column());
    assertThat(column.matchedOptionValue("--rename", "")).isEqualTo("-*");
    assertThat(line(Remedy.set("of-a-plugin", "1"))).endsWith("--set of-a-plugin=1");
  }

  @Test
  void everySettingOfASourceCanBeSetAndCleared() throws IOException {
    Remedy set = Remedy.to(Remedy.Action.CHANGE_SOURCE);
    Remedy cleared = set;
    List<Setting> settings = Sources.settingsOf(BuiltInConnectors.all());
    for (Setting setting : settings) {
      set = set.and(setting.name(), setting.kind() == Setting.Kind.FLAG ? "true" : null);
      cleared = cleared.and(setting.name(), "");
    }
    assertThat(parse(line(set)).matchedOptionsSet()).hasSameSizeAs(settings);
    assertThat(parse(line(cleared)).matchedOptions()).hasSameSizeAs(settings);
  }

  @Test
  void pastingTheCommandSettlesAFailedSyncAndARefusedAdd() throws IOException {
    CliRunner cli = new CliRunner(folder);
    cli.write("a b.json", "{\"cats\": [{\"id\": 1}], \"dogs\": [{\"id\": 2}]}");
    JsonNode error = cli.run("add", "my pets", "a b.json", "--json").stream().get("error");
    assertThat(error.at("/subject/connection").asText()).isEqualTo("my pets");
    assertThat(error.get("fix").asText()).contains("`rowkeep edit 'my pets' --records cats`");
    cli.ok(words(offered(cli.run("sync", "my pets"))));
    assertThat(cli.ok("sync", "my pets").out()).contains("1 new");

    cli.write("b.csv", "id\n1\n");
    assertThat(cli.ok(words(offered(cli.run("add", "b", "b.csv", "--engine", "sprak")))).out())
        .contains("1 new");
    assertThat(offered(cli.run("add", "c", "--all-tabs", "b.csv")))
        .isEqualTo("  rowkeep add c b.csv");
  }

  @Test
  void aCommandThatHoldsASecretIsNotRepeated() {
    for (List<String> args :
        List.of(
            List.of("add", "a", "postgresql://me:hunter2@db/a"),
            List.of("add", "a", "https://example.com/a", "--bearer", "hunter2"),
            List.of("add", "a", "https://example.com/a", "--query=api_key=hunter2"),
            List.of("alerts", "add", "hunter2"))) {
      assertThat(new RemedyCommands(args).lines(List.of(Remedy.set("user", "x")), Subject.UNKNOWN))
          .containsExactly("… --user x");
    }
    assertThat(
            new RemedyCommands(List.of("sync", "--store", "postgresql://me:hunter2@db/a"))
                .lines(List.of(Remedy.to(Remedy.Action.SYNC)), Subject.connection("a")))
        .containsExactly("rowkeep sync a --store ADDRESS");
  }

  @Test
  void manyTablesEndWithWhatNeedsAPerson() {
    CliRunner cli = new CliRunner(folder);
    for (String name : List.of("a", "b", "c", "d", "e")) {
      cli.write(name + ".csv", "id,n\n1,5\n");
      cli.ok("add", name, name + ".csv", "--key", "id");
    }
    cli.write("a.csv", "code,n\n1,5\n");
    cli.write("b.csv", "id,n\n");
    cli.write("e.csv", "id,n\n1,five\n");
    CliRunner.Result result = cli.run("sync");
    assertThat(result.out())
        .containsSubsequence(
            "e: 1 updated; the table has 1 row.",
            "Nothing has changed in 2 other tables (2 rows).",
            "b: Held")
        .doesNotContain("c:");
    assertThat(result.err())
        .containsSubsequence(
            "Warning: e: Column \"n\" is now text",
            "\n  rowkeep column e/data n --type decimal\n",
            "Warning: b: ",
            "\n  rowkeep approve b/data\n",
            "a: Failed.",
            "\n  rowkeep edit a/data --key COLUMN\n");
  }

  @Test
  void aResultOfStoreFormat7GetsItsNames() {
    StreamResult old =
        Json.read(
            """
            {"stream": "orders", "table": "raw.shop__orders", "outcome": "failed", "changes": [],
             "warnings": [{"code": "held", "message": "Run 'rowkeep approve TABLE'."}],
             "error": {"code": "store", "message": "No.", "fix": "See 'rowkeep runs NAME --log'."}}""",
            StreamResult.class);
    assertThat(Json.write(old.in("shop"), RemedyCommands.OUTSIDE_A_COMMAND))
        .contains("Run 'rowkeep approve shop/orders'.\"", "See 'rowkeep runs shop --log'.\"");
  }

  @Test
  void helpListsASettingUnderTheSourcesThatTakeIt() {
    assertThat(new CliRunner(folder).ok("add", "--help").out())
        .containsSubsequence(
            "For every source:",
            "--key=",
            "For reading a file",
            "--encoding=",
            "For Google Sheets:",
            "--tab=",
            "For databases:",
            "--user=");
  }

  private static String line(Remedy remedy) {
    return RemedyCommands.OUTSIDE_A_COMMAND.lines(List.of(remedy), AWKWARD).get(0);
  }

  private static String offered(CliRunner.Result result) {
    return result
        .err()
        .lines()
        .filter(line -> line.startsWith("  rowkeep "))
        .findFirst()
        .orElseThrow();
  }

  private static ParseResult parse(String command) throws IOException {
    String[] words = words(command);
    ParseResult parsed =
        Commands.parserFor(List.of(words), BuiltInConnectors.all()).parseArgs(words);
    while (parsed.hasSubcommand()) {
      parsed = parsed.subcommand();
    }
    return parsed;
  }

  private static String[] words(String command) throws IOException {
    Process shell = new ProcessBuilder("bash").start();
    try (var script = shell.getOutputStream()) {
      script.write(
          ("rowkeep() { printf '%s\\0' \"$@\"; }\n" + command).getBytes(StandardCharsets.UTF_8));
    }
    String printed = new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return printed.substring(0, printed.length() - 1).split("\0", -1);
  }
}
