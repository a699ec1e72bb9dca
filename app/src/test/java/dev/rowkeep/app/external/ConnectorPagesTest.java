package dev.rowkeep.app.external;

import static dev.rowkeep.app.external.ScriptedProgram.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A connector that the operator has defined, in a browser. */
class ConnectorPagesTest extends ProgramTest {
  private static final String SPEC =
      """
      {`type`: `SPEC`, `spec`: {`connectionSpecification`: {`required`: [`site`, `auth`], `properties`: {
        `site`: {`type`: `string`, `title`: `Site`, `description`: `As in <b>acme</b>.example.com.`},
        `days`: {`type`: `integer`, `title`: `Days`, `default`: 30},
        `closed`: {`type`: `boolean`, `title`: `Include closed tickets`},
        `auth`: {`title`: `Sign-in`, `oneOf`: [
          {`title`: `Anonymous`, `properties`: {`type`: {`const`: `none`}}},
          {`title`: `With a PIN`, `required`: [`pin`], `properties`: {`type`: {`const`: `pin`},
            `pin`: {`type`: `string`, `title`: `PIN`, `airbyte_secret`: true}}}]}}}}}""";
  private static final String CATALOG =
      "{`type`: `CATALOG`, `catalog`: {`streams`: [{`name`: `tickets`, `json_schema`: {}, `supported_sync_modes`: [`full_refresh`]}]}}";

  @Test
  void anAdminFillsInItsFormSyncsReadsTheLogAndChangesTheConfig() {
    program
        .on("spec", say(SPEC.replace('\n', ' ')))
        .on(
            "check",
            say(
                "{`type`: `CONNECTION_STATUS`, `connectionStatus`: {`status`: `FAILED`, `message`: `No such site`}}"))
        .on("discover", say(CATALOG))
        .on(
            "read",
            "echo '<b>Reading</b> with open-sesame' >&2",
            say(
                "{`type`: `RECORD`, `record`: {`stream`: `tickets`, `data`: {`title`: `Printer`}}}"));
    cli.ok("connector", "add", "helpdesk", program.address("airbyte"));

    try (TestServer server = TestServer.start(folder);
        Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/new").press("Helpdesk").fill("Site", "acme").field("With a PIN").check();
      visit.look("connector-form").press("Choose streams").sees("'PIN' is needed.");
      visit.fill("PIN", "open-sesame").press("Choose streams").sees("No such site");

      // The token that it rotates before anything is saved must be the one that the sync uses.
      program.on(
          "check",
          say(
              "{`type`: `CONTROL`, `control`: {`connectorConfig`: {`config`: {`session`: `rotated`}}}}"));
      visit.press("Choose streams").press("Save 1 stream");
      long run =
          server
              .api()
              .post("/api/connections/helpdesk/sync?wait=true", Map.of())
              .json()
              .path("run")
              .asLong();
      assertThat(program.given("config"))
          .isEqualTo(
              tree(
                  "{`site`: `acme`, `days`: 30, `auth`: {`type`: `pin`, `pin`: `open-sesame`}, `session`: `rotated`}"));

      visit
          .open("/connections/helpdesk")
          .press("Run " + run)
          .press("Log")
          .sees("<b>Reading</b> with ***")
          .look("run-log");
      String log = "/api/connections/helpdesk/runs/" + run + "/log";
      assertThat(server.api().get(log).json().at("/lines/0").asText())
          .isEqualTo("<b>Reading</b> with ***");

      visit.open("/connections/helpdesk/settings").press("Change the config");
      assertThat(visit.field("Site").inputValue()).isEqualTo("acme");
      assertThat(visit.page().content()).doesNotContain("open-sesame");
      visit
          .fill("PIN", "another-pin")
          .choose("Include closed tickets (optional)", "yes")
          .press("Save config")
          .sees("Saved.");
      server.api().post("/api/connections/helpdesk/sync?wait=true", Map.of());
      assertThat(program.given("config"))
          .isEqualTo(
              tree(
                  "{`site`: `acme`, `days`: 30, `closed`: true, `auth`: {`type`: `pin`, `pin`: `another-pin`}}"));
    }
  }
}
