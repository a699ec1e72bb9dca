package dev.rowkeep.app.external;

import static dev.rowkeep.app.external.ScriptedProgram.json;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A source built on a third party's kit, which has habits that the protocol does not mention. */
class FarosKitTest extends ProgramTest {
  private static final Path MODULES = Path.of("../.ci/node/node_modules").toAbsolutePath();
  private static final String ONE = "{`id`: 1, `title`: `Printer`, `version`: 1}";
  private static final String TWO = "{`id`: 2, `title`: `Login`, `version`: 2, `waits`: true}";

  @BeforeEach
  void install() throws IOException {
    assumeTrue(
        Files.isDirectory(MODULES.resolve("faros-airbyte-cdk")),
        "Skipped: faros-airbyte-cdk is missing. Install Node.js, and run 'npm install --no-package-lock --ignore-scripts' in .ci/node.");
    Files.createSymbolicLink(folder.resolve("node_modules"), MODULES);
    try (InputStream source = getClass().getResourceAsStream("faros-source.js")) {
      Files.copy(requireNonNull(source), folder.resolve("source.js"));
    }
    cli.write("config.json", json("{`pin`: `open-sesame`, `source_heartbeat_interval_ms`: 50}"));
    tickets(ONE, TWO);
  }

  @AfterEach
  void unlink() throws IOException {
    Files.deleteIfExists(folder.resolve("node_modules"));
  }

  private void tickets(String... tickets) {
    cli.write("tickets.json", json(List.of(tickets).toString()));
  }

  @Test
  void specCheckDiscoverAndReadWorkAndItsQuietFailuresDeleteNothing() {
    cli.ok("connector", "add", "helpdesk", "airbyte:node source.js");
    assertThat(cli.ok("connector", "settings", "helpdesk").out())
        .containsPattern("pin +text, secret +yes");

    cli.write("wrong.json", json("{`pin`: `abracadabra`}"));
    assertFailed(
        cli.run("add", "c", "connector:helpdesk", "--config", "wrong.json", "--json").stream(),
        "connector-failed",
        "The PIN *** is refused");

    cli.ok("add", "c", "connector:helpdesk", "--config", "config.json");
    assertThat(cells("tickets", "title")).containsExactlyInAnyOrder("Printer", "Login");
    assertThat(cli.ok("runs", "c", "--log").out()).contains("INFO Syncing tickets");

    // In both of these the kit exits with 0.
    tickets(ONE, "{`fails`: true}", TWO);
    Map<String, JsonNode> results = sync();
    assertFailed(results.get("tickets"), "connector-failed", "The ticket service is down");
    assertOutcome(results.get("teams"), "unchanged");
    tickets("{`locks`: true}");
    assertFailed(sync().get("tickets"), "connector-failed", "is refused");
    assertThat(cells("tickets", "title")).hasSize(2);
  }

  @Test
  void itResumesFromItsOwnState() {
    cli.ok(
        "add",
        "c",
        "airbyte:node source.js",
        "--config",
        "config.json",
        "--stream",
        "tickets",
        "--mode",
        "incremental-dedup");

    tickets(
        ONE.replace("Printer", "Edited without a new version"),
        "{`id`: 2, `title`: `Sign-in`, `version`: 3}");

    assertThat(sync().get("tickets").path("updated").asInt()).isEqualTo(1);
    assertThat(cells("tickets", "title")).containsExactlyInAnyOrder("Printer", "Sign-in");
  }
}
