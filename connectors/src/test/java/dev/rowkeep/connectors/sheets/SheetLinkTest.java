package dev.rowkeep.connectors.sheets;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only text is parsed here; nothing is fetched. */
class SheetLinkTest {
  private static final String GOOGLE = "https://docs.google.com";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /spreadsheets/d/ID/edit#gid=7                            | ID/export?format=csv&gid=7
      /spreadsheets/d/ID/edit?gid=1#gid=7&range=A1             | ID/export?format=csv&gid=7
      /spreadsheets/d/ID                                       | ID/export?format=csv
      /spreadsheets/d/ID/edit?usp=sharing                      | ID/export?format=csv
      /spreadsheets/d/ID/edit#gid=7).                          | ID/export?format=csv&gid=7
      /spreadsheets/d/ID/htmlview                              | ID/export?format=csv
      /spreadsheets/d/ID/export?format=xlsx&gid=7              | ID/export?format=csv&gid=7
      /spreadsheets/d/ID/export?format=tsv&range=A1:B9         | ID/export?range=A1:B9&format=csv
      /spreadsheets/d/ID/gviz/tq?tqx=out:csv&gid=7             | ID/export?format=csv&gid=7
      /spreadsheets/d/ID/gviz/tq?sheet=My%20tab                | ID/export?format=csv
      /spreadsheets/d/ID/gviz/tq?tq=SELECT%20*&gid=7           | ID/export?format=csv&gid=7
      /spreadsheets/d/ID/gviz/tq?tq=select+A&sheet=Old#gid=7   | ID/gviz/tq?tq=select+A&tqx=out%3Acsv&headers=1&gid=7
      /spreadsheets/d/ID/gviz/tq?range=Old!A1:B2&gid=7         | ID/gviz/tq?tqx=out%3Acsv&headers=1&gid=7&range=A1%3AB2
      /spreadsheets/d/e/2PACX-a_b/pubhtml                      | e/2PACX-a_b/pub?output=csv
      /spreadsheets/d/e/2PACX-a/pubhtml/sheet?headers=false&gid=7 | e/2PACX-a/pub?gid=7&single=true&output=csv
      /spreadsheets/d/e/2PACX-a/pub?gid=7&amp;output=tsv       | e/2PACX-a/pub?gid=7&single=true&output=csv
      /spreadsheets/d/ID/pubhtml                               | ID/pub?output=csv
      /spreadsheets/u/1/d/ID/view                              | ID/export?format=csv
      /a/firm.example/spreadsheets/d/ID/edit                   | ID/export?format=csv
      /spreadsheet/ccc?key=ID#gid=7                            | ID/export?format=csv&gid=7
      """)
  void eachFormBecomesItsCsvAddress(String pasted, String csv) {
    assertThat(csvOf(SheetLink.parse(GOOGLE + pasted).orElseThrow()))
        .isEqualTo(GOOGLE + "/spreadsheets/d/" + csv);
  }

  static String csvOf(SheetLink link) {
    return link.query() == null ? link.csv(link.gid()) : link.queryAsCsv(link.gid());
  }

  @Test
  void aLinkWithoutItsSchemeGivesTheWorkbookAndTheApi() {
    SheetLink link = SheetLink.parse(" docs.google.com/spreadsheets/d/ID/edit ").orElseThrow();

    assertThat(link.xlsx()).isEqualTo(GOOGLE + "/spreadsheets/d/ID/export?format=xlsx");
    assertThat(link.api()).isEqualTo("https://sheets.googleapis.com/v4/spreadsheets/ID");
  }

  @ParameterizedTest
  @ValueSource(strings = {GOOGLE + ".other.test", GOOGLE + "@other.test", GOOGLE + "/document"})
  void lookAlikesAreNotSheets(String start) {
    assertThat(SheetLink.parse(start + "/spreadsheets/d/ID/edit")).isEmpty();
  }
}
