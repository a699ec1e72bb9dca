package dev.rowkeep.app.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page.GetByTextOptions;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.testkit.Eventually;
import org.junit.jupiter.api.Test;

class CombineBrowserTest extends SharedServer {
  private static final String PRICES =
      """
      SKU,Name,Net price
      A-1,Oak lamp,"$1,299.00"
      A-2,Linen throw,$45.50
      A-3,Steel kettle,$80.00
      A-4,Wool rug,$310.00
      """;
  private static final String STOCK =
      "sku,Place,Pieces\nA-3,Bay 1,7\nA-1,Bay 2,3\nA-1,Bay 4,5\na-2,Bay 1,12\n";

  @Test
  void twoTablesAreCombinedAndPublishedAndAnEditAtEitherOriginArrives() {
    server.syncCsv("prices", PRICES, "SKU");
    server.syncCsv("stock", STOCK);
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/connections/prices/tables/prices__data").press("Combine").look("combine-start");
      add(visit, "Add columns from another table");
      visit
          .choose("Look up in", "stock")
          .sees("2 of 4 rows matched")
          .sees("1 more would match")
          .sees("more than one match for 'A-1'")
          .sees("5 rows, 5 columns")
          .look("combine-lookup");
      visit.field("Ignore capitals and outer spaces").check();
      visit.choose("When several rows match", "sum").sees("3 of 4 rows matched");

      add(visit, "Add a formula column");
      visit.fill("Column name", "Gross").fill("Formula", "=[Net prise] * 1.2");
      visit.sees("There is no column 'Net prise'").doesNotSee("Create table").look("combine-error");
      assertThat(visit.field("Formula")).hasAttribute("aria-invalid", "true");
      visit.fill("Formula", "=ROUND(").press("Net price");
      visit.page().keyboard().type(" * 1.2, 2)");
      visit.sees("1558.80").sees("$1,299.00").look("combine-formula");
      visit.fill("Name of the new table", "offer").press("Create table").sees("1558.80");

      visit.look("combine-made").open("/connections/offer/tables/offer__data/new-view");
      for (String column : new String[] {"SKU", "Pieces", "Gross"}) {
        visit.field(column).check();
      }
      visit.sees("1558.80").page().locator("[value=publish]").click();
      visit.settle();
      visit.open("/p/offer");
      assertThat(visit.page().locator("td[data-label=Pieces]"))
          .hasText(new String[] {"8", "12", "7", ""});

      server.syncCsv("prices", PRICES.replace("$80.00", "$90.00"), "SKU");
      awaitPublished("108.00");
      server.syncCsv("stock", STOCK + "A-4,Bay 3,4711\n");
      awaitPublished("4711");
      visit.open("/p/offer").sees("108.00").sees("4711");

      server.syncCsv("stock", "sku,Place,Pieces\n");
      visit.open("/connections/stock").sees("Tables made from this").sees("Out of date");
      visit.press("offer").sees("whose last sync is held").open("/connections/offer");
      visit.sees("Made from").sees("Held").look("combine-lineage");
    }
  }

  @Test
  void theWrittenQueryIsEditedAsSqlBeforeAndAfterItsTableIsMade() {
    server.syncCsv("north", "id,Sales total\n1,10\n2,20\n", "id");
    server.syncCsv("south", "ID,Sales total,Agent\n1,30,Kim\n", "ID");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/connections/north/tables/north__data/combine");
      add(visit, "Add a formula column");
      add(visit, "Add rows from another table");
      visit.choose("Put below", "south").sees("1 row added").press("Remove step 1");
      visit.sees("1. Rows from another table").sees("3 rows, 4 columns").look("combine-stack");
      visit.press("Edit as SQL").sees("3 rows, 4 columns").look("combine-sql");

      visit.open("/new").press("SQL over your tables").fill("Query", "SELECT agnt FROM ");
      visit.page().keyboard().type("sou");
      visit.page().keyboard().press("Tab");
      assertThat(visit.field("Query")).hasValue("SELECT agnt FROM views.south__data");
      visit.sees("Did you mean \"Agent\"").look("combine-sql-error");
      visit.fill("Query", "SELECT today() FROM views.south__data").sees("It uses the date");
      visit.fill("Query", "SELECT ID, '${HOME}' AS note -- as text\nFROM views.south__data");
      visit.sees("1 row, 2 columns").press("Create table").sees("${HOME}");

      visit.open("/connections/query/settings").sees("1 row, 2 columns").look("combine-settings");
      visit.fill("Query", visit.field("Query").inputValue().replace("note", "note, Agent"));
      visit.sees("1 row, 3 columns").press("Save and sync").sees("Kim").sees("${HOME}");
    }
  }

  private static void add(Visit visit, String step) {
    visit.page().getByText(step, new GetByTextOptions().setExact(true)).click();
    visit.settle();
  }

  private static void awaitPublished(String text) {
    Eventually.until(
        "the page shows " + text, () -> server.anonymous().get("/p/offer").text().contains(text));
  }
}
