package dev.rowkeep.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From the setup link to a second user and an API token, in a browser. */
class AccountTest {
  @Test
  void theFirstAdminSetsUpAndLetsAViewerIn(@TempDir Path folder) {
    try (TestServer server = TestServer.withoutUsers(folder, Map.of(), Clock.systemUTC());
        Visit visit = Visit.anonymous(server)) {
      String link = "/setup?code=" + server.engine().users().newSetupCode().orElseThrow();
      server.anonymous().get("/setup?code=guess").expect(403);
      visit.open("/").sees("There is no admin yet.");
      visit
          .open(link)
          .look("setup")
          .fill("Name or email", "Ana@example.com")
          .fill("Password", "short");
      visit
          .fill("What do you want the data for?", "<b>Stock</b> levels")
          .press("Create admin")
          .sees("too short");
      visit
          .fill("Password", TestServer.PASSWORD)
          .press("Create admin")
          .press("Settings")
          .look("workspace");
      assertThat(visit.field("What do you want the data for?").inputValue())
          .isEqualTo("<b>Stock</b> levels");
      server.anonymous().get(link).expect(403);
      visit.fill("What do you want the data for?", "Prices").press("Save").sees("Saved.");
      assertThat(server.engine().workspace().goal()).isEqualTo("Prices");

      makeAndRevokeAToken(visit, server);
      visit
          .press("Users")
          .press("Add a user")
          .fill("Name or email", "ben")
          .fill("Password", "first password")
          .look("add-user");
      visit.press("Add").sees("Added ben.").look("users");
      visit
          .press("Remove ana@example.com")
          .press("Remove")
          .sees("is the only admin")
          .press("Cancel");
      visit
          .press("Edit ben")
          .fill("New password", "second password")
          .press("Save")
          .sees("Changed ben.");
      visit.page().getByLabel("Account: ana@example.com").click();
      visit.press("Sign out");

      visit
          .open("/settings/account")
          .fill("Name or email", "ben")
          .fill("Password", "first password");
      visit.press("Sign in").sees("do not match").look("sign-in");
      visit
          .fill("Password", "second password")
          .press("Sign in")
          .doesNotSee("API tokens")
          .look("account");
      visit.fill("Current password", "second password").fill("New password", "third password");
      visit.press("Change password").sees("Your password is changed");
      assertThat(server.engine().sessions().verify("ben", "third password", "").role())
          .isEqualTo(Role.VIEWER);
    }
  }

  private static void makeAndRevokeAToken(Visit visit, TestServer server) {
    visit
        .press("API tokens")
        .sees("No tokens yet")
        .press("New token")
        .fill("Label", "Report")
        .press("Create");
    visit.sees("Copy this token now.").look("tokens");
    TestClient script =
        server.anonymous().with("Authorization", "Bearer " + visit.page().textContent("#secret"));
    script.get("/api/connections").expect(200);
    visit.press("Revoke Report").press("Revoke").sees("No tokens yet");
    script.get("/api/connections").expect(401);
  }
}
