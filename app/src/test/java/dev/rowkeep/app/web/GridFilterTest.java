package dev.rowkeep.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import org.junit.jupiter.api.Test;

/** Filtering a table's grid. */
class GridFilterTest extends SharedServer {
  private static final String ORDERS =
      """
      Item,Price,Due,Paid
      Lamp: brass & <b>,"$1,317.00",25/01/2026,yes
      Desk,$90.50,03/02/2026,no
      Sofa,$450.00,02/03/2026,yes
      Rug,$700.00,,yes
      """;

  @Test
  void filtersFitTheirColumnsStayInTheAddressAndReachTheDownload() {
    server.syncCsv("orders", ORDERS, "Item");
    try (Visit visit = Visit.as(Role.VIEWER, server)) {
      visit.open("/").press("orders");
      ask(visit, "Price").choose("Test", "is more than").fill("Value", "lots").press("Add filter");
      visit
          .sees("'lots'")
          .fill("Value", "100")
          .press("Add filter")
          .sees("3 rows")
          .doesNotSee("Desk");
      ask(visit, "Due").choose("Test", "is after").fill("Value", "2026-02-10").look("filter-date");
      visit.press("Add filter").sees("Sofa").doesNotSee("Rug").doesNotSee("Lamp");
      ask(visit, "Paid")
          .choose("Value", "no")
          .press("Add filter")
          .sees("No row meets all the filters");

      visit.press("Remove the filter Paid is no").sees("Sofa");
      visit.press("Remove the filter Due is after 2026-02-10").sees("Rug");
      ask(visit, "Item").fill("Value", ": brass & <b>").press("Add filter").doesNotSee("Rug");
      visit.open(visit.page().url()).sees("Price is more than 100").look("table-filtered");
      visit.page().locator("summary:has-text('Download')").click();
      assertThat(visit.page().waitForDownload(() -> visit.control("CSV").click()).path())
          .content()
          .hasLineCount(2)
          .contains("Lamp");
    }
  }

  private static Visit ask(Visit visit, String column) {
    visit.page().locator("summary:has-text('Filter')").click();
    return visit.press("Filter by " + column).sees("Add filter");
  }
}
