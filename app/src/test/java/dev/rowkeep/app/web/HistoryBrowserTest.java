package dev.rowkeep.app.web;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.sync.HistoryRules;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryBrowserTest extends SharedServer {

  @Test
  void aHeldSyncIsLookedAtDiscardedAndThenApproved() {
    server.syncCsv("held", rows("sku,name,price", 12), "sku");
    String shorter = "sku,name,price\nA1,<b>Mug</b>,1.50\n";
    server.syncCsv("held", shorter, "sku");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open(table("held"))
          .press("See what it would change")
          .sees("<b>Mug</b>")
          .sees("12 rows");
      visit.look("history-held").press("Updated 1").doesNotSee("Item 2");
      visit.choose("Changes in", "price").sees("No rows to show");
      visit.press("Always allow for this table").sees("Turn the guard off?").look("history-allow");
      visit.press("Cancel");
      visit.press("Discard").sees("was discarded").doesNotSee("See what it would change");

      server.syncCsv("held", shorter, "sku");
      visit
          .open(table("held"))
          .press("See what it would change")
          .press("Approve")
          .sees("Orphaned 11");
    }
  }

  @Test
  void aRunIsUndoneAndTheUndoShowsInARowsTimeline() {
    server.syncCsv("undone", rows("sku,name,price", 3), "sku");
    long bad =
        server
            .syncCsv(
                "undone", "sku,name,price\nA1,Oops,1.50\nA2,Item 2,9.00\nA4,Item 4,4.50\n", "sku")
            .run();
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open(table("undone"))
          .press("History")
          .look("history-runs")
          .press("See run " + bad)
          .look("history-run");
      visit
          .press("Undo this run")
          .press("Undo")
          .sees("Resume the schedule")
          .sees("Item 1")
          .doesNotSee("Oops");
      visit
          .press("Open row 1")
          .press("Timeline")
          .sees("Run " + (bad + 1))
          .sees("Oops")
          .look("history-timeline");
      visit
          .press("History")
          .press("Preview the next sync")
          .sees("Dry run")
          .sees("Oops")
          .sees("No row would need rendering again");
    }
  }

  @Test
  void aRenamedColumnBecomesOneOnlyWhenTheUserSaysSo() {
    server.syncCsv("renamed", rows("sku,name,price", 3), "sku");
    server.syncCsv("renamed", rows("sku,name,Cost", 3), "sku");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open(table("renamed")).sees("'price' was renamed to 'Cost'").look("history-rename");
      assertThat(server.engine().columns().list("renamed")).hasSize(4);
      visit
          .press("Yes, it was renamed")
          .sees("now follows the header")
          .doesNotSee("no longer sends");
    }
    assertThat(server.engine().columns().list("renamed"))
        .extracting(Columns.Listed::name)
        .containsExactly("sku", "name", "price");
  }

  @Test
  void aTableGetsItsRulesAndAWebhookAndLosesItsOrphans() {
    server.syncCsv("ruled", rows("sku,name,price", 3), "sku");
    server.syncCsv("ruled", rows("sku,name,price", 2), "sku");
    try (Visit visit = Visit.as(Role.ADMIN, server);
        LoopbackOrigin receiver = new LoopbackOrigin()) {
      visit
          .open(table("ruled") + "/history")
          .fill("Days to keep history", "7")
          .field("Ask for approval of every sync")
          .check();
      visit.press("Save").sees("Saved.");
      visit.fill("Address", receiver.url("hook")).press("Add webhook").sees("whsec_").press("Done");
      visit.press("Remove webhook").sees("The webhook is removed.");
      visit.press("Purge orphans").press("Purge for good").sees("Removed 1 row");
    }
    assertThat(server.engine().retention().rules("ruled")).isEqualTo(new HistoryRules(7, true));
  }

  @Test
  void missingColumnsShareABannerAndAreDeletedFromIt() {
    server.syncCsv("shrunk", "sku,fax,telex\n1,a,b", "sku");
    server.syncCsv("shrunk", "sku\n1", "sku");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open(table("shrunk")).sees("no longer sends 2 columns").press("Repair or delete");
      visit.press("Delete all for good").sees("Deleted the columns");
    }
    assertThat(server.engine().columns().list("shrunk")).hasSize(1);
  }

  private static String table(String connection) {
    return Link.toTable(connection, connection + "__data");
  }

  private static String rows(String header, int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj("A%1$d,Item %1$d,%1$d.50\n"::formatted)
        .collect(joining("", header + "\n", ""));
  }
}
