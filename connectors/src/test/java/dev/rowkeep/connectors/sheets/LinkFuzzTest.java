package dev.rowkeep.connectors.sheets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.testkit.Fuzz;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Only text is parsed here; nothing is fetched. */
class LinkFuzzTest {
  private static final String[] WORDS = {
    "/",
    "?",
    "&",
    "=",
    "@",
    ":",
    "..",
    "%2F",
    "gid=9",
    "range=A1",
    "/pub",
    "/gviz",
    "e/",
    "other.test",
    "&amp;",
    ":8"
  };

  private final Random random = Fuzz.random();

  @Test
  void aLinkLeadsOnlyToGoogleAndKeepsItsSheetAndTab() {
    int sheets = 0;
    for (int round = 0; round < Fuzz.rounds(5000); round++) {
      String rest =
          Fuzz.pick(
              random,
              "s/d/ID/edit?usp=sharing#gid=7",
              "s/u/1/d/e/2PACX-a/pub?gid=7&range=A1:B2&output=tsv",
              "s/d/ID/gviz/tq?tqx=out:csv&sheet=My%20tab",
              "s/d/ID/export?format=xlsx&range=A1:B9",
              "/ccc?key=ID#gid=7");
      String pasted = Fuzz.mutate(random, "https://docs.google.com/spreadsheet" + rest, WORDS);
      Optional<SheetLink> link = SheetLink.parse(pasted);
      if (link.isPresent()) {
        sheets++;
        Fuzz.isAccepted(pasted, () -> check(link.get()));
      }
    }
    assertThat(sheets).isBetween(Fuzz.rounds(500), Fuzz.rounds(4500));
  }

  private static void check(SheetLink link) {
    assertThat(List.of(SheetLinkTest.csvOf(link), link.xlsx(), link.webView()))
        .allMatch(url -> Urls.origin(url).equals("https://docs.google.com"));
    assertThat(link.api()).matches("https://sheets\\.googleapis\\.com/v4/spreadsheets/[\\w-]+");
    SheetLink again = SheetLink.parse(SheetLinkTest.csvOf(link)).orElseThrow();
    assertThat(again.base()).isEqualTo(link.base());
    assertThat(again.gid()).isEqualTo(link.gid());
    assertThat(again.asksForText()).isTrue();
  }

  @Test
  void aParameterReadsBackAndMovesNothingElse() {
    for (int round = 0; round < Fuzz.rounds(3000); round++) {
      String address = "https://a.test/v1/items?" + Fuzz.mutate(random, "after=1&b=%20#top", WORDS);
      String value = Fuzz.text(random, 4, WORDS);
      String changed = Urls.withParameters(address, Map.of("after", value));
      assertThat(Urls.parameter(changed, "after")).as(address).contains(value);
      assertThat(Urls.origin(changed) + Urls.path(changed))
          .isEqualTo("https://a.test" + Urls.path(address));
    }
  }

  @Test
  void aDatabasesPasswordStaysOutOfItsJdbcAddress() {
    for (int round = 0; round < Fuzz.rounds(3000); round++) {
      String password = Fuzz.text(random, 4, WORDS) + "SECRET" + Fuzz.text(random, 4, WORDS);
      String escaped = "postgresql://me:%s@db.test/shop".formatted(Urls.encode(password));
      assertThat(DatabaseAddress.parse(escaped).properties().getProperty("password"))
          .isEqualTo(password);
      String damaged =
          Fuzz.mutate(random, "mysql://me:pw@db.test:3306/shop?sslmode=disable", WORDS);
      Fuzz.isAccepted(
          damaged,
          () -> assertThat(DatabaseAddress.parse(damaged).jdbcUrl()).doesNotContain("@", "?"));
    }
  }
}
