package dev.rowkeep.app.web;

import static dev.rowkeep.testkit.saas.MockSaas.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.testkit.saas.MockGitHub;
import dev.rowkeep.testkit.saas.MockSaas;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a picked service and its token to a table that follows edits. */
class SaasFlowTest {
  @Test
  void gitHubIsConnectedAndAnEditArrives(@TempDir Path folder) {
    try (TestServer server = TestServer.start(folder);
        MockGitHub github = new MockGitHub();
        Visit visit = Visit.as(Role.ADMIN, server)) {
      github.seed("issues", json("{id: 1, title: 'Broken link'}"));
      github.seed("issues", json("{id: 2, title: 'Slow search'}"));
      visit
          .open("/new")
          .press("Stripe")
          .sees("Stripe Dashboard")
          .doesNotSee("Bearer")
          .look("new-stripe");
      visit.open("/new").press("GitHub").fill("Repository", "acme");
      visit.fill("Access token", "wrong").page().getByText("Advanced settings").click();
      visit.page().fill("#setting-api-url", github.url());
      visit.press("Preview").sees("github:OWNER/REPO");
      visit.fill("Repository", "github.com/acme/shop/issues?q=a").press("Preview").sees("401");
      visit
          .fill("Access token", MockSaas.TOKEN)
          .press("Preview")
          .sees("5 streams")
          .look("new-saas");

      visit.press("Choose streams").sees("Save 5 streams");
      visit.choose("Mode for all", "incremental · dedup (5 of 5)").press("Apply to 5");
      visit.sees("5 of 5 streams took all of it").look("picker-saas").press("Save 5 streams");
      visit.sees("No runs yet").press("Sync now").sees("5 streams: 2 new");

      github.save("issues", json("{id: 2, title: 'Very slow search'}"));
      visit.press("Sync now").sees("1 updated");
      assertThat(github.requests()).anyMatch(request -> request.query().containsKey("since"));
      assertThat(visit.open("/connections/shop/settings").page().content())
          .doesNotContain(MockSaas.TOKEN);
    }
  }
}
