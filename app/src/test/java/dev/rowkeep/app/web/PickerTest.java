package dev.rowkeep.app.web;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Choosing among the tables of a real database. */
class PickerTest extends SharedServer {

  @Test
  void aDatabaseEndsInThePickerWhoseSaveStartsNothing() {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.run(
        """
        CREATE TABLE orders (id int PRIMARY KEY, total numeric, updated_at timestamptz NOT NULL);
        CREATE TABLE order_lines (order_id int, n int, sent bool, updated_at timestamptz NOT NULL);
        CREATE TABLE customers (id int PRIMARY KEY, name text, _airbyte_extracted_at timestamptz);
        CREATE TABLE audit_log (line text);
        INSERT INTO orders VALUES (1, 9.5, now())""");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open("/new")
          .press("PostgreSQL")
          .fill("Host", database.address())
          .press("Preview")
          .sees("4 streams");
      assertThat(
              Stream.of("Host", "Database", "User").map(label -> visit.field(label).inputValue()))
          .containsExactly(
              "127.0.0.1", DatabaseAddress.parse(database.address()).database(), "tester");
      visit.fill("Name", "crm").look("new-database");
      database.run("CREATE TABLE later (a int)");
      visit.press("Choose streams").sees("Save 4 streams").doesNotSee("later");
      visit.sees("Leaves behind 1 loading column");

      visit.field("Tick all in view").uncheck();
      visit.sees("Tick at least one stream.").field("Tick all in view").check();
      visit.sees("Save 4 streams").field("audit_log").uncheck();
      visit.sees("Save 3 streams").fill("Search streams", "ORDER").doesNotSee("customers");
      visit
          .choose("Mode for all", "incremental · dedup (2 of 2)")
          .choose("Key for all", "id (1 of 2)");
      visit
          .press("Apply to 2")
          .sees("1 of 2 streams took all of it; no such key column: 'order_lines'.");
      visit
          .fill("Search streams", "")
          .sees("customers")
          .sees("1 stream needs a key ('order_lines').");
      PlaywrightAssertions.assertThat(visit.control("Save 3 streams")).isDisabled();
      visit.look("picker");
      assertThat(server.engine().statuses().of("crm").status())
          .isEqualTo(Statuses.State.NEEDS_STREAMS);

      assertThat(visit.field("Cursor of order_lines").innerText())
          .contains("order_id")
          .doesNotContain("sent");
      visit.page().click("tr:has([aria-label='Mode of orders']) summary:text('Deleted rows')");
      visit.choose("Look for deleted rows of orders", "every 15m");
      visit.choose("Key of order_lines", "order_id").choose("Key of order_lines", "order_id + n");
      visit.press("Save 3 streams").sees("Pending").sees("order_id + n").sees("No runs yet");
      assertThat(server.engine().statuses().of("crm").streams())
          .extracting(
              stream -> stream.stream() + " " + Slugs.of(stream.mode()) + " " + stream.cursor())
          .containsExactlyInAnyOrder(
              "customers overwrite null",
              "order_lines incremental-dedup updated_at",
              "orders incremental-dedup updated_at");
      assertThat(
              StreamChoice.named(server.engine().connections().streams("crm"), "orders").keyCheck())
          .isEqualTo("15m");
      visit.press("Sync now").sees("3 streams: 1 new").look("connection-streams");

      visit.press("Edit streams").sees("later").sees("Save 3 streams");
      PlaywrightAssertions.assertThat(visit.field("later")).not().isChecked();
      visit
          .open("/connections/crm/settings")
          .look("database-settings")
          .press("Test")
          .sees("offers 5 streams")
          .press("Save source")
          .sees("Nothing had changed.");
    }
  }

  @Test
  void aSlowAnswerLosesNoTickAndNoBulkChoice() {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.run(
        Stream.of("a", "b", "c", "d", "e")
                .map(
                    "CREATE TABLE t_%s (id int PRIMARY KEY, updated_at timestamptz NOT NULL);"
                        ::formatted)
                .collect(joining())
            + "CREATE TABLE t_f (line text)");
    server
        .engine()
        .previews()
        .connect(
            "slow",
            new SourceConfig(database.address(), Map.of()),
            "manual",
            List.of(),
            server.operator());
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/connections/slow/streams").sees("Save 6 streams").withLatency(300);
      visit.field("Mode for all").selectOption("incremental-dedup");
      visit.field("Tick all in view").click();
      Stream.of("t_a", "t_b", "t_c", "t_f").forEach(name -> visit.field(name).click());
      visit.sees("Save 4 streams").settle();
      PlaywrightAssertions.assertThat(visit.field("Mode for all")).hasValue("incremental-dedup");
      visit.control("Apply to 4").click();
      visit.field("t_d").click();
      visit.sees("Save 5 streams").settle().choose("Key for all", "id").press("Apply to 5");
      PlaywrightAssertions.assertThat(visit.page().locator("#bulk .warn"))
          .containsText("4 of 5 streams");
      visit.field("t_f").click();
      visit.sees("Save 4 streams").field("t_a").click();
      visit.page().click("#save-streams");
      visit.sees("Saved 3 streams.");
    }
    assertThat(server.engine().statuses().of("slow").streams())
        .extracting(stream -> stream.stream() + " " + Slugs.of(stream.mode()))
        .containsExactly("t_b incremental-dedup", "t_c incremental-dedup", "t_d incremental-dedup");
  }

  @Test
  void theChangeLogIsOfferedWhereItCanWorkAndItsPlaceIsShown() {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.run("CREATE TABLE orders (id int PRIMARY KEY); CREATE TABLE notes (line text)");
    SourceConfig source = new SourceConfig(database.address(), Map.of());
    server.engine().previews().connect("logged", source, "manual", List.of(), server.operator());
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.page().navigate(server.url() + "/connections/logged/streams");
      assertThat(visit.field("Mode of notes").innerText()).doesNotContain("change log");
      visit.choose("Mode of orders", "change log").press("Save 2 streams").sees("Saved 2 streams.");
      server
          .engine()
          .scheduler()
          .sync(new SyncRequest("logged", null, Set.of(), Map.of(), Progress.NONE));
      visit.open("/connections/logged").sees("kept at the source").look("change-log");
    } finally {
      server.engine().removals().remove("logged", Removals.Tables.DROP);
    }
  }

  @Test
  void fiveHundredStreamsAreSetInBulkAndOneLineIsAnsweredAlone() {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.run(
        IntStream.range(0, 500)
            .mapToObj(
                "CREATE VIEW v%03d AS SELECT 1 AS id, now() AS updated_at, 'x'::text AS note;"
                    ::formatted)
            .collect(joining()));
    SourceConfig source = new SourceConfig(database.address(), Map.of());
    server.engine().previews().connect("big", source, "manual", List.of(), server.operator());
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      // Not through open(): the other test audits this page, and axe is slow on 500 lines.
      visit.page().navigate(server.url() + "/connections/big/streams");
      visit.page().selectOption("#bulk-mode", "incremental-dedup");
      visit.page().selectOption("#bulk-key", "id");
      visit.page().click("#bulk-apply");
      visit.sees("500 of 500 streams took all of it.");
      String answer =
          visit
              .page()
              .waitForResponse(
                  "**/try?line=*",
                  () -> visit.page().uncheck("#lines tr:last-child [type=checkbox]"))
              .text();
      assertThat(answer).contains("v499").doesNotContain("v498");
      visit.sees("Save 499 streams").page().click("#save-streams");
      visit.sees("Saved 499 streams.");
    }
    assertThat(server.engine().statuses().of("big").streams())
        .hasSize(499)
        .allMatch(stream -> stream.key().equals(List.of("id")));
  }
}
