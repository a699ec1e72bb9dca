package dev.rowkeep.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.testkit.MockGoogle;
import dev.rowkeep.testkit.MockTab;
import java.security.GeneralSecurityException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A Google Sheet as someone in a browser connects it. */
class SheetPagesTest extends SharedServer {
  @Test
  void aTabIsPinnedWhenItIsConnected() {
    MockTab other = MockTab.of(3, "Notes", "sku,count", "Z,1");
    MockTab stock = MockTab.of(7, "Stock", "sku,count", "Lamp,1.250|1250", "Desk,2.375|2375");
    try (MockGoogle google = new MockGoogle(stock, other);
        Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/new").fill("Paste a link", google.link("/export?format=csv")).press("Preview");
      visit.sees("2 rows, 2 columns").fill("Name", "pinned").look("sheet-preview");

      google.setTabs(other, stock.renamed("Lager"));
      visit.press("Connect and import").sees("2 new").sees("Lamp").sees("1.250");
      visit.open("/connections/pinned").sees("Found tab id").look("sheet-status");

      google.setTabs(other);
      visit.press("Sync now").sees("id 7 was deleted").look("sheet-gone");
    }
    assertThat(server.api().get("/api/tables/pinned/data/rows").json().toString())
        .contains(":2375");
  }

  @Test
  void aPrivateSheetsGridShowsRoundedNumbersAsTheSheetDoes() throws GeneralSecurityException {
    try (MockGoogle google =
            new MockGoogle(MockTab.of(7, "Prices", "sku,price", "A,$23.68|23.681", "B,$5.00|5"));
        Visit visit = Visit.as(Role.ADMIN, server)) {
      Map<String, String> settings = Map.of("service-account", google.newKeyFile());
      server
          .api()
          .post(
              "/api/connections?wait=true",
              Map.of(
                  "name", "rounded", "source", google.link("/edit#gid=7"), "settings", settings));

      visit.open("/").press("rounded").sees("$23.68").sees("$5.00").doesNotSee("23.681");
    }
    assertThat(server.api().get("/api/tables/rounded/data/rows").json().toString())
        .contains(":23.681");
  }
}
