package dev.rowkeep.connectors.sheets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportNamesTest {
  /** 28 characters. */
  private static final String LONG = "Orders from the northern reg";

  /** A question mark is a title in doubt. Exports are not known to number names in one way. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Prices ($);Prices (€) | Prices ($);Prices (€) | Prices ($);Prices (€)
      Sheet;Sheet1          | Sheet;Sheet2;Sheet1   | Sheet;Sheet1
      Prices                | Prices 2              | ?
      Q 1                   | Q1                    | ?
      A/B;AB                | AB;AB1                | AB;AB1
      AB;A/B                | AB;AB (1)             | AB;AB (1)
      1/2024;Chart;2/2024   | Hidden;1_2024;2_2024  | 1_2024;?;2_2024
      A/B                   | AB;AB1                | ?
      …ion 2023;…ion 2024   | …ion;…io1             | …ion;…io1
      …ion 2023;…ion 2024   | …ion;…(2)             | …ion;…(2)
      …ion 2023;…ion 2024   | …ion;…ion (2)         | …ion;…ion (2)
      …ion 2023;…ion 2024   | …ion                  | ?;?
      …ion 2024             | …ion;…i_1             | ?
      …ion 2024             | Orders;…ion           | …ion
      """)
  void aTitleGetsItsOwnSheetOrNone(String titles, String sheets, String expected) {
    Map<String, String> paired = new ExportNames(names(sheets)).sheetsOf(names(titles));

    assertThat(names(titles)).map(tab -> paired.getOrDefault(tab, "?")).isEqualTo(names(expected));
  }

  private static List<String> names(String joined) {
    return List.of(joined.replace("…", LONG).split(";"));
  }
}
