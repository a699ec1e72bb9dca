package dev.rowkeep.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.FilePayload;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.Answer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** A table's page, from sync to sync. */
class TablePageTest extends SharedServer {

  @Test
  void aSyncShowsItsResultAndTheGridPagesSortsSearchesAndKeepsOrphans() {
    String url = connect("Products", Shop.csv(120), "SKU");
    origin.serve(Shop.csv(123).replace(Shop.line(1), "").replace("HW-1001,Oak", "HW-1001,Elm"));
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open(url).press("Sync now");
      visit.sees("3 new, 1 updated and 1 orphaned; the table has 122 rows.").sees("Elm stool");
      visit
          .look("table")
          .press("Schedule: Every hour")
          .choose("Schedule", "Every 6 hours")
          .press("Save schedule")
          .sees("in 6 hours");
      PlaywrightAssertions.assertThat(visit.page().locator("td.changed"))
          .hasAttribute("title", "Was: Oak stool");

      visit.press("Price").press("Price");
      PlaywrightAssertions.assertThat(firstRow(visit)).containsText("215.");
      visit.field("Search rows").pressSequentially("elm st");
      visit.sees("1 row");
      PlaywrightAssertions.assertThat(visit.field("Search rows")).isFocused();
      visit
          .fill("Search rows", "no such thing")
          .sees("No rows match")
          .fill("Search rows", "")
          .sees("215.");

      visit.press("Orphaned 1").press("Open row 1").sees("This row is orphaned").look("table-row");
      visit
          .press("Close")
          .menu("More")
          .look("table-menu")
          .press("Re-import")
          .sees("Nothing has changed (122 rows).")
          .sees("HW-1002");
      visit.open(url + "?q=stool&sort=-sku").page().locator("summary:has-text('Download')").click();
      assertThat(visit.page().waitForDownload(() -> visit.control("CSV").click()).path())
          .content()
          .matches("\uFEFFSKU.*\\n(.*stool.*\\n)+HW-1001,Elm stool.*\\n");
      visit.open("/connections/Products").sees("120 new").look("connection-status");
    }
  }

  @Test
  void aFailedAndAHeldSyncKeepTheLastGoodRowsAndSayWhy() {
    String url = connect("Stock", Shop.csv(20), "SKU");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      origin.serve(Answer.status(404));
      visit.open(url).press("Sync now").sees("These are the last good rows");
      visit.sees("The next try is in 2 hours.").sees("HW-1020").look("table-failed");
      visit.open("/").sees("404").look("connections");

      origin.serve(Shop.csv(3).replace("Oak", "Elm"));
      visit.press("Stock").press("Sync now").sees("it would leave only 3 of 20 rows");
      visit.sees("HW-1020").doesNotSee("--accept").look("table-held");
      visit
          .press("Apply it anyway")
          .sees("17 orphaned; the table has 3 rows")
          .doesNotSee("HW-1020");

      CountDownLatch cancelled = new CountDownLatch(1);
      origin.answer(request -> Shop.after(cancelled, Answer.csv(Shop.csv(20))));
      visit.press("Sync now").sees("Syncing…").press("Cancel sync").sees("The run was cancelled.");
      cancelled.countDown();
    }
  }

  @Test
  void warningsStandUntilAKeyIsChosenAndAMissingColumnIsDismissed() {
    String url = connect("Staff", "Email,Team,Desk\nann@example.com,A,1\nbo@example.com,A,1\n");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      origin.serve("Email,Team\nann@example.com,A\nbo@example.com,A\n");
      visit.open(url).press("Sync now").sees("no longer sends the column “Desk”");
      visit.sees("Needs a look").doesNotSee("This table has no key").look("table-folded");
      visit.page().locator("#more-notices summary").click();
      visit.sees("This table has no key").doesNotSee("rowkeep edit").look("table-warnings");
      visit.press("Choose a key").look("table-key").press("Save and sync");
      visit
          .doesNotSee("This table has no key")
          .press("Dismiss")
          .doesNotSee("no longer sends")
          .sees("Synced");
    }
    assertThat(server.engine().statuses().of("Staff").streams().get(0).key())
        .containsExactly("Email");
  }

  @Test
  void columnsAreRenamedRetypedMovedHiddenAndFetched() {
    String url = connect("Parts", "id,cost,note\n1,5,x\n2,POA,y\n", "id");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open(url).press("Menu of the column cost").look("table-column");
      visit.fill("Name", "note").press("Save").sees("Another column is named 'note'.");
      visit.fill("Name", "Price").choose("Type", "decimal").choose("Place", "First").press("Save");
      visit.sees("not fitting its type");
      PlaywrightAssertions.assertThat(visit.page().locator(".misfit")).hasText("POA");
      visit.press("Menu of the column note").press("Hide column").sees("1 column hidden");
      assertThat(shown("Parts")).containsExactly("Price", "id");

      origin.serve("id,cost,note,margin,size\n1,5,x,40,7\n2,POA,y,35,8\n");
      visit.open(url + "/settings").fill("Address", origin.url("moved.csv"));
      visit.press("Fetch columns").sees("The source sends 5 columns.").look("table-settings");
      visit.field("Select all").check();
      visit.field("Select all").uncheck();
      visit.press("Update").sees("at least one visible column");
      assertThat(server.engine().statuses().of("Parts").source()).endsWith("Parts.csv");

      visit.field("Select all").check();
      visit.page().getByLabel("margin").uncheck();
      visit.press("Update").press("Sync now").sees("2 updated").menu("More").sees("moved.csv");
      assertThat(shown("Parts")).containsExactly("Price", "id", "note", "size");
      assertThat(server.engine().columns().list("Parts"))
          .last()
          .extracting(Columns.Listed::type)
          .isEqualTo(ColumnType.INTEGER);
    }
  }

  @Test
  void aViewerSeesCellsAsTextAndNoControlThatChangesAnything() {
    String url = connect("Notes", "text,link\n<img src=x onerror=alert(1)>,javascript:alert(1)\n");
    server.engine().columns().edit("Notes", "link", Columns.Edit.NONE.withType(ColumnType.LINK));
    try (Visit visit = Visit.as(Role.VIEWER, server)) {
      for (String page : List.of("/", "/connections/Notes", url)) {
        visit.open(page);
        Locator controls =
            visit
                .page()
                .locator(
                    "main :is([hx-post], select, [data-open], [href$=settings], [href$=streams], [href='/new'], [draggable])");
        assertThat(controls.count()).as(page).isZero();
      }
      visit.sees("<img src=x onerror=alert(1)>").look("table-viewer");
      assertThat(visit.page().locator(".grid td :is(img, a)").count()).isZero();
      visit.press("Open row 1").sees("change it at the source");
    }
  }

  @Test
  void aDetachedTableIsEditedByHand() {
    String url =
        connect("Guests", "name,seat,wish\nAnn,1,\"\r\nno nuts\r\nplease\"\nBo,2,\n", "name");
    server.signedIn(Role.ADMIN).postForm(url + "/rows", Map.of("cell.1", "Cy")).expect(409);
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.page().onDialog(dialog -> dialog.accept());
      visit
          .open(url)
          .menu("More")
          .press("Import and detach")
          .look("table-detach")
          .press("Import and detach");
      visit.sees("The table is now your own").doesNotSee("Sync now");

      visit.press("Open row 1").fill("seat", "41").look("own-row").press("Save").sees("41");
      assertThat(server.engine().grids().row("Guests", 1).rows().get(0).cells().get(2).text())
          .isEqualTo("\r\nno nuts\r\nplease");
      visit.press("Add column").fill("Name", "table").press("Add column").sees("Added the column.");
      visit
          .press("Add row")
          .fill("name", "Cy")
          .fill("table", "Window")
          .press("Add row")
          .sees("Window");
      visit
          .press("Import rows")
          .field("File")
          .setInputFiles(
              new FilePayload(
                  "more.csv", "text/csv", "name,age\nDi,30\n".getBytes(StandardCharsets.UTF_8)));
      visit.press("Import rows").sees("Imported 1 row.").sees("4 rows").look("own-table");
      visit.press("Open row 1").press("Delete row").doesNotSee("Ann");
      visit.press("Menu of the column wish").press("Delete column").sees("Deleted the column.");
      visit.open(url + "/settings").field("age").uncheck();
      visit
          .press("Update")
          .open("/connections/Guests")
          .doesNotSee("Sync now")
          .look("own-connection");
    }
    assertThat(shown("Guests")).containsExactly("name", "seat", "table");
  }

  private static String connect(String name, String csv, String... key) {
    origin.serve(csv);
    SourceConfig source = new SourceConfig(origin.url(name + ".csv"), Map.of());
    Engine engine = server.engine();
    engine.previews().connect(name, source, "1h", List.of(key), server.operator());
    engine.scheduler().await(engine.scheduler().queue(name, null, Set.of()));
    return Link.toData(engine.statuses().of(name));
  }

  private static List<String> shown(String table) {
    return server.engine().columns().list(table).stream()
        .filter(Columns.Listed::visible)
        .map(Columns.Listed::name)
        .toList();
  }

  private static Locator firstRow(Visit visit) {
    return visit.page().locator(".grid tr[data-id]").first();
  }
}
