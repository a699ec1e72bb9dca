package dev.rowkeep.connectors.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Warning;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.RecordingSink;
import dev.rowkeep.testkit.saas.MockHubSpot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HubSpotTest extends SaasContract<MockHubSpot> {
  HubSpotTest() {
    super(new MockHubSpot(), "hubspot:", "contacts");
    mock.addProperty("v", "string");
  }

  @ParameterizedTest
  @ValueSource(strings = {"companies", "deals", "tickets"})
  void otherObjectsHaveAnotherCursorThanContacts(String stream) {
    seed(stream, 3);
    changes(stream);
    mock.save(stream, record(2, "edited"));

    assertThat(changes(stream).cells("v")).containsExactly("edited");
  }

  @Test
  void moreChangesAtOneMomentThanASearchGivesAllArrive() {
    changes("deals");
    mock.setPageSizes(200);
    seed("deals", MockHubSpot.SEARCH_CAP + 150);
    mock.touchAll("deals");

    assertThat(Set.copyOf(changes("deals").cells("id"))).hasSize(MockHubSpot.SEARCH_CAP + 150);
  }

  @Test
  void everyPropertyIsReadAndANewOneReachesOldRows() {
    mock.seed("contacts", record(1, "a").put("custom_property_799", "x"));
    changes("contacts");
    IntStream.range(0, 800).forEach(i -> mock.addProperty("custom_property_" + i, "string"));

    assertThat(changes("contacts").cells("custom_property_799")).containsExactly("x");
  }

  @Test
  void calculatedPropertiesAreReadAgainEachDayAndRunningClocksNever() {
    mock.addProperty("hs_time_in_lead", "number");
    seed("deals", 2);
    RecordingSink first = changes("deals");
    assertThat(first.fields())
        .extracting(Field::name)
        .contains("v")
        .doesNotContain("hs_time_in_lead");
    assertThat(first.notices()).containsExactly(Trimmer.VOLATILE);

    mock.calculate("deals", "2", "v", "by a formula");
    letPass(Duration.ofDays(1));

    assertThat(changes("deals").cells("v")).containsExactly("old", "by a formula");
  }

  @Test
  void anExcludedPropertyIsNotAskedFor() {
    mock.addProperty("mobile", "string");
    seed("contacts", 1);
    excluded = List.of("mobile");

    assertThat(all("contacts").fields())
        .extracting(Field::name)
        .contains("v")
        .doesNotContain("mobile");
    assertThat(mock.requests()).noneMatch(request -> request.body().contains("mobile"));
  }

  @Test
  void anAccountWithTooManyPropertiesIsToldThatItGetsThoseInUse() {
    IntStream.range(0, 1600).forEach(i -> mock.addProperty("custom_property_" + i, "string"));
    seed("contacts", 1);

    assertThat(all("contacts").warnings())
        .extracting(Warning::code)
        .containsExactly("columns-in-use");
  }

  @Test
  void onlyADeletedRecordMayBeLeftOutOfABatch() {
    seed("contacts", 3);
    mock.override(
        request -> {
          if (request.path().endsWith("/batch/read")) {
            mock.delete("contacts", "2");
          }
          return Optional.empty();
        });
    assertThat(all("contacts").cells("id")).containsExactly("1", "3");

    Answer partly = Answer.json("{\"results\": [], \"errors\": [{\"message\": \"Busy\"}]}");
    mock.override(r -> Optional.of(partly.withStatus(207)).filter(a -> r.path().endsWith("/read")));
    assertThat(failure().message()).contains("Busy");
  }

  @Test
  void theDailyLimitIsNotWaitedFor() {
    seed("contacts", 5);
    mock.interrupt(mock.limit("DAILY"), 1);

    assertThat(failure().message()).contains("quota");
  }
}
