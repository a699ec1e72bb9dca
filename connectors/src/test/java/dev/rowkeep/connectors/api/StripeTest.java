package dev.rowkeep.connectors.api;

import static dev.rowkeep.testkit.saas.MockSaas.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.RecordingSink;
import dev.rowkeep.testkit.saas.MockStripe;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StripeTest extends SaasContract<MockStripe> {
  StripeTest() {
    super(new MockStripe(), "stripe:", "customers");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "charges",
        "invoices",
        "subscriptions",
        "products",
        "prices",
        "refunds",
        "payouts"
      })
  void anEditIsFetchedInThePinnedVersionAndADeletionIsPassedOver(String stream) {
    seed(stream, 5);
    changes(stream);
    mock.save(stream, record(2, "edited"));
    mock.save(stream, record(3, "edited"));
    mock.delete(stream, "3");

    RecordingSink sink = changes(stream);

    assertThat(sink.cells("v")).containsExactly("edited");
    assertThat(sink.records().toString()).doesNotContain("old_shape", "has_more");
    assertThat(mock.requests())
        .allMatch(r -> r.header("stripe-version").equals("2026-09-30.endive"));
  }

  @Test
  void aDeletedCustomersStubIsNotARow() {
    seed("customers", 2);
    changes("customers");
    mock.save("customers", record(1, "edited"));
    mock.delete("customers", "1");

    assertThat(changes("customers").records()).isEmpty();
  }

  @Test
  void aGapLongerThanEventsAreKeptReadsEverything() {
    seed("customers", 4);
    changes("customers");
    mock.save("customers", record(1, "edited"));
    mock.forgetEvents();
    letPass(Duration.ofDays(31));

    assertThat(changes("customers").cells("v")).hasSize(4).contains("edited");
  }

  @ParameterizedTest
  @CsvSource({
    "invoices,lines,invoice_lines,invoice",
    "subscriptions,items,subscription_items,subscription"
  })
  void nestedListsArePagedToTheirEnd(String parents, String kind, String stream, String link) {
    seed(parents, 3);
    for (int id = 1; id <= 9; id++) {
      mock.seed(kind, record(id, "old").put("parent", id < 8 ? "1" : "2"));
    }

    RecordingSink first = changes(stream);
    assertThat(first.cells("id")).hasSize(9).doesNotHaveDuplicates();
    assertThat(first.cells(link)).filteredOn("1"::equals).hasSize(7);

    mock.seed(kind, record(10, "new").put("parent", "2"));
    mock.save(parents, record(2, "edited"));
    assertThat(changes(stream).cells("id")).containsExactly("8", "9", "10");
  }

  @Test
  void cancelledSubscriptionsAndArchivedPricesAreRead() {
    mock.seed("subscriptions", json("{id: 's', status: 'canceled'}"));
    mock.seed("prices", json("{id: 'a', active: true}"));
    mock.seed("prices", json("{id: 'b', active: false}"));

    assertThat(all("subscriptions").cells("id")).containsExactly("s");
    assertThat(all("prices").cells("id")).containsExactly("a", "b");
  }

  @Test
  void aRecentBalanceTransactionIsSeenToBecomeAvailable() {
    String stream = "balance_transactions";
    seed(stream, 2);
    mock.save(stream, record(3, "pending"));
    mock.save(
        stream, record(3, "pending").put("created", Instant.now().getEpochSecond() - 7 * 86400));
    changes(stream);
    mock.save(stream, record(3, "available"));

    assertThat(changes(stream).cells("v")).containsExactly("available");
  }

  @Test
  void stripesWordOnRetryingOverridesTheStatus() {
    seed("customers", 5);
    mock.interrupt(Answer.status(409).header("Stripe-Should-Retry", "true"), 1);
    assertThat(all("customers").records()).hasSize(5);

    mock.interrupt(Answer.status(429).header("Stripe-Should-Retry", "false"), 1);
    assertThat(failure().message()).contains("429");
  }
}
