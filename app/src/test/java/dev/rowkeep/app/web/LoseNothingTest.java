package dev.rowkeep.app.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.engine.output.render.Templates;
import dev.rowkeep.spi.SourceConfig;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A save that is refused, or comes from a stale tab, leaves what is stored as it is. */
class LoseNothingTest extends SharedServer {
  private static final String STALE = "changed after you opened this page";
  private static final String CHEESE = "id,name\n1,Käse\n";

  private final Templates templates = server.engine().rendering().templates();

  @Test
  void aTemplateIsSavedWholeOrNotAtAll() {
    String edit = addTemplate("cards", Map.of("file", "*** {{name}} {{id}}"));
    try (Visit visit = Visit.as(Role.ADMIN, server);
        Visit stale = Visit.as(Role.ADMIN, server)) {
      stale.open(edit);
      visit.open(edit).fill("Template", "*** New {{name}}").fill("Keep outputs for", "banana");
      visit.press("Save").sees("banana");
      assertThat(templates.reveal("cards")).containsEntry("file", "*** {{name}} {{id}}");

      visit.fill("Keep outputs for", "30d").press("Save").sees("Saved.");
      stale.fill("Cap for each sync", "7").press("Save").sees(STALE);
    }
    assertThat(templates.reveal("cards")).containsEntry("file", "*** New {{name}}");
    assertThat(templates.get("cards").policy().keep()).isEqualTo("30d");
  }

  @Test
  void starsDoNotTakeThePlaceOfAWebhooksSecret() {
    String address = origin.url("in?token=s3cret");
    String edit = addTemplate("hook", Map.of("webhook", address));
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      String shown = visit.open(edit).field("Address").inputValue();
      assertThat(shown).endsWith("token=***");
      visit.fill("Address", shown + "&a=b").press("Save").sees("*** in place of a secret");

      templates.edit(
          "hook", TemplateEdit.ofSettings(Map.of("webhook", shown)), null, server.operator());
    }
    assertThat(templates.reveal("hook")).containsEntry("webhook", address);
  }

  @Test
  void aNewVersionIsCheckedAndAStaleTabCannotBringTheOldOneBack() {
    connectUpload("sent", CHEESE.getBytes(UTF_8), Map.of());
    try (Visit visit = Visit.as(Role.ADMIN, server);
        Visit stale = Visit.as(Role.ADMIN, server)) {
      stale.open("/connections/sent/settings");
      visit.open(table("sent")).press("Upload a new version");
      visit
          .field("File")
          .setInputFiles(
              new FilePayload("a.pdf", "application/pdf", "%PDF-1.7\n1 0 obj".getBytes(UTF_8)));
      visit.press("Upload and sync").sees("a PDF document").look("upload-refused");
      assertThat(syncedRows("sent")).contains("Käse");

      replace("sent", "id,name\n1,Brie\n".getBytes(UTF_8));
      stale.press("Save source").sees(STALE).look("source-stale");
    }
    assertThat(syncedRows("sent")).contains("Brie");
  }

  @Test
  void anEncodingLastsOnlyWhileTheVersionsNeedIt() {
    connectUpload("cheese", CHEESE.getBytes(ISO_8859_1), Map.of("encoding", "windows-1252"));

    replace("cheese", (CHEESE + "2,Comté\n").getBytes(ISO_8859_1));
    assertThat(syncedRows("cheese")).contains("Käse", "Comté");
    replace("cheese", (CHEESE + "2,Comté\n3,Gruyère\n").getBytes(UTF_8));
    assertThat(syncedRows("cheese")).contains("Käse", "Comté", "Gruyère");
  }

  @Test
  void aStalePickerDoesNotUndoAChoice() {
    server.syncCsv("picked", CHEESE, "id");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/connections/picked/streams").sees("Save 1 stream");
      StreamEdit key = StreamEdit.NONE.withKey(List.of("name"));
      server
          .engine()
          .connections()
          .edit("picked", Connections.Edit.NONE.withStreams(key), server.operator());

      visit.press("Save 1 stream").sees(STALE);
    }
    assertThat(server.engine().statuses().of("picked").streams().get(0).key())
        .containsExactly("name");
  }

  @Test
  void aSlipInOneCellDoesNotTurnItsColumnIntoText() {
    server.syncCsv("own", "id,rate,due,paid\n1,15%,2022-01-25,yes\n2,5%,2022-02-03,no\n", "id");
    server.engine().detached().detach("own");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open(table("own")).press("Edit");
      visit.fill("rate", "20").press("Save").sees("all of 'rate' into text").fill("rate", "20%");
      visit.fill("due", "1/12/2022").press("Save").sees("all of 'due' into text");
      visit
          .fill("due", "2022-12-01")
          .fill("paid", "maybe")
          .press("Save")
          .sees("all of 'paid' into text");
      visit.fill("paid", "no").press("Save").sees("Saved the row.").sees("2022-12-01");
    }
  }

  /** Gives the address of its form. */
  private String addTemplate(String name, Map<String, String> settings) {
    server.syncCsv(name, CHEESE, "id");
    templates.add(name, name, TemplateEdit.ofSettings(settings), null, server.operator());
    return "%s/templates/%s/edit".formatted(table(name), name);
  }

  private static void connectUpload(String name, byte[] file, Map<String, String> settings) {
    String address =
        server.engine().uploads().save("list.csv", new ByteArrayInputStream(file)).source();
    StreamEdit keyed = StreamEdit.NONE.withKey(List.of("id"));
    server
        .engine()
        .connections()
        .add(
            new Connections.Addition(name, new SourceConfig(address, settings), "manual", keyed),
            server.operator(),
            null);
    syncedRows(name);
  }

  private static void replace(String name, byte[] file) {
    server
        .engine()
        .uploads()
        .replace(name, "list.csv", new ByteArrayInputStream(file), server.operator());
  }

  /** The table's page after a sync that has to succeed. */
  private static String syncedRows(String name) {
    server.api().post("/api/connections/%s/sync?wait=true".formatted(name), Map.of());
    assertThat(server.engine().statuses().of(name).problem()).isNull();
    return server.signedIn(Role.ADMIN).get(table(name)).expect(200).text();
  }

  private static String table(String connection) {
    return Link.toData(server.engine().statuses().of(connection));
  }
}
