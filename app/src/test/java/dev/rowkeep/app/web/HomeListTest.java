package dev.rowkeep.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The list of connections. */
class HomeListTest extends SharedServer {
  @Test
  void itIsSearchedAndPagedWithFailuresFirst() {
    for (int n = 10; n < 60; n++) {
      server.syncCsv("shop" + n, "id\n1\n");
    }
    server.syncCsv("zoo", "id\n1\n");
    server.syncCsv("zoo", "%PDF-1.7");
    try (Visit visit = Visit.as(Role.VIEWER, server)) {
      visit.open("/").sees("1–50 of 51 connections").doesNotSee("shop59");
      assertThat(visit.page().locator("tbody th a").first().textContent()).isEqualTo("zoo");
      visit.press("Next").sees("shop59").doesNotSee("zoo");

      visit.fill("Search connections", "SHOP2").sees("10 connections").look("connections-found");
      visit.fill("Search connections", "failed").sees("1 connection").sees("zoo");
      visit.fill("Search connections", "nothing").sees("No connection matches");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "PT59S, within a minute",
    "PT59M, in 59 minutes",
    "PT59M55S, in 1 hour",
    "PT1H20M, in 1 hour",
    "PT1H57M, in 2 hours",
    "PT47H50M, in 2 days",
    "P6DT22H, in 7 days"
  })
  void theNextSyncIsGivenToTheNearestUnit(Duration wait, String words) {
    assertThat(Labels.relative(Instant.EPOCH.plus(wait), Instant.EPOCH)).isEqualTo(words);
  }
}
