package dev.rowkeep.app.web;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import org.junit.jupiter.api.Test;

/** The frame that all pages share, and the checks that the browser tests rely on. */
class FoundationTest extends SharedServer {

  @Test
  void aWrongAddressLeadsBackAndTheThemeIsRemembered() {
    server.syncCsv("shop", "sku,title\nA,Lamp\n", "sku");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/nowhere").sees("There is nothing at this address.").look("error");
      visit.press("Switch between light and dark").press("Back to connections").sees("shop");
      visit.open("/connections/shop/tables/shop__data").sees("Lamp");
      PlaywrightAssertions.assertThat(visit.page().locator("html"))
          .hasAttribute("data-theme", "dark");
    }
  }

  @Test
  void aVisitFailsOnAnAxeFindingAndOnABrokenContentPolicy() {
    Visit visit = Visit.as(Role.VIEWER, server).open("/");
    visit
        .page()
        .evaluate("document.body.insertAdjacentHTML('beforeend', '<input style=\"top: 0\">')");
    assertThatThrownBy(() -> visit.look("faulty")).hasMessageContaining("must have labels");
    assertThatThrownBy(visit::close).hasMessageContaining("Content Security Policy");
  }
}
