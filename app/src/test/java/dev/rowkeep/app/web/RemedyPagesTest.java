package dev.rowkeep.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.RemedySamples;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.Subject;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Remedies as buttons. */
class RemedyPagesTest extends SharedServer {

  @Test
  void everyKindOfRemedyLeadsSomewhereThatAnswers(@TempDir Path own) {
    CliRunner cli = new CliRunner(own);
    cli.write("a.csv", "id,a & b\n1,x\n");
    cli.write("card.txt", "{{id}}");
    cli.ok("add", "my shop", "a.csv", "--key", "id", "--every", "manual");
    cli.ok("template", "add", "card", "my shop", "--file", "card.txt");
    cli.write("a.csv", "id,a & b\n");
    cli.run("sync", "my shop");
    Subject subject = new Subject("my shop", "data", "a & b");
    try (TestServer alone = TestServer.start(own)) {
      TestClient admin = alone.signedIn(Role.ADMIN);
      assertThat(
              admin
                  .get(Offer.of(Remedy.to(Action.REVIEW), subject).orElseThrow().url())
                  .header("Location"))
          .matches("/connections/my%20shop/tables/my_shop__data/history/\\d+");
      for (Remedy remedy : RemedySamples.all("card")) {
        // The place to repeat a request is the form that made it.
        if (remedy.action() != Action.REPEAT) {
          Offer offer = Offer.of(remedy, subject).orElseThrow();
          TestClient.Response answer =
              offer.kind() == Offer.Kind.POST
                  ? admin.postForm(offer.url(), Map.of())
                  : admin.get(offer.url());
          answer = answer.status() == 302 ? admin.get(answer.header("Location")) : answer;
          assertThat(answer.status()).as("%s", offer).isEqualTo(200);
        }
      }
    }
  }

  @Test
  void aViewerIsOfferedOnlyWhatAViewerMayDo() {
    List<Remedy> remedies =
        List.of(Remedy.to(Action.ACCEPT), Remedy.set("tab"), Remedy.to(Action.REVIEW));
    Page viewer = new Page("/", "ann", false, "", null, Instant.now());
    assertThat(Offer.all(remedies, Subject.table("a", "b"), viewer))
        .map(Offer::label)
        .containsExactly("See what it would change");
  }

  @Test
  void aButtonOpensTheRightFormWithTheSuggestedValue() {
    origin.serve("id,born\n1,x\n");
    server
        .engine()
        .connections()
        .add(
            new Connections.Addition(
                "Pets",
                new SourceConfig(origin.url("pets"), Map.of()),
                "manual",
                StreamEdit.NONE.withKey(List.of("id"))),
            server.operator(),
            new SyncRequest("Pets", null, Set.of(), Map.of(), Progress.NONE));
    String url = "/find/table?connection=Pets&stream=data";
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      origin.serve("id,born,due\n1,x,01/02/2020\n");
      visit
          .open(url)
          .press("Sync now")
          .sees("is unclear")
          .look("remedy-column")
          .press("Month, day, year");
      PlaywrightAssertions.assertThat(visit.field("Date order")).hasValue("mdy");
      visit.press("Save");

      origin.serve("{\"cats\": [{\"id\": 1}], \"dogs\": [{\"id\": 2}]}");
      visit
          .open(url)
          .press("Sync now")
          .sees("These are the last good rows")
          .doesNotSee("--records");
      visit.open("/connections/Pets").look("remedy-connection");
      visit.press("Set “Records” to cats");
      PlaywrightAssertions.assertThat(visit.field("Records")).hasValue("cats");

      visit.open("/new").field("Paste a link").fill(origin.url("pets.json"));
      visit.field("Paste a link").press("Enter");
      visit
          .sees("Set “Records” to cats")
          .look("remedy-preview")
          .press("Set “Records” to cats")
          .sees("1 row, 1 column");
    }
  }
}
