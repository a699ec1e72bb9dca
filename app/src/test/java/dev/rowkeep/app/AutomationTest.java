package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Alerts, triggers, pausing and configuration, through the API and in a browser. */
class AutomationTest {
  private static TestServer server;

  private final LoopbackOrigin receiver = new LoopbackOrigin();

  @BeforeAll
  static void start(@TempDir Path folder) {
    server =
        TestServer.start(folder, Map.of("SERVER_ONLY", "https://example.com"), Clock.systemUTC());
    server.syncCsv("shop", "id,v\n1,a\n", "id");
  }

  @AfterEach
  void closeReceiver() {
    receiver.close();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aTriggeredSyncThatFailsReachesTheWebhook() {
    receiver.answer(seen -> Answer.status(seen.method().equals("POST") ? 200 : 404));
    TestClient api = server.api();
    api.post(
            "/api/alerts", Map.of("name", "hook", "kind", "webhook", "address", receiver.url("in")))
        .expect(201);
    server.syncCsv("feed", "id,v\n1,a\n", "id");
    server
        .engine()
        .connections()
        .edit(
            "feed", Connections.Edit.NONE.withAddress(receiver.url("gone.csv")), server.operator());

    String path =
        api.post("/api/connections/feed/trigger", "")
            .expect(201)
            .json()
            .get("url")
            .asText()
            .substring(server.url().length());
    server.anonymous().post(path + "x", "").expect(404);
    server.anonymous().post(path, "{\"any\": \"body\"}").expect(202);
    Eventually.until(
        "the alert arrives",
        () -> receiver.requests().stream().anyMatch(seen -> seen.body().contains("\"failed\"")));

    assertThat(server.engine().syncs().runs("feed", 1).get(0).cause()).isEqualTo(Run.Cause.TRIGGER);
    long waiting = server.anonymous().post(path, "").expect(202).json().get("run").asLong();
    assertThat(server.signedIn(Role.VIEWER).get("/connections/feed").text())
        .contains("Waiting", "Trigger")
        .doesNotContain("Syncing");
    api.send("PUT", "/api/connections/feed/pause", Map.of()).expect(200);
    assertThat(server.engine().scheduler().await(waiting).wasCancelled()).isTrue();
    server.anonymous().post(path, "").expect(403);
    api.send("DELETE", "/api/connections/feed/trigger", "").expect(204);
    server.anonymous().post(path, "").expect(404);
    api.send("DELETE", "/api/alerts/hook", "").expect(204);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "connections: {x: {source: shop.csv}}",
        "connections: {x: {source: '${SERVER_ONLY}'}}",
        "alerts: {x: {kind: slack, address: '${SERVER_ONLY}'}}"
      })
  void aFileSentOverHttpCannotNameTheServersPathsOrVariables(String yaml) {
    server.api().post("/api/config", Map.of("yaml", yaml)).expect(403);
  }

  @Test
  void cancellingBreaksOffASourcesQueryThatSendsNothing() {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.run("CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(600)");
    SourceConfig source = new SourceConfig(database.address(), Map.of());
    server
        .engine()
        .connections()
        .add(
            new Connections.Addition("db", source, "manual", StreamEdit.NONE),
            server.operator(),
            null);
    Scheduler scheduler = server.engine().scheduler();
    long run = scheduler.queue("db", null, Set.of());
    Eventually.until("the query runs", () -> isSleeping(database));
    scheduler.cancel(run);
    Eventually.until("the run has ended", () -> scheduler.run(run).endedAt() != null);
    assertThat(scheduler.run(run).streams().get(0).error().code()).isEqualTo(ErrorCode.CANCELLED);
    server.engine().removals().remove("db", Removals.Tables.DROP);
  }

  @Test
  void anAdminSetsItAllUpInTheBrowser() {
    receiver.serve(Answer.status(500), Answer.status(200));
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open("/settings/alerts")
          .sees("Nobody is told yet")
          .press("Add email")
          .look("alert-email");
      visit
          .fill("Name", "mail")
          .fill("Mail server", "mail.example.com:465")
          .fill("User", "me@example.com")
          .fill("Password", "p");
      visit
          .fill("From", "me@example.com")
          .fill("To", "a@example.com; b@example.com")
          .press("Add")
          .sees("a@example.com, b@example.com");
      assertThat(server.engine().alertChannels().reveal("mail").orElseThrow().resolved().address())
          .isEqualTo("smtps://me%40example.com@mail.example.com:465");
      visit.press("Remove").sees("Remove mail?").look("alert-remove").press("Remove");
      visit
          .press("Add webhook")
          .fill("Name", "ops")
          .fill("URL", receiver.url("in"))
          .press("Add")
          .sees("Signing secret");
      assertThat(visit.look("alert-secret").page().locator("#made-secret").inputValue())
          .startsWith("whsec_");
      visit
          .press("Done")
          .press("Send test")
          .sees("Failing")
          .look("alerts")
          .press("Send test")
          .sees("ops took the test alert.");

      visit
          .open("/connections/shop")
          .press("Schedule: Manual only")
          .fill("Reason to pause", "<b>Stock-taking</b>")
          .press("Pause")
          .sees("<b>Stock-taking</b>");
      visit
          .press("Trigger")
          .press("Make URL")
          .sees("not shown again")
          .press("Done")
          .look("automation")
          .press("Replace URL")
          .sees("stops working at once")
          .press("Replace URL")
          .sees("not shown again")
          .press("Done")
          .press("Revoke")
          .sees("cannot be brought back")
          .press("Revoke")
          .open("/connections/shop")
          .press("Resume the schedule")
          .sees("The schedule runs again.");

      visit.open("/settings/configuration").look("configuration");
      String yaml = visit.field("YAML").inputValue();
      visit.fill("YAML", "connections: [").press("Review changes").sees("not valid YAML");
      visit
          .fill("YAML", yaml.replace("every: manual", "every: 7d"))
          .press("Review changes")
          .sees("from manual to 7d")
          .look("configuration-review");
      visit.press("Apply").sees("Made ");
      assertThat(server.engine().statuses().of("shop").schedule()).isEqualTo("7d");
      visit.open("/settings/alerts").press("Remove").press("Remove").sees("Nobody is told yet");
    }
  }

  private static boolean isSleeping(TestDatabase database) {
    try (java.sql.Connection connection = database.connect();
        Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'")) {
      return rows.next();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
