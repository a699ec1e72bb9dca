package dev.rowkeep.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.options.FilePayload;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.connection.Privacy;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.SeaweedServer;
import dev.rowkeep.testkit.SshServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

/** From a link or a file to a table. */
class NewConnectionTest extends SharedServer {

  @Test
  void aPastedLinkIsPreviewedAndImportedWithASuggestedKey() {
    CountDownLatch watched = new CountDownLatch(1);
    origin.serve(Answer.status(404));
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/").press("New connection").look("new");
      visit.fill("Paste a link", "/etc/hosts").press("Preview").sees("cannot be named over HTTP");
      visit.fill("Paste a link", origin.url("products.csv")).press("Preview").sees("404");

      origin.serve(Shop.csv(60));
      visit.press("Preview").sees("60 rows, 7 columns").sees("Oak stool").look("new-preview");
      assertThat(server.engine().connections().names()).doesNotContain("products");
      visit.choose("Schedule", "Every 15 minutes").fill("Name", "a/b");
      visit.press("Connect and import").sees("A connection's name is up to 100 letters");

      int asked = origin.requests().size();
      origin.answer(request -> Shop.after(watched, Answer.csv(Shop.csv(60))));
      visit.fill("Name", "Café products").press("Connect and import");
      visit.sees("The first import is under way").sees("Syncing…").look("first-import");
      watched.countDown();
      visit.sees("60 new;").sees("Oak stool");
      assertThat(origin.requests()).as("only the import reads it again").hasSize(asked + 1);
    }
    Statuses.ConnectionStatus status = server.engine().statuses().of("Café products");
    assertThat(status.schedule()).isEqualTo("15m");
    assertThat(status.streams().get(0).key()).containsExactly("SKU");
  }

  @Test
  void theTilesOfSftpAndS3AskForWhatTheyNeed() throws IOException {
    SshServer sftp = SshServer.shared();
    Path drop = Files.createDirectory(sftp.home().resolve("drop"));
    Path stock = Files.writeString(drop.resolve("stock.csv"), Shop.csv(3));
    Files.setLastModifiedTime(stock, FileTime.fromMillis(0));
    SeaweedServer s3 = SeaweedServer.shared();
    String bucket = s3.newBucket();
    s3.put(bucket, "stock/north.csv", Shop.csv(3));
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/new").press("S3 storage").fill("Address", "s3://" + bucket + "/stock/*.csv");
      visit.fill("Endpoint", s3.endpoint()).fill("Access key id", SeaweedServer.ACCESS_KEY);
      visit.fill("Secret access key", SeaweedServer.SECRET_KEY);
      visit.press("Preview").sees("Files to read").sees("north.csv").look("new-s3");

      visit.open("/new").press("SFTP").fill("SSH key", Files.readString(sftp.key()));
      visit.fill("Address", "sftp://vendor@127.0.0.1:" + sftp.port() + stock);
      visit.press("Preview").sees("3 rows").look("new-sftp").press("Connect and import");
      visit.sees("3 new").open("/connections/stock").sees(sftp.fingerprint("ed25519"));
    }
  }

  @Test
  void personalDataIsKeptOutInThePreviewAColumnsMenuAndThePicker() {
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open("/new")
          .field("Upload a file")
          .setInputFiles(file("id,mail,phone,town\n1,a@example.org,555-0100,Oslo\n"));
      visit.page().getByText("Keep personal data out").click();
      visit.field("Exclude phone").check();
      visit.field("Hash mail").check();
      visit.fill("Name", "people").look("new-private").press("Connect and import");
      visit.sees("1 new").sees("hash_").sees("uploaded file still holds").doesNotSee("555-0100");

      visit.page().locator("[hx-get$='/columns/3']").click();
      visit.page().getByText("Personal data").click();
      visit.page().onceDialog(Dialog::accept);
      visit.look("column-private").press("Exclude column").sees("is excluded").doesNotSee("Oslo");

      // Not uncheck(), which looks at the box again when it may be gone already.
      visit.open(Link.toConnection("people") + "/streams").field("Exclude phone").click();
      visit.doesNotSee("Exclude phone").look("picker-private").press("Save 1 stream").sees("Saved");
    }
    assertThat(server.engine().connections().streams("people").get(0).privacy())
        .isEqualTo(new Privacy(List.of("town"), List.of("mail")));
  }

  @Test
  void aPastedApiIsReadWholeAndShowsHowItsPagesFollow() {
    origin.answer(
        request ->
            Answer.json(
                "{\"data\": [{\"id\": %s}], \"total_pages\": 3}"
                    .formatted(request.query().getOrDefault("page", "1"))));
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/new").fill("Paste a link", origin.url("paged")).press("Preview").sees("3 rows");
      visit.press("Connect and import").sees("3 new");
      visit.open(Link.toConnection("paged").toString()).sees("by page number").look("paged");
      visit.open(Link.toConnection("paged") + "/settings");
      assertThat(visit.page().locator("[name='setting.paging']").count()).isOne();
    }
  }

  @Test
  void anUploadTakesAKeyOfTwoColumnsAndLaterANewVersion() {
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open("/new")
          .field("Upload a file")
          .setInputFiles(file("day,shop,sold\n1,a,5\n1,b,5\n2,a,5\n"));
      visit.sees("3 rows, 3 columns");
      visit.page().getByText("Other columns").click();
      visit.field("day").check();
      visit.field("shop").check();
      visit.look("new-upload").press("Connect and import").sees("3 new").sees("day + shop");

      visit.press("Upload a new version");
      visit.field("File").setInputFiles(file("day,shop,sold\n1,a,5\n1,b,77\n2,a,5\n"));
      visit.press("Upload and sync").sees("1 updated;").sees("77");
    }
    assertThat(server.engine().statuses().of("sales").schedule()).isEqualTo("manual");
  }

  @Test
  void aWorkbooksTabsEndInThePickerWhereAKeyIsTyped() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(bytes, "test", "1.0")) {
      for (String tab : List.of("Guests", "Notes")) {
        Worksheet sheet = book.newWorksheet(tab);
        sheet.value(0, 0, "Name");
        sheet.value(1, 0, "Ann");
      }
    }
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open("/new")
          .field("Upload a file")
          .setInputFiles(
              new FilePayload("party.xlsx", "application/octet-stream", bytes.toByteArray()));
      visit.sees("2 streams").press("Choose streams").choose("Mode of Guests", "overwrite-dedup");
      visit.sees("1 stream needs a key").look("picker-workbook").fill("Key of Guests", "name");
      visit.press("Save 2 streams").press("Sync now").sees("2 streams: 2 new");
    }
    assertThat(server.engine().statuses().of("party").streams().get(0).key())
        .containsExactly("name");
  }

  @Test
  void aLinkCannotHaveAnotherAddressPreviewedAsAnUpload() {
    Link link = Link.to("/new").with("kind", "upload").with("file", origin.url("a.csv"));
    server.signedIn(Role.ADMIN).get(link.toString()).expect(404);
  }

  @Test
  void aPickedKindAsksForItsOwnSettingsAndKeepsItsSecretOutOfSight() {
    origin.answer(
        request ->
            "Bearer open-sesame".equals(request.header("authorization"))
                ? Answer.json("{\"data\": [{\"id\": 1, \"total\": 12.5}]}")
                : Answer.status(401));
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/new").press("JSON API").doesNotSee("Page param").look("new-kind");
      visit.fill("Address", origin.url("orders")).fill("Bearer", "open-sesame");
      visit.choose("Paging", "none").press("Preview").sees("1 row, 2 columns");
      visit.press("Connect and import").sees("1 new");

      visit.open("/connections/orders/settings").look("connection-settings");
      assertThat(visit.page().content()).doesNotContain("open-sesame");
      visit.fill("Records", "data").press("Save source").sees("The next sync uses it.");
      visit.press("Sync now").sees("Nothing has changed (1 row).");

      visit.open("/connections/orders/settings").fill("Interval or cron", "soon");
      visit.press("Save schedule").sees("'soon' is not a schedule.");
      visit.fill("Interval or cron", "90m").press("Save schedule").sees("Every 90 minutes");
      visit.press("Remove connection").sees("1 table with 1 row").look("remove");
      visit.press("Remove").sees("Removed orders.");
    }
    assertThat(server.engine().connections().names()).doesNotContain("orders");
  }

  private static FilePayload file(String text) {
    return new FilePayload("sales.csv", "text/csv", text.getBytes(StandardCharsets.UTF_8));
  }
}
