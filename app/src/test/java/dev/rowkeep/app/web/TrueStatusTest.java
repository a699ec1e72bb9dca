package dev.rowkeep.app.web;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the pages say when a table is not simply what its source sent. */
class TrueStatusTest extends SharedServer {
  @Test
  void aDiscardedSyncLeavesTheTableBehindUntilTheSourceIsFixed() {
    server.syncCsv("behind", Shop.csv(20), "SKU");
    server.syncCsv("behind", Shop.csv(2), "SKU");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/?q=behind").sees("Held").sees("only 2 of 20 rows");
      visit.open("/connections/behind").sees("only 2 of 20 rows").look("connection-held");
      server.api().post("/api/tables/behind/data/discard", Map.of()).expect(200);
      visit
          .open(table("behind"))
          .sees("This table is behind its source.")
          .doesNotSee("Synced")
          .look("table-behind");
      visit.open("/?q=behind").sees("Behind its source");
      server.syncCsv("behind", Shop.csv(21), "SKU");
      visit.open(table("behind")).sees("Synced").doesNotSee("behind its source");
    }
  }

  @Test
  void aDismissedColumnCanStillBeRepairedByHand() {
    server.syncCsv("mended", "id,cost\n1,5\n2,6\n", "id");
    server.syncCsv("mended", "id,price\n1,70\n2,80\n", "id");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/?q=mended").sees("Needs a look").sees("cost").look("home-needs-a-look");
      visit.open(table("mended")).press("Dismiss").doesNotSee("no longer sends");
      visit
          .press("Menu of the column cost")
          .press("Repair or delete")
          .choose("is now called", "price")
          .look("repair-by-hand");
      visit.press("Make them one column").doesNotSee("not sent").sees("Synced").sees("80");
    }
    assertThat(server.engine().columns().list("mended")).hasSize(2);
  }

  @Test
  void aRunsPageGroupsLikeErrorsAndRunsStandAboveManyStreams() {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.run(
        "CREATE TABLE fine AS SELECT 1 AS n; CREATE TABLE zero AS SELECT 0 AS n;"
            + IntStream.range(0, 9)
                .mapToObj("CREATE VIEW v%d AS SELECT 1 / n AS n FROM zero;"::formatted)
                .collect(joining()));
    server
        .api()
        .post("/api/connections?wait=true", Map.of("name", "many", "source", database.address()));
    long run = server.engine().syncs().runs("many", 1).get(0).run();
    try (Visit visit = Visit.as(Role.VIEWER, server)) {
      visit.open("/connections/many").look("connection-many");
      assertThat(visit.page().locator(".card h2").allInnerTexts())
          .containsSubsequence("Runs", "Streams");
      visit.press("Run " + run).sees("9 streams: v0").sees("fine").look("run");
      assertThat(visit.page().locator(".banner.bad, .banner.warn").count()).isOne();
    }
  }

  private static String table(String connection) {
    return Link.toData(server.engine().statuses().of(connection));
  }
}
