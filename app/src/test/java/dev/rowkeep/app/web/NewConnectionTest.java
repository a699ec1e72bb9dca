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
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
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
      visit.choose("Schedule", "Every 15 minutes").fill("Name", "long ".repeat(30));
      visit.press("Connect and import").sees("The name is too long.");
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
      visit
          .open("/new")
          .press("S3 storage")
          .fill("Bucket and path", "s3://" + bucket + "/stock/*.csv");
      visit.fill("Endpoint", s3.endpoint()).fill("Access key id", SeaweedServer.ACCESS_KEY);
      visit.fill("Secret access key", SeaweedServer.SECRET_KEY);
      visit.press("Preview").sees("Files to read").sees("north.csv").look("new-s3");

      visit.open("/new").press("SFTP").fill("Private key", Files.readString(sftp.key()));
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

      visit.press("Menu of the column town");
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
      visit.look("new-upload").press("Connect and import").sees("3 new");

      visit.press("Upload a new version");
      visit.field("File").setInputFiles(file("day,shop,sold\n1,a,5\n1,b,77\n2,a,5\n"));
      visit.press("Upload and sync").sees("1 updated;").sees("77");
    }
    assertThat(server.engine().statuses().of("sales").schedule()).isEqualTo("manual");
  }

  @Test
  void aWorkbooksTabsArePreviewedAndImportedAtOnce() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(bytes, "test", "1.0")) {
      for (String tab : List.of("Guests", "Notes", "Q1.Q2 '27")) {
        Worksheet sheet = book.newWorksheet(tab);
        sheet.value(0, 0, "Name");
        sheet.value(0, 1, "Seat");
        sheet.value(1, 0, "Ann of " + tab);
        sheet.value(1, 1, 1);
        sheet.value(2, 0, "Bo");
        sheet.value(2, 1, 2);
      }
    }
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open("/new")
          .field("Upload a file")
          .setInputFiles(
              new FilePayload("party.xlsx", "application/octet-stream", bytes.toByteArray()));
      visit
          .sees("3 tabs")
          .sees("Ann of Guests")
          .sees("Ann of Notes")
          .field("Import Notes")
          .uncheck();
      visit.page().locator("[name='key.Guests'][value='one:Name']").check();
      visit.page().locator("[aria-label^='The tab Q1'] [value=none]").check();
      visit.look("new-workbook").press("Connect and import").sees("2 streams: 4 new");
    }
    assertThat(server.engine().statuses().of("party").streams())
        .extracting(stream -> stream.stream() + stream.key())
        .containsExactly("Guests[Name]", "Q1.Q2 '27[]");
  }

  @Test
  void aKeyThatRepeatsShowsTheRowsThatWouldBeLost() {
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open("/new")
          .field("Upload a file")
          .setInputFiles(file("order,item\n1,a\n1,b\n2,a\n2,lost\n3,a\n"));
      visit.page().getByText("Other columns").click();
      visit.field("order").check();
      visit
          .fill("Name", "lines")
          .press("Connect and import")
          .sees("order repeats, so 2 rows would be left out")
          .look("new-repeats");
      assertThat(visit.page().getByLabel("Rows that would be left out").innerText())
          .contains("lost");
      assertThat(server.engine().connections().names()).doesNotContain("lines");
      visit.field("Leave these rows out").check();
      visit
          .press("Connect and import")
          .sees("3 new")
          .sees("Needs a look")
          .open("/")
          .sees("Needs a look");
    }
  }

  @Test
  void anEncodingIsPickedFromSamplesAndWhatWasTypedStays() {
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open("/new")
          .field("Upload a file")
          .setInputFiles(
              new FilePayload(
                  "a.csv",
                  "text/csv",
                  "id,name,pin\n1,Käse,7731\n".getBytes(StandardCharsets.ISO_8859_1)));
      visit.sees("Which of these reads rightly?").sees("Kдse").look("new-encoding");
      visit.page().locator("[name=encoding][value=windows-1252]").click();
      visit
          .sees("1 row, 3 columns")
          .fill("Name", "Kim's Q1/Q2 list")
          .choose("Schedule", "Every 6 hours");
      visit.page().getByText("Keep personal data out").click();
      visit.field("Exclude pin").check();
      visit.fill("Header row", "banana").field("Header row").blur();
      visit.doesNotSee("1 row, 3 columns").fill("Header row", "1").field("Header row").blur();
      visit
          .sees("1 row, 3 columns")
          .press("Connect and import")
          .sees("1 new")
          .sees("Käse")
          .doesNotSee("7731");
      visit
          .open("/")
          .sees("Kim's Q1/Q2 list")
          .press("Kim's Q1/Q2 list")
          .press("Upload a new version");
      visit.field("File").setInputFiles(file("id,name,pin\n1,Gruyère,1\n"));
      visit.press("Upload and sync").sees("Gruyère").press("Upload a new version");
      visit
          .field("File")
          .setInputFiles(
              new FilePayload(
                  "a.csv",
                  "text/csv",
                  "id,name,pin\n1,Сыр,1\n".getBytes(Charset.forName("windows-1251"))));
      visit
          .press("Upload and sync")
          .look("upload-encoding")
          .page()
          .locator("[name=encoding][value=windows-1251]")
          .check();
      visit.press("Upload and sync").sees("1 updated").sees("Сыр");
    }
    assertThat(server.engine().statuses().of("Kims Q1 Q2 list").schedule()).isEqualTo("6h");
  }

  @Test
  void aLinkThatNeverAnswersSaysSo() {
    CountDownLatch end = new CountDownLatch(1);
    origin.answer(request -> Shop.after(end, Answer.status(404)));
    Map<String, String> form = Map.of("kind", "url", "address", origin.url("silent.csv"));
    String answer = server.signedIn(Role.ADMIN).postForm("/new/preview", form).text();
    end.countDown();
    assertThat(answer).contains("The source did not answer in time.");
  }

  @Test
  void aLinkWithoutItsSchemeIsAskedOverHttps() {
    assertThat(SourceForm.asLink("docs.example.com/spreadsheets/d/1"))
        .isEqualTo("https://docs.example.com/spreadsheets/d/1");
    assertThat(Stream.of("prices.csv", "/srv/a.b/c.csv", "s3://a.b/c", "github:a/b"))
        .allMatch(typed -> SourceForm.asLink(typed).equals(typed));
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
      visit.fill("Address", origin.url("orders")).fill("API key or token", "open-sesame");
      visit.menu("Advanced settings");
      visit
          .sees("Other ways to sign in")
          .doesNotSee("Page param")
          .doesNotSee("OAuth scope")
          .choose("Paging", "page")
          .sees("Page param")
          .look("new-advanced");
      visit.choose("Paging", "none").press("Preview").sees("1 row, 2 columns");
      visit.press("Connect and import").sees("1 new");

      visit.open("/connections/orders/settings").look("connection-settings");
      assertThat(visit.page().content()).doesNotContain("open-sesame");
      visit.press("Test").sees("The source answers, with 1 row in 2 columns.");
      visit
          .fill("Rate", "banana")
          .press("Save source")
          .sees("'rate' is missing or not understood")
          .fill("Rate", "");
      visit
          .press("Replace API key or token")
          .fill("API key or token", "wrong")
          .press("Test")
          .sees("401");
      visit
          .open("/connections/orders/settings")
          .fill("Records", "data")
          .press("Save source")
          .sees("The next sync uses it.");
      visit.press("Sync now").sees("Nothing has changed (1 row).");
      visit
          .press("Schedule: Every hour")
          .choose("Schedule", "other")
          .fill("Interval or cron", "soon");
      visit.press("Save schedule").sees("'soon' is not a schedule.").look("schedule");
      visit.fill("Interval or cron", "90m").press("Save schedule").sees("Every 90 minutes");
      visit.open("/connections/orders/settings");
      visit.press("Remove connection").sees("1 table with 1 row").look("remove");
      visit.press("Remove").sees("Removed orders.");
    }
    assertThat(server.engine().connections().names()).doesNotContain("orders");
  }

  private static FilePayload file(String text) {
    return new FilePayload("sales.csv", "text/csv", text.getBytes(StandardCharsets.UTF_8));
  }
}
