package dev.rowkeep.app.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.engine.output.render.Templates;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.Answer;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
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
      String shown = visit.open(edit).press("Replace Address").field("Address").inputValue();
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
  void aHeaderIsKeptUntilItIsReplaced() {
    origin.answer(
        request ->
            "s3cret".equals(request.header("x-key")) ? Answer.csv(CHEESE) : Answer.status(403));
    server
        .engine()
        .previews()
        .connect(
            "keyed",
            new SourceConfig(origin.url("k.csv"), Map.of("header", "X-Key: s3cret")),
            "manual",
            List.of("id"),
            server.operator());
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open("/connections/keyed/settings")
          .look("secret-kept")
          .fill("Delimiter", "comma")
          .press("Save source")
          .sees("Saved.");
      assertThat(syncedRows("keyed")).contains("Käse");
      visit
          .open("/connections/keyed/settings")
          .press("Replace Header")
          .fill("Header", "X-Key: s3cret\nX-More: 1")
          .press("Save source")
          .sees("Saved.");
    }
    assertThat(server.engine().connections().revealSetting("keyed", "header"))
        .hasValue("X-Key: s3cret\nX-More: 1");
  }

  @Test
  void aSaveBehindAHungSyncSaysSoAndCanBeGivenUp() {
    origin.serve(CHEESE);
    server
        .engine()
        .previews()
        .connect(
            "hung",
            new SourceConfig(origin.url("h.csv"), Map.of()),
            "manual",
            List.of("id"),
            server.operator());
    syncedRows("hung");
    CountDownLatch end = new CountDownLatch(1);
    origin.answer(request -> Shop.after(end, Answer.csv(CHEESE)));
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open(table("hung")).press("Sync now").sees("Syncing…").press("Menu of the column name");
      visit
          .fill("Name", "Cheese")
          .press("Save")
          .sees("Waiting for the sync of hung")
          .look("waiting");
      visit.press("Stop waiting").doesNotSee("Waiting for the sync");
      visit.fill("Name", "Kind").press("Save").press("Cancel the sync").sees("Saved 'Kind'.");
    } finally {
      end.countDown();
    }
  }

  @Test
  void anEndedSessionKeepsTheEdit() {
    server.syncCsv("late", CHEESE, "id");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open("/connections/late/settings")
          .fill("Name", "Worth keeping!")
          .page()
          .context()
          .clearCookies();
      visit.press("Rename").sees("Your session has ended").look("sign-in-again");
      visit.fill("Name or email", "admin").fill("Password", TestServer.PASSWORD).press("Sign in");
      visit.press("Rename").sees("Renamed.");
    }
    assertThat(server.engine().statuses().of("late").title()).isEqualTo("Worth keeping!");
  }

  @Test
  void aStaleTabDoesNotRenameAColumnBack() {
    server.syncCsv("twice", CHEESE, "id");
    try (Visit visit = Visit.as(Role.ADMIN, server);
        Visit stale = Visit.as(Role.ADMIN, server)) {
      stale.open(table("twice")).press("Menu of the column name");
      visit
          .open(table("twice"))
          .press("Menu of the column name")
          .fill("Name", "Cheese")
          .press("Save")
          .sees("Saved");
      stale.choose("Place", "First").press("Save").sees(STALE);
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
        .replace(name, "list.csv", new ByteArrayInputStream(file), "", server.operator());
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
