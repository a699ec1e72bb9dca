package dev.rowkeep.app.sources;

import static dev.rowkeep.testkit.saas.MockSaas.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.testkit.MockApi;
import dev.rowkeep.testkit.saas.MockAirtable;
import dev.rowkeep.testkit.saas.MockGitHub;
import dev.rowkeep.testkit.saas.MockHubSpot;
import dev.rowkeep.testkit.saas.MockSaas;
import dev.rowkeep.testkit.saas.MockStripe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SaaS sources through the commands, against their mocks. */
class SaasTest extends WebSourceTest {
  private static String options(MockSaas mock) {
    return "--bearer %s --api-url %s --rate 9999/s ".formatted(MockSaas.TOKEN, mock.url());
  }

  private JsonNode row(int place) {
    return cli.ok("rows", "t", "--format", "json").json().get(place);
  }

  private JsonNode syncTomorrow() {
    cli.setClock(Clock.offset(Clock.systemUTC(), Duration.ofHours(25)));
    return sync();
  }

  private static void assertCounts(JsonNode result, int rows, String count) {
    assertRows(result, rows);
    assertThat(result.path(count).asInt()).as(result.toString()).isOne();
    assertThat(result.path("warnings")).isEmpty();
  }

  @Test
  void stripeFollowsEditsAndDeletions() {
    try (MockStripe stripe = new MockStripe()) {
      stripe.seed("customers", json("{id: 'cus_1', metadata: {a: '1'}, address: {city: 'Oslo'}}"));
      stripe.seed("customers", json("{id: 'cus_2', metadata: {}, address: null}"));
      assertRows(
          add("stripe:", options(stripe) + "--stream customers --mode incremental-dedup"), 2);

      stripe.save("customers", json("{id: 'cus_1', metadata: {b: '2'}, address: null}"));
      assertCounts(sync(), 2, "updated");
      stripe.delete("customers", "cus_2");
      assertCounts(syncTomorrow(), 1, "orphaned");

      assertThat(row(0).path("metadata")).isEqualTo(json("{b: '2'}"));
      assertThat(row(0).path("address.city").isNull()).isTrue();
    }
  }

  @Test
  void aFieldThatNoRecordHasAnyMoreIsEmptyAndNotMissing() {
    try (MockGitHub github = new MockGitHub()) {
      github.seed("issues", json("{id: 1, milestone: {title: 'v1'}}"));
      assertRows(add("github:acme/shop", options(github) + "--stream issues"), 1);
      github.save("issues", json("{id: 1, milestone: null}"));

      assertCounts(sync(), 1, "updated");
      assertThat(row(0).path("milestone.title").isNull()).isTrue();
    }
  }

  @Test
  void airtableClearsEmptiedCellsAndIgnoresNewAttachmentAddresses() {
    try (MockAirtable base = new MockAirtable()) {
      Map.of("ID", "number", "Due", "dateTime", "Done", "checkbox", "Files", "multipleAttachments")
          .forEach((name, type) -> base.addField("Tasks", name, type));
      base.seed("Tasks", json("{id: 'rec1', ID: 7, Due: '2024-05-01T08:00:00.000Z', Done: true}"));
      base.seed("Tasks", json("{id: 'rec2', ID: 7, Files: [{filename: 'a.png'}]}"));
      assertRows(
          add("airtable:" + MockAirtable.BASE, options(base) + "--mode incremental-dedup"), 2);
      assertThat(cli.ok("columns", "t", "--json").json().findValuesAsText("type"))
          .containsExactlyInAnyOrder(
              "text", "timestamptz", "integer", "timestamptz", "boolean", "json");

      base.save("Tasks", json("{id: 'rec1', Due: '', Done: false}"));
      assertCounts(sync(), 2, "updated");
      base.delete("Tasks", "rec2");
      assertCounts(syncTomorrow(), 1, "orphaned");

      assertThat(row(0).path("Due").isNull()).isTrue();
      assertThat(row(0).path("Done").toString()).isEqualTo("false");
    }
  }

  @Test
  void stripesSignedLinksChangeNoRow() {
    try (MockStripe stripe = new MockStripe()) {
      stripe.seed("charges", json("{id: 'ch_1'}"));
      stripe.seed("invoices", json("{id: 'in_1'}"));
      add("stripe:", options(stripe) + "--stream charges --stream invoices");

      assertThat(cli.ok("sync", "t", "--json").json().findValuesAsText("outcome"))
          .containsExactly("unchanged", "unchanged");
    }
  }

  @ParameterizedTest
  @CsvSource({"overwrite", "incremental-dedup"})
  void releasesThatPassGitHubsCapAreKept(String mode) {
    try (MockGitHub github = new MockGitHub()) {
      github.setCaps(4);
      IntStream.rangeClosed(1, 5)
          .forEach(id -> github.seed("releases", json("{id: %d}".formatted(id))));
      JsonNode first =
          add("github:acme/shop", options(github) + "--stream releases --mode " + mode);
      assertRows(first, 4);
      assertThat(first.path("warnings").findValuesAsText("code")).containsExactly("list-capped");

      github.save("releases", json("{id: 6}"));

      assertRows(syncTomorrow(), 5);
    }
  }

  @Test
  void anAccountWithMorePropertiesThanATableHoldsGetsThoseInUse() {
    try (MockHubSpot hubspot = new MockHubSpot()) {
      IntStream.range(0, 1700)
          .forEach(i -> hubspot.addProperty("p" + i, i == 1699 ? "number" : "string"));
      hubspot.seed("deals", json("{id: '1', p0: '12', p1699: '7.5'}"));
      assertRows(add("hubspot:", options(hubspot) + "--stream deals"), 1);
      assertThat(row(0).toString()).contains("\"id\":\"1\"", "\"p0\":\"12\"", "\"p1699\":7.5");

      hubspot.save("deals", json("{id: '1', p0: null, p1200: 'new'}"));

      JsonNode second = sync();
      assertThat(second.path("updated").asInt()).isOne();
      assertThat(second.path("warnings").findValuesAsText("code"))
          .containsExactly("columns-in-use");
      assertThat(row(0).toString()).contains("\"p0\":null", "\"p1200\":\"new\"");
    }
  }

  @Test
  void aRateLimitIsNotAnsweredWithQuickRetries() {
    try (MockHubSpot hubspot = new MockHubSpot()) {
      hubspot.override(request -> Optional.of(hubspot.limit("DAILY")));

      assertFailed(
          add("hubspot:", options(hubspot) + "--stream deals"), ErrorCode.HTTP_STATUS, "quota");
      assertThat(hubspot.requests()).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "github:acme,github:OWNER/REPO",
    "github:../hush,OWNER/REPO",
    "stripe:hush,bearer token",
    "strype:,stripe:"
  })
  void aMistypedAddressSaysHowToWriteIt(String address, String words) {
    CliRunner.Result result = cli.run("add", "t", address, "--api-url", origin.url(""));

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains(words).doesNotContain("hush");
  }

  @Test
  void theExamplesInTheManualWork() throws Exception {
    origin.answer(new MockApi());
    Files.createDirectories(cli.home().resolve("sources"));
    String doc = Files.readString(Path.of("../docs/saas.md"));
    cli.write("home/sources/helpdesk.yaml", doc.split("```yaml\n", -1)[1].split("```", -1)[0]);
    List<String> commands = doc.lines().filter(line -> line.startsWith("rowkeep add")).toList();
    try (MockStripe stripe = new MockStripe();
        MockHubSpot hubspot = new MockHubSpot();
        MockGitHub github = new MockGitHub();
        MockAirtable base = new MockAirtable()) {
      base.addField("Tasks", "Name", "singleLineText");
      Map<String, MockSaas> mocks =
          Map.of("stripe", stripe, "hubspot", hubspot, "github", github, "airtable", base);

      assertThat(commands).hasSize(mocks.size() + 1);
      for (String command : commands) {
        List<String> words =
            new ArrayList<>(
                List.of(
                    command
                        .replace("'", "")
                        .replace("appXXXXXXXXXXXXXX", MockAirtable.BASE)
                        .split(" ")));
        MockSaas mock = mocks.get(words.get(3).split(":", 2)[0]);
        cli.environment().put("TOKEN", mock == null ? MockApi.TOKEN : MockSaas.TOKEN);
        Collections.addAll(
            words, "--rate", "9999/s", "--api-url", mock == null ? origin.url("") : mock.url());
        cli.ok(words.stream().skip(1).toArray(String[]::new));
        cli.ok("sync", words.get(2));
      }
    }
    assertThat(column("help/tickets", "id")).hasSize(MockApi.RECORDS);
    assertThat(origin.requests())
        .anyMatch(request -> !request.parameter("updated_since").isEmpty());
  }
}
