package dev.rowkeep.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Advice for the command line, as the pages put it. */
class WordingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Restore it, or choose another with 'rowkeep edit NAME --key COLUMN'. | Restore it, or choose another.
          Sync it first; 'rowkeep status' says why if that has failed. | Sync it first.
          Name its encoding, such as --encoding windows-1252. | Name its encoding, such as windows-1252, in the setting “Encoding”.
          Check that --header-row is right. | Check that the setting “Header row” is right.
          Set it with `rowkeep column TABLE Due --date-order dmy` (or mdy, or ymd). | Set it in the column's menu.
          If that is right, sync with --accept. | If that is right, apply it anyway.
          The cell 'a--b' does not fit. | The cell 'a--b' does not fit.
          """)
  void commandsBecomeWhatThePageOffers(String advice, String onPage) {
    assertThat(Wording.forPage(advice)).isEqualTo(onPage);
  }
}
